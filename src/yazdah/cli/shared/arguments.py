"""A command line as a Persian keyboard types it, or a chat app passes it on."""

import tomllib
from collections.abc import Iterator, Sequence
from contextlib import suppress

from yazdah.errors import SetupError
from yazdah.games import GAMES, standard_name
from yazdah.support.text import normalised, quoted

__all__: list[str] = []

# Their values are people's names, paths or addresses, in which any letter may be meant.
_VERBATIM = ("--names", "--player", "--save", "--jsonl", "--db", "--public-url", "--dask")


def plain_arguments(command: object, typed: Sequence[str]) -> Iterator[str]:
    """Commands, flags and flags' values are normalised. Other words may name files, so they stay."""
    words = iter(typed)
    for word in words:
        flag, equals, value = word.partition("=")
        # Editors join two hyphens into a dash.
        flag = normalised(flag).replace("—", "--").lower()
        # Typer's releases keep their classes in different modules, but all have these members.
        below = getattr(command, "commands", {})
        options = [each for each in getattr(command, "params", ()) if each.param_type_name == "option"]
        option = next((each for each in options if flag in each.opts + each.secondary_opts), None)
        if word == "--":
            yield from (word, *words)
        elif option is not None:
            mended = str if flag in _VERBATIM else normalised
            yield flag + equals + mended(value)
            if not (equals or option.is_flag) and (following := next(words, None)) is not None:
                yield mended(following)
        elif (name := _command_name(word)) in below:
            command = below[name]
            yield name
        else:
            yield word


def options_from(pairs: Sequence[str]) -> dict[str, object]:
    """The house rules that `--option NAME=VALUE` gives."""
    options: dict[str, object] = {}
    for pair in pairs:
        name, equals, value = (part.strip() for part in pair.partition("="))
        if not equals:
            raise SetupError(f"write an option as name=value, not {quoted(pair)}")
        options[name] = value
        with suppress(ValueError):
            options[name] = tomllib.loads(f"value = {value.lower()}")["value"]
    return options


def _command_name(word: str) -> str:
    games = (name for name, game in GAMES.items() if standard_name(game, word) == name)
    return next(games, normalised(word).lower())
