"""The table of games. A new game is a new folder and one entry here."""

from yazdah.core import HUMAN, Bot, Game
from yazdah.errors import SetupError
from yazdah.games.chorvoli.game import ChorVoli
from yazdah.games.pasur.game import Pasur
from yazdah.support.text import folded, listed, quoted

__all__ = ["bot"]

GAMES: dict[str, Game] = {game.name: game for game in (Pasur(), ChorVoli())}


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


def bot(game: str, level: str) -> Bot:
    """A game's built-in bot of this level."""
    found = find_game(game)
    return found.bot(find_level(found, level))
