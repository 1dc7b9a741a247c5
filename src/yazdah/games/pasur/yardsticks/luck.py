"""What a round's cards were worth: a sum of terms whose mean is zero, whatever the players do.

Nobody has seen a hand before its holder's first move, so the hands of a deal can be thought of as drawn one
at a time, each just before that move. Each draw gives a term: a value of the position after it, less the mean
of that same value over all that might have been drawn. A move drawn from stated chances gives one too.
With two players, so does a move made against a hidden hand, if its holder can be asked: see imagined.py.
A poor value only leaves more noise. What must be exact is the odds of each draw.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import comb, exp
from random import Random

import numpy as np

from yazdah.cards import bits_of
from yazdah.core.extras import Ask
from yazdah.games.pasur.bots.heuristics import between_deals, unseen_with
from yazdah.games.pasur.bots.last_deal import is_open
from yazdah.games.pasur.bots.network.beliefs import play_observed
from yazdah.games.pasur.bots.network.values import evaluate
from yazdah.games.pasur.bots.network.weights import Network
from yazdah.games.pasur.bots.network.workspace import Workspace
from yazdah.games.pasur.bots.opponent_model import (
    chance_of,
    form_of,
    list_choices,
    special_cards,
    value_choices,
)
from yazdah.games.pasur.bots.search.position import equipment
from yazdah.games.pasur.kernels.bitsets import JACKS
from yazdah.games.pasur.kernels.state import KERNEL_STATE, KernelState, packed, state_of
from yazdah.games.pasur.kernels.turns import packet, roll, uniform
from yazdah.games.pasur.notation import PasurMove
from yazdah.games.pasur.opening import HAND_SIZE, deck_weight
from yazdah.games.pasur.rules import Cards, PasurRound, PasurView
from yazdah.games.pasur.yardsticks.imagined import imagined_range
from yazdah.support.jit import Floats, Records, folded, inlined, leaf, popcount

__all__: list[str] = []

# Styles of play in rollouts: like the network, greedy, and careless.
_TEMPERATURES = np.array([0.5, 0.35, 4.0])
_PRIOR = np.array([0.7, 0.25, 0.05])
_GREEDY = 1
_EXACT = 0.05
# One odd move must not rule a style out.
_LEAST_CHANCE = 0.005
# The mean of a whole deal varies most, so it gets this many times the rollouts.
_WHOLE_DEAL = 3
_ANY_MOVE = -1
# A move that the rollouts expect to within this is not worth a question.
_SLIGHT = 0.15


def luck_of(
    first: PasurRound,
    moves: Sequence[PasurMove],
    rng: Random,
    chances: Sequence[Mapping[PasurMove, float] | None] = (),
    asks: Sequence[Ask[PasurView, PasurMove] | None] = (),
    imagine: int = 0,
    rollouts: int = 64,
) -> tuple[float, ...]:
    """By side, for a round that was shuffled by its opening procedure. The opening pool is taken as given.

    `HasLuck` tells the arguments. Fewer `rollouts` add noise, and no bias.
    """
    replay, players = _Replay(first), first.players
    luck, course = np.zeros(len(first.scores)), [first]
    for turn, move in enumerate(moves):
        # Drawn whether needed or not, so that two playings of one deck have the same noise.
        place, seed, deal_seed = turn % (HAND_SIZE * players), rng.getrandbits(64), rng.getrandbits(64)
        later = max(players - 1 - place, 0)
        if place == 0:
            replay.settle_styles()
            luck -= replay.value(_ANY_MOVE, players, _WHOLE_DEAL * rollouts, deal_seed)
        # Values on the same rollouts, whose noise cancels in their differences.
        weights: defaultdict[int, float] = defaultdict(float)
        if place < players:
            # After the draw of this hand.
            weights[_ANY_MOVE] += 1
        if later and turn + 1 < len(moves):
            # Before the draw of the next, unless the round ends here.
            weights[packed(move)] -= 1
        if chances and (stated := chances[turn]):
            weights[packed(move)] += 1
            for choice, chance in stated.items():
                weights[packed(choice)] -= chance
        for other, weight in weights.items():
            if weight:
                luck += weight * replay.value(other, later, rollouts, seed)
        if imagine and asks and players == 2:
            ask, shares = asks[1 - course[-1].to_act[0]], chances[turn] if chances else None
            surprise = replay.surprise(shares or {move: 1.0}) if place and ask else {}
            if ask and surprise:
                hands = imagined_range(course, chances, ask, imagine, Random(deal_seed))
                luck += replay.hidden_luck(surprise, hands, rollouts // 4 + 1, seed)
            course.append(course[-1].play(move))
        replay.play(move)
    return tuple((luck - luck.mean()).tolist())


def opening_odds(first: PasurRound, fresh: int) -> Floats:
    """What an even deal of the last `fresh` first hands must weigh, by the jacks that it leaves in the stock.

    Mending a bad pool favours stocks with jacks. It favours no order of them, so the later deals are even.
    """
    size, players = len(first.stock), first.players
    odds = np.array([deck_weight(first.options.opening, HAND_SIZE * players, 4 - left) for left in range(5)])
    cards = sum((first.hands[(first.leader - 1 - step) % players] for step in range(fresh)), first.stock)
    jacks = sum(JACKS >> card & 1 for card in cards)
    ways = np.array([comb(jacks, left) * comb(len(cards) - jacks, size - left) for left in range(5)], float)
    return np.asarray(odds / np.average(odds, weights=ways))


class _Replay:
    """A round as far as it has been played, and the style that each seat has shown."""

    def __init__(self, first: PasurRound) -> None:
        self._first, self._state = first, state_of(first)
        (self._network, self._work), self._scratch = equipment(first), np.empty(2, KERNEL_STATE)
        self._fits = np.tile(_PRIOR, (first.players, 1))
        self.settle_styles()

    def settle_styles(self) -> None:
        """Only between deals: both halves of a term must use the same value."""
        self._styles = self._fits / self._fits.sum(axis=1, keepdims=True)

    def play(self, move: PasurMove) -> None:
        _watch(self._state, packed(move), self._fits, self._network, self._work)

    def surprise(self, chances: Mapping[PasurMove, float]) -> dict[int, float]:
        """By move, its chance less that in a rollout. Empty if that is slight, or nothing is hidden."""
        if is_open(self._state):
            return {}
        expected = np.zeros(list_choices(self._state, self._work))
        _expect(self._state, self._styles[self._state["seat"]], expected, self._network, self._work)
        surprise = defaultdict(float, zip(self._work["moves"].tolist(), (-expected).tolist(), strict=False))
        special = special_cards(self._state)
        like = {form_of(move, special): move for move in surprise}
        for move, chance in chances.items():
            surprise[like[form_of(packed(move), special)]] += chance
        return surprise if max(surprise.values()) > _SLIGHT else {}

    def hidden_luck(
        self, surprise: Mapping[int, float], hands: Mapping[Cards, float], rollouts: int, seed: int
    ) -> Floats:
        """By side, the surprise's worth against the first hand, the real one, less its mean over all."""
        holder, worth = 1 - self._state["seat"], []
        real = self._state["hands"][holder]
        for hand in hands:
            self._state["hands"][holder] = bits_of(hand)
            worth.append(sum(share * self.value(move, 0, rollouts, seed) for move, share in surprise.items()))
        self._state["hands"][holder] = real
        return np.asarray(worth[0] - np.average(np.array(worth), axis=0, weights=list(hands.values())))

    def value(self, move: int, fresh: int, rollouts: int, seed: int) -> Floats:
        """By side, the margin to expect after this move, if the last `fresh` hands were dealt anew."""
        totals = np.zeros(len(self._first.scores))
        self._scratch[0] = self._state
        self._scratch[0]["rng"] = seed
        opening = fresh and self._state["played"] < self._first.players
        odds = opening_odds(self._first, fresh) if opening else np.ones(5)
        _roll_out(self._scratch, move, fresh, odds, self._styles, rollouts, totals, self._network, self._work)
        return totals / rollouts


