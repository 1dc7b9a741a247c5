"""The state message. All that it says of the cards comes from a seat's view.

Encoding states is most of what a move costs, so a state is JSON objects joined as text: what a move leaves
alone, encoded about once a round; each of the round's plays, once; the rest of what everyone sees, once a
change; and the few keys that are one seat's own.
"""

from collections.abc import Mapping, Sequence
from operator import attrgetter
from typing import cast

from yazdah.core import Game
from yazdah.core.extras import HasPlays
from yazdah.core.notes import PointsRound
from yazdah.core.protocols import Round, Seen
from yazdah.core.wire import RoundJson
from yazdah.fairness import commitment_to
from yazdah.games import GAMES
from yazdah.match import LoggedRound, Match
from yazdah.server.tables.absence import Absences, may_cover, may_relink
from yazdah.server.tables.names import shown_names
from yazdah.server.tables.seats import Seat
from yazdah.server.tables.table import Table
from yazdah.server.wire.answers import (
    OwnState,
    RoundState,
    SeatJson,
    SharedState,
    SitterJson,
    SteadyState,
    TableSummaryJson,
    encode,
)

__all__: list[str] = []

# A move can change a cover, and a host's command can rewrite a name.
_TURN, _LOOKS = attrgetter("turn"), attrgetter("cover", "name")


class StateWriter:
    """Writes one table's states, and remembers the parts that the next one will repeat."""

    __slots__ = ("_growing", "_seats", "_stage", "_steady")

    def __init__(self) -> None:
        self._stage: object = None
        self._steady = ""
        self._seats: Sequence[SeatJson] = ()
        self._growing: _GrowingRound | None = None

    def shared(self, table: Table, play_time: float, absences: Absences, warming_up: bool) -> str:
        """What every seat gets, for `for_seat` to complete."""
        match, log, seats = table.match, table.match.log, table.seats
        game, other_events = GAMES[match.game], table.version - sum(map(_TURN, seats))
        if self._stage != (stage := (len(log), other_events, table.status, *map(_LOOKS, seats))):
            self._stage, self._steady = stage, encode(_steady_part(table))
            self._seats = _describe_seats(table, {})
            self._growing = _GrowingRound(game) if isinstance(game, HasPlays) else None
        shown, least = list(_describe_seats(table, absences) if absences else self._seats), None
        for place, deadline in enumerate(table.deadlines):
            if deadline:
                time_left = round(max(0, deadline - play_time), 1)
                shown[place] = {**shown[place], "time_left": time_left}
                least = time_left if least is None else min(least, time_left)
        state: SharedState = {
            "version": table.version,
            "seats": shown,
            "to_act": match.to_act,
            "time_left": least,
            "warming_up": warming_up,
        }
        if self._growing and log and not isinstance(log[-1].state, PointsRound):
            round_ = self._growing.encoded(log[-1].state)
        else:
            round_ = encode(RoundState(round=described(game, log[-1]) if log else None))
        return _joined(self._steady, _joined(encode(state), round_))


class _GrowingRound:
    """Encodes one round again and again, but each of its plays only once."""

    __slots__ = ("_count", "_game", "_plays")

    def __init__(self, game: HasPlays) -> None:
        self._game, self._count, self._plays = game, 0, ""

    def encoded(self, state: Round) -> str:
        """As a `RoundState`."""
        rest = {**_common_part(state), **self._game.describe_round_from(state.view(None), self._count)}
        for play in cast(Sequence[Mapping[str, object]], rest.pop("plays")):
            self._plays += f"{',' if self._count else ''}{encode(play)}"
            self._count += 1
        whole = _joined(f'{{"plays":[{self._plays}]}}', encode(rest))
        return f'{{"round":{whole}}}'


def for_seat(shared: str, table: Table, seat: int | None) -> str:
    view = table.match.view(seat) if table.match.log else None
    own = OwnState(seat=seat, turn=0 if seat is None else table.seats[seat].turn)
    game = GAMES[table.match.game]
    seen = game.describe_seat(view)
    if table.match.resigned is not None:
        # The round does not know that it is over, and would still offer moves.
        seen = {**game.describe_seat(None), "hand": seen["hand"]}
    return _joined(shared, encode({**own, **seen}))


