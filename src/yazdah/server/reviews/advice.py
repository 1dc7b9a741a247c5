"""Advice on positions, in a process of its own, so that nobody waits for it behind a review."""

import asyncio
from typing import NamedTuple

from yazdah.advising import Position, advice_keys, advise, hands_in, positions_in
from yazdah.core.dealing import Deck
from yazdah.core.details import check_names
from yazdah.core.wire import RankingJson
from yazdah.games import find_game
from yazdah.server.live.warming import WarmUps
from yazdah.server.reviews.worker import Worker
from yazdah.server.wire.answers import NotReadyJson
from yazdah.server.wire.messages import Question
from yazdah.support.child import tell_parent
from yazdah.warmup import watching

__all__: list[str] = []

# Long enough to load compiled code from the cache, and well within a client's patience.
_LOADING_SECONDS = 5


class Advised(NamedTuple):
    game: str
    hands: set[Deck]
    answer: RankingJson


class Adviser:
    def __init__(self, warm_ups: WarmUps) -> None:
        self._warm_ups, self._worker = warm_ups, Worker()

    async def ask(self, asked: Question) -> Advised | NotReadyJson:
        """While kernels are being compiled, as on a first start, the answer is only how far that is."""
        game = find_game(asked.game).name
        try:
            async with asyncio.timeout(_LOADING_SECONDS):
                await self._warm_ups.until_finished(game)
        except TimeoutError:
            return NotReadyJson(waiting=True, warm_up=self._warm_ups.review_progress(game) or 0)
        if (compiled := self._worker.compiled) is not None:
            return NotReadyJson(waiting=True, warm_up=compiled)
        return await self._worker.ask(_advised, asked)

    def close(self) -> None:
        self._worker.stop()


def _advised(asked: Question) -> Advised:
    game = find_game(asked.game)
    check_names(positions_in(game).details, asked.details)
    position = Position(
        game.name,
        asked.hand,
        players=asked.players,
        rules=asked.rules,
        options=asked.options,
        **asked.details,
    )
    with watching(game, tell_parent):
        advice = advise(position, asked.seed)
    return Advised(game.name, hands_in(position), advice_keys(position, advice))
