"""The ratings of solvers and of puzzles. A first answer is a game between the two."""

from collections.abc import Mapping
from typing import NamedTuple

import sqlalchemy as sa
from openskill.models import BradleyTerryFull

from yazdah.puzzles import Puzzle
from yazdah.server.storage.schema import puzzle_ratings, puzzle_tries, solvers
from yazdah.server.storage.statements import insert_if_new, keep_player
from yazdah.server.storage.store import Store
from yazdah.server.wire.practice import SolverJson

__all__: list[str] = []

# This beta gives Elo's scale: ten to one at 400 points.
_MODEL = BradleyTerryFull(beta=123, tau=8)
_PUZZLE_DOUBT, _PROVISIONAL_DOUBT = 120, 110
# An answer that is sent again so soon is taken for one whose reply was lost.
_RESENDING_SECONDS = 60


class Solver(NamedTuple):
    rating: float = 1200
    doubt: float = 250
    tried: int = 0
    solved: int = 0
    streak: int = 0
    best_streak: int = 0

    def keys(self) -> SolverJson:
        return SolverJson(
            rating=round(self.rating),
            provisional=self.doubt > _PROVISIONAL_DOUBT,
            tried=self.tried,
            solved=self.solved,
            streak=self.streak,
            best_streak=self.best_streak,
        )


class Counted(NamedTuple):
    """`change` is None for a puzzle that was answered before."""

    solver: Solver
    change: int | None
    streak_before: int


_FIGURES = sa.select(*(solvers.c[name] for name in Solver._fields))


async def solver_of(store: Store, player: str | None, game: str) -> Solver:
    rows = player and await store.rows(_FIGURES.where(solvers.c.player_id == player, solvers.c.game == game))
    return Solver(*rows[0]) if rows else Solver()


async def tried_by(store: Store, player: str | None) -> Mapping[str, float]:
    """When each puzzle was first answered."""
    query = sa.select(puzzle_tries.c.puzzle_id, puzzle_tries.c.at).where(puzzle_tries.c.player_id == player)
    return dict(await store.rows(query)) if player else {}


async def learnt_ratings(store: Store, only: str | None = None) -> Mapping[str, float]:
    """Of the puzzles that someone here has answered."""
    query = sa.select(puzzle_ratings.c.puzzle_id, puzzle_ratings.c.rating)
    return dict(await store.rows(query.where(puzzle_ratings.c.puzzle_id == only) if only else query))


def count_answer(
    player: str, puzzle: Puzzle, solved: bool, in_streak: bool, now: float, database: sa.Connection
) -> Counted:
    own = (solvers.c.player_id == player, solvers.c.game == puzzle.game)
    insert_if_new(database, solvers, player_id=player, game=puzzle.game, **Solver()._asdict())
    # The lock on this row puts a player's answers in order, in whichever process they arrive.
    before = Solver(*database.execute(_FIGURES.where(*own).with_for_update()).one())
    this_try = (puzzle_tries.c.player_id == player, puzzle_tries.c.puzzle_id == puzzle.id)
    if earlier := database.execute(sa.select(puzzle_tries).where(*this_try)).first():
        is_resent = earlier.solved == solved and now - earlier.at < _RESENDING_SECONDS
        return Counted(before, earlier.change if is_resent else None, earlier.streak)

    rating, doubt = _play(database, before, puzzle, solved)
    streak = (before.streak + 1) * solved if in_streak else before.streak
    after = Solver(
        rating, doubt, before.tried + 1, before.solved + solved, streak, max(streak, before.best_streak)
    )
    change = round(after.rating) - round(before.rating)
    database.execute(solvers.update().where(*own).values(after._asdict()))
    database.execute(
        puzzle_tries.insert().values(
            player_id=player, puzzle_id=puzzle.id, solved=solved, change=change, streak=before.streak, at=now
        )
    )
    keep_player(database, player)
    return Counted(after, change, before.streak)


def _play(database: sa.Connection, solver: Solver, puzzle: Puzzle, solved: bool) -> tuple[float, float]:
    """Moves the puzzle's rating, and returns the solver's with its doubt."""
    this = puzzle_ratings.c.puzzle_id == puzzle.id
    insert_if_new(database, puzzle_ratings, puzzle_id=puzzle.id, rating=puzzle.rating, doubt=_PUZZLE_DOUBT)
    stored = database.execute(sa.select(puzzle_ratings).where(this).with_for_update()).one()
    sides = [[_MODEL.rating(each.rating, each.doubt)] for each in (solver, stored)]
    [person], [problem] = _MODEL.rate(sides, scores=[float(solved), float(not solved)])
    database.execute(puzzle_ratings.update().where(this).values(rating=problem.mu, doubt=problem.sigma))
    return person.mu, person.sigma
