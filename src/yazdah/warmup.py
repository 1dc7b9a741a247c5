"""The warm-up: running each kernel once, so that it is compiled or loaded before anyone waits for it."""

import logging
import threading
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import cycle
from random import Random

from yazdah.core import STAND_IN, Game
from yazdah.core.extras import HasAnalyst
from yazdah.games import GAMES
from yazdah.match import Match
from yazdah.reviewing import review
from yazdah.support.child import Child

__all__: list[str] = []

_Levels = Mapping[str, Sequence[str]]
_NICENESS = 3
_log = logging.getLogger(__name__)


class WarmUp(threading.Thread):
    """Loads these levels of each game, then sets `ready`. With `reviews`, it goes on to compile those too.

    Loading from Numba's cache is quick, but compiling would hold the GIL for most of a minute. So at the
    first kernel that the cache lacks, this thread stops, lets a child process fill the cache, and retries.
    """

    def __init__(self, levels: _Levels, *, reviews: bool = False) -> None:
        super().__init__(name="warm-up", daemon=True)
        self.ready = threading.Event()
        self._levels, self._reviews = levels, reviews

    def run(self) -> None:
        try:
            if not (cached := _loaded_from_cache(self._levels)):
                # If the child fails, or has nowhere to keep a cache, the next line compiles here.
                with suppress(Exception), Child(_NICENESS) as child:
                    child.call(_warm_up_levels, self._levels)
                _warm_up_levels(self._levels)
            self.ready.set()
        except Exception:
            _log.exception("The strong bots could not be loaded, so %s plays for them", STAND_IN)
            return
        if self._reviews and not cached:
            with suppress(Exception), Child(_NICENESS) as child:
                for game in self._levels:
                    child.call(warm_up_review, GAMES[game])


def warm_up_bots(game: Game, levels: Iterable[str]) -> Match:
    """A whole match, since some kernels are needed only at the end of a round, or near the target."""
    match: Match = Match(game.name)
    rng = Random(0)
    for seat, level in zip(match.turns(rng), cycle(levels)):
        match.play(game.bot(level).choose(match.view(seat), rng), seat)
    return match


def warm_up_review(game: Game) -> None:
    if isinstance(game, HasAnalyst):
        list(review(warm_up_bots(game, game.levels[:1])))


def _warm_up_levels(levels: _Levels) -> None:
    for game, wanted in levels.items():
        warm_up_bots(GAMES[game], wanted)


class _NotCached(BaseException):
    """No Exception, so that Numba lets it through."""


def _loaded_from_cache(levels: _Levels) -> bool:
    from numba.core import event

    own_thread = threading.current_thread()

    class StopAtCompiling(event.Listener):
        def on_start(self, _event: object) -> None:
            # A listener hears every thread, and the others are free to compile.
            if threading.current_thread() is own_thread:
                raise _NotCached

        def on_end(self, _event: object) -> None:
            pass

    with suppress(_NotCached), event.install_listener("numba:compile", StopAtCompiling()):
        _warm_up_levels(levels)
        return True
    return False
