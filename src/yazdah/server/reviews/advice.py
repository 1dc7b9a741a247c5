"""Advice and other short analyses, in a process of their own, so that nobody waits behind a review."""

import asyncio
from collections.abc import Callable
from functools import cache
from random import Random
from typing import TypeVar, TypeVarTuple

from yazdah.advising import Position, advice_keys, advise, hands_in, positions_in
from yazdah.core.dealing import Deck
from yazdah.core.details import check_names
from yazdah.core.wire import RankingJson
from yazdah.games import find_game
from yazdah.match import Match
from yazdah.server.live.warming import WarmUps
from yazdah.server.reviews.worker import Worker
from yazdah.server.wire.answers import NotReadyJson
from yazdah.server.wire.messages import Question
from yazdah.support.child import tell_parent
from yazdah.warmup import watching

__all__: list[str] = []

# Long enough to load compiled code from the cache, and well within a client's patience.
_LOADING_SECONDS = 5
_Arguments = TypeVarTuple("_Arguments")
_Result = TypeVar("_Result")


class Adviser:
    def __init__(self, warm_ups: WarmUps) -> None:
        self._warm_ups, self._worker = warm_ups, Worker()

    async def not_ready(self, game: str) -> NotReadyJson | None:
        """While kernels are being compiled, as on a first start, how far that is."""
        try:
            async with asyncio.timeout(_LOADING_SECONDS):
                await self._warm_ups.until_finished(game)
        except TimeoutError:
            return NotReadyJson(waiting=True, warm_up=self._warm_ups.review_progress(game) or 0)
        compiled = self._worker.compiled
        return None if compiled is None else NotReadyJson(waiting=True, warm_up=compiled)

    async def wake(self, game: str) -> None:
        """Start the process and load the kernels, which takes far longer than advice does."""
        await self._worker.ask(_rehearse, game)

    async def ask(self, job: Callable[[*_Arguments], _Result], *arguments: *_Arguments) -> _Result:
        """Any other short job that someone waits for."""
        return await self._worker.ask(job, *arguments)

    async def hands(self, asked: Question) -> set[Deck]:
        return await self._worker.ask(_hands, asked)

    async def ranking(self, asked: Question) -> RankingJson:
        return await self._worker.ask(_ranking, asked)

    def close(self) -> None:
        self._worker.stop()


def _position(asked: Question) -> Position:
    check_names(positions_in(find_game(asked.game)).details, asked.details)
    return Position(
        asked.game,
        asked.hand,
        players=asked.players,
        rules=asked.rules,
        options=asked.options,
        **asked.details,
    )


def _hands(asked: Question) -> set[Deck]:
    return hands_in(_position(asked))


def _ranking(asked: Question) -> RankingJson:
    return _advised(_position(asked), asked.seed)


@cache
def _rehearse(game: str) -> None:
    match: Match = Match(game)
    seat = next(match.turns(Random(0)))
    _advised(Position.from_view(match.view(seat)), 0)


def _advised(position: Position, seed: int) -> RankingJson:
    with watching(find_game(position.game), tell_parent):
        return advice_keys(position, advise(position, seed))