@leaf
def _expect(state: KernelState, styles: Floats, chances: Floats, network: Network, work: Workspace) -> None:
    """Add up the chance of each of `work.moves` in a rollout."""
    for style in range(len(styles)):
        state.greedy = (style == _GREEDY) << state.seat
        _weigh_in_style(state, style, network, work)
        for place in range(len(chances)):
            chances[place] += styles[style] * work.values[place]
    state.greedy = 0


@leaf
def _roll_out(
    scratch: Records,
    move: int,
    fresh: int,
    odds: Floats,
    styles: Floats,
    rollouts: int,
    totals: Floats,
    network: Network,
    work: Workspace,
) -> None:
    """Add up each side's value at the end of the deal, from `scratch[0]`.

    A shuffle serves several rollouts, in which each packet goes once to each seat, for less noise.
    """
    start, world, players = scratch[0], scratch[1], scratch[0].players
    held = 0
    for place in range(players - fresh):
        held |= start.hands[(start.leader + place) % players]
    unseen = unseen_with(start, held)
    packets = max(popcount(unseen) // HAND_SIZE, 1)
    for number in range(rollouts):
        if number % packets == 0 and (fresh or not number):
            _shuffle_to_front(start, unseen)
        scratch[1] = start
        world.rng = np.uint64(roll(start, 1 << 31) << 32 | roll(start, 1 << 31))
        stock = unseen
        for step in range(fresh):
            hand = packet(start, HAND_SIZE * ((number + step) % packets))
            world.hands[(start.leader + players - 1 - step) % players] = hand
            stock ^= hand
        _finish_deal(world, move, styles, network, work)
        for side in range(start.sides):
            totals[side] += odds[popcount(stock & JACKS)] * evaluate(world, side, network, work)


@leaf
def _shuffle_to_front(state: KernelState, cards: int) -> None:
    """Make a deck that starts with these cards in a random order, and tells nothing of the real one."""
    deck, front, back = state.deck, 0, len(state.deck)
    for card in range(len(deck)):
        if cards >> card & 1:
            other = roll(state, front + 1)
            deck[front] = deck[other]
            deck[other] = card
            front += 1
        else:
            back -= 1
            deck[back] = card


@folded
def _finish_deal(state: KernelState, move: int, styles: Floats, network: Network, work: Workspace) -> None:
    """Each seat plays in a style drawn for it, and sees only its own hand."""
    drawn = 0
    for seat in range(state.players):
        style = _draw(state, styles[seat], len(_TEMPERATURES))
        drawn |= style << 2 * seat
        state.greedy |= (style == _GREEDY) << seat
    while True:
        style = drawn >> 2 * state.seat & 3
        count = _weigh_in_style(state, style, network, work) if move == _ANY_MOVE else 1
        # One draw a turn, so that a given move and the same move by chance lead to the same rollout.
        place = _draw(state, work.values, count)
        play_observed(state, work.moves[place] if move == _ANY_MOVE else move, network, work)
        move = _ANY_MOVE
        if state.over or between_deals(state):
            break
    state.greedy = 0


@leaf
def _watch(state: KernelState, move: int, fits: Floats, network: Network, work: Workspace) -> None:
    """Play a real move, and multiply each style's fit by the chance that it would have made it."""
    for style in range(len(_TEMPERATURES)):
        state.greedy = (style == _GREEDY) << state.seat
        count = value_choices(state, network, work)
        chance = chance_of(move, state, count, _temperature(state, style), work)
        fits[state.seat, style] *= chance + _LEAST_CHANCE
    state.greedy = 0
    play_observed(state, move, network, work)


@leaf
def _weigh_in_style(state: KernelState, style: int, network: Network, work: Workspace) -> int:
    """List and count the choices, with the chance of each in `work.values`."""
    count, chances, total = value_choices(state, network, work), work.values, 0.0
    for place in range(count):
        chances[place] = exp(chances[place] / _temperature(state, style))
        total += chances[place]
    for place in range(count):
        chances[place] /= total
    return count


@inlined
def _temperature(state: KernelState, style: int) -> float:
    """Whoever plays like the network plays an open last deal exactly."""
    return float(_TEMPERATURES[style] if style or not is_open(state) else _EXACT)


@leaf
def _draw(state: KernelState, chances: Floats, count: int) -> int:
    left = uniform(state)
    for place in range(count - 1):
        left -= chances[place]
        if left < 0:
            return place
    return count - 1
