"""Between the rules' cards and arrangements and the kernels' bit sets, levels and layouts."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations

import numpy as np

from yazdah.cards import DECK, Card, bits_of
from yazdah.games.chorvoli.groups import GROUP_SIZE, strength
from yazdah.games.chorvoli.kernels.arrangements import Levels, list_candidates
from yazdah.games.chorvoli.kernels.workspace import new_workspace
from yazdah.games.chorvoli.notation import MOST_GROUPS, Arrangement
from yazdah.games.chorvoli.options import ChorVoliOptions
from yazdah.support.jit import Ints

__all__: list[str] = []


def level_lookup(options: ChorVoliOptions) -> Levels:
    """The level of any three cards, looked up in ascending order."""
    return _level_lookup(options.kickers, options.threes_high)


@cache
def _level_lookup(kickers: bool, threes_high: bool) -> Levels:
    options = ChorVoliOptions(kickers=kickers, threes_high=threes_high)
    triples = list(combinations(DECK, GROUP_SIZE))
    _, levels = np.unique([strength(triple, options) for triple in triples], return_inverse=True)
    lookup = np.zeros((len(DECK),) * GROUP_SIZE, np.int16)
    lookup[tuple(np.array(triples).T)] = levels
    return lookup


def levels_of(arrangements: Sequence[Arrangement], options: ChorVoliOptions) -> Ints:
    """By arrangement and showdown."""
    lookup = level_lookup(options)
    levels = np.zeros((len(arrangements), MOST_GROUPS), np.int64)
    for row, arrangement in zip(levels, arrangements, strict=True):
        found = sorted((lookup[tuple(sorted(group))] for group in arrangement.groups), reverse=True)
        row[: len(found)] = found
    return levels


def arrangement_of(layout: Ints, hand: Sequence[Card]) -> Arrangement:
    cards = list(enumerate(sorted(hand)))
    laid = (group for group in layout.tolist() if group)
    return Arrangement(tuple(tuple(card for place, card in cards if group >> place & 1) for group in laid))


def candidates(hand: Sequence[Card], options: ChorVoliOptions) -> list[Arrangement]:
    """The handful of legal arrangements in which no group can be bettered without weakening another.

    The one that lays its strongest groups first comes first.
    """
    workspace = new_workspace()
    count = list_candidates(bits_of(hand), level_lookup(options), options.fewer_groups, workspace)
    return [arrangement_of(layout, hand) for layout in workspace["candidates"][0, :count]]
