"""The four showdowns of a round."""

from collections.abc import Sequence
from dataclasses import dataclass

from yazdah.games.chorvoli.groups import Group, strength
from yazdah.games.chorvoli.notation import MOST_GROUPS, Arrangement
from yazdah.games.chorvoli.options import ChorVoliOptions

__all__ = ["Showdown"]


@dataclass(frozen=True, slots=True)
class Showdown:
    """One coin's contest. `shown` holds each seat with its group, in the order of showing."""

    leader: int
    shown: tuple[tuple[int, Group], ...]
    winner: int


def showdowns_of(options: ChorVoliOptions, leader: int, laid: Sequence[Arrangement]) -> tuple[Showdown, ...]:
    ranked = [sorted(move.groups, key=lambda group: -strength(group, options)) for move in laid]
    showdowns = []
    for place in range(MOST_GROUPS):
        order = [(leader + step) % len(laid) for step in range(len(laid))]
        shown = tuple((seat, ranked[seat][place]) for seat in order if place < len(ranked[seat]))
        # Of equals, max keeps the first.
        preferred = shown if options.ties == "earlier" else shown[::-1]
        winner = max(preferred, key=lambda entry: strength(entry[1], options))[0] if shown else leader
        showdowns.append(Showdown(leader, shown, winner))
        leader = winner
    return tuple(showdowns)
