"""A match reviewed: what each move gave away, judged on what its player could see."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from yazdah.analysis import MoveValue, Reason
from yazdah.core import Game
from yazdah.games import find_game
from yazdah.match import Match, steps_of

__all__ = ["ReviewedMove", "ReviewedRound", "review"]

_STANDARD_ERRORS = 3
_TURNING_POINTS = 5


@dataclass(frozen=True, slots=True)
class ReviewedMove:
    """`round` and `number`, the move's place in it, count from 1. Only a mistake has a `reason`.

    `expected` is the seat's margin for the round with the best move. `values` holds every move, best first.
    """

    round: int
    number: int
    seat: int
    move: Any
    best: Any
    loss: float
    error: float
    expected: float
    reason: Reason | None
    values: tuple[MoveValue, ...]

    @property
    def mistake(self) -> bool:
        return self.reason is not None


@dataclass(frozen=True, slots=True)
class ReviewedRound:
    """`deal_values` is side 0's margin with every card known, as each deal began; empty if not solvable."""

    number: int
    moves: tuple[ReviewedMove, ...]
    deal_values: tuple[int, ...]


def review(match: Match, seed: int = 0) -> Iterator[ReviewedRound]:
    """Yield each round's review as soon as it is ready. The same match and seed give the same review."""
    match = match.copy()
    return (review_round(match, number, seed) for number in range(1, len(match.log) + 1))


def positions_of(match: Match, number: int) -> list[Match]:
    """The match before each move of a round, and after the last."""
    steps = steps_of(match, number)
    return [next(steps)[0].copy() for _ in range(len(match.log[number - 1].moves) + 1)]


def review_round(match: Match, number: int, seed: int = 0) -> ReviewedRound:
    positions, analyst = positions_of(match, number), find_game(match.game).analyst()
    moves = zip(positions, match.log[number - 1].moves, strict=False)
    values = (analyst.luck(position.log[-1].state) for position in positions)
    return ReviewedRound(
        number,
        tuple(review_move(position, move, seed) for position, move in moves),
        tuple(value for value in values if value is not None),
    )


def review_move(position: Match, move: Any, seed: int = 0) -> ReviewedMove:
    """Judge a move, or its text, as if it were made where the match stands."""
    analyst, logged = find_game(position.game).analyst(), position.log[-1]
    seat, move = logged.state.read_move(move)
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


def advise(game: Game, view: Any, rng: Random) -> tuple[Any, Reason]:
    """The strongest bot's move, and something to be said for it."""
    move = game.bot(game.levels[-1]).choose(view, rng)
    return move, game.analyst().why_good(view, move, rng)


def turning_points(rounds: Sequence[ReviewedRound]) -> list[ReviewedMove]:
    """The costliest mistakes, in the order of play."""
    mistakes = [move for reviewed in rounds for move in reviewed.moves if move.mistake]
    costliest = sorted(mistakes, key=lambda move: -move.loss)[:_TURNING_POINTS]
    return sorted(costliest, key=lambda move: (move.round, move.number))


def reason_keys(reason: Reason) -> dict[str, Any]:
    return {"code": reason.code, "text": reason.text, "values": dict(reason.values)}


def move_keys(reviewed: ReviewedMove) -> dict[str, Any]:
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
        "reason": reviewed.reason and reason_keys(reviewed.reason),
        "values": [
            {"move": str(value.move), "loss": round(value.loss, 3), "error": round(value.error, 3)}
            | ({"chances": [round(chance, 3) for chance in value.chances]} if value.chances else {})
            for value in reviewed.values
        ],
    }
