"""What a card can take from the pool, and why it cannot take something else."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from yazdah.cards import JACK, Card
from yazdah.errors import IllegalMoveError
from yazdah.faults import coded
from yazdah.games.pasur.notation import PasurMove

__all__: list[str] = []

_ELEVEN = 11


def moves_with(card: Card, pool: Sequence[Card]) -> list[PasurMove]:
    """Every legal way to play this card: its captures, or laying it when it has none."""
    return list(_moves_with(card, tuple(pool)))


# A move is checked more than once on its way into a match. Small, as the collector walks all that is kept.
@lru_cache(maxsize=1 << 8, typed=True)
def _moves_with(card: Card, pool: tuple[Card, ...]) -> list[PasurMove]:
    return [PasurMove(card, taken) for taken in _captures(card, sorted(pool))] or [PasurMove(card)]


def _captures(card: Card, pool: list[Card]) -> list[tuple[Card, ...]]:
    if (rank := card.rank) > JACK:
        return [(other,) for other in pool if other.rank == rank]
    if rank == JACK:
        swept = tuple(other for other in pool if other.rank <= JACK)
        return [swept] if swept else []
    return list(_sums(pool, _ELEVEN - rank))


def _sums(ascending: list[Card], total: int) -> Iterator[tuple[Card, ...]]:
    for place, card in enumerate(ascending):
        if (left := total - card.rank) < 0:
            return
        if left == 0:
            yield (card,)
        elif left >= card.rank:
            for rest in _sums(ascending[place + 1 :], left):
                yield (card, *rest)


def why_illegal(move: PasurMove, pool: Sequence[Card]) -> IllegalMoveError:
    """The reason that a move is not among `moves_with` its card."""
    card, taken = move.card, move.taken
    if not taken:
        return coded(IllegalMoveError, "pasur.must_capture", card=card, moves=moves_with(card, pool))
    if absent := [other for other in taken if other not in pool]:
        return coded(IllegalMoveError, "pasur.not_in_pool", cards=absent)
    if len(set(taken)) < len(taken):
        return coded(IllegalMoveError, "pasur.taken_twice")
    if card.rank > JACK:
        return coded(IllegalMoveError, "pasur.own_rank", card=card, cards=taken)
    if card.rank == JACK:
        if royals := [other for other in taken if other.rank > JACK]:
            return coded(IllegalMoveError, "pasur.jack_takes_royals", cards=royals)
        left = [other for other in pool if other.rank <= JACK and other not in taken]
        return coded(IllegalMoveError, "pasur.jack_leaves", cards=left)
    if pictures := [other for other in taken if other.rank >= JACK]:
        return coded(IllegalMoveError, "pasur.numbers_only", card=card, cards=pictures)
    total = card.rank + sum(other.rank for other in taken)
    return coded(IllegalMoveError, "pasur.wrong_sum", card=card, cards=taken, total=total)
