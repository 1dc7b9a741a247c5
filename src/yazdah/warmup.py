"""The warm-up: running each kernel once, so that it is compiled or loaded before anyone waits for it."""

import logging
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import cycle
from random import Random
from typing import NamedTuple

from yazdah.coaching import hint
from yazdah.core import STAND_IN, Game
from yazdah.core.extras import HasAnalyst
from yazdah.core.protocols import Bot, CanHurry
from yazdah.games import GAMES
from yazdah.match import Match
from yazdah.reviewing import positions_of, review_round
from yazdah.support.child import Child, tell_parent

__all__: list[str] = []

_NICENESS = 3
_HINTS_A_ROUND = 2
_HASTE = 0.01
_BOT_FOLDERS = ("kernels", "bots", "review")
_REVIEW_FOLDERS = (*_BOT_FOLDERS, "solver")
_log = logging.getLogger(__name__)


class Progress(NamedTuple):
    """How much is compiled, from 0 to 1, of what a game's bots and hints need, and its review."""

    bots: float
    review: float


class WarmUp(threading.Thread):
    """Loads a game's bots, then sets `ready`. With `reviews`, it goes on to compile those too.

    Loading from Numba's cache is quick, but compiling would hold the GIL for most of a minute. So at the
    first kernel that the cache lacks, this thread stops, lets a child process fill the cache, and retries.
    """

    def __init__(self, game: Game, *, reviews: bool = False) -> None:
        super().__init__(name="warm-up", daemon=True)
        self.ready = threading.Event()
        self.progress: Progress | None = None
        """None unless there was something to compile."""
        self._game, self._reviews = game, reviews

    @property
    def finished(self) -> bool:
        return self.ident is not None and not self.is_alive()

    @property
    def failed(self) -> bool:
        return self.finished and not self.ready.is_set()

    def begin(self) -> None:
        """Start, unless that was done."""
        if self.ident is None:
            self.start()

    def run(self) -> None:
        game = self._game
        try:
            if not (cached := _loaded_from_cache(game)):
                self._note(Progress(0, 0))
                self._in_child(_warm_up_levels)
                # If the child failed, or has nowhere to keep a cache, this compiles here.
                with watching(game, self._note):
                    _warm_up_levels(game)
        except Exception:
            _log.exception(
                "The strong bots of %s could not be loaded, so %s plays for them", game.title, STAND_IN
            )
            return
        self.ready.set()
        if self._reviews and not cached:
            self._in_child(warm_up_review)

    def _in_child(self, work: Callable[[Game], None]) -> None:
        with suppress(Exception), Child(_NICENESS, self._note) as child:
            child.call(_reporting, work, self._game)

    def _note(self, progress: Progress) -> None:
        # A new process counts from 0 until it has loaded what the one before it compiled.
        self.progress = Progress(*map(max, progress, self.progress or progress))


@contextmanager
def watching(game: Game, report: Callable[[Progress], None]) -> Iterator[None]:
    """Report as this thread compiles the game's kernels. Loading them from the cache draws no report."""
    from yazdah.support.compiling import compiled_share, on_compiling

    # Only a module that has been imported has kernels to count.
    game.bot(game.levels[-1])
    if isinstance(game, HasAnalyst):
        game.analyst()
    package = type(game).__module__.rpartition(".")[0]

    def share(folders: Iterable[str]) -> float:
        return round(compiled_share(tuple(f"{package}.{folder}." for folder in folders)), 2)

    with on_compiling(lambda: report(Progress(share(_BOT_FOLDERS), share(_REVIEW_FOLDERS)))):
        yield


def warm_up_bots(game: Game, levels: Iterable[str]) -> Match:
    """A whole match, since some kernels are needed only at the end of a round, or near the target."""
    match: Match = Match(game.name)
    rng = Random(0)
    for seat, level in zip(match.turns(rng), cycle(levels)):
        match.play(_hasty(game, level).choose(match.view(seat), rng), seat)
    return match


def warm_up_hints(game: Game, match: Match) -> None:
    """In the first and the last positions of a match, whose hints call on different kernels."""
    for number in (1, len(match.log)):
        for position in positions_of(match, number)[:-1][:_HINTS_A_ROUND]:
            hint(game, position.view(position.to_act[0]), Random(0), _hasty(game, game.levels[-1]))


def warm_up_review(game: Game) -> None:
    """Of a match's last round, which begins like any other and ends near the target."""
    if isinstance(game, HasAnalyst):
        match = warm_up_bots(game, game.levels[:1])
        review_round(match, len(match.log))


def warm_up_everything() -> None:
    """Fill Numba's cache with all that a server needs."""
    for game in GAMES.values():
        _warm_up_levels(game)
        warm_up_review(game)


def _hasty(game: Game, level: str) -> Bot:
    """A smaller budget runs the same kernels."""
    bot = game.bot(level)
    return bot.hurried(_HASTE) if isinstance(bot, CanHurry) else bot


def _warm_up_levels(game: Game) -> None:
    warm_up_hints(game, warm_up_bots(game, game.levels))


def _reporting(work: Callable[[Game], None], game: Game) -> None:
    with watching(game, tell_parent):
        work(game)


class _NotCached(BaseException):
    """No Exception, so that Numba lets it through."""


def _loaded_from_cache(game: Game) -> bool:
    from yazdah.support.compiling import on_compiling

    def stop() -> None:
        raise _NotCached

    with suppress(_NotCached), on_compiling(stop):
        _warm_up_levels(game)
        return True
    return False
