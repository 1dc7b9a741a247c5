"""Hands that fit a seat's view, from a Metropolis chain that swaps unseen cards between hands and stock.

It serves where several hands share the unseen cards, and where too few worlds are wanted to repay a range.
"""

from yazdah.games.pasur.bots.heuristics import unseen_with
from yazdah.games.pasur.bots.network.weights import Network
from yazdah.games.pasur.bots.network.workspace import Workspace
from yazdah.games.pasur.bots.search.reading import Reading, fit
from yazdah.games.pasur.kernels.state import KernelState
from yazdah.games.pasur.kernels.turns import roll, uniform
from yazdah.support.jit import folded, leaf, popcount

__all__: list[str] = []

_STOCK = -1
# Exchanges tried for each other player.
_BURN_IN_SWAPS, _SWAPS_A_WORLD = 40, 6


@folded
def start_chain(reading: Reading, network: Network, work: Workspace) -> None:
    """Deal the unseen cards at random, then swap them about until the hands fit the moves."""
    now, cards, holders, hands = reading.before[reading.plays], reading.cards, reading.holders, reading.hands
    unseen = unseen_with(now, now.hands[now.seat])
    reading.unseen = popcount(unseen)
    for place in range(reading.unseen):
        other = roll(now, place + 1)
        cards[place], holders[place] = cards[other], _STOCK
        cards[other] = unseen & -unseen
        unseen &= unseen - 1
    for seat in range(now.players):
        if seat != now.seat:
            for _ in range(popcount(now.hands[seat])):
                holders[reading.held] = seat
                hands[seat] |= cards[reading.held]
                reading.held += 1
            reading.fits[seat, 0], reading.fits[seat, 1] = _fits(reading, seat, hands[seat], network, work)
    _swap(reading, _BURN_IN_SWAPS, network, work)


@folded
def draw_from_chain(reading: Reading, world: KernelState, network: Network, work: Workspace) -> None:
    _swap(reading, _SWAPS_A_WORLD, network, work)
    now, fits = reading.before[reading.plays], reading.fits
    for seat in range(now.players):
        if seat != now.seat:
            world.hands[seat] = reading.hands[seat]
            world.greedy |= (uniform(now) * (fits[seat, 0] + fits[seat, 1]) < fits[seat, 1]) << seat


@folded
def _fits(reading: Reading, seat: int, hand: int, network: Network, work: Workspace) -> tuple[float, float]:
    return fit(reading, seat, hand, 0, network, work), fit(reading, seat, hand, 1, network, work)


@leaf
def _swap(reading: Reading, times: int, network: Network, work: Workspace) -> None:
    now, cards, hands, fits = reading.before[reading.plays], reading.cards, reading.hands, reading.fits
    for _ in range(times * (now.players - 1) if reading.held else 0):
        place, other = roll(now, reading.held), roll(now, reading.unseen)
        seat, rival, both = reading.holders[place], reading.holders[other], cards[place] | cards[other]
        if seat == rival:
            continue
        own = rivals = _fits(reading, seat, hands[seat] ^ both, network, work)
        odds = (own[0] + own[1]) / (fits[seat, 0] + fits[seat, 1])
        if rival != _STOCK:
            rivals = _fits(reading, rival, hands[rival] ^ both, network, work)
            odds *= (rivals[0] + rivals[1]) / (fits[rival, 0] + fits[rival, 1])
        if uniform(now) < odds:
            cards[place], cards[other] = cards[other], cards[place]
            hands[seat] ^= both
            fits[seat, 0], fits[seat, 1] = own
            if rival != _STOCK:
                hands[rival] ^= both
                fits[rival, 0], fits[rival, 1] = rivals
