"""Errors as a code and values, so that a page can say them in its reader's language.

A code's English is written once, as `fault.CODE` in the page's `errors/lang/en.json`. A game's own codes
start with its name, and their texts are in its folder. docs/library.md lists the values.
"""

import json
import re
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import TypedDict, TypeVar

from yazdah.errors import YazdahError
from yazdah.support.text import excerpt, listed, printable, unboxed

__all__: list[str] = []

_Error = TypeVar("_Error", bound=YazdahError)
_PRETTY = str.maketrans({"T": "10", "C": "♣", "D": "♦", "H": "♥", "S": "♠"})
_MOVES_LISTED = 30


class Fault(TypedDict):
    code: str
    values: Mapping[str, object]


def coded(kind: type[_Error], code: str, /, **values: object) -> _Error:
    """The error to raise. `given` is whatever the user gave, and `cause` the error that this one wraps."""
    plain = {name: _given(value) if name == "given" else _plain(value) for name, value in values.items()}
    error = kind(english(code, plain))
    error.code, error.values = code, plain
    return error


def fault_of(error: YazdahError) -> Fault:
    if error.code is None:
        return _fault("verbatim", text=printable(str(error)))
    return _fault(error.code, **error.values)


def english(code: str, values: Mapping[str, object]) -> str:
    text = _texts(code.rpartition(".")[0])[f"fault.{code}"]
    if isinstance(text, dict):
        cards = values["cards"]
        text = text["one" if isinstance(cards, list) and len(cards) == 1 else "other"]
    return re.sub(r"\{(\w+)\}", lambda blank: _worded(blank[1], values[blank[1]]), text)


@cache
def _texts(game: str) -> dict[str, str | dict[str, str]]:
    package = Path(__file__).parent
    folder = package / "games" / game if game else package
    return dict(json.loads((folder / "web" / "errors" / "lang" / "en.json").read_bytes()))


def _fault(code: str, /, **values: object) -> Fault:
    return {"code": code, "values": values}


def _plain(value: object) -> object:
    value = unboxed(value)
    if isinstance(value, YazdahError):
        return fault_of(value)
    if isinstance(value, Iterable) and not isinstance(value, str):
        return list(map(_plain, value))
    # A card is an int too, and goes by its text like a move.
    return value if type(value) is int else printable(str(value))


def _given(value: object) -> object:
    """Short, whatever its size."""
    value = unboxed(value)
    if isinstance(value, str):
        return excerpt(value)
    if isinstance(value, int) and value.bit_length() > 64:
        return _fault("a_huge_number")
    if isinstance(value, list | tuple):
        return _fault("a_list")
    if isinstance(value, dict):
        return _fault("a_table")
    return value if type(value) in (bool, int) else _fault("verbatim", text=excerpt(str(value)))


def _worded(name: str, value: object) -> str:
    if isinstance(value, dict):
        return english(value["code"], value["values"])
    if isinstance(value, list):
        if name == "moves" and len(value) > _MOVES_LISTED:
            value = [*value[:_MOVES_LISTED], f"{len(value) - _MOVES_LISTED} more"]
        return listed((_worded(name, item) for item in value), "and" if name in ("cards", "keys") else "or")
    if name in ("card", "cards"):
        return str(value).translate(_PRETTY)
    if name in ("given", "choices") and isinstance(value, str):
        return f'"{value}"'
    return str(value).lower() if isinstance(value, bool) else str(value)
