"""Worlds that fit a seat's view: samples of the other hands, as likely as the moves made from them.

They come from a Metropolis chain that swaps unseen cards between the hands and the stock.
"""

from math import exp, log

import numpy as np

from yazdah.games.pasur.bots.features import Workspace
from yazdah.games.pasur.bots.heuristics import play_observed, unseen_with
from yazdah.games.pasur.bots.network import Network
from yazdah.games.pasur.bots.opponent_model import list_choices, special_cards, value_of
from yazdah.games.pasur.kernels.bitsets import CARD_SHIFT, EVERY_CARD, likeness
from yazdah.games.pasur.kernels.state import KERNEL_STATE, KernelState
from yazdah.games.pasur.kernels.turns import PLAYS, roll
from yazdah.support.jit import Record, Records, leaf, lowest_bit, popcount

__all__: list[str] = []

Chain = Record
_SLOTS = 1 << 11
CHAIN = np.dtype(
    [
        ("before", KERNEL_STATE, PLAYS + 1),  # the state before each move; only the mover's hand is ever read
        ("moves", "i8", PLAYS),
        ("greed", "f8", 4),  # by seat, the chance that the player is greedy, from the earlier deals
        ("hands", "i8", 4),
        ("fits", "f8", (4, 2)),  # by seat, the `_likelihood` of its hand
        ("unseen", "i8"),
        ("held", "i8"),
        ("cards", "i8", 52),  # so many are `unseen`, and the first of them are `held` in hands
        ("holders", "i8", 52),
        ("cached_hands", "i8", _SLOTS),
        ("cached_fits", "f8", (_SLOTS, 2)),
    ],
    align=True,
)
# A move that is worse by this many points is taken to be e times rarer; and anyone may play anything.
_TEMPERATURE = 0.25
_GREEDY_TEMPERATURE = 0.35
_RANDOM_SHARE = 0.03
_MOST_LOG_ODDS = 6.0
_STOCK = -1
_BURN_IN_SWAPS = 60


@leaf
def _chance_of_move(state: KernelState, move: int, network: Network, work: Workspace) -> float:
    count, special = list_choices(state, work), special_cards(state)
    if count == 1:
        return 1.0
    temperature = _GREEDY_TEMPERATURE if state.greedy else _TEMPERATURE
    card, taken = likeness(1 << (move >> CARD_SHIFT), special), likeness(move & EVERY_CARD, special)
    made, most, total = 0, -1e9, 0.0
    for place in range(count):
        other = work.moves[place]
        work.values[place] = value_of(state, other, network, work)
        most = max(most, work.values[place])
        same_card = likeness(1 << (other >> CARD_SHIFT), special) == card
        if same_card and likeness(other & EVERY_CARD, special) == taken:
            made = place
    for place in range(count):
        total += exp((work.values[place] - most) / temperature)
    return (1 - _RANDOM_SHARE) * exp((work.values[made] - most) / temperature) / total + _RANDOM_SHARE / count


@leaf
def _chance_of_deal(
    chain: Chain, start: int, end: int, seat: int, hand: int, greedy: int, network: Network, work: Workspace
) -> float:
    """That a seat which is left with `hand` made its moves from `start` to `end`."""
    chance = 1.0
    for turn in range(end - 1, start - 1, -1):
        state = chain.before[turn]
        if state.seat == seat:
            hand |= 1 << (chain.moves[turn] >> CARD_SHIFT)
            state.hands[seat], state.greedy = hand, greedy << seat
            chance *= _chance_of_move(state, chain.moves[turn], network, work)
    return chance


@leaf
def replay(chain: Chain, plays: int) -> None:
    """Replay the moves from `before[0]`. The hands are stand-ins of the right size, made of any cards."""
    for turn in range(plays + 1):
        state = chain.before[turn]
        if turn:
            chain.before[turn] = chain.before[turn - 1]
            play_observed(state, chain.moves[turn - 1])
        made = turn % (4 * state.players)
        for place in range(state.players):
            held = 4 - (made + state.players - 1 - place) // state.players
            state.hands[(state.leader + place) % state.players] = (1 << held) - 1


@leaf
def _classify_players(chain: Chain, now: KernelState, network: Network, work: Workspace) -> None:
    """The hands of the finished deals are known, and so is how each player chose from them."""
    length = 4 * now.players
    for seat in range(now.players):
        evidence = 0.0
        for start in range(0, now.played - length + 1 if seat != now.seat else 0, length):
            for greedy in range(2):
                chance = _chance_of_deal(chain, start, start + length, seat, 0, greedy, network, work)
                evidence += (2 * greedy - 1) * log(chance)
        chain.greed[seat] = 1 / (1 + exp(-max(-_MOST_LOG_ODDS, min(evidence, _MOST_LOG_ODDS))))


