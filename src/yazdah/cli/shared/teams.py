"""Asking for teams is asking for the players that teams need. A preset that has them asks for nothing."""

from collections.abc import Mapping

from yazdah.core import Game
from yazdah.errors import SetupError
from yazdah.support.text import listed, quoted

__all__: list[str] = []


def players_for(game: Game, changes: Mapping[str, object], asked: int | None) -> int | None:
    """`asked`, unless the house rules that were `changes` settle it."""
    if changes.get("teams") is not True:
        return asked
    options = game.presets["basic"].changed({"teams": True})
    counts = [count for count in game.seat_counts if len(set(game.sides(options, count))) < count]
    if asked is not None and asked not in counts:
        raise SetupError(f"teams need {listed(counts, 'or')} players, not {quoted(asked)}")
    return asked or counts[0]
