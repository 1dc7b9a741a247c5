"""From a reviewed round to one seat's tally."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from yazdah.core.extras import HasPuzzles
from yazdah.core.wire import ExampleJson
from yazdah.games import find_game
from yazdah.insights.tally import Habit, Luck, Tally, banded, rounded, seating_of
from yazdah.match import Match
from yazdah.reviewing import ReviewedMove, ReviewedRound, positions_of, reason_keys

__all__: list[str] = []


class Mistake(NamedTuple):
    """`position` is the match just before the move. The first of `themes` is the habit."""

    reviewed: ReviewedMove
    position: Match
    themes: tuple[str, ...]


def tally_match(match: Match, rounds: Iterable[ReviewedRound], seat: int, source: str = "") -> Tally:
    """A seat's tally for a match and its review. Examples say that they are from `source`."""
    return sum((tally_round(match, reviewed, seat, source) for reviewed in rounds), Tally(matches=1))


def tally_round(match: Match, reviewed: ReviewedRound, seat: int, source: str = "") -> Tally:
    """As `tally_match`, but the match itself is not counted."""
    losses = [rounded(move.loss) for move in _counted(reviewed, seat)]
    tally = Tally(luck=_luck(match, reviewed, seat))
    if losses:
        bands, engines = {seating_of(match.sides): banded(losses)}, {reviewed.engine: len(losses)}
        tally += Tally(moves=len(losses), loss=sum(losses), bands=bands, engines=engines)
    for mistake in mistakes_of(match, reviewed, seat):
        code, example = mistake.themes[0], _example(mistake.reviewed, source)
        tally += Tally(habits={code: Habit(code, 1, example["loss"], example)})
    return tally


def mistakes_of(match: Match, reviewed: ReviewedRound, seat: int) -> list[Mistake]:
    """The seat's mistakes that count. In a game without themes, the reason's code serves as one."""
    wrong = [(move, move.reason) for move in _counted(reviewed, seat) if move.reason]
    game, positions = find_game(match.game), positions_of(match, reviewed.number) if wrong else []
    mistakes = []
    for move, reason in wrong:
        position = positions[move.number - 1]
        themes: tuple[str, ...] = (reason.code,)
        if isinstance(game, HasPuzzles):
            themes = game.themes_of(position.view(seat), move.advised, move.move, reason)
        mistakes.append(Mistake(move, position, themes))
    return mistakes


def luck_in(
    sides: Sequence[int], points: Sequence[int], seat: int, own: float, rest: Iterable[tuple[int, float]]
) -> Luck:
    """For a round in which the seat lost `own`. `rest` is the seat and the loss of every other move."""
    side, rivals = sides[seat], len(points) - 1
    # Points that add up to nothing are a margin already.
    margin = points[side] - (sum(points) - points[side]) / rivals if sum(points) else points[side]
    # What one side gives away is shared among the others.
    others = sum(-loss if sides[mover] == side else loss / rivals for mover, loss in rest)
    return Luck(1, rounded(margin), rounded(own), rounded(others))


def _counted(reviewed: ReviewedRound, seat: int) -> list[ReviewedMove]:
    """Forced moves count too, and lose nothing."""
    return [move for move in reviewed.moves if move.seat == seat and move.judged and _is_own(move)]


def _is_own(move: ReviewedMove) -> bool:
    return not (move.covered or move.hinted)


def _luck(match: Match, reviewed: ReviewedRound, seat: int) -> Luck:
    logged, made = match.log[reviewed.number - 1], [move for move in reviewed.moves if move.seat == seat]
    if not (points := logged.state.points) or (made and not any(map(_is_own, made))):
        return Luck()
    if not ((logged.deck or made) and all(move.judged for move in reviewed.moves)):
        return Luck(left_out=1)
    own = sum(rounded(move.loss) for move in _counted(reviewed, seat))
    rest = ((move.seat, move.loss) for move in reviewed.moves if move.seat != seat or not _is_own(move))
    return luck_in(match.sides, points, seat, own, rest)


def _example(move: ReviewedMove, source: str) -> ExampleJson:
    assert move.reason
    return {
        "source": source,
        "round": move.round,
        "number": move.number,
        "move": str(move.move),
        "best": str(move.advised),
        "loss": rounded(move.loss),
        "reason": reason_keys(move.reason),
    }
