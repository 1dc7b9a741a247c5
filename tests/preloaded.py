"""What every process of `forking.py` is born with."""

import gc
import os
from functools import cache

import yazdah.cli
import yazdah.server.running
import yazdah.server.storage.database  # noqa: F401
from yazdah import warmup
from yazdah.games import GAMES
from yazdah.server.api.page import page_router

page_router()
# Otherwise this might compile them, for a test that needs none.
if os.environ.get("YAZDAH_TESTS_COMPILED"):
    # A forked server finds its warm-up done. One that starts afresh goes through it.
    warmup._warm_up_levels = cache(warmup._warm_up_levels)
    for game in GAMES.values():
        warmup._warm_up_levels(game)
gc.freeze()
