"""Each game's warm-up, as the server waits for it.

Unasked, the games go one after another. One that somebody needs begins at once, whatever its place.
"""

import asyncio
from collections.abc import AsyncIterator

from yazdah.games import GAMES
from yazdah.server.wire.refusals import Refusal
from yazdah.warmup import WarmUp

__all__: list[str] = []

LOOK_SECONDS = 0.1
# Long enough to load compiled code from the cache, too short to compile it.
_LOADING_SECONDS = 2.5


class WarmUps:
    def __init__(self) -> None:
        self._games = {name: WarmUp(game, reviews=True) for name, game in GAMES.items()}
        self._loading: dict[str, asyncio.Future[bool]] = {}
        self._unasked = False

    async def run_all(self) -> None:
        self._unasked = True
        for game in self._games:
            await self.until_finished(game)

    def bring_forward(self, game: str) -> None:
        """Somebody is playing it, and may soon want a hint."""
        if self._unasked:
            self._begun(game)

    def bots_ready(self, game: str) -> bool:
        return self._games[game].ready.is_set()

    async def bots_loaded(self, game: str) -> bool:
        """As `bots_ready`, but it waits out the first moments, which is all that a full cache needs."""
        if not self.bots_ready(game):
            self._begun(game)
            await asyncio.shield(self._loading[game])
        return self.bots_ready(game)

    async def until_bots_ready(self, game: str) -> AsyncIterator[float]:
        """Each new figure of progress, while they compile."""
        told = None
        while not (warm_up := self._needed(game)).ready.is_set():
            if warm_up.progress and warm_up.progress.bots != told:
                yield (told := warm_up.progress.bots)
            await asyncio.sleep(LOOK_SECONDS)

    async def until_finished(self, game: str) -> None:
        while not self._begun(game).finished:  # noqa: ASYNC110 (the end of a thread sets no event)
            await asyncio.sleep(LOOK_SECONDS)

    def review_may_run(self, game: str) -> bool:
        """Before this, it would compile what the warm-up is compiling."""
        return self._begun(game).finished

    def review_progress(self, game: str) -> float | None:
        """None unless the warm-up is compiling."""
        warm_up = self._needed(game)
        return warm_up.progress.review if warm_up.progress and not warm_up.finished else None

    def _needed(self, game: str) -> WarmUp:
        if (warm_up := self._begun(game)).failed:
            raise Refusal(
                "no_analysis", "hints and reviews could not be loaded on this server; its log says why"
            )
        return warm_up

    def _begun(self, game: str) -> WarmUp:
        warm_up = self._games[game]
        if game not in self._loading:
            warm_up.begin()
            waiting = asyncio.to_thread(warm_up.ready.wait, _LOADING_SECONDS)
            self._loading[game] = asyncio.ensure_future(waiting)
        return warm_up
