"""The range: each hand that the other player may hold, and its chance, given the policy that played."""

from collections import defaultdict
from math import comb
from random import Random

import numpy as np

from yazdah.cards import JACK, Card
from yazdah.games.pasur.opening import HAND_SIZE, deck_weight
from yazdah.games.pasur.options import FULL
from yazdah.games.pasur.rules import Cards, PasurView
from yazdah.games.pasur.yardsticks.policy import Policy
from yazdah.games.pasur.yardsticks.positions import Kinds, Position

__all__: list[str] = []

Range = dict[Cards, float]


def dealt_range(view: PasurView, kinds: Kinds) -> Range:
    """By the odds of the deal alone. A hand stands for all of its form, and has their weight."""
    size = view.hand_sizes[1 - view.to_act[0]]
    groups: dict[int, list[Card]] = defaultdict(list)
    for card in view.unseen:
        groups[kinds.of[card]].append(card)
    by_size: list[list[tuple[Cards, int]]] = [[((), 1)], *([] for _ in range(size))]
    for alike in groups.values():
        for held in range(size, 0, -1):
            for count in range(1, min(held, len(alike)) + 1):
                cards, ways = tuple(alike[:count]), comb(len(alike), count)
                by_size[held] += [(hand + cards, ways * others) for hand, others in by_size[held - count]]
    hands = {tuple(sorted(hand)): float(ways) for hand, ways in by_size[size]}
    if view.deal == 1 and view.options._shape == FULL:
        # Mending the opening pool changes how many jacks the first hands are likely to hold.
        jacks = {card for card in view.unseen if card.rank == JACK}
        odds = [deck_weight(view.options.opening, 2 * HAND_SIZE, held) for held in range(4 - len(jacks), 5)]
        hands = {hand: ways * odds[len(jacks.intersection(hand))] for hand, ways in hands.items()}
    return _normalised(hands)


def read_moves(hands: Range, view: PasurView, now: Position, policy: Policy, kinds: Kinds) -> Range:
    """Weigh each hand by the chance of the other player's moves in this deal.

    The latest comes first: planning has mostly asked about it already, and a hand that it rules out costs no
    more questions. A move that no hand explains is passed over.
    """
    unseen, played, after = view.unseen, list[Card](), now
    while (position := after.before) is not None:
        if position.mover != now.mover:
            played.append(after.move.card)
            among = tuple(sorted((*unseen, *played)))
            made, kind = kinds.standard(after.move, among, position.state.pool), kinds.of[after.move.card]
            held = {hand: kinds.lowest((*hand, *played), among) for hand in hands}
            answers = {hand: policy.merged(position, held[hand], kinds) for hand in hands}
            # A few seeds can miss a move of a bot that mixes. The more it mixes, the higher the floor.
            mixed = 0 if policy.exact else sum(len(answer) > 1 for answer in answers.values())
            floor = mixed / len(hands) / (2 * len(policy.seeds))
            fitting = {
                # Any of the hand's cards of that kind could have been the one played.
                hand: hands[hand] * chance / sum(kinds.of[card] == kind for card in held[hand])
                for hand, answer in answers.items()
                if (chance := answer.get(made, floor))
            }
            hands = fitting or hands
        after = position
    return _normalised(hands)


def drawn(hands: Range, count: int, rng: Random) -> list[Cards]:
    """A systematic sample, in random order: each hand comes as often as its weight says, to within one."""
    forms, bounds = list(hands), np.cumsum(list(hands.values()))
    places = np.searchsorted(bounds, (np.arange(count) + rng.random()) / count * bounds[-1])
    return rng.sample([forms[place] for place in places], count)


def thinned(hands: Range, most: int, rng: Random) -> Range:
    """The range itself, or a sample of it if it has more than `most` hands."""
    if len(hands) <= most:
        return hands
    sample: Range = defaultdict(float)
    for hand in drawn(hands, most, rng):
        sample[hand] += 1 / most
    return sample


def _normalised(hands: Range) -> Range:
    total = sum(hands.values())
    return {hand: weight / total for hand, weight in hands.items()}
