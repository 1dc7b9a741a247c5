"""What there is to learn from a mistake in Chor Voli."""

from yazdah.analysis import Reason
from yazdah.games.chorvoli.groups import Kind, kind_of, strength
from yazdah.games.chorvoli.notation import MOST_GROUPS, Arrangement
from yazdah.games.chorvoli.options import PRESETS, ChorVoliOptions
from yazdah.games.chorvoli.rules import ChorVoliView

__all__: list[str] = []

THEMES = ("break_group", "give_up_coin", "keep_group", "balance_groups")
_ORDER = (None, *Kind)
_FLUSH, _STRAIGHT = _ORDER.index(Kind.FLUSH), _ORDER.index(Kind.STRAIGHT)
# In percent of a coin: good cards that add no more than this are wasted on it.
_WASTED_GAIN = 5
# By showdown, the best kind that seldom wins it.
_OUTCLASSED = (_STRAIGHT, _STRAIGHT, _FLUSH, _FLUSH)
# In percent: a group that wins no more often than this was not worth helping.
_HOPELESS = 15


def themes_of(view: ChorVoliView, best: Arrangement, worse: Arrangement, reason: Reason) -> tuple[str, ...]:
    ours, theirs = _kinds(best), _kinds(worse)
    better, laid = next(((a, b) for a, b in zip(ours, theirs, strict=True) if a != b), (0, 0))
    breaks = better < laid >= _STRAIGHT
    # A move that makes an earlier group stronger has clung to that one, whatever else it spoils.
    keeps = laid < better >= _STRAIGHT and _strengths(best, view.options) > _strengths(worse, view.options)
    concedes_last = ours[-1] < _FLUSH <= theirs[-1]
    found = (
        ("balance_groups", reason.code == "sits_out" and not breaks),
        ("break_group", breaks),
        ("keep_group", keeps and reason.code != "sits_out"),
        ("give_up_coin", concedes_last or _fights_lost_cause(best, worse, reason)),
    )
    return tuple(theme for theme, applies in found if applies) or ("balance_groups",)


def _fights_lost_cause(best: Arrangement, worse: Arrangement, reason: Reason) -> bool:
    """Whether the worse move spends good cards on a showdown that it will probably lose all the same."""
    match reason.values:
        case {"helped": int(helped)}:
            return helped <= _HOPELESS
        case {"gain": int(gain), "kept": int(coin)} if gain <= _WASTED_GAIN:
            # Leaving out kickers, since to trade one for another is not to give anything up.
            ours, theirs = (_strengths(move, PRESETS["basic"])[coin - 1] for move in (best, worse))
            return ours < theirs and _kinds(worse)[coin - 1] <= _OUTCLASSED[coin - 1]
    return False


def _strengths(move: Arrangement, options: ChorVoliOptions) -> list[int]:
    """By showdown; 0 for no group."""
    strengths = sorted((strength(group, options) for group in move.groups), reverse=True)
    return strengths + [0] * (MOST_GROUPS - len(strengths))


def _kinds(move: Arrangement) -> list[int]:
    """By showdown, the kind's place in their order; 0 for no group."""
    kinds = [_ORDER.index(kind_of(group)) for group in move.groups]
    return kinds + [0] * (MOST_GROUPS - len(kinds))
