"""The value of a position to one seat, by what that seat knows."""

from yazdah.games.pasur.bots.heuristics import between_deals, margin
from yazdah.games.pasur.bots.network.features import encode
from yazdah.games.pasur.bots.network.weights import Network
from yazdah.games.pasur.bots.network.workspace import NARROW, WIDE, Workspace, hashed, public_key, slot_of
from yazdah.games.pasur.kernels.state import KernelState
from yazdah.games.pasur.kernels.turns import seat_after, side_of
from yazdah.support.jit import folded, inlined, layer, leaf, popcount

__all__: list[str] = []


@leaf
def evaluate(state: KernelState, seat: int, network: Network, work: Workspace) -> float:
    """The margin that this seat expects at the count, just after its move or at the end of a deal."""
    total = margin(state, side_of(state, seat))
    if state.over:
        return total
    sign, hand = 1, state.hands[seat]
    if between_deals(state):
        hand = 0
        # What one of two sides gains the other loses, so the network learns the dealer's alone.
        if state.sides == 2:
            dealer = (state.leader or state.players) - 1
            sign, seat = 1 if side_of(state, seat) == side_of(state, dealer) else -1, dealer
    key, other = hashed(public_key(state, seat, hand), state.greedy), state.seat
    for _ in range(state.players):
        key, other = hashed(key, state.beliefs[other]), seat_after(state, other)
    slot = slot_of(work.values_cache, key, work)
    if slot.key != key or not work.caching:
        slot.key, slot.value = key, _to_come(state, seat, network, work)
    return float(total + sign * slot.value)


@inlined
def head_of(state: KernelState, seat: int) -> int:
    return 0 if between_deals(state) else max(1, popcount(state.hands[seat]))


@folded
def _to_come(state: KernelState, seat: int, network: Network, work: Workspace) -> float:
    encode(state, seat, work)
    layer(work.wide, network.first, work.rows, work.inputs, work.count)
    head, total = network.heads[head_of(state, seat)], 0.0
    layer(work.middle, head.second, None, work.wide, WIDE)
    layer(work.narrow, head.third, None, work.middle, NARROW)
    for unit in range(NARROW):
        total += work.narrow[unit] * head.last[unit]
    return total
