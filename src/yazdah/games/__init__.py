"""The games. A new one is a folder here, whose `game.py` holds its `GAME`."""

from importlib import import_module
from pathlib import Path
from typing import Literal, overload

from yazdah.core import HUMAN, Bot, Game
from yazdah.errors import SetupError
from yazdah.faults import coded
from yazdah.games.chorvoli import Arrangement, ChorVoliView
from yazdah.games.pasur import PasurMove, PasurView
from yazdah.support.text import folded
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


def standard_name(game: Game, typed: object) -> str:
    """The game's, a preset's or a level's name, from any that people type for it. It may name nothing."""
    name = folded(typed) if isinstance(typed, str) else ""
    if name in game.other_names:
        return name
    return next((own for own, others in game.other_names.items() if name in map(folded, others)), name)


def find_game(name: str) -> Game:
    if isinstance(name, str) and name in GAMES:
        return GAMES[name]
    for game in GAMES.values():
        if standard_name(game, name) == game.name:
            return game
    raise coded(SetupError, "unknown_game", given=name, games=GAMES)


def find_preset(game: Game, typed: str) -> str:
    if (name := standard_name(game, typed)) not in game.presets:
        raise coded(SetupError, "unknown_rules", given=typed, presets=game.presets)
    return name


def find_level(game: Game, level: str) -> str:
    if (name := standard_name(game, level)) not in game.levels:
        raise coded(SetupError, "unknown_level", given=level, levels=game.levels)
    return name


def find_occupant(game: Game, typed: str) -> str:
    """`HUMAN`, or a bot's level."""
    if (name := standard_name(game, typed)) not in (HUMAN, *game.levels):
        raise coded(SetupError, "unknown_occupant", given=typed, levels=(HUMAN, *game.levels))
    return name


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
