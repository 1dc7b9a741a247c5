"""Write the page's `wire.d.ts` files from the server's types. A test fails while they differ."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import Enum
from importlib import import_module
from json import dumps
from pathlib import Path
from pkgutil import iter_modules
from types import ModuleType, NoneType, UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

from pydantic import BaseModel

import yazdah
from yazdah.core import wire
from yazdah.games import GAMES
from yazdah.server import wire as server_wire
from yazdah.server.wire import answers, messages

PACKAGE = Path(yazdah.__file__).parent
_HEADING = "// Written by scripts/wire_types.py: change the Python types, and run that.\n\n"
_PLAIN = {str: "string", int: "number", float: "number", bool: "boolean", NoneType: "null", object: "unknown"}


def _name(shape: type) -> str:
    if issubclass(shape, BaseModel):
        return shape.__name__ + ("Message" if shape in get_args(messages.Message) else "Request")
    return shape.__name__.removesuffix("Json")


def _typescript(hint: object) -> str:
    origin, parts = get_origin(hint), get_args(hint)
    if hint == answers.OptionsJson:
        return "Options"
    if origin in (Union, UnionType):
        return " | ".join(dict.fromkeys(map(_typescript, parts)))
    if origin is Literal:
        return " | ".join(map(dumps, parts))
    if origin is tuple:
        return f"[{', '.join(map(_typescript, parts))}]"
    if origin in (list, Sequence):
        item = _typescript(parts[0])
        return f"({item})[]" if " | " in item else f"{item}[]"
    if origin in (dict, Mapping):
        return f"Record<string, {_typescript(parts[1])}>"
    assert isinstance(hint, type), hint
    if issubclass(hint, Enum):
        return " | ".join(dumps(member.value) for member in hint)
    return _PLAIN.get(hint) or _name(hint)


def _interface(shape: type, heading: str = "") -> str:
    if issubclass(shape, BaseModel):
        optional = {key for key, field in shape.model_fields.items() if not field.is_required()}
        hints = {key: hint for key, hint in get_type_hints(shape).items() if key in shape.model_fields}
    else:
        optional, hints = vars(shape)["__optional_keys__"], get_type_hints(shape)
    keys = "".join(f"  {key}{'?' * (key in optional)}: {_typescript(hint)};\n" for key, hint in hints.items())
    if shape is answers.StateJson:
        heading, keys = "<GameRound extends Round = Round>", keys.replace(": Round", ": GameRound")
    return f"interface {_name(shape)}{heading} {{\n{keys}}}\n"


def _shapes(*modules: ModuleType) -> Iterable[type]:
    """Each module's own messages and bodies, without the classes that are only parts of them."""
    return (
        shape
        for module in modules
        for name, shape in vars(module).items()
        if isinstance(shape, type) and shape.__module__ == module.__name__ and not name.startswith("_")
        if (is_typeddict(shape) and name.endswith("Json")) or issubclass(shape, BaseModel)
    )


def _shell() -> Iterator[str]:
    yield f"type Options = Record<string, {_typescript(get_args(answers.OptionsJson)[1])}>;\n"
    modules = (
        import_module(f"{server_wire.__name__}.{each.name}") for each in iter_modules(server_wire.__path__)
    )
    yield from map(_interface, _shapes(wire, *modules))
    yield f"type ServerMessage = {_typescript(answers.ServerMessage)};\n"
    yield f"type ClientMessage = {_typescript(messages.Message)};\n"


def _game(module: ModuleType) -> Iterator[str]:
    round_, seat = (get_type_hints(part)["return"] for part in (module.describe_round, module.describe_seat))
    headings = {round_: " extends Round", seat: f" extends State<{_name(round_)}>"}
    return (_interface(shape, headings.get(shape, "")) for shape in _shapes(module))


def declarations() -> dict[Path, str]:
    parts = {PACKAGE: _shell()}
    parts |= {PACKAGE / "games" / name: _game(import_module(f"yazdah.games.{name}.wire")) for name in GAMES}
    return {folder / "web" / "wire.d.ts": _HEADING + "\n".join(texts) for folder, texts in parts.items()}


if __name__ == "__main__":
    for path, text in declarations().items():
        path.write_text(text, encoding="utf-8", newline="\n")
