"""The exact range of two players: every form that the other hand can have, with its chance.

Hands that differ only in the suits of plain cards are one form, which is written with the lowest of them.
"""

from yazdah.games.pasur.bots.heuristics import unseen_with
from yazdah.games.pasur.bots.network.weights import Network
from yazdah.games.pasur.bots.network.workspace import Workspace
from yazdah.games.pasur.bots.opponent_model import special_cards
from yazdah.games.pasur.bots.search.reading import Reading, deal_start, fit
from yazdah.games.pasur.kernels.state import KernelState
from yazdah.games.pasur.kernels.turns import uniform
from yazdah.support.jit import folded, leaf, lowest_bit, popcount

__all__: list[str] = []

# Steps of the golden ratio cover a range evenly, however many are taken.
_STRIDE = (5**0.5 - 1) / 2


@folded
def find_range(reading: Reading, network: Network, work: Workspace) -> None:
    """`form_bounds` gets the running total of the chances: of each form held by either kind of player."""
    now = reading.before[reading.plays]
    other, plain = 1 - now.seat, ~special_cards(reading.before[deal_start(reading)])
    _list_forms(reading, 0, unseen_with(now, now.hands[now.seat]), plain, popcount(now.hands[other]), 1.0)
    total = 0.0
    for form in range(reading.forms):
        ways = reading.form_bounds[2 * form]
        for greedy in range(2):
            total += ways * fit(reading, other, reading.form_hands[form], greedy, network, work)
            reading.form_bounds[2 * form + greedy] = total
    reading.place = uniform(now)


@leaf
def _list_forms(reading: Reading, hand: int, cards: int, plain: int, missing: int, ways: float) -> int:
    """List each form that adds so many of `cards` to `hand`, with its number of hands. Returns 0."""
    if not missing:
        reading.form_hands[reading.forms], reading.form_bounds[2 * reading.forms] = hand, ways
        reading.forms += 1
        return 0
    while cards:
        card = cards & -cards
        alike = plain & 15 << (lowest_bit(card) & ~3) if card & plain else card
        more_ways = ways * popcount(cards & alike) / (popcount(hand & alike) + 1)
        _list_forms(reading, hand | card, cards ^ card, plain, missing - 1, more_ways)
        cards &= ~alike
    return 0


@leaf
def draw_from_range(reading: Reading, world: KernelState) -> None:
    reading.place = (reading.place + _STRIDE) % 1.0
    low, high = 0, 2 * reading.forms - 1
    wanted = reading.place * reading.form_bounds[high]
    while low < high:
        middle = (low + high) // 2
        low, high = (low, middle) if reading.form_bounds[middle] > wanted else (middle + 1, high)
    other = 1 - world.seat
    world.hands[other], world.greedy = reading.form_hands[low // 2], low % 2 << other
