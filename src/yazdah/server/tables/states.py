"""The state message. All that it says of the cards comes from a seat's view."""

import time
from collections.abc import Container, Sequence
from typing import Any

from pydantic_core import to_json

from yazdah.core import Game
from yazdah.fairness import commitment_to
from yazdah.games import GAMES
from yazdah.match import LoggedRound, Match
from yazdah.server.tables.table import Seat, Table

__all__: list[str] = []


def encode(message: object) -> str:
    return to_json(message).decode()


class StateWriter:
    """Writes one table's states. What every seat shares is encoded once, and earlier rounds once a round."""

    __slots__ = ("_previous", "_round")

    def __init__(self) -> None:
        self._round, self._previous = 0, "[]"

    def shared(self, table: Table, present: Container[str | None], warming_up: bool = False) -> str:
        """The start of a state, for `finished` to complete."""
        match, game, log, deadline = table.match, GAMES[table.match.game], table.match.log, table.deadline
        if self._round != len(log):
            self._round, self._previous = len(log), encode(_previous_rounds(game, log))
        seats = [
            {
                "name": seat.name,
                "bot": seat.bot,
                "ready": seat.ready,
                "connected": bool(seat.bot) or seat.key in present,
                "covered": seat.covered,
            }
            for seat in table.seats
        ]
        state = {
            "type": "state",
            "table": table.id,
            "version": table.version,
            "status": table.status,
            "game": match.game,
            "rules": match.rules,
            "options": match.options.as_dict(),
            "host": table.seat_of(table.host),
            "seats": seats,
            "sides": match.sides,
            "to_act": match.to_act,
            "scores": match.scores,
            "rounds": match.rounds,
            "winners": match.winners,
            "round": described(game, log[-1]) if log else None,
            "clock": table.clock,
            "time_left": deadline and round(max(0, deadline - time.time()), 1),
            "commitment": commitment_to(table.seed),
            "nonces": table.nonces,
            "seed": table.seed if match.over else None,
            "rematch": table.rematch,
            "warming_up": warming_up,
        }
        return f'{encode(state)[:-1]},"previous":{self._previous},'

    @staticmethod
    def finished(shared: str, table: Table, seat: int | None) -> str:
        view = table.match.view(seat) if table.match.log else None
        turn = 0 if seat is None else table.seats[seat].turn
        return (
            shared + encode({"seat": seat, "turn": turn, **GAMES[table.match.game].describe_seat(view)})[1:]
        )


def state_of_position(match: Match, seat: int | None, turns: Sequence[int] = ()) -> str:
    """The state that a seat would get if this match were at a table."""
    table = Table("", match, tuple(Seat(turn=turn) for turn in turns or [0] * len(match.players)))
    states = StateWriter()
    return states.finished(states.shared(table, ()), table, seat)


def described(game: Game, logged: LoggedRound) -> dict[str, Any]:
    view = logged.state.view(None)
    common = {"number": view.number, "leader": view.leader, "scores": view.scores, "points": view.points}
    return {**common, **game.describe_round(view)}


def _previous_rounds(game: Game, log: Sequence[LoggedRound]) -> list[dict[str, Any]]:
    """A round can end as it is dealt, so one move may bring several that the players have yet to see."""
    rounds = []
    for logged in reversed(log[:-1]):
        rounds.append(described(game, logged))
        if logged.moves:
            break
    return rounds[::-1]