@leaf
def _likelihood(
    chain: Chain, now: KernelState, seat: int, hand: int, network: Network, work: Workspace
) -> tuple[float, float]:
    """The chance of this deal's moves from such a hand, and a player who is not greedy, or who is."""
    start = now.played - now.played % (4 * now.players)
    key = likeness(hand, special_cards(chain.before[start])) << 3 | seat << 1 | 1
    slot = key % 1_000_003 % _SLOTS
    if chain.cached_hands[slot] != key:
        chain.cached_hands[slot] = key
        for greedy in range(2):
            prior = chain.greed[seat] if greedy else 1 - chain.greed[seat]
            chance = _chance_of_deal(chain, start, now.played, seat, hand, greedy, network, work)
            chain.cached_fits[slot, greedy] = prior * chance
    return chain.cached_fits[slot, 0], chain.cached_fits[slot, 1]


@leaf
def start_chain(chain: Chain, now: KernelState, network: Network, work: Workspace) -> None:
    """Deal the unseen cards at random, then swap them about until the hands fit the moves."""
    _classify_players(chain, now, network, work)
    cards, holders, hands, fits = chain.cards, chain.holders, chain.hands, chain.fits
    unseen = unseen_with(now, now.hands[now.seat])
    chain.unseen = popcount(unseen)
    for place in range(chain.unseen):
        other = roll(now, place + 1)
        cards[place], holders[place] = cards[other], _STOCK
        cards[other] = unseen & -unseen
        unseen &= unseen - 1
    for seat in range(now.players):
        if seat != now.seat:
            for _ in range(popcount(now.hands[seat])):
                holders[chain.held] = seat
                hands[seat] |= cards[chain.held]
                chain.held += 1
            fits[seat, 0], fits[seat, 1] = _likelihood(chain, now, seat, hands[seat], network, work)
    for _ in range(_BURN_IN_SWAPS * (now.players - 1)):
        _try_swap(chain, now, network, work)


@leaf
def sample_worlds(
    chain: Chain, now: KernelState, worlds: Records, swaps: int, network: Network, work: Workspace
) -> None:
    """Fill `worlds` with copies of `now` that have every hand, and every player's kind, sampled.

    Between two worlds the Metropolis chain tries `swaps` exchanges of cards for each other player.
    """
    for number in range(len(worlds)):
        for _ in range(swaps * (now.players - 1)):
            _try_swap(chain, now, network, work)
        worlds[number] = now
        world, fits = worlds[number], chain.fits
        for seat in range(now.players):
            if seat != now.seat:
                world.hands[seat] = chain.hands[seat]
                world.greedy |= (_uniform(now) * (fits[seat, 0] + fits[seat, 1]) < fits[seat, 1]) << seat
        for place in range(chain.held, chain.unseen):
            world.deck[now.dealt + place - chain.held] = lowest_bit(chain.cards[place])


@leaf
def _try_swap(chain: Chain, now: KernelState, network: Network, work: Workspace) -> None:
    if not chain.held:
        return
    cards, hands, fits = chain.cards, chain.hands, chain.fits
    place, other = roll(now, chain.held), roll(now, chain.unseen)
    seat, rival, both = chain.holders[place], chain.holders[other], cards[place] | cards[other]
    if seat == rival:
        return
    fit = rival_fit = _likelihood(chain, now, seat, hands[seat] ^ both, network, work)
    odds = (fit[0] + fit[1]) / (fits[seat, 0] + fits[seat, 1])
    if rival != _STOCK:
        rival_fit = _likelihood(chain, now, rival, hands[rival] ^ both, network, work)
        odds *= (rival_fit[0] + rival_fit[1]) / (fits[rival, 0] + fits[rival, 1])
    if _uniform(now) < odds:
        cards[place], cards[other] = cards[other], cards[place]
        hands[seat] ^= both
        fits[seat, 0], fits[seat, 1] = fit
        if rival != _STOCK:
            hands[rival] ^= both
            fits[rival, 0], fits[rival, 1] = rival_fit


@leaf
def _uniform(state: KernelState) -> float:
    return roll(state, 1 << 30) / (1 << 30)
