"""What a card can take from the pool, and why it cannot take something else."""

from collections.abc import Iterator, Sequence

from yazdah.cards import JACK, Card, spoken
from yazdah.games.pasur.notation import PasurMove
from yazdah.support.text import listed

__all__: list[str] = []

_ELEVEN = 11
_CHOICES_LISTED = 30


def moves_with(card: Card, pool: Sequence[Card]) -> list[PasurMove]:
    """Every legal way to play this card: its captures, or laying it when it has none."""
    return [PasurMove(card, taken) for taken in _captures(card, sorted(pool))] or [PasurMove(card)]


def _captures(card: Card, pool: list[Card]) -> list[tuple[Card, ...]]:
    if card.rank > JACK:
        return [(other,) for other in pool if other.rank == card.rank]
    if card.rank == JACK:
        swept = tuple(other for other in pool if other.rank <= JACK)
        return [swept] if swept else []
    return list(_sums(pool, _ELEVEN - card.rank))


def _sums(ascending: list[Card], total: int) -> Iterator[tuple[Card, ...]]:
    for place, card in enumerate(ascending):
        if card.rank > total:
            return
        if card.rank == total:
            yield (card,)
        else:
            for rest in _sums(ascending[place + 1 :], total - card.rank):
                yield (card, *rest)


def choices(moves: Sequence[PasurMove]) -> str:
    more = [f"{len(moves) - _CHOICES_LISTED} more"] if len(moves) > _CHOICES_LISTED else []
    return listed([*moves[:_CHOICES_LISTED], *more], "or")


def why_illegal(move: PasurMove, pool: Sequence[Card]) -> str:
    """The reason that a move is not among `moves_with` its card."""
    card, taken = move.card, move.taken
    if not taken:
        return f"{card.pretty} can capture, so it must: play {choices(moves_with(card, pool))}"
    if absent := [other for other in taken if other not in pool]:
        return f"{spoken(absent)} {'is' if len(absent) == 1 else 'are'} not in the pool"
    if len(set(taken)) < len(taken):
        return "a card can be taken only once"
    if card.rank > JACK:
        return f"{card.pretty} takes exactly one card of its own rank, not {spoken(taken)}"
    if card.rank == JACK:
        if royals := [other for other in taken if other.rank > JACK]:
            return f"a jack takes no queens or kings, so not {spoken(royals)}"
        left = [other for other in pool if other.rank <= JACK and other not in taken]
        return f"a jack takes every jack and number card, so it must take {spoken(left)} too"
    if pictures := [other for other in taken if other.rank >= JACK]:
        return f"{card.pretty} takes only number cards, not {spoken(pictures)}"
    total = card.rank + sum(other.rank for other in taken)
    return f"{card.pretty} with {spoken(taken)} makes {total}, not {_ELEVEN}"