def state_of_position(match: Match, seat: int | None, turns: Sequence[int] = ()) -> str:
    """The state that a seat would get if this match were at a table."""
    table = Table(
        "",
        match,
        tuple(Seat(number, turn=turn) for number, turn in enumerate(turns or [0] * len(match.players))),
    )
    return for_seat(StateWriter().shared(table, 0, {}, warming_up=False), table, seat)


def described(game: Game, logged: LoggedRound) -> RoundJson:
    state = logged.state
    if isinstance(state, PointsRound):
        return _common_part(state)
    return cast(RoundJson, {**_common_part(state), **game.describe_round(state.view(None))})


def summary_of(table: Table) -> TableSummaryJson:
    """For a list of matches. It is stored, so its keys must keep their meaning."""
    match = table.match
    return {
        "table": table.id,
        "status": table.status,
        "opened_at": table.opened_at,
        "game": match.game,
        "rules": match.rules,
        "options": match.options.as_dict(),
        "seats": _sitters(table),
        "sides": match.sides,
        "to_act": match.to_act,
        "scores": match.scores,
        "winners": match.winners,
    }


def _common_part(state: Seen) -> RoundJson:
    return RoundJson(number=state.number, leader=state.leader, scores=state.scores, points=state.points)


def _steady_part(table: Table) -> SteadyState:
    match = table.match
    return {
        "type": "state",
        "table": table.id,
        "status": table.status,
        "game": match.game,
        "rules": match.rules,
        "options": match.options.as_dict(),
        "host": table.seat_of(table.host),
        "sides": match.sides,
        "scores": match.scores,
        "rounds": match.rounds,
        "winners": match.winners,
        "previous": _unseen_rounds(GAMES[match.game], match.log),
        "clock": table.clock,
        "commitment": "" if table.unrated == "device" else commitment_to(table.seed),
        "nonces": table.nonces,
        "seed": table.seed if match.over and table.unrated != "device" else None,
        "resigned": match.resigned,
        "rematch": table.rematch,
        "follows": table.follows,
        "unrated": table.unrated,
        "strangers": table.strangers,
    }


def _sitters(table: Table) -> list[SitterJson]:
    sitters = []
    for name, seat in zip(shown_names(table.seats), table.seats, strict=True):
        sitters.append(SitterJson(name=name, bot=seat.bot, number=seat.number))
        if name and not seat.name:
            sitters[-1]["forgotten" if seat.name is None else "unnamed"] = True
    return sitters


def _describe_seats(table: Table, absences: Absences) -> list[SeatJson]:
    """The keys that are seldom true are left out when they are not, to keep states small."""
    seats = []
    for sitter, seat in zip(_sitters(table), table.seats, strict=True):
        connected = not seat.free and seat.token_hash not in absences
        shown = cast(SeatJson, sitter)
        shown["ready"], shown["connected"], shown["covered"] = seat.ready, connected, bool(seat.cover)
        if seat.cover == "left":
            shown["left"] = True
        if not connected and may_cover(table, seat, absences):
            shown["may_cover"] = True
        if not connected and may_relink(table, seat, absences):
            shown["may_relink"] = True
        if seat.linked_by:
            shown["linked_by"] = table.seat_of(seat.linked_by)
        seats.append(shown)
    return seats


def _unseen_rounds(game: Game, log: Sequence[LoggedRound]) -> list[RoundJson]:
    """A round can end as it is dealt, so one move may bring several that the players have yet to see."""
    rounds = []
    for logged in reversed(log[:-1]):
        rounds.append(described(game, logged))
        if logged.moves:
            break
    return rounds[::-1]


def _joined(first: str, second: str) -> str:
    """Two JSON objects, neither empty, as one."""
    return f"{first[:-1]},{second[1:]}"
