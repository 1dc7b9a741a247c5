"""Who plays a match: the players' names, and what occupies each seat."""

import re
import unicodedata
from collections.abc import Sequence

from yazdah.core import HUMAN, Game
from yazdah.errors import SetupError
from yazdah.faults import coded
from yazdah.games import standard_name
from yazdah.support.text import folded, printable, unboxed

__all__: list[str] = []

# Normalising a long run of accents takes quadratic time.
NAME_COMPARED = 200


def player_names(game: Game, given: int | Sequence[str] | None) -> tuple[str, ...]:
    players = game.seat_counts[0] if given is None else unboxed(given)
    if isinstance(players, str) or not isinstance(players, int | Sequence):
        raise coded(SetupError, "players_type", given=players)
    count = int(players) if isinstance(players, int) else len(players)
    if count not in game.seat_counts:
        raise coded(
            SetupError, "player_count", game=game.name, title=game.title, counts=game.seat_counts, given=count
        )
    if isinstance(players, int):
        return tuple(f"Player {seat + 1}" for seat in range(count))
    for name in players:
        # A lone surrogate could never be saved.
        if not isinstance(name, str) or re.search("[\ud800-\udfff]", name):
            raise coded(SetupError, "name_type", given=name)
    return tuple(players)


def occupant(game: Game, typed: str) -> str:
    """A record may also name a bot that is not built in."""
    name = standard_name(game, typed)
    return name if name in (HUMAN, *game.levels) else typed


def seats_named(players: Sequence[str], name: str) -> list[int]:
    """Those with just this name; or else with it as it may be typed, or as a terminal shows it."""
    for form in (str, _as_typed, printable):
        if seats := [seat for seat, player in enumerate(players) if form(player) == form(name)]:
            return seats
    return []


def _as_typed(name: str) -> str:
    return folded(unicodedata.normalize("NFC", name[:NAME_COMPARED]))
