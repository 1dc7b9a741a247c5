"""The games. A new one is a folder here, whose `game.py` holds its `GAME`."""

from importlib import import_module
from pathlib import Path
from typing import Literal, overload

from yazdah.core import HUMAN, Bot, Game
from yazdah.errors import SetupError
from yazdah.games.chorvoli import Arrangement, ChorVoliView
from yazdah.games.pasur import PasurMove, PasurView
from yazdah.support.text import folded, listed, quoted
from yazdah.support.typevars import Unchecked

__all__ = ["bot"]


def _registered(name: str) -> Game:
    """Here a game's own types are forgotten. mypy has held it to them in its `game.py`."""
    game = import_module(f"{__name__}.{name}.game").GAME
    if not isinstance(game, Game) or game.name != name:
        raise TypeError(f"GAME in games/{name}/game.py must be a Game whose name is {name!r}")
    return game


_FOLDERS = sorted(path.parent.name for path in Path(__file__).parent.glob("*/game.py"))
GAMES = {name: _registered(name) for name in dict.fromkeys(["pasur", "chorvoli", *_FOLDERS])}


def find_game(name: str) -> Game:
    game = GAMES.get(folded(name)) if isinstance(name, str) else None
    if game is None:
        raise SetupError(f"unknown game {quoted(name)}; choose {listed(GAMES, 'or')}")
    return game


def find_level(game: Game, level: str) -> str:
    if not isinstance(level, str) or folded(level) not in game.levels:
        raise SetupError(f"unknown bot level {quoted(level)}; choose {listed(game.levels, 'or')}")
    return folded(level)


def find_occupant(game: Game, typed: str) -> str:
    """`HUMAN`, or a bot's level."""
    if folded(typed) not in (HUMAN, *game.levels):
        raise SetupError(f"a seat must be {listed((HUMAN, *game.levels), 'or')}, not {quoted(typed)}")
    return folded(typed)


@overload
def bot(game: Literal["pasur"], level: str) -> Bot[PasurView, PasurMove]: ...
@overload
def bot(game: Literal["chorvoli"], level: str) -> Bot[ChorVoliView, Arrangement]: ...
@overload
def bot(game: str, level: str) -> Bot[Unchecked, Unchecked]: ...
def bot(game: str, level: str) -> Bot[Unchecked, Unchecked]:
    """A game's built-in bot of this level."""
    found = find_game(game)
    return found.bot(find_level(found, level))
