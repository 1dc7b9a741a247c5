"""The work of a review, which is too slow for the server's own process: a `Worker` runs it."""

import json
from dataclasses import replace
from functools import lru_cache
from typing import TypedDict, cast

from yazdah.analysis import value_of
from yazdah.core import HUMAN
from yazdah.errors import RecordError
from yazdah.faults import coded
from yazdah.games import GAMES
from yazdah.match import Match, known_hand, record_of
from yazdah.record import format_record
from yazdah.reviewing import (
    analyst_of,
    move_keys,
    movers_of,
    positions_of,
    review_move,
    review_round,
    value_keys,
)
from yazdah.server.limits import NAME_LENGTH, REVIEWS_WAITING
from yazdah.server.tables.states import described, state_of_position
from yazdah.server.wire.answers import (
    OccupantJson,
    RetriedMoveJson,
    ReviewedMatchJson,
    ReviewedRoundJson,
    StateJson,
)
from yazdah.server.wire.refusals import Refusal
from yazdah.support.child import tell_parent
from yazdah.warmup import watching

__all__: list[str] = []

# The queue goes round its reviews, and reading a long record takes longer than reviewing a round of it.
loaded = lru_cache(maxsize=REVIEWS_WAITING + 2)(Match.loads)


class Summarised(TypedDict):
    record: str
    summary: ReviewedMatchJson


def summary(record: str) -> Summarised:
    """The record in its standard form, and all that can be said of it without analysis."""
    match = Match.loads(record)
    if not any(logged.moves for logged in match.log):
        raise coded(RecordError, "no_moves")
    seats: list[OccupantJson] = [
        {"name": name[:NAME_LENGTH], "bot": kind if kind in GAMES[match.game].levels else None}
        for name, kind in zip(match.players, match.seats or [HUMAN] * len(match.players), strict=True)
    ]
    found: Summarised = {
        "record": format_record(replace(record_of(match), fairness=None)),
        "summary": {
            "game": match.game,
            "rules": match.rules,
            "options": match.options.as_dict(),
            "seats": seats,
            "sides": match.sides,
            "scores": match.scores,
            "winners": match.winners,
            "round_count": len(match.log),
        },
    }
    if match.date:
        found["summary"]["date"] = match.date.isoformat()
    return found


def reviewed_round(record: str, number: int) -> ReviewedRoundJson:
    match = loaded(record)
    with watching(GAMES[match.game], tell_parent):
        reviewed = review_round(match, number)
    positions, seats = positions_of(match, number), range(len(match.players))
    return {
        "round": described(GAMES[match.game], match.log[number - 1]),
        "hands": [
            [" ".join(map(str, known_hand(position, seat))) for seat in seats] for position in positions
        ],
        "moves": list(map(move_keys, reviewed.moves)),
        "deal_values": reviewed.deal_values,
        "engine": reviewed.engine,
        "win_chances": [round(chance, 4) for chance in reviewed.win_chances],
        "final_value": reviewed.final_value,
        "stopped_early": reviewed.stopped_early,
    }


def retry(
    record: str, number: int, move_number: int, move: str | None, reviewed_by: str | None
) -> StateJson | RetriedMoveJson:
    """The state before a move, as its player saw it; or with `move`, the verdict on making that instead.

    `reviewed_by` is the engine of the stored round, if it is stored.
    """
    match = loaded(record)
    if not (1 <= number <= len(match.log) and 1 <= move_number <= len(match.log[number - 1].moves)):
        raise Refusal("not_found", "the match has no such move")
    position = positions_of(match, number)[move_number - 1]
    seat = movers_of(match, number)[move_number - 1]
    if move is None:
        return cast(StateJson, json.loads(state_of_position(position, seat)))
    verdict = cast(RetriedMoveJson, move_keys(review_move(position, move, seat=seat)))
    if reviewed_by not in (None, engine := analyst_of(GAMES[match.game]).engine):
        # The stored loss is on another scale, so the match's own move is judged again.
        played = review_move(position, match.log[number - 1].moves[move_number - 1], seat=seat)
        verdict["engine"] = engine
        keys = value_keys(replace(value_of(played.move, played.values), chances=()))
        verdict["played"] = {**keys, "cost": round(played.cost, 3), "cost_error": round(played.cost_error, 3)}
    return verdict
