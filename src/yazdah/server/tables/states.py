"""The state message. All that it says of the cards comes from a seat's view.

Encoding states is most of what a move costs, so a state is three JSON objects joined as text: the earlier
rounds, encoded once a round; what everyone sees, once a change; and the few keys that are one seat's own.
"""

from collections.abc import Container, Sequence
from typing import cast

from yazdah.core import Game
from yazdah.core.wire import RoundJson
from yazdah.fairness import commitment_to
from yazdah.games import GAMES
from yazdah.match import LoggedRound, Match
from yazdah.server.tables.table import Seat, Table
from yazdah.server.wire.answers import EarlierRounds, OwnState, SeatJson, SharedState, encode

__all__: list[str] = []


class StateWriter:
    """Writes one table's states, and remembers its earlier rounds."""

    __slots__ = ("_earlier", "_round")

    def __init__(self) -> None:
        self._round, self._earlier = -1, ""

    def shared(self, table: Table, now: float, present: Container[str | None], warming_up: bool) -> str:
        """What every seat gets, for `for_seat` to complete."""
        match, game, log, deadline = table.match, GAMES[table.match.game], table.match.log, table.deadline
        if self._round != len(log):
            self._round, self._earlier = len(log), encode(EarlierRounds(previous=_unseen_rounds(game, log)))
        state: SharedState = {
            "type": "state",
            "table": table.id,
            "version": table.version,
            "status": table.status,
            "game": match.game,
            "rules": match.rules,
            "options": match.options.as_dict(),
            "host": table.seat_of(table.host),
            "seats": [_describe_seat(seat, present) for seat in table.seats],
            "sides": match.sides,
            "to_act": match.to_act,
            "scores": match.scores,
            "rounds": match.rounds,
            "winners": match.winners,
            "round": described(game, log[-1]) if log else None,
            "clock": table.clock,
            "time_left": deadline and round(max(0, deadline - now), 1),
            "commitment": commitment_to(table.seed),
            "nonces": table.nonces,
            "seed": table.seed if match.over else None,
            "rematch": table.rematch,
            "warming_up": warming_up,
        }
        return _joined(encode(state), self._earlier)


def for_seat(shared: str, table: Table, seat: int | None) -> str:
    view = table.match.view(seat) if table.match.log else None
    own = OwnState(seat=seat, turn=0 if seat is None else table.seats[seat].turn)
    return _joined(shared, encode({**own, **GAMES[table.match.game].describe_seat(view)}))


def state_of_position(match: Match, seat: int | None, turns: Sequence[int] = ()) -> str:
    """The state that a seat would get if this match were at a table."""
    table = Table("", match, tuple(Seat(turn=turn) for turn in turns or [0] * len(match.players)))
    return for_seat(StateWriter().shared(table, 0, (), warming_up=False), table, seat)


def described(game: Game, logged: LoggedRound) -> RoundJson:
    view = logged.state.view(None)
    common = RoundJson(number=view.number, leader=view.leader, scores=view.scores, points=view.points)
    return cast(RoundJson, {**common, **game.describe_round(view)})


def _describe_seat(seat: Seat, present: Container[str | None]) -> SeatJson:
    connected = bool(seat.bot) or seat.token_hash in present
    return SeatJson(name=seat.name, bot=seat.bot, ready=seat.ready, connected=connected, covered=seat.covered)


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
