"""A completion is a position with what was not given drawn at random: the moment, piles and last taker."""

from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from random import Random

from yazdah.cards import JACK, Card
from yazdah.core.dealing import shuffled
from yazdah.games.pasur.captures import moves_with
from yazdah.games.pasur.positions.conflicts import from_the_opening
from yazdah.games.pasur.positions.known import Known
from yazdah.games.pasur.rules import Cards
from yazdah.games.pasur.snapshot import Snapshot

__all__: list[str] = []

# About how often cards that can take each other outlast one more play.
_OUTLASTS = 0.7
_TRIES = 300
# A card is matched against so many of the latest, since a larger table has very many sums.
_TABLE = 9


def completions(known: Known, moments: Sequence[int], rng: Random) -> Iterator[Snapshot]:
    """With the piles given, one for each possible last taker. Otherwise as many as `_TRIES` draws find."""
    if known.piles is not None:
        for taker in dict.fromkeys(known.takers_at(moments[0])) or [None]:
            yield _snapshot(known, known.piles, taker)
        return
    fading = _OUTLASTS if from_the_opening(known.pool) else 1
    likely = rng.choices(moments, [fading**moment for moment in moments], k=_TRIES // 2)
    # Should the likely moments have no piles that fit, every moment gets its turn.
    for moment in (*likely, *islice(cycle(moments), _TRIES // 2)):
        taker = _drawn_taker(known, moment, rng)
        if (piles := _drawn_piles(known, moment, taker, rng)) is not None:
            yield _snapshot(known, piles, taker)


def _snapshot(known: Known, piles: tuple[Cards, ...], taker: int | None) -> Snapshot:
    return Snapshot.of(
        known.options, known.players, known.hand, known.pool, piles, known.surs, known.scores, taker
    )


def _drawn_taker(known: Known, moment: int, rng: Random) -> int | None:
    """About every second play captures."""
    if not known.taken_at(moment):
        return None
    takers = known.takers_at(moment)
    return rng.choices(takers, [0.5**back for back in range(len(takers))])[0]


def _drawn_piles(known: Known, moment: int, taker: int | None, rng: Random) -> tuple[Cards, ...] | None:
    """Play the free cards on an empty table, and give each capture to some side, until the piles are full."""
    piles: list[list[Card]] = [[] for _ in known.scores]
    room, table, turns = known.taken_at(moment), list[Card](), known.movers(moment)
    rng.shuffle(turns)
    # These sides are known to have captured, so they come first.
    owed = [side for side, surs in enumerate(known.surs) for _ in range(max(surs, side == taker))]

    def give(cards: Cards, sides: Sequence[int]) -> bool:
        nonlocal room
        side = next((side for side in sides if not known.has_won(side, [*piles[side], *cards])), None)
        if side is not None:
            piles[side] += cards
            room -= len(cards)
            table[:] = [card for card in table if card not in cards]
            for queue in (owed, turns):
                if side in queue:
                    queue.remove(side)
        return side is not None

    for card in shuffled(known.free, rng):
        if not room:
            break
        table.append(card)
        fitting = [
            (card, *move.taken)
            for move in moves_with(card, table[-_TABLE - 1 : -1])
            if move.taken and (len(move.taken) == room - 1 or len(move.taken) < room - 2)
        ]
        if fitting:
            give(rng.choice(fitting), [*dict.fromkeys(owed + turns)])
    # A jack may have swept up what no sum took.
    for card in sorted(table, key=lambda card: card.rank != JACK):
        if room and card.rank <= JACK:
            sweepers = [side for side, pile in enumerate(piles) if any(own.rank == JACK for own in pile)]
            give((card,), sweepers or (turns if card.rank == JACK and room > 1 else []))
    return None if room or (taker is not None and not piles[taker]) else tuple(map(tuple, piles))
