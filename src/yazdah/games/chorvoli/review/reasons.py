"""Why one arrangement is worse than another: what it does to each coin's chance."""

from collections.abc import Sequence
from random import Random

from yazdah.analysis import MoveValue, Reason, percent_of, with_notes
from yazdah.core.narration import counted
from yazdah.games.chorvoli.groups import Group, kind_of, strength
from yazdah.games.chorvoli.notation import MOST_GROUPS, Arrangement
from yazdah.games.chorvoli.rules import ChorVoliView
from yazdah.support.text import listed

__all__: list[str] = []

# A smaller difference between two chances could be their sampling error.
_LEAST_PERCENT = 4
_KIND_NAMES = {
    "three_of_a_kind": "three of a kind",
    "straight_flush": "a straight flush",
    "straight": "a straight",
    "flush": "a flush",
    "unrelated": "an unrelated group",
}


def _as_shown(view: ChorVoliView, value: MoveValue[Arrangement]) -> list[Group]:
    return sorted(value.move.groups, key=lambda group: -strength(group, view.options))


def _percents(value: MoveValue[Arrangement]) -> list[int]:
    return list(map(percent_of, value.chances))


def _written(group: Group) -> str:
    return " ".join(card.pretty for card in group)


def _by_gain(played: MoveValue[Arrangement], best: MoveValue[Arrangement]) -> list[int]:
    """The coins, from the one that `played` harms most."""
    return sorted(range(MOST_GROUPS), key=lambda place: played.chances[place] - best.chances[place])


def why_worse(
    view: ChorVoliView, played: MoveValue[Arrangement], best: MoveValue[Arrangement], rng: Random
) -> Reason:
    hurt, fault = _by_gain(played, best)[0], _fault(view, played, best)
    laid, better = _as_shown(view, played)[hurt : hurt + 1], _as_shown(view, best)[hurt : hurt + 1]
    if not better or laid == better:
        return fault
    values = {"coin": hurt + 1, "cards": list(map(str, better[0]))}
    text = f"{_written(better[0])} could play for coin {hurt + 1}"
    if not laid:
        return with_notes(fault, Reason("group_unlaid", text, values))
    instead = {"instead": list(map(str, laid[0]))}
    return with_notes(
        fault, Reason("group_instead", f"{text}, in place of {_written(laid[0])}", values | instead)
    )


def _fault(view: ChorVoliView, played: MoveValue[Arrangement], best: MoveValue[Arrangement]) -> Reason:
    laid, better = _as_shown(view, played), _as_shown(view, best)
    had, could = _percents(played), _percents(best)
    hurt, *_, helped = _by_gain(played, best)
    if len(laid) <= hurt < len(better):
        text = f"lays {counted(len(laid), 'group')}, and so sits out a coin whose chance was {could[hurt]}%"
        return Reason("sits_out", text, {"n": len(laid), "could": could[hurt]})
    figures = {"coin": hurt + 1, "had": had[hurt], "could": could[hurt]}
    cost = f"coin {hurt + 1} falls from {could[hurt]}% to {had[hurt]}%"
    is_trade = helped < len(laid) and hurt < len(better) and had[helped] > could[helped]
    is_broken = is_trade and helped > hurt and better[hurt] not in laid
    if is_broken and kind_of(better[hurt]) != kind_of(laid[hurt]):
        kind = str(kind_of(better[hurt]))
        text = f"breaks {_KIND_NAMES[kind]} to help a group that wins {had[helped]}% of the time: {cost}"
        return Reason("breaks", text, {"kind": kind, "helped": had[helped], **figures})
    if is_trade and helped < hurt and laid[helped] not in better:
        kind, gain = str(kind_of(laid[helped])), had[helped] - could[helped]
        text = f"keeps {_KIND_NAMES[kind]} that adds only {gain}% to coin {helped + 1}, while {cost}"
        return Reason("clings", text, {"kind": kind, "gain": gain, "kept": helped + 1, **figures})
    return Reason("weaker_group", f"the same hand makes a stronger group: {cost}", figures)


def why_good(
    view: ChorVoliView, value: MoveValue[Arrangement], rivals: Sequence[MoveValue[Arrangement]]
) -> Reason:
    chances, groups = _percents(value), _as_shown(view, value)
    text = f"takes the coins in turn {listed(f'{chance}%' for chance in chances)} of the time"
    reason = Reason("chances", text, dict(zip(("first", "second", "third", "fourth"), chances, strict=True)))
    for rival in rivals:
        place = _by_gain(rival, value)[0]
        if place < len(groups) and chances[place] - (had := _percents(rival)[place]) >= _LEAST_PERCENT:
            figures = {"coin": place + 1, "could": chances[place], "had": had}
            text = " lifts coin {coin} to {could}%, from {had}% in another arrangement".format(**figures)
            values = {"cards": list(map(str, groups[place])), **figures}
            return with_notes(reason, Reason("group_gains", _written(groups[place]) + text, values))
    return reason
