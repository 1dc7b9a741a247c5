"""The same long reviews, four at a time and then all at once: python -m benchmarks.server.reviews [REVIEWS]

Each is made to its end, since some records and rounds take far longer than others.
"""

import sys
import tempfile
import time
from itertools import accumulate
from pathlib import Path

from benchmarks.server.driving import serving, wait_until_warm
from tests.matches import played
from tests.server.clients import sql


def rounds_a_second(folder: Path, reviews: int, at_once: int) -> float:
    matches = [played(seed=seed, rounds=40, target=500) for seed in range(reviews)]
    totals = list(accumulate(len(match.log) for match in matches))
    with serving(folder / str(at_once)) as server:
        wait_until_warm(server)
        began = time.monotonic()
        for count, (match, total) in enumerate(zip(matches, totals, strict=True), 1):
            server.http.post("/api/reviews", json={"record": match.dumps()}).raise_for_status()
            if count % at_once == 0 or count == reviews:
                while sql(server, "SELECT count(*) FROM reviewed_rounds")[0][0] < total:
                    time.sleep(0.1)
        return totals[-1] / (time.monotonic() - began)


if __name__ == "__main__":
    reviews = int(sys.argv[1]) if sys.argv[1:] else 8
    with tempfile.TemporaryDirectory() as scratch:
        for at_once in sorted({4, reviews}):
            rate = rounds_a_second(Path(scratch), reviews, at_once)
            print(f"{at_once} at once: {rate:.2f} rounds a second", flush=True)
