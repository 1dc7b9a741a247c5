"""Which of Pasur's finds make good puzzles, and how hard each is."""

from collections.abc import Hashable
from math import log2

from training.puzzles.finds import Candidate
from training.puzzles.pasur import choices_in, forms

COUNT = 3000


def flaw(candidate: Candidate) -> str | None:
    if not all(reason.cause for reason in candidate.reasons):
        return "the review cannot say why"
    return None


def likeness(candidate: Candidate) -> Hashable:
    """Equal for the same hand and pool, but for suits that do not matter."""
    view = candidate.view
    return forms(view, view.hand), forms(view, view.pool)


def pattern(candidate: Candidate) -> Hashable:
    return candidate.themes[0], candidate.find.exact, bool(candidate.best.taken)


def hardness(candidate: Candidate) -> float:
    """Mostly which levels miss it. They solve every last deal, so its depth counts in their place."""
    find, view, best = candidate.find, candidate.view, candidate.best
    misses = 2 * (1 - find.solved["medium"]) + 2 * (1 - find.solved["hard"]) - find.solved["easy"]
    depth = 0.3 * (sum(view.hand_sizes) - 4) if find.exact else 0
    # It is hard to lay a card when one could capture.
    is_quiet = not best.taken and bool(candidate.tempting.taken)
    return misses + depth + 0.5 * is_quiet + 0.5 * log2(len(choices_in(view))) - 0.3 * log2(find.gap)
