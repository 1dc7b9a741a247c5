"""The opponent model: two kinds of player, the network and a greedy one. Each sees only their own hand.

They make the moves in rollouts, and real moves are read by them.
"""

from math import exp

from yazdah.games.pasur.bots.heuristics import (
    club_worth,
    find_hauls,
    sur_worth,
    ten_worth,
    unseen_with,
    worth,
)
from yazdah.games.pasur.bots.last_cards import counted_value, is_counted
from yazdah.games.pasur.bots.last_deal import is_open, open_value
from yazdah.games.pasur.bots.network.values import evaluate
from yazdah.games.pasur.bots.network.weights import Network
from yazdah.games.pasur.bots.network.workspace import Workspace
from yazdah.games.pasur.kernels.bitsets import (
    CARD_SHIFT,
    CLUBS,
    EVERY_CARD,
    TEN_OF_DIAMONDS,
    TWO_OF_CLUBS,
    clears,
    likeness,
    list_distinct_moves,
    sur_rank,
    takers,
)
from yazdah.games.pasur.kernels.state import KernelState
from yazdah.games.pasur.kernels.turns import PLAYS, play, seat_after, side_of
from yazdah.support.jit import folded, inlined, leaf, lowest_bit, popcount

__all__: list[str] = []

# A greedy player minds what this many random cards would make of the pool.
_FEARED_CARDS = 1.5
# More than any margin.
_WIN = 10_000.0


@leaf
def special_cards(state: KernelState) -> int:
    """Those whose suit still matters."""
    return (CLUBS if club_worth(state) else TWO_OF_CLUBS) | (TEN_OF_DIAMONDS if state.ten_of_diamonds else 0)


@inlined
def is_late(state: KernelState) -> bool:
    """Whether the network decides in the last deal with hidden cards, where it errs most."""
    return bool(state.dealt == (44 if state.players == 2 else 52) and not is_counted(state))


@leaf
def like_cards(state: KernelState, card: int) -> int:
    """This card, and those in the mover's hand that play just as it does."""
    plain = ~special_cards(state)
    return int(state.hands[state.seat] & plain & 15 << (card & ~3) if plain >> card & 1 else 1 << card)


@leaf
def form_of(move: int, special: int) -> tuple[int, int]:
    """Equal for moves that differ only in the suits of cards that are not `special`."""
    return likeness(1 << (move >> CARD_SHIFT), special), likeness(move & EVERY_CARD, special)


@leaf
def greedy_value(state: KernelState, move: int, work: Workspace) -> float:
    """What the move takes or gives away, less a fear of the pool that it leaves."""
    ten, club, card, taken = ten_worth(state), club_worth(state), 1 << (move >> CARD_SHIFT), move & EVERY_CARD
    gain = worth(card | taken, ten, club) + 0.3 if taken else -worth(card, ten, club)
    gain += sur_worth(state, side_of(state, state.seat)) if clears(move, state.pool) else 0
    pool, unseen = state.pool ^ (taken or card), unseen_with(state, state.hands[state.seat])
    find_hauls(pool, ten, club, work.hauls)
    their_sur, sur = sur_worth(state, side_of(state, seat_after(state, state.seat))), sur_rank(pool)
    ranks, risk = takers(pool), 0.0
    while ranks:
        rank = lowest_bit(ranks)
        theirs = unseen & 15 << 4 * rank
        haul = work.hauls[rank] + (sur >> rank & 1) * their_sur
        risk += worth(theirs, ten, club) + popcount(theirs) * haul
        ranks &= ranks - 1
    return gain - _FEARED_CARDS * risk / max(popcount(unseen), 1)


@leaf
def value_of(state: KernelState, move: int, network: Network, work: Workspace) -> float:
    """A move's worth to the seat to act, as the kind of player that it is taken for."""
    greedy = state.greedy >> state.seat & 1
    if is_open(state) and not greedy:
        return open_value(state, move, state.seat, work)
    if (state.early_finish or not greedy) and wins_at_once(state, move, work):
        return _WIN
    if greedy:
        return greedy_value(state, move, work)
    if is_counted(state):
        return counted_value(state, move, work)
    return evaluate(work.trial[0], state.seat, network, work)


@leaf
def wins_at_once(state: KernelState, move: int, work: Workspace) -> bool:
    """By `early_finish`. The position after the move is left in `work.trial`."""
    work.trial[0] = state
    play(work.trial[0], move)
    return bool(work.trial[0].over and work.trial[0].played < PLAYS)


@leaf
def list_choices(state: KernelState, work: Workspace) -> int:
    """Put the moves that really differ in `work.moves`, and return how many there are."""
    return list_distinct_moves(state.hands[state.seat], state.pool, special_cards(state), work.moves)


@folded
def value_choices(state: KernelState, network: Network, work: Workspace) -> int:
    """`list_choices`, with what each is worth beside the best in `work.values`: 0 or less."""
    count, values, most = list_choices(state, work), work.values, -1e9
    for place in range(count):
        values[place] = value_of(state, work.moves[place], network, work) if count > 1 else 0.0
        most = max(most, values[place])
    for place in range(count):
        values[place] -= most
    return count


@leaf
def chance_of(move: int, state: KernelState, count: int, temperature: float, work: Workspace) -> float:
    """After `value_choices`. A move that is worse by `temperature` points is e times rarer."""
    special, made, total = special_cards(state), 0.0, 0.0
    for place in range(count):
        weight = exp(work.values[place] / temperature)
        made = weight if form_of(work.moves[place], special) == form_of(move, special) else made
        total += weight
    return made / total


@folded
def model_move(state: KernelState, network: Network, work: Workspace) -> int:
    value_choices(state, network, work)
    place = 0
    while work.values[place] < 0:
        place += 1
    return int(work.moves[place])
