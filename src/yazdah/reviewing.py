"""A match reviewed: what each move gave away, judged on what its player could see."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from random import Random
from typing import Generic, cast

from yazdah.analysis import Line, MoveValue, Reason, value_of
from yazdah.coaching import best_first, judge, praise, why_mistaken
from yazdah.core.extras import Analyst, HasAnalyst
from yazdah.core.protocols import Game, Move_co, MoveT, View
from yazdah.core.wire import LineJson, MoveValueJson, ReasonJson, ReviewedMoveJson, SentenceJson
from yazdah.errors import YazdahError
from yazdah.games import find_game
from yazdah.games.pasur import PasurMove
from yazdah.match import Match, covered_in, hinted_in, known_hand, steps_of
from yazdah.support.unpickling import restore, unpickled_by

__all__ = ["ReviewedMove", "ReviewedRound", "review"]

_TURNING_POINTS = 5


@unpickled_by(restore)
@dataclass(frozen=True, slots=True)
class ReviewedMove(Generic[Move_co]):
    """`round` and `number`, the move's place in it, count from 1. Only a mistake has a `reason`.

    `expected` is the seat's margin for the round with the best move. `values` holds every move, best first.
    A `covered` move was a bot's, made for the seat's person: never a mistake, and its loss is the bot's.
    A `hinted` move was made after a hint, and is never praised.
    A move is not `judged` if the record does not tell the hand: its figures are 0, and mean nothing.

    `win_chance` is the side's chance of winning the match before the move, which gave away `win_loss` of it.
    A move judged by that is `for_match`. Only a hard move that was found has `praise`.
    """

    round: int
    number: int
    seat: int
    move: Move_co
    best: Move_co
    loss: float
    error: float
    expected: float
    reason: Reason | None
    values: tuple[MoveValue[Move_co], ...]
    covered: bool = field(default=False, repr=False)
    judged: bool = field(default=True, repr=False)
    win_chance: float | None = field(default=None, repr=False)
    win_loss: float = field(default=0.0, repr=False)
    win_error: float = field(default=0.0, repr=False)
    for_match: bool = field(default=False, repr=False)
    praise: Reason | None = field(default=None, repr=False)
    _stakes: tuple[MoveValue[Move_co], ...] = field(default=(), repr=False)
    hinted: bool = field(default=False, repr=False)

    @property
    def mistake(self) -> bool:
        return self.reason is not None

    @property
    def advised(self) -> Move_co:
        """What to play: `best`, unless the match is near its end and another move is likelier to win it."""
        return self._stakes[0].move if self._stakes else self.best

    @property
    def cost(self) -> float:
        """For ranking mistakes: `loss`, or near the end mostly `win_loss`, put on the same scale."""
        return value_of(self.move, self._stakes).loss if self._stakes else self.loss

    @property
    def cost_error(self) -> float:
        return value_of(self.move, self._stakes).error if self._stakes else self.error


def _restore_round(reviewed: "ReviewedRound", state: Sequence[object]) -> None:
    restore(reviewed, state)
    # An older pickle ends before `engine`, and only its contents tell the game. With none, it is
    # taken for a round that four of a kind ended.
    if not reviewed.engine:
        is_pasur = reviewed.deal_values or any(isinstance(each.move, PasurMove) for each in reviewed.moves)
        object.__setattr__(reviewed, "engine", first_engine("pasur" if is_pasur else "chorvoli"))


@unpickled_by(_restore_round)
@dataclass(frozen=True, slots=True)
class ReviewedRound(Generic[Move_co]):
    """`deal_values` is side 0's margin with every card known, as each deal began; empty if not solvable.

    `final_value` is the same where play stopped, which was before the last card if `stopped_early`.
    `win_chances` go by side, once the round is counted.
    `engine` names the judge. Figures of different engines are not to be compared.
    """

    number: int
    moves: tuple[ReviewedMove[Move_co], ...]
    deal_values: tuple[int, ...]
    engine: str = field(default="", repr=False, compare=False)
    win_chances: tuple[float, ...] = field(default=(), repr=False)
    final_value: int | None = field(default=None, repr=False)
    stopped_early: bool = field(default=False, repr=False)


def review(match: Match[View, MoveT], seed: int = 0) -> Iterator[ReviewedRound[MoveT]]:
    """Yield each round's review as soon as it is ready. The same match and seed give the same review."""
    match = match.copy()
    rounds = (review_round(match, number, seed) for number in range(1, len(match.log) + 1))
    return cast("Iterator[ReviewedRound[MoveT]]", rounds)


def analyst_of(game: Game) -> Analyst:
    if not isinstance(game, HasAnalyst):
        raise YazdahError(f"{game.title} has no review")
    return game.analyst()


def first_engine(game: str) -> str:
    """What made the reviews that name no engine."""
    return f"{game}-1"


def positions_of(match: Match, number: int) -> list[Match]:
    """The match before each move of a round, and after the last."""
    steps = steps_of(match, number)
    return [next(steps)[0].copy() for _ in range(len(match.log[number - 1].moves) + 1)]


def movers_of(match: Match, number: int) -> list[int]:
    """The seat that made each move of a round."""
    steps = islice(steps_of(match, number), len(match.log[number - 1].moves) + 1)
    return [seat for _, seat in steps if seat is not None]


