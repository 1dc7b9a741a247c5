"""From what a user names to a bot: a built-in one's name, `module:name`, a class, a function or an object."""

import copy
import importlib
import operator
import os
import sys
import traceback
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import reduce
from inspect import signature
from pathlib import Path
from random import Random
from typing import Never, cast

from yazdah.core import Bot, Game, View
from yazdah.core.extras import HasBaselines, HasResponder
from yazdah.errors import SetupError
from yazdah.games import find_game, standard_name
from yazdah.support.text import folded, listed, printable, quoted

__all__: list[str] = []

# A bot of any game's view is a `Bot[Never, object]`.
Entrant = str | Bot[Never, object] | Callable[..., object]
Maker = Callable[[], Bot]
Guard = Callable[[Maker], Bot]
RESPONDER = "responder"
_MESSAGE_LENGTH = 200


@dataclass(frozen=True, slots=True)
class _FunctionBot:
    choose: Callable[[View, Random], object]


@dataclass(frozen=True, slots=True)
class _Same:
    """The maker of a bot that was given as an object."""

    bot: Bot

    def __call__(self) -> Bot:
        return self.bot


def name_of(entrant: Entrant) -> str:
    if isinstance(entrant, str):
        return entrant if ":" in entrant else folded(entrant)
    return str(getattr(entrant, "__name__", type(entrant).__name__))


def is_built_in(entrant: Entrant) -> bool:
    return isinstance(entrant, str) and ":" not in entrant


def is_imported(entrant: Entrant) -> bool:
    return isinstance(entrant, str) and ":" in entrant


def is_responder(entrant: Entrant) -> bool:
    return is_built_in(entrant) and name_of(entrant) == RESPONDER


def makers_of(
    game: str, entrants: Sequence[Entrant], players: int, guard: Guard = operator.call
) -> list[Maker]:
    """For the entrants at one table. `guard` makes the copy of a user's bot that the responder questions."""
    return [
        _responder_maker(game, entrants, players, guard) if is_responder(entrant) else maker_of(game, entrant)
        for entrant in entrants
    ]


def _responder_maker(game: str, entrants: Sequence[Entrant], players: int, guard: Guard) -> Maker:
    found = find_game(game)
    if not isinstance(found, HasResponder):
        raise SetupError(f"{found.title} has no responder")
    if players != 2:
        raise SetupError(f"the responder is for two players, not {players}")
    faced = next((entrant for entrant in entrants if not is_responder(entrant)), None)
    if faced is None:
        raise SetupError("the responder needs a bot to respond to, and cannot face itself")
    make = maker_of(game, faced)
    if is_built_in(faced):
        return lambda: found.responder(make())
    if isinstance(make, _Same):
        # It must not hear the responder's questions about hands that it does not hold.
        try:
            make = copy.deepcopy(make)
        except Exception as error:
            raise SetupError(
                f"{quoted(name_of(faced))} cannot be copied for the responder ({described(error)}); "
                "give its class, or a function that makes it"
            ) from error
    return lambda: found.responder(guard(make))


def _built_in_maker(game: Game, name: str) -> Maker:
    if (level := standard_name(game, name)) in game.levels:
        return lambda: game.bot(level)
    baselines: Mapping[str, Maker] = game.baselines if isinstance(game, HasBaselines) else {}
    if level in baselines:
        return baselines[level]
    names = [*game.levels, *baselines, *[RESPONDER] * isinstance(game, HasResponder)]
    raise SetupError(
        f"unknown bot {quoted(name)}; choose {listed(names, 'or')}, or give yours as module:name"
    )


def maker_of(game: str, entrant: Entrant) -> Maker:
    """What gives each game its bot. A new one cannot remember the cards from another seat."""
    if isinstance(entrant, str) and is_built_in(entrant):
        return _built_in_maker(find_game(game), entrant)
    found = _imported(entrant) if isinstance(entrant, str) else entrant
    # No type checker has seen a user's bot: `match.play` judges what it returns.
    is_class = isinstance(found, type)
    if callable(getattr(found, "choose", None)) and not is_class:
        return _Same(cast(Bot, found))
    if callable(found) and _takes(found, 0) and (not is_class or hasattr(found, "choose")):
        return cast(Maker, found)
    if callable(found) and _takes(found, 2) and not is_class:
        return lambda: cast(Bot, _FunctionBot(found))
    raise SetupError(
        f"{quoted(name_of(entrant))} is not a bot: give a function of (view, rng), "
        "or a class that needs no arguments and has choose(view, rng)"
    )


def search_also(folder: str) -> None:
    # Last, so that a stray file there cannot take the place of a library.
    if folder not in sys.path:
        sys.path.append(folder)


def local_file(entrant: Entrant) -> Path | None:
    """The file in the current folder that `module:name` stands for, if it is one."""
    if not isinstance(entrant, str) or ":" not in entrant:
        return None
    path = Path(f"{_module_of(entrant)}.py")
    return path.resolve() if path.is_file() else None


def described(error: BaseException) -> str:
    """An exception in a user's code, and where it arose, in one line."""
    frames = traceback.extract_tb(error.__traceback__)
    ours = (str(Path(__file__).parent), str(Path(importlib.__file__).parent), "<frozen")
    theirs = [frame for frame in frames if not frame.filename.startswith(ours)]
    place = f" ({Path(theirs[-1].filename).name}, line {theirs[-1].lineno})" if theirs else ""
    message = ""
    with suppress(Exception):
        message = f": {str(error)[:_MESSAGE_LENGTH]}" if str(error) else ""
    return printable(f"{type(error).__name__}{message}{place}")


def _module_of(entrant: str) -> str:
    """People also write the file's path: `bots/mine.py:Bot`."""
    written = entrant.rpartition(":")[0].removesuffix(".py").replace(os.sep, "/")
    return written.removeprefix("./").replace("/", ".")


def _imported(entrant: str) -> object:
    module, name = _module_of(entrant), entrant.rpartition(":")[2]
    if not name or not all(module.split(".")):
        raise SetupError(f"{quoted(entrant)} is not module:name, with a module in or below this folder")
    try:
        loaded = importlib.import_module(module)
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        if isinstance(error, ModuleNotFoundError) and f"{module}.".startswith(f"{error.name}."):
            raise SetupError(f"there is no module {quoted(module)}, installed or in this folder") from None
        raise SetupError(f"importing {quoted(module)} raised {described(error)}") from error
    try:
        return reduce(getattr, name.split("."), loaded)
    except AttributeError:
        source = printable(str(getattr(loaded, "__file__", None) or module))
        raise SetupError(f"there is no {quoted(name)} in {source}") from None


def _takes(function: Callable[..., object], count: int) -> bool:
    try:
        signature(function).bind(*range(count))
    except (TypeError, ValueError):
        return False
    return True
