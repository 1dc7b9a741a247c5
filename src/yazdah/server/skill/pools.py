"""A pool is a game with one seating. `benchmarks/ratings.py` measures each, and writes `anchors.json`."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from yazdah.games import GAMES
from yazdah.match import Match

__all__: list[str] = []

ANCHORS_FILE = Path(__file__).with_name("anchors.json")


class Pool(NamedTuple):
    name: str
    game: str
    seats: int
    sides: int
    by_par: bool
    """Whether a round is scored against what the strongest bot takes with the same cards."""
    rounds: float
    """In a usual match."""
    scale: float
    """Points of rating for one point of margin a round."""
    anchors: Mapping[str, int]
    """The bots' ratings, weakest first."""

    def level_near(self, rating: float) -> str:
        return min(self.anchors, key=lambda level: abs(self.anchors[level] - rating))

    def level_after(self, faced: str, rating: float) -> str | None:
        """The next level, for someone who is nearer to a higher one than to `faced`."""
        levels = list(self.anchors)
        place = levels.index(faced)
        return levels[place + 1] if levels.index(self.level_near(rating)) > place else None


POOLS = {name: Pool(name, **measured) for name, measured in json.loads(ANCHORS_FILE.read_text()).items()}


def pool_name(match: Match) -> str:
    seats, sides = len(match.sides), len(set(match.sides))
    return f"{match.game}-{seats if seats == sides else 'v'.join([str(seats // sides)] * sides)}"


def has_usual_rules(match: Match) -> bool:
    """Each option is as one of the presets has it. The anchors were measured under those."""
    presets = [preset.as_dict() for preset in GAMES[match.game].presets.values()]
    return all(
        any(preset[name] == value for preset in presets) for name, value in match.options.as_dict().items()
    )
