"""Which of Pasur's finds make good puzzles, and how hard each is."""

from collections.abc import Hashable
from math import log2

from training.puzzles.finds import Candidate
from training.puzzles.pasur import choices_in, forms
from yazdah.games.pasur.scoring import count_pile

COUNT = 3000
# Of margin: what an ace or a jack is worth when it changes sides.
_ONE_CARD = 2
# In percent. A smaller change in a chance does not account for two points.
_TELLING_CHANGE = 10
_TAKEN_AT_ONCE = ("passes_up", "misses_seventh_club", "misses_sur")


def flaw(candidate: Candidate) -> str | None:
    if not all(reason.cause for reason in candidate.reasons):
        return "the review cannot say why"
    find, reason = candidate.find, candidate.reasons[0]
    if find.exact and find.gap <= _ONE_CARD:
        return "a whole last deal is to be worked out for one point"
    odds = [sentence.values for sentence in (reason, *reason.notes) if "could" in sentence.values]
    if not find.exact and all(abs(each["could"] - each["had"]) < _TELLING_CHANGE for each in odds):
        return "the reason is too slight for the gap"
    if (candidate.themes[0] == "take_sur") != (reason.code == "misses_sur"):
        return "the reason is about something other than the theme"
    return None


def likeness(candidate: Candidate) -> Hashable:
    """Equal for the same hand and pool, but for suits that do not matter."""
    view = candidate.view
    return forms(view, view.hand), forms(view, view.pool)


def pattern(candidate: Candidate) -> Hashable:
    return candidate.themes[0], candidate.find.exact, bool(candidate.best.taken), _lays_points(candidate)


def _lays_points(candidate: Candidate) -> bool:
    return not candidate.best.taken and count_pile(candidate.view.options, [candidate.best.card]).total > 0


def hardness(candidate: Candidate) -> float:
    """Mostly which levels miss it. They solve every last deal, so its depth counts in their place."""
    find, view, best = candidate.find, candidate.view, candidate.best
    misses = 2 * (1 - find.solved["medium"]) + 2 * (1 - find.solved["hard"]) - find.solved["easy"]
    is_there_to_take = candidate.reasons[0].code in _TAKEN_AT_ONCE
    depth = 0.3 * (sum(view.hand_sizes) - 4) if find.exact and not is_there_to_take else 0
    # It is hard to lay a card when one could capture, or to lay one that scores.
    surprise = (
        (not best.taken and bool(candidate.tempting.taken)) + _lays_points(candidate) - is_there_to_take
    )
    return misses + depth + 0.4 * surprise + 0.5 * log2(len(choices_in(view))) - 0.3 * log2(find.gap)
