"""`master` on a device four times slower: python -m benchmarks.browser.thinking [SEATING...]

How long it takes, and what its time limit costs against the server's `master` with the same draws.
"""

import sys
from collections import defaultdict
from random import Random

import numpy as np

from benchmarks.browser.driving import SEATINGS, site_in_chromium, turns
from benchmarks.review import interval
from tests.engine.running import SameDraws, state_for
from training.puzzles.pasur import worths
from yazdah import Match, bot
from yazdah.games.pasur import PasurMove
from yazdah.games.pasur.bots.search.position import Search

SLOWED = 4
ROUNDS = {"pasur-two": 16, "pasur-three": 8, "pasur-four": 6, "pasur-teams": 10, "chorvoli": 60}
_WORLDS = 8192
_CHOOSE = """async ([state, seed]) => {
    await games[state.game].prepare({ options: state.options, players: state.seats.length });
    const began = performance.now();
    const move = await jobs.choose(state, "master", seed);
    return [performance.now() - began, move];
}"""


def loss(match: Match, seat: int, own: str, native: object) -> float:
    """On fresh worlds. Only Pasur's search has a time limit."""
    search = Search(match.view(seat), Random(own).getrandbits(64))
    better, worse = worths(search, [PasurMove.parse(str(native)), PasurMove.parse(own)], _WORLDS).mean(axis=1)
    return float(better - worse)


if __name__ == "__main__":
    for seating in sys.argv[1:] or SEATINGS:
        positions = list(turns(seating, ROUNDS[seating]))
        with site_in_chromium(SLOWED) as page:
            made = [page.evaluate(_CHOOSE, [state_for(*at), str(seed)]) for seed, at in enumerate(positions)]
        lost, differing = defaultdict(float), 0
        for seed, ((match, seat), (_, move)) in enumerate(zip(positions, made, strict=True)):
            native = bot(match.game, "master").choose(match.view(seat), SameDraws(seed))
            differing += move != str(native)
            lost[match.log[0].deck, match.sides[seat]] += (
                0 if move == str(native) else loss(match, seat, move, native)
            )
        times = [milliseconds for milliseconds, _ in made]
        mean, slow, most = np.mean(times), np.percentile(times, 99), max(times)
        print(f"{seating}: {len(times)} moves; mean {mean:.0f} ms, p99 {slow:.0f}, most {most:.0f}")
        print(f"  {differing} differ, which costs a side {interval(list(lost.values()))} a round", flush=True)
