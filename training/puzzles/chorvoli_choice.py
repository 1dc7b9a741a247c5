"""Which of Chor Voli's finds make good puzzles, and how hard each is."""

from collections.abc import Hashable
from random import Random

from training.puzzles.finds import Candidate
from yazdah.games.chorvoli import kind_of, strength
from yazdah.games.chorvoli.review.analyst import ChorVoliAnalyst

COUNT = 1000
# In percent. "Adds only" so much to a coin's chance reads as a reason to keep the group.
_LARGE_GAIN = 40
_NARROW_GAP = 0.2
_FEWEST_COINS = 0.5


def flaw(candidate: Candidate) -> str | None:
    find, (reason,) = candidate.find, candidate.reasons
    if len(candidate.tempting.groups) < len(candidate.best.groups):
        return "the tempting move sits out a coin, which only a house rule allows"
    if reason.values.get("gain", 0) > _LARGE_GAIN:
        return "the reason speaks for the tempting move"
    if find.gap < _NARROW_GAP and not find.solved["hard"]:
        return "only long sampling tells the answer"
    if sum(ChorVoliAnalyst().weigh(candidate.view, candidate.best, Random(0)).best.chances) < _FEWEST_COINS:
        return "the hand is so weak that even the answer looks hopeless"
    return None


def likeness(candidate: Candidate) -> Hashable:
    """Equal for hands whose answers are equally strong, group by group."""
    return tuple(strength(group, candidate.view.options) for group in candidate.best.groups)


def pattern(candidate: Candidate) -> Hashable:
    return candidate.themes[0], kind_of(candidate.tempting.groups[0])


def hardness(candidate: Candidate) -> float:
    """Mostly which levels miss it; then how many of the tempting groups must be taken apart."""
    find = candidate.find
    misses = 1.5 * (1 - find.solved["medium"]) + 2 * (1 - find.solved["hard"]) - 2 * find.solved["easy"]
    changed = len({*candidate.best.groups} - {*candidate.tempting.groups})
    return misses + 0.3 * changed - 3 * find.gap - 0.02 * len(find.best)
