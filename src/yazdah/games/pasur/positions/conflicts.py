"""Why a position cannot arise. Each check is one that every real position passes."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

from yazdah.cards import JACK, KING, QUEEN, Card
from yazdah.core.scores import highest
from yazdah.errors import YazdahError
from yazdah.faults import coded
from yazdah.games.pasur.opening import HAND_SIZE, POOL_SIZE, pool_fault
from yazdah.games.pasur.positions.known import Known
from yazdah.games.pasur.rules import Cards

__all__: list[str] = []

_ELEVEN = 11


def possible_moments(known: Known) -> list[int]:
    """At least one; or else the error names the first thing that leaves none."""
    if not 1 <= len(known.hand) <= HAND_SIZE:
        raise coded(YazdahError, "pasur.hand_size", count=len(known.hand))
    _check_pool(known)
    _check_count(known)
    moments = known.moments()
    for fits, error in _conditions(known):
        if not (moments := list(filter(fits, moments))):
            raise error
    return moments


def from_the_opening(pool: Cards) -> Cards:
    """The cards that cannot have been laid, since in any order one of them would have captured."""
    left = list(pool)
    while (laid := next((card for card in left if not _captures(card, left)), None)) is not None:
        left.remove(laid)
    return tuple(left)


def _captures(card: Card, pool: Sequence[Card]) -> bool:
    """Without listing the ways, of which a pool that is far too large has very many."""
    ranks = [other.rank for other in pool if other != card]
    if card.rank >= JACK:
        return card.rank in ranks or (card.rank == JACK and min(ranks, default=KING) < JACK)
    sums = 1
    for rank in ranks:
        sums |= sums << rank
    return bool(sums >> _ELEVEN - card.rank & 1)


def _check_pool(known: Known) -> None:
    oldest = from_the_opening(known.pool)
    if len(oldest) > POOL_SIZE or pool_fault(known.options, oldest):
        raise coded(YazdahError, "pasur.pool_cannot_be", cards=oldest)


def _check_count(known: Known) -> None:
    options, scores, surs = known.options, known.scores, known.surs
    if min(*scores, *surs) < 0:
        raise coded(YazdahError, "pasur.below_zero")
    if max(scores) >= options.target and len(highest(scores)) == 1:
        raise coded(
            YazdahError, "pasur.has_won", side=_named(known, highest(scores)[0]), target=options.target
        )
    if options.surs_cancel and sum(map(bool, surs)) > 1:
        raise coded(YazdahError, "pasur.surs_cancel")
    for side, pile in enumerate(known.piles or [()] * len(scores)):
        if surs[side] and 0 < options.sur_limit <= scores[side]:
            raise coded(
                YazdahError, "pasur.surs_over_limit", side=_named(known, side), limit=options.sur_limit
            )
        _check_pile(known, side, pile)
        if known.has_won(side, pile):
            raise coded(YazdahError, "pasur.has_won", side=_named(known, side), target=options.target)


def _check_pile(known: Known, side: int, pile: Cards) -> None:
    for rank in (QUEEN, KING):
        if len(royals := [card for card in pile if card.rank == rank]) % 2:
            raise coded(YazdahError, "pasur.pile_unpaired", side=_named(known, side), cards=royals)
    numbers = tuple(card.rank for card in reversed(pile) if card.rank < JACK)
    jacks = sum(card.rank == JACK for card in pile)
    # A pool never holds two jacks, so one takes at most one other.
    if not ((numbers or jacks % 2 == 0) if jacks else _makes_elevens(numbers)):
        raise coded(YazdahError, "pasur.pile_cannot_be", side=_named(known, side))


@lru_cache(maxsize=4096)
def _makes_elevens(falling: tuple[int, ...], begun: int = 0) -> bool:
    """Whether these ranks fall into sets of 11, of which one has `begun` with so much."""
    if (begun + sum(falling)) % _ELEVEN:
        return False
    return not falling or any(
        _makes_elevens(falling[:place] + falling[place + 1 :], (begun + rank) % _ELEVEN)
        for place, rank in enumerate(falling if begun else falling[:1])
        if begun + rank <= _ELEVEN and rank not in falling[:place]
    )


def _conditions(known: Known) -> Iterator[tuple[Callable[[int], object], YazdahError]]:
    """What a moment must meet, each with the error if none does."""
    held, piles = len(known.hand), known.piles
    if piles is not None:
        taken = sum(map(len, piles))
        moment = taken + len(known.pool) - POOL_SIZE
        yield (
            moment.__eq__,
            coded(YazdahError, "pasur.fits_no_deal", count=taken + len(known.pool), held=held),
        )
        yield (
            lambda at: known.deal in (None, known.deal_at(at)),
            coded(YazdahError, "pasur.other_deal", deal=known.deal_at(moment)),
        )
        yield lambda at: known.leader in (None, known.leader_at(at)), coded(YazdahError, "pasur.other_leader")
    else:
        unpaired = sum(sum(card.rank == rank for card in known.free) % 2 for rank in (QUEEN, KING))
        most = len(known.free) - unpaired

        def has_room(at: int) -> bool:
            is_asked = known.deal in (None, known.deal_at(at)) and known.leader in (None, known.leader_at(at))
            return is_asked and (known.taken_at(at) == 0 or (at > 0 and 2 <= known.taken_at(at) <= most))

        yield has_room, coded(YazdahError, "pasur.fits_no_moment", count=len(known.pool), held=held)
        sides = range(len(known.scores))
        harmless = sum(not all(known.has_won(side, [card]) for side in sides) for card in known.free)
        yield lambda at: known.taken_at(at) <= harmless, coded(YazdahError, "pasur.no_piles")
    yield (
        lambda at: at > 0 or not pool_fault(known.options, known.pool),
        coded(YazdahError, "pasur.opening_cannot_be"),
    )
    for side, surs in enumerate(known.surs):
        yield from _conditions_on(known, side, surs)
    yield (
        lambda at: 2 * sum(known.surs) <= min(known.taken_at(at), at + 1),
        coded(YazdahError, "pasur.too_many_surs"),
    )
    yield (
        lambda at: known.takers_at(at) if known.taken_at(at) else known.last_taker is None,
        coded(YazdahError, "pasur.no_last_taker")
        if known.last_taker is None
        else coded(YazdahError, "pasur.not_last_taker", side=_named(known, known.last_taker)),
    )


def _conditions_on(
    known: Known, side: int, surs: int
) -> Iterator[tuple[Callable[[int], object], YazdahError]]:
    ranks = [card.rank for card in known.piles[side]] if known.piles else []
    pairs, elevens = (
        sum(rank > JACK for rank in ranks) // 2,
        sum(rank for rank in ranks if rank < JACK) // _ELEVEN,
    )
    fewest = pairs + ((ranks.count(JACK) + 1) // 2 or elevens)
    yield (
        lambda at: known.movers(at).count(side) >= fewest,
        coded(YazdahError, "pasur.pile_too_soon", side=_named(known, side)),
    )
    most = surs if known.piles is None else pairs + elevens
    yield (
        lambda at: surs <= min(most, known.movers(at).count(side)),
        coded(YazdahError, "pasur.too_many_surs"),
    )


def _named(known: Known, side: int) -> YazdahError:
    """A side, as a phrase in any language."""
    if side and len(known.scores) > 2:
        return coded(YazdahError, "pasur.side_of_seat", seat=side)
    return coded(YazdahError, "pasur.other_side" if side else "pasur.own_side")
