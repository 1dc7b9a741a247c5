"""What every process of `forking.py` is born with."""

import gc
import os
import tempfile
from functools import cache

import uvicorn.loops.auto  # noqa: F401

import yazdah.cli
import yazdah.server.running  # noqa: F401
from yazdah import warmup
from yazdah.server.api.page import _site
from yazdah.server.api.services import Settings
from yazdah.server.app import create_app
from yazdah.server.storage.database import open_database

# The first migration and the first app fill their libraries' caches.
with tempfile.TemporaryDirectory() as folder:
    engine = open_database(f"{folder}/db")
    create_app(engine, Settings("", 0))
    engine.dispose()
for file in _site().files.values():
    _ = file.compressed, file.digest
# Otherwise this might compile them, for a test that needs none.
if os.environ.get("YAZDAH_TESTS_COMPILED"):
    # A forked server finds its warm-up done. One that starts afresh goes through it.
    warmup._warm_up_levels = cache(warmup._warm_up_levels)
    warmup.warm_up_everything()
gc.freeze()