def review_round(match: Match, number: int, seed: int = 0) -> ReviewedRound:
    positions, analyst = positions_of(match, number), analyst_of(find_game(match.game))
    logged = match.log[number - 1]
    moves = zip(positions, logged.moves, movers_of(match, number), strict=False)
    reviewed = (_marked(match, review_move(position, move, seed, seat)) for position, move, seat in moves)
    values = (analyst.luck(position.log[-1].state) for position in positions if logged.deck)
    final = (
        analyst.final_value(positions[-2].log[-1].state, logged.moves[-1])
        if logged.deck and logged.moves
        else None
    )
    return ReviewedRound(
        number,
        tuple(reviewed),
        tuple(value for value in values if value is not None),
        analyst.engine,
        _win_chances(analyst, positions[-1]),
        final,
        stopped_early=final is not None
        and any(known_hand(positions[-1], seat) for seat in range(len(match.players))),
    )


def _marked(match: Match, move: ReviewedMove) -> ReviewedMove:
    if move.number in hinted_in(match, move.round):
        move = replace(move, hinted=True, praise=None)
    if move.number in covered_in(match, move.round):
        move = replace(move, covered=True, reason=None, praise=None)
    return move


def _win_chances(analyst: Analyst, match: Match) -> tuple[float, ...]:
    if match.winners:
        return tuple((side in match.winners) / len(match.winners) for side in range(len(match.scores)))
    state = match.log[-1].state
    return analyst.win_chances(state, len(match.players)) if state.points else ()


def review_rng(view: View, seed: int = 0) -> Random:
    """Nothing hidden may reach it, nor the order in which others happened to lay their groups."""
    return Random(f"{seed} {view.number} {view.seat} {view.hand}")


def review_move(position: Match, move: object, seed: int = 0, seat: int | None = None) -> ReviewedMove:
    """Judge a move, or its text, as if it were made where the match stands."""
    game, logged = find_game(position.game), position.log[-1]
    seat, move = logged.state.read_move(move, seat)
    if not position.knows_hand(seat):
        place, unknown = (logged.state.number, len(logged.moves) + 1), (MoveValue(move, 0.0, 0.0),)
        return ReviewedMove(*place, seat, move, move, 0.0, 0.0, 0.0, None, unknown, judged=False)
    analyst, view = analyst_of(game), position.view(seat)
    rng = review_rng(view, seed)
    verdict = judge(analyst, view, move, rng)
    weighing = verdict.weighing
    values, played, win = best_first(weighing.values, move), weighing.of(move), value_of(move, weighing.wins)
    return ReviewedMove(
        round=view.number,
        number=len(logged.moves) + 1,
        seat=seat,
        move=move,
        best=values[0].move,
        loss=played.loss,
        error=played.error,
        expected=weighing.expected,
        reason=why_mistaken(analyst, view, verdict, rng) if verdict.is_mistake else None,
        values=tuple(verdict.value(value.move) for value in values),
        win_chance=weighing.win_chance,
        win_loss=win.loss,
        win_error=win.error,
        for_match=verdict.for_match,
        praise=praise(game, analyst, view, verdict, rng),
        _stakes=verdict.ranking if weighing.stakes else (),
    )


def turning_points(rounds: Sequence[ReviewedRound], seat: int | None = None) -> list[ReviewedMove]:
    """The costliest mistakes, of one seat or of all, in the order of play."""
    mistakes = [move for each in rounds for move in each.moves if move.mistake and seat in (None, move.seat)]
    costliest = sorted(mistakes, key=lambda move: -move.cost)[:_TURNING_POINTS]
    return sorted(costliest, key=lambda move: (move.round, move.number))


def _sentence_keys(reason: Reason) -> SentenceJson:
    return {"code": reason.code, "text": reason.text, "values": dict(reason.values)}


def _line_keys(line: Line) -> LineJson:
    return {"moves": list(map(str, line.moves)), "seats": list(line.seats), "exact": line.exact}


def reason_keys(reason: Reason) -> ReasonJson:
    keys = cast(ReasonJson, _sentence_keys(reason))
    keys["notes"], keys["lines"] = (
        list(map(_sentence_keys, reason.notes)),
        list(map(_line_keys, reason.lines)),
    )
    if reason.cause:
        keys["cause"] = reason.cause
    return keys


def value_keys(value: MoveValue) -> MoveValueJson:
    keys = MoveValueJson(move=str(value.move), loss=round(value.loss, 3), error=round(value.error, 3))
    if value.chances:
        keys["chances"] = [round(chance, 4) for chance in value.chances]
    if value.win_loss is not None:
        keys["win_loss"] = round(value.win_loss, 4)
    return keys


def move_keys(reviewed: ReviewedMove) -> ReviewedMoveJson:
    """For JSON; docs/review.md lists the keys."""
    keys: ReviewedMoveJson = {
        "round": reviewed.round,
        "number": reviewed.number,
        "seat": reviewed.seat,
        "move": str(reviewed.move),
        "best": str(reviewed.best),
        "loss": round(reviewed.loss, 3),
        "error": round(reviewed.error, 3),
        "expected": round(reviewed.expected, 3),
        "mistake": reviewed.mistake,
        "reason": reason_keys(reviewed.reason) if reviewed.reason else None,
        "values": list(map(value_keys, reviewed.values)),
        "covered": reviewed.covered,
        "hinted": reviewed.hinted,
        "judged": reviewed.judged,
        "advised": str(reviewed.advised),
        "for_match": reviewed.for_match,
        "cost": round(reviewed.cost, 3),
        "cost_error": round(reviewed.cost_error, 3),
        "praise": reason_keys(reviewed.praise) if reviewed.praise else None,
    }
    if reviewed.win_chance is not None:
        keys["win_chance"] = round(reviewed.win_chance, 4)
        keys["win_loss"], keys["win_error"] = round(reviewed.win_loss, 4), round(reviewed.win_error, 4)
    return keys
