"""Replay time against a record's length: python -m benchmarks.replay"""

import time
from random import Random

from yazdah import Match, bot


def record(game: str, rounds: int, options: dict[str, int]) -> str:
    match, rng, player = Match(game, options=options), Random(0), bot(game, "random")
    for seat in match.turns(rng):
        if len(match.rounds) >= rounds:
            break
        match.play(player.choose(match.view(seat), rng))
    return match.dumps()


def seconds_to_replay(text: str) -> float:
    times = []
    for _ in range(5):
        start = time.process_time()
        Match.loads(text)
        times.append(time.process_time() - start)
    return min(times)


if __name__ == "__main__":
    for game, short, options in [
        ("pasur", 5, {"target": 500, "sur_points": 0}),
        ("chorvoli", 240, {"rounds": 2500}),
    ]:
        first, second = (seconds_to_replay(record(game, rounds, options)) for rounds in (short, 10 * short))
        print(f"{game}: {short} rounds {first:.3f} s, ten times that {second:.3f} s: {second / first:.1f}×")
