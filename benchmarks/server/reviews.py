"""Rounds reviewed a second, with more and more long reviews at once: python -m benchmarks.server.reviews"""

import tempfile
import time
from pathlib import Path

from benchmarks.server.driving import serving, wait_until_warm
from tests.matches import played
from tests.server.clients import sql

_SECONDS = 20


def rounds_a_second(folder: Path, reviews: int) -> float:
    records = [played(seed=seed, rounds=40, target=500).dumps() for seed in range(reviews)]
    with serving(folder / str(reviews)) as server:
        wait_until_warm(server)
        for record in records:
            server.http.post("/api/reviews", json={"record": record}).raise_for_status()

        def done() -> int:
            return sql(server, "SELECT count(*) FROM reviewed_rounds")[0][0]

        while done() < reviews:
            time.sleep(0.1)
        before, began = done(), time.monotonic()
        time.sleep(_SECONDS)
        return (done() - before) / (time.monotonic() - began)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for at_once in (4, 8, 32):
            print(
                f"{at_once} at once: {rounds_a_second(Path(scratch), at_once):.2f} rounds a second",
                flush=True,
            )
