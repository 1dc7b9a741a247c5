"""Why a showdown's coin went where it did."""

from typing import Literal, NamedTuple

from yazdah.games.chorvoli.groups import Group, Kind, high_rank, kind_of, strength
from yazdah.games.chorvoli.options import ChorVoliOptions
from yazdah.games.chorvoli.showdowns import Showdown

__all__: list[str] = []

Rule = Literal[
    "nobody", "alone", "kind", "threes", "ace_straight", "rank", "second", "third", "later", "earlier"
]
_STRAIGHTS = (Kind.STRAIGHT, Kind.STRAIGHT_FLUSH)
_THREES, _THREE_TWO_ACE = (3, 3, 3), (14, 3, 2)


class Grounds(NamedTuple):
    """The rule that put the winner ahead of `rival`, the seat that would have won without them."""

    rule: Rule
    rival: int | None


def grounds_of(showdown: Showdown, options: ChorVoliOptions) -> Grounds:
    groups = dict(showdown.shown if options.ties == "earlier" else showdown.shown[::-1])
    if len(groups) < 2:
        return Grounds("alone" if groups else "nobody", None)
    winning = groups.pop(showdown.winner)
    rival = max(groups, key=lambda seat: strength(groups[seat], options))
    return Grounds(_deciding_rule(winning, groups[rival], options), rival)


def _deciding_rule(winning: Group, beaten: Group, options: ChorVoliOptions) -> Rule:
    kind = kind_of(winning)
    if kind != kind_of(beaten):
        return "kind"
    if strength(winning, options) == strength(beaten, options):
        return "earlier" if options.ties == "earlier" else "later"
    ours, theirs = (tuple(sorted(map(high_rank, group), reverse=True)) for group in (winning, beaten))
    if ours == _THREES and options.threes_high:
        return "threes"
    if kind in _STRAIGHTS and _THREE_TWO_ACE in (ours, theirs):
        return "ace_straight"
    if ours[0] != theirs[0]:
        return "rank"
    return "second" if ours[1] != theirs[1] else "third"
