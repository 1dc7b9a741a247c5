"""A Pasur position that can arise, with any line that is tried from it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from random import Random

from yazdah.analysis import Reason
from yazdah.cards import Card
from yazdah.core.details import Details, check_once
from yazdah.core.positions import Advice
from yazdah.errors import MoveError, YazdahError
from yazdah.faults import coded
from yazdah.games.pasur.notation import PasurMove
from yazdah.games.pasur.opening import HAND_SIZE, PLAYS_A_ROUND
from yazdah.games.pasur.options import PasurOptions, sides_of
from yazdah.games.pasur.positions.completions import completions
from yazdah.games.pasur.positions.conflicts import possible_moments
from yazdah.games.pasur.positions.known import Known
from yazdah.games.pasur.rules import Cards
from yazdah.games.pasur.snapshot import Snapshot
from yazdah.support.text import listed

__all__: list[str] = []


@dataclass(frozen=True, slots=True)
class PasurPosition:
    """`found` is a completion, which shows that there is one."""

    known: Known
    moments: Sequence[int]
    line: Sequence[str]
    found: Snapshot
    assumed: tuple[Reason, ...]

    @property
    def held(self) -> Cards:
        return self.found.hand

    def views(self, rng: Random, count: int) -> list[Snapshot]:
        """Up to so many completions, at the end of the line."""
        return list(islice(_ends(self.known, self.moments, self.line, rng), count)) or [self.found]

    def advice(self, rng: Random) -> Advice[PasurMove]:
        # Only now, since it loads Numba.
        from yazdah.games.pasur.positions.ranking import COMPLETIONS, ranked

        return ranked(self.views(rng, COMPLETIONS), self.known.piles is not None, self.assumed, rng)


def position(options: PasurOptions, players: int, hand: Cards, given: Details) -> PasurPosition:
    if "pool" not in given.cards:
        raise coded(YazdahError, "pasur.pool_needed")
    zeros, line = (0,) * len(set(sides_of(options, players))), given.moves.get("line", ())
    known = Known(
        options=options,
        players=players,
        hand=hand,
        pool=given.cards["pool"],
        piles=given.piles.get("piles"),
        surs=given.numbers.get("surs", zeros),
        scores=given.numbers.get("scores", zeros),
        last_taker=given.within("last_taker", 0, len(zeros) - 1),
        deal=given.within("deal", 1, PLAYS_A_ROUND // (HAND_SIZE * players)),
        leader=given.within("leader", 0, players - 1),
        promised=tuple(PasurMove.parse(move).card for turn, move in enumerate(line) if turn % players),
    )
    check_once([*hand, *known.pool, *known.promised, *(card for pile in known.piles or () for card in pile)])
    moments = possible_moments(known)
    if line and (len(line) % players or len(line) // players >= len(hand)):
        raise coded(YazdahError, "pasur.line_length")
    if (found := next(_ends(known, moments, line, Random(0)), None)) is None:
        has_start = bool(line) and any(completions(known, moments, Random(0)))
        raise coded(YazdahError, "pasur.line_wins" if has_start else "pasur.no_piles")
    return PasurPosition(known, moments, line, found, tuple(_assumptions(known, moments, given)))


def _ends(known: Known, moments: Sequence[int], line: Sequence[str], rng: Random) -> Iterator[Snapshot]:
    """Completions with the line played, but for those in which it ends the match."""
    ends = (_after(start, line) if line else start for start in completions(known, moments, rng))
    return filter(None, ends)


def _after(start: Snapshot, line: Sequence[str]) -> Snapshot | None:
    state = start.sample(Random(0))
    for number, move in enumerate(line, 1):
        if seat := state.to_act[0]:
            # Only what everyone sees is kept, so the rest of this hand may be anything.
            hand: tuple[Card, ...] = (PasurMove.parse(move).card, *state.hands[seat][1:])
            state = replace(state, hands=(*state.hands[:seat], hand, *state.hands[seat + 1 :]))
        try:
            state = state.play(move)
        except MoveError as error:
            raise coded(type(error), "in_move", move=number, cause=error) from None
        if state.count:
            return None
    return Snapshot.of(
        state.options,
        state.players,
        state.hands[0],
        state.pool,
        state.piles,
        state.surs,
        state.scores,
        state.last_taker,
    )


def _assumptions(known: Known, moments: Sequence[int], given: Details) -> Iterator[Reason]:
    deals = sorted({known.deal_at(moment) for moment in moments})
    if len(deals) > 1:
        text = f"the deal is any from {deals[0]} to {deals[-1]}"
        yield Reason("deal", text, {"first": deals[0], "last": deals[-1]})
    if len(leaders := sorted({known.leader_at(moment) for moment in moments})) > 1:
        yield Reason("leader", f"the round's leader is seat {listed(leaders, 'or')}", {"seats": leaders})
    if known.piles is None and any(map(known.taken_at, moments)):
        yield Reason("piles", "the piles are drawn at random, many times over")
    if (
        len(takers := sorted({side for at in moments if known.taken_at(at) for side in known.takers_at(at)}))
        > 1
    ):
        yield Reason("last_taker", f"the last capture was by side {listed(takers, 'or')}", {"sides": takers})
    if "surs" not in given.numbers and any(map(known.taken_at, moments)):
        yield Reason("surs", "nobody holds a sur")
    if "scores" not in given.numbers:
        yield Reason("scores", "the scores are 0")
