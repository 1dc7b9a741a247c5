"""A match reviewed: what each move gave away, judged on what its player could see."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, fields, replace
from itertools import islice
from random import Random
from typing import Generic, cast

from yazdah.analysis import MoveValue, Reason
from yazdah.core.extras import Analyst, HasAnalyst
from yazdah.core.protocols import Bot, Game, Move_co, MoveT, View
from yazdah.core.wire import MoveValueJson, ReasonJson, ReviewedMoveJson
from yazdah.errors import YazdahError
from yazdah.games import find_game
from yazdah.games.pasur import PasurMove
from yazdah.match import Match, covered_in, steps_of

__all__ = ["ReviewedMove", "ReviewedRound", "review"]

_STANDARD_ERRORS = 3
_TURNING_POINTS = 5


@dataclass(frozen=True, slots=True)
class ReviewedMove(Generic[Move_co]):
    """`round` and `number`, the move's place in it, count from 1. Only a mistake has a `reason`.

    `expected` is the seat's margin for the round with the best move. `values` holds every move, best first.
    A `covered` move was a bot's, made for the seat's person: never a mistake, and its loss is the bot's.
    A move is not `judged` if the record does not tell the hand: its figures are 0, and mean nothing.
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

    def __setstate__(self, state: Sequence[object]) -> None:
        # An older pickle ends before `covered` or `judged`.
        for declared, value in zip(fields(self), [*state, *(False, True)[len(state) - 10 :]], strict=False):
            object.__setattr__(self, declared.name, value)

    @property
    def mistake(self) -> bool:
        return self.reason is not None


@dataclass(frozen=True, slots=True)
class ReviewedRound(Generic[Move_co]):
    """`deal_values` is side 0's margin with every card known, as each deal began; empty if not solvable.

    `engine` names the judge. Figures of different engines are not to be compared.
    """

    number: int
    moves: tuple[ReviewedMove[Move_co], ...]
    deal_values: tuple[int, ...]
    engine: str = field(default="", repr=False, compare=False)

    def __setstate__(self, state: Sequence[object]) -> None:
        for declared, value in zip(fields(self), state, strict=False):
            object.__setattr__(self, declared.name, value)
        # An older pickle ends before `engine`, and only its contents tell the game. With none, it is
        # taken for a round that four of a kind ended.
        if len(state) < len(fields(self)):
            is_pasur = self.deal_values or any(isinstance(each.move, PasurMove) for each in self.moves)
            object.__setattr__(self, "engine", first_engine("pasur" if is_pasur else "chorvoli"))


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
    moves = zip(positions, match.log[number - 1].moves, movers_of(match, number), strict=False)
    values = (analyst.luck(position.log[-1].state) for position in positions if position.log[-1].deck)
    reviewed = (review_move(position, move, seed, seat) for position, move, seat in moves)
    covered = covered_in(match, number)
    return ReviewedRound(
        number,
        tuple(replace(m, covered=True, reason=None) if m.number in covered else m for m in reviewed),
        tuple(value for value in values if value is not None),
        analyst.engine,
    )


def review_move(position: Match, move: object, seed: int = 0, seat: int | None = None) -> ReviewedMove:
    """Judge a move, or its text, as if it were made where the match stands."""
    analyst, logged = analyst_of(find_game(position.game)), position.log[-1]
    seat, move = logged.state.read_move(move, seat)
    if not position.knows_hand(seat):
        place, values = (logged.state.number, len(logged.moves) + 1), (MoveValue(move, 0.0, 0.0),)
        return ReviewedMove(*place, seat, move, move, 0.0, 0.0, 0.0, None, values, judged=False)
    view = position.view(seat)
    # Nothing hidden may reach the seed, nor the order in which others happened to lay their groups.
    rng = Random(f"{seed} {view.number} {seat} {view.hand}")
    weighing = analyst.weigh(view, move, rng)
    played = weighing.of(move)
    best = weighing.best if played.loss else played
    is_mistake = played.loss >= analyst.least_mistake and played.loss > _STANDARD_ERRORS * played.error
    return ReviewedMove(
        round=view.number,
        number=len(logged.moves) + 1,
        seat=seat,
        move=move,
        best=best.move,
        loss=played.loss,
        error=played.error,
        expected=weighing.expected,
        reason=analyst.why_worse(view, played, best, rng) if is_mistake else None,
        values=(best, *(value for value in weighing.values if value is not best)),
    )


def advise(game: Game, view: View, rng: Random, bot: Bot | None = None) -> tuple[object, Reason | None]:
    """The move of `bot`, or of the strongest, and something to be said for it if the game has an analyst."""
    move = (bot or game.bot(game.levels[-1])).choose(view, rng)
    return move, game.analyst().why_good(view, move, rng) if isinstance(game, HasAnalyst) else None


def turning_points(rounds: Sequence[ReviewedRound]) -> list[ReviewedMove]:
    """The costliest mistakes, in the order of play."""
    mistakes = [move for reviewed in rounds for move in reviewed.moves if move.mistake]
    costliest = sorted(mistakes, key=lambda move: -move.loss)[:_TURNING_POINTS]
    return sorted(costliest, key=lambda move: (move.round, move.number))


def reason_keys(reason: Reason) -> ReasonJson:
    return {"code": reason.code, "text": reason.text, "values": dict(reason.values)}


def value_keys(value: MoveValue) -> MoveValueJson:
    keys = MoveValueJson(move=str(value.move), loss=round(value.loss, 3), error=round(value.error, 3))
    if value.chances:
        keys["chances"] = [round(chance, 3) for chance in value.chances]
    return keys


def move_keys(reviewed: ReviewedMove) -> ReviewedMoveJson:
    """For JSON; docs/review.md lists the keys."""
    return {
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
        "judged": reviewed.judged,
    }
