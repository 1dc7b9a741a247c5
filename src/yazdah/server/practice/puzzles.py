"""Choosing a puzzle for a player, and counting their answer."""

import asyncio
import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from heapq import nsmallest
from random import Random
from typing import Literal, cast

from yazdah.errors import YazdahError
from yazdah.match import Match
from yazdah.puzzles import Puzzle, all_puzzles, find_puzzle
from yazdah.server.practice import mistakes, solvers
from yazdah.server.practice.grading import Posed, grade, state_for
from yazdah.server.reviews.advice import Adviser
from yazdah.server.storage.failures import Conflict
from yazdah.server.storage.store import Store
from yazdah.server.wire.practice import GradedPuzzleJson, PuzzleJson, Solution
from yazdah.server.wire.refusals import Refusal

__all__: list[str] = []

Mode = Literal["rated", "streak", "mistakes"]
_ID = re.compile("[a-z0-9-]{1,32}")
_NEAREST = 10
_STREAK_START, _STREAK_STEP = 900, 50
_SHARE_OF_MISTAKES = 0.2


class Puzzles:
    def __init__(self, store: Store, adviser: Adviser, now: Callable[[], float], rng: Random) -> None:
        self._store, self._adviser, self._now, self._rng = store, adviser, now, rng

    async def choose(self, player: str | None, game: str, mode: Mode, theme: str | None) -> str:
        """The id of one near the player's rating, or of a mistake of theirs that is due."""
        mixes_in = mode == "rated" and not theme and self._rng.random() < _SHARE_OF_MISTAKES
        if mode == "mistakes" or mixes_in:
            if due := await mistakes.due_mistakes(self._store, player, game, self._now()):
                return due[0]
            if mode == "mistakes":
                raise Refusal("no_puzzle", "no mistake of this player's is due")
        offered = [puzzle for puzzle in all_puzzles(game) if theme is None or theme in puzzle.themes]
        if not offered:
            raise Refusal("no_puzzle", "no puzzle has this theme")
        solver, tried = (
            await solvers.solver_of(self._store, player, game),
            await solvers.tried_by(self._store, player),
        )
        aim = _STREAK_START + _STREAK_STEP * solver.streak if mode == "streak" else solver.rating
        ratings = await solvers.learnt_ratings(self._store)

        def distance(puzzle: Puzzle) -> float:
            return abs(ratings.get(puzzle.id, puzzle.rating) - aim)

        # Whoever has answered them all gets any of them.
        fresh = [puzzle for puzzle in offered if puzzle.id not in tried]
        return self._rng.choice(nsmallest(_NEAREST, fresh, key=distance) or offered).id

    async def posed(self, player: str | None, name: str) -> Posed:
        if _ID.fullmatch(name):
            if name.startswith(mistakes.OWN_PREFIX):
                if own := await mistakes.own_puzzle(self._store, player, name):
                    return own
            else:
                with suppress(YazdahError):
                    return await asyncio.to_thread(_posed, find_puzzle(name))
        raise Refusal("no_puzzle", "there is no such puzzle, or it is another player's")

    async def shown(self, player: str | None, posed: Posed) -> PuzzleJson:
        """Nothing in it tells the answer, or the theme."""
        rating = None
        if not posed.own:
            learnt = await solvers.learnt_ratings(self._store, posed.id)
            rating = round(learnt.get(posed.id, find_puzzle(posed.id).rating))
        return PuzzleJson(
            id=posed.id,
            state=await asyncio.to_thread(lambda: state_for(Match.loads(posed.record), posed.seat)),
            exact=posed.exact,
            own=posed.own,
            rating=rating,
            solver=(await solvers.solver_of(self._store, player, posed.game)).keys(),
        )

    async def answer(self, player: str | None, posed: Posed, solution: Solution) -> GradedPuzzleJson:
        judged = await self._adviser.ask(grade, posed, solution.moves)
        graded = cast(GradedPuzzleJson, judged)
        if player and graded["outcome"] != "going_on":
            # A conflict means that the player has just been deleted.
            with suppress(Conflict):
                await self._count(player, posed, solution.streak, graded)
        return graded

    async def _count(self, player: str, posed: Posed, in_streak: bool, graded: GradedPuzzleJson) -> None:
        solved, now = graded["outcome"] == "right", self._now()
        if posed.own:
            work = partial(mistakes.reschedule, player, posed.id, solved, now)
            graded["comes_back"] = await self._store.transact(work)
            return
        count = partial(solvers.count_answer, player, find_puzzle(posed.id), solved, in_streak, now)
        counted = await self._store.transact(count)
        graded["solver"] = counted.solver.keys()
        if counted.change is not None:
            graded["change"] = counted.change
            if in_streak and not solved:
                graded["ended_streak"] = counted.streak_before


def _posed(puzzle: Puzzle) -> Posed:
    return Posed(
        puzzle.id, puzzle.game, puzzle.record, puzzle.seat, puzzle.tempting, puzzle.themes, puzzle.exact
    )
