"""Thousands of games stepped at once, with arrays in and out."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from yazdah.adapters.encoding import Encoding
from yazdah.adapters.episodes import EPISODES, REWARDS, at_least, one_of, rewards_of
from yazdah.core.codec import HasBatch
from yazdah.errors import DealError, IllegalMoveError, MalformedMoveError, SetupError
from yazdah.games import GAMES
from yazdah.match import Match
from yazdah.support.text import listed

__all__ = ["BatchEnv", "BatchStep"]


class BatchStep(NamedTuple):
    """New arrays, with a row for each table. Where `done`, the first four are of the next episode."""

    observations: NDArray[np.int8]
    legal: NDArray[np.int16]
    counts: NDArray[np.int64]
    seats: NDArray[np.int64]
    rewards: NDArray[np.float32]
    done: NDArray[np.bool_]


class BatchEnv:
    """`size` tables, each of which starts again when its episode ends; see docs/environments.md."""

    def __init__(
        self,
        game: str,
        size: int,
        players: int | None = None,
        rules: str = "basic",
        *,
        episode: str = "round",
        reward: str = "margin",
        width: int = 32,
        **options: object,
    ) -> None:
        match: Match = Match(game, players, rules=rules, options=options)
        self.encoding: Encoding = Encoding(game)
        self.size: int = at_least("size", size, 1)
        self._sides, self._width = match.sides, at_least("width", width, 1)
        self._reward = one_of("reward", reward, REWARDS)
        whole_matches = one_of("episode", episode, EPISODES) == "match"
        if not isinstance(found := GAMES[match.game], HasBatch):
            others = listed(other.title for other in GAMES.values() if isinstance(other, HasBatch))
            raise SetupError(f"{found.title} has no batch environment: only {others} has")
        self._tables = found.batch(match.options, len(match.players), self.size, whole_matches)
        self._rng: np.random.Generator | None = None

    @property
    def decks(self) -> NDArray[np.int8]:
        """Each table's present deck, in a record's order. It holds hidden cards: keep it from a policy."""
        self._check_dealt()
        return self._tables.decks

    def reset(self, seed: int | None = None) -> BatchStep:
        """Start every table afresh. A seed fixes these deals and all that follow."""
        if seed is not None or self._rng is None:
            self._rng = np.random.default_rng(None if seed is None else at_least("seed", seed, 0))
        self._tables.reset(self._rng.integers(1 << 64, size=self.size, dtype=np.uint64))
        return self._result(np.zeros((self.size, len(self._sides)), np.float32), np.zeros(self.size, bool))

    def step(self, actions: ArrayLike) -> BatchStep:
        """Make one action at each table. If any is illegal, this raises and no table changes."""
        chosen = self._checked(actions)
        gained, totals = np.empty((2, self.size, len(set(self._sides))), np.int64)
        counted, done = np.zeros((2, self.size), bool)
        self._tables.step(chosen, gained, totals, counted, done)
        rewards = np.zeros((self.size, len(self._sides)), np.float32)
        if len(rows := np.flatnonzero(counted)):
            rewards[rows] = rewards_of(self._reward, self._sides, gained[rows], totals[rows], done[rows])
        return self._result(rewards, done)

    def _result(self, rewards: NDArray[np.float32], done: NDArray[np.bool_]) -> BatchStep:
        observations = np.zeros((self.size, self.encoding.size), np.int8)
        seats = np.empty(self.size, np.int64)
        self._tables.observe(observations, seats)
        return BatchStep(observations, *self._legal(self._width), seats, rewards, done)

    def _legal(self, width: int) -> tuple[NDArray[np.int16], NDArray[np.int64]]:
        legal, counts = np.full((self.size, width), -1, np.int16), np.empty(self.size, np.int64)
        fitted = self._tables.list_actions(legal, counts) <= width
        return (legal, counts) if fitted else self._legal(2 * width)

    def _checked(self, actions: ArrayLike) -> NDArray[np.int64]:
        self._check_dealt()
        given = np.asarray(actions)
        if given.shape != (self.size,) or given.dtype.kind not in "iu":
            raise MalformedMoveError(
                f"give {self.size} whole numbers, one a table, not {given.dtype} of shape {given.shape}"
            )
        chosen = given.astype(np.int64)
        if (row := self._tables.first_illegal(chosen)) >= 0:
            legal, counts = self._legal(self._width)
            try:
                cause = self.encoding._refusal(int(given[row]), legal[row, : counts[row]].tolist())
            except MalformedMoveError as error:
                raise MalformedMoveError(f"table {row}: {error}") from None
            raise IllegalMoveError(f"table {row}: {cause}")
        return chosen

    def _check_dealt(self) -> None:
        if self._rng is None:
            raise DealError("nothing has been dealt yet: call reset first")
