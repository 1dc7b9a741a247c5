"""Search bots' games for puzzles: python -m training.puzzles.mine GAME RUN --seeds N

Each seed is a round. What it gave is added to the file RUN, and a seed that is there is not searched again.
"""

import argparse
from collections.abc import Sequence
from pathlib import Path

from training.puzzles import chorvoli, pasur
from training.puzzles.finds import line_of, read_run

MINERS = {"pasur": pasur.find_in, "chorvoli": chorvoli.find_in}


def main(words: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=MINERS)
    parser.add_argument("run", type=Path)
    parser.add_argument("--seeds", type=int, required=True, help="search the seeds below this")
    asked = parser.parse_args(words)
    done = {seed for seed, _ in read_run(asked.run)}
    with asked.run.open("a", buffering=1) as run:
        # An interruption may have left half a line.
        run.write("\n")
        for seed in sorted(set(range(asked.seeds)) - done):
            run.write(line_of(seed, MINERS[asked.game](seed)))
    print(f"{sum(find is not None for _, find in read_run(asked.run))} finds in {asked.run}")


if __name__ == "__main__":
    main()
