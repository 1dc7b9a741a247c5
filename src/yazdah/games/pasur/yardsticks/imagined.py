"""Other hands that a player might have held, for the luck of moving against a hidden one.

Given the moves made with it, the real hand is one of a few that were drawn evenly beside it, with odds that
only its holder's bot can tell. So that bot is asked what it would have done with the others. The opponent
model picks those that are worth the asking, and the odds allow for its choice: it can waste questions, but
it cannot bias the answer.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import prod
from random import Random

import numpy as np

from yazdah.cards import JACK, bits_of
from yazdah.core.extras import Ask
from yazdah.games.pasur.bots.network.weights import Network
from yazdah.games.pasur.bots.network.workspace import Workspace
from yazdah.games.pasur.bots.search.position import Search
from yazdah.games.pasur.bots.search.reading import Reading, fit, read_players
from yazdah.games.pasur.notation import PasurMove
from yazdah.games.pasur.opening import HAND_SIZE, deck_weight
from yazdah.games.pasur.rules import Cards, PasurRound, PasurView
from yazdah.support.jit import Floats, Ints, leaf

__all__: list[str] = []

_DRAWN_FOR_EACH = 8


def imagined_range(
    course: Sequence[PasurRound],
    chances: Sequence[Mapping[PasurMove, float] | None],
    ask: Ask[PasurView, PasurMove],
    count: int,
    rng: Random,
) -> dict[Cards, float]:
    """The waiting player's hand and about `count` others, with the chance that each is the real one.

    `course` is the round of two players before each move so far, and now.
    """
    now = course[-1]
    view, holder = now.view(now.to_act[0]), 1 - now.to_act[0]
    real, unseen = now.hands[holder], view.unseen
    hands = [real, *(tuple(sorted(rng.sample(unseen, len(real)))) for _ in range(_DRAWN_FOR_EACH * count))]
    search, fits = Search(view, 0), np.empty(len(hands))
    _fit_hands(search.reading, np.array([bits_of(hand) for hand in hands]), fits, search.network, search.work)
    picked = np.minimum(fits * count / fits.sum(), 1).tolist()

    start = len(now.plays) - len(now.plays) % (2 * HAND_SIZE)
    turns = range(len(now.plays) - 1, start - 1, -2)

    def chance_of_moves(hand: Cards) -> float:
        chance = 1.0
        # The latest move first: it is the cheapest to ask about.
        for turn in turns:
            move = now.plays[turn].move
            hand = tuple(sorted((*hand, move.card)))
            chance *= chance and ask(turn, replace(course[turn].view(holder), hand=hand)).get(move, 0.0)
        return chance

    stated = [chances[turn] if chances else None for turn in turns]
    known: dict[Cards, float] = {}
    if all(stated):
        known[real] = prod(
            each[now.plays[turn].move] for each, turn in zip(stated, turns, strict=True) if each
        )
    odds = {real: 0.0}
    for place, (hand, chance) in enumerate(zip(hands, picked, strict=True)):
        if place == 0 or rng.random() < chance:
            known[hand] = known[hand] if hand in known else chance_of_moves(hand)
            odds[hand] = odds.get(hand, 0.0) + known[hand] * _dealt_odds(view, hand) / chance
    if not odds[real]:
        # The bot has failed, or does not play by its view alone. This move's luck stays in.
        return {real: 1.0}
    total = sum(odds.values())
    return {hand: weight / total for hand, weight in odds.items() if weight}


def _dealt_odds(view: PasurView, hand: Cards) -> float:
    """Mending a bad opening pool favours first hands that leave the jacks in the stock."""
    if view.deal > 1:
        return 1.0
    left = sum(card.rank == JACK for card in view.unseen if card not in hand)
    return deck_weight(view.options.opening, 2 * HAND_SIZE, 4 - left)


@leaf
def _fit_hands(reading: Reading, hands: Ints, fits: Floats, network: Network, work: Workspace) -> None:
    read_players(reading, network, work)
    for place in range(len(hands)):
        fits[place] = 0
        for greedy in range(2):
            fits[place] += fit(
                reading, 1 - reading.before[reading.plays].seat, hands[place], greedy, network, work
            )
