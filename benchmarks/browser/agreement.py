"""The engine's review against the native one, in Node: python -m benchmarks.browser.agreement"""

import tempfile
import time
from collections import Counter
from pathlib import Path

from tests.engine.running import Engine, nearly, played, review_draws
from tests.engine.tables import positions, tables
from yazdah import reviewing
from yazdah.server.reviews.jobs import reviewed_round

if __name__ == "__main__":
    reviewing.review_rng = review_draws
    same, codes, seconds = Counter[bool](), Counter[str](), []
    with tempfile.TemporaryDirectory() as folder:
        engine = Engine(Path(folder))
        for seed, match in enumerate(tables(3)):
            list(positions(match, seed, 0))
            for number in {1, len(match.log)}:
                began = time.perf_counter()
                found = engine.reviewRound(played(match), number)
                seconds.append(time.perf_counter() - began)
                for own, native in zip(
                    found["moves"], reviewed_round(match.dumps(), number)["moves"], strict=True
                ):
                    same[own == nearly(native)] += 1
                    codes.update(own[key]["code"] for key in ("reason", "praise") if own[key])
                    if own != nearly(native):
                        print(
                            {key: (own[key], native[key]) for key in own if own[key] != nearly(native[key])}
                        )
        engine.close()
    print(
        f"{same[True]} of {same.total()} verdicts are the same, with {codes.total()} reasons: {dict(codes)}"
    )
    print(f"The engine's slowest round took {max(seconds):.1f} s")
