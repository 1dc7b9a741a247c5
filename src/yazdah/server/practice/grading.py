"""The verdict on an answer to a puzzle. It needs the kernels, so a `Worker` runs it."""

import json
from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple, cast

from yazdah.coaching import judge, why_good, why_mistaken
from yazdah.core.wire import ReviewedMoveJson
from yazdah.games import GAMES
from yazdah.match import Match
from yazdah.puzzles import find_puzzle
from yazdah.reviewing import analyst_of, move_keys, review_move, review_rng
from yazdah.server.tables.states import state_of_position
from yazdah.server.wire.answers import StateJson
from yazdah.server.wire.practice import GradeJson, Outcome
from yazdah.server.wire.refusals import Refusal
from yazdah.support.child import tell_parent
from yazdah.warmup import watching

__all__: list[str] = []


class Posed(NamedTuple):
    """A shipped puzzle, or a player's `own` mistake, which was the `tempting` move."""

    id: str
    game: str
    record: str
    seat: int
    tempting: str
    themes: tuple[str, ...]
    exact: bool = False
    own: bool = False


def state_for(match: Match, seat: int, turn: int = 0) -> StateJson:
    turns = [turn * (other == seat) for other in range(len(match.players))]
    return cast(StateJson, json.loads(state_of_position(match, seat, turns)))


def grade(posed: Posed, moves: Sequence[str]) -> GradeJson:
    with watching(GAMES[posed.game], tell_parent):
        return _grade(posed, moves)


def _grade(posed: Posed, moves: Sequence[str]) -> GradeJson:
    start, seat = Match.loads(posed.record), posed.seat
    match = start.copy()

    def ended(outcome: Outcome, verdict: ReviewedMoveJson) -> GradeJson:
        return GradeJson(outcome=outcome, state=state_for(match, seat), verdict=verdict, themes=posed.themes)

    if not moves:
        return ended("shown", _praised(posed, start, _answer(posed, start)))
    for turn, text in enumerate(moves):
        if turn and not (posed.exact and match.to_act):
            raise Refusal("bad_request", f"this puzzle is over after move {turn}")
        _, move = match.log[-1].state.read_move(text, seat)
        if not (_keeps_the_best(match, seat, move) if turn else _is_accepted(posed, start, move)):
            return ended("wrong", _blamed(match, seat, move))
        if posed.exact:
            match.play(move, seat)
            _defend(match, seat)
    if posed.exact and match.to_act:
        return GradeJson(outcome="going_on", state=state_for(match, seat))
    return ended("right", _praised(posed, start, start.log[-1].state.read_move(moves[0], seat)[1]))


def _answer(posed: Posed, start: Match) -> object:
    if posed.own:
        return review_move(start, posed.tempting, seat=posed.seat).advised
    return start.log[-1].state.read_move(find_puzzle(posed.id).best[0], posed.seat)[1]


def _is_accepted(posed: Posed, start: Match, move: object) -> bool:
    if posed.own:
        return not review_move(start, move, seat=posed.seat).mistake
    return find_puzzle(posed.id).accepts(str(move))


def _keeps_the_best(match: Match, seat: int, move: object) -> bool:
    return not analyst_of(GAMES[match.game]).weigh(match.view(seat), move, Random(0)).of(move).loss


def _defend(match: Match, seat: int) -> None:
    """The strongest level is exact wherever a puzzle is. Its seed is fixed, so a line can be sent again."""
    game = GAMES[match.game]
    while match.to_act and seat not in match.to_act:
        match.play(game.bot(game.levels[-1]).choose(match.view(match.to_act[0]), Random(0)))


def _blamed(position: Match, seat: int, move: object) -> ReviewedMoveJson:
    """With a reason, even where a review would let the move pass."""
    reviewed = review_move(position, move, seat=seat)
    if not reviewed.reason and reviewed.advised != move:
        analyst, view = analyst_of(GAMES[position.game]), position.view(seat)
        rng = review_rng(view)
        if (verdict := judge(analyst, view, move, rng)).advised != move:
            reviewed = replace(reviewed, reason=why_mistaken(analyst, view, verdict, rng))
    return move_keys(replace(reviewed, praise=None))


def _praised(posed: Posed, start: Match, move: object) -> ReviewedMoveJson:
    """Set against the tempting move, on the review's own worlds, so that their figures agree."""
    analyst, view = analyst_of(GAMES[posed.game]), start.view(posed.seat)
    rng = review_rng(view)
    _, tempting = start.log[-1].state.read_move(posed.tempting, posed.seat)
    praise = why_good(analyst, view, judge(analyst, view, move, rng), tempting, rng)
    keys = move_keys(replace(review_move(start, move, seat=posed.seat), reason=None, praise=praise))
    # Of several that are accepted, none is the better one.
    return keys if posed.own else {**keys, "best": str(move), "advised": str(move)}
