"""What every process of `forking.py` is born with."""

import gc
import os

import yazdah.cli
import yazdah.server.running
import yazdah.server.storage.database  # noqa: F401
from yazdah.games import GAMES
from yazdah.warmup import warm_up_bots, warm_up_hints

# Otherwise this might compile them, for a test that needs none.
if os.environ.get("YAZDAH_TESTS_COMPILED"):
    for game in GAMES.values():
        warm_up_hints(game, warm_up_bots(game, game.levels))
gc.freeze()
