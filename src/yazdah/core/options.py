"""House rules, declared once. The record, the commands, the API and the page derive from this."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Literal, Self, TypeVar

from yazdah.errors import SetupError
from yazdah.faults import coded
from yazdah.support.text import folded, unboxed

__all__: list[str] = []

OptionValue = bool | int | str
_Value = TypeVar("_Value")


@dataclass(frozen=True, slots=True)
class OptionSpec:
    name: str
    type: Literal["bool", "int", "choice"]
    label: str
    bounds: tuple[int, int] = (0, 0)
    choices: tuple[str, ...] = ()

    def checked(self, value: object) -> OptionValue:
        """The value in its standard spelling, if this option allows it."""
        value, (low, high) = unboxed(value), self.bounds
        if self.type == "bool":
            if isinstance(value, bool):
                return value
            raise coded(SetupError, "option_bool", option=self.name, literals=("true", "false"), given=value)
        if self.type == "int":
            if isinstance(value, int) and not isinstance(value, bool) and low <= value <= high:
                return value
            raise coded(SetupError, "option_range", option=self.name, low=low, high=high, given=value)
        if isinstance(value, str) and folded(value) in self.choices:
            return folded(value)
        raise coded(SetupError, "option_choice", option=self.name, choices=self.choices, given=value)


def option(
    default: _Value, label: str, *, bounds: tuple[int, int] | None = None, choices: tuple[str, ...] = ()
) -> _Value:
    """Declare a field of an `Options` class. The default is the `basic` preset's value."""
    kind = "int" if bounds else "choice" if choices else "bool"
    spec = {"type": kind, "label": label, "bounds": bounds or (0, 0), "choices": choices}
    return field(default=default, metadata=spec)


@dataclass(frozen=True)
class Options:
    """The base of each game's options. An instance always holds valid values."""

    def __post_init__(self) -> None:
        for spec in specs_of(self):
            object.__setattr__(self, spec.name, spec.checked(getattr(self, spec.name)))

    def as_dict(self) -> dict[str, OptionValue]:
        """Every option's value, by name."""
        return dict(vars(self))

    def changed(self, changes: Mapping[str, object]) -> Self:
        """A copy with some options set otherwise."""
        if not isinstance(changes, Mapping):
            raise coded(SetupError, "options_type", given=changes)
        if not changes:
            return self
        known, meant = {folded(name): name for name in self.as_dict()}, dict[str, object]()
        for typed, value in changes.items():
            name = known.get(folded(typed)) if isinstance(typed, str) else None
            if name is None:
                raise coded(SetupError, "unknown_option", given=typed, keys=known.values())
            if name in meant:
                raise coded(SetupError, "option_twice", option=name)
            meant[name] = value
        return replace(self, **meant)


def specs_of(options: Options) -> tuple[OptionSpec, ...]:
    return tuple(OptionSpec(declared.name, **declared.metadata) for declared in fields(options))
