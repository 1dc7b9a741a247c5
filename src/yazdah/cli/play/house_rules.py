"""A game's options as flags of a command."""

import inspect
from collections.abc import Callable
from typing import Annotated

import typer

from yazdah.core import Game
from yazdah.core.options import OptionSpec, specs_of

__all__: list[str] = []


def add_option_flags(command: Callable[..., None], game: Game) -> Callable[..., None]:
    """Turn the command's `**options` into a flag for each option. One that is not given arrives as None."""
    signature = inspect.signature(command)
    parameters = [own for own in signature.parameters.values() if own.kind is not own.VAR_KEYWORD]
    parameters += [
        inspect.Parameter(
            spec.name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=_flag(game, spec)
        )
        for spec in specs_of(game.presets["basic"])
    ]
    command.__signature__ = signature.replace(parameters=parameters)  # type: ignore[attr-defined]
    command.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return command


def _flag(game: Game, spec: OptionSpec) -> object:
    values = {name: str(getattr(preset, spec.name)).lower() for name, preset in game.presets.items()}
    defaults = ", ".join(f"{name}: {value}" for name, value in values.items())
    if len(set(values.values())) == 1:
        defaults = f"default: {values['basic']}"
    kind, metavar = {
        "bool": (bool | None, None),
        "int": (int | None, "N"),
        "choice": (str | None, "|".join(spec.choices)),
    }[spec.type]
    flag = typer.Option(help=f"{spec.label}.  [{defaults}]", metavar=metavar, show_default=False)
    return Annotated[kind, flag]
