"""The kernels in Chromium against generic native code, on the same work: python -m benchmarks.browser.kernels

Each side's time includes its own way from a view to the kernels. The first run compiles for about a minute.
"""

import os
import tempfile
import time
from pathlib import Path

os.environ.update(
    NUMBA_CPU_NAME="generic", NUMBA_CACHE_DIR=str(Path(tempfile.gettempdir(), "yazdah-generic"))
)

from benchmarks.browser.driving import site_in_chromium, turns
from tests.engine.running import SameDraws, state_for
from yazdah import Match, bot, solve

ROUNDS = {"pasur-two": 6, "pasur-three": 3, "pasur-teams": 3, "chorvoli": 100}
_CHOOSE = """async (states) => {
    const game = games[states[0].game];
    for (const { options, seats } of states) await game.prepare({ options, players: seats.length });
    const began = performance.now();
    const moves = states.map((state) => game.choose(game.viewOf(state), "master", new Draws("0")));
    return [performance.now() - began, moves];
}"""
_SOLVE = """(rounds) => {
    const began = performance.now();
    const values = rounds.map(([setting, deck]) => games.pasur.luck(setting, deck, []).final);
    // That solves each twice: as its deal begins, and where play stopped.
    return [(performance.now() - began) / 2, values];
}"""


def report(name: str, native: float, browser: float) -> None:
    print(f"{name}: {native:.0f} ms natively, {browser:.0f} ms in Chromium, {browser / native:.2f} times")


if __name__ == "__main__":
    with site_in_chromium() as page:
        for seating, rounds in ROUNDS.items():
            positions = list(turns(seating, rounds))
            # Both sides warm up on the first quarter.
            first = len(positions) // 4
            for part in (positions[:first], positions[first:]):
                began = time.perf_counter()
                moves = [str(bot(m.game, "master").choose(m.view(seat), SameDraws(0))) for m, seat in part]
                native = 1000 * (time.perf_counter() - began)
                browser, same = page.evaluate(_CHOOSE, [state_for(*position) for position in part])
            assert same == moves
            report(f"master, {seating}, {len(moves)} moves", native, browser)

        for players, count in [(2, 300), (4, 20)]:
            dealt = [Match("pasur", players, rules="traditional") for _ in range(count)]
            setting = {
                "options": dealt[0].options.as_dict(),
                "players": players,
                "leader": 0,
                "scores": [0, 0],
            }
            for number, match in enumerate(dealt):
                match.deal(SameDraws(number))
            for part in (dealt[:5], dealt):
                began = time.perf_counter()
                values = [solve(match).value for match in part]
                native = 1000 * (time.perf_counter() - began)
                browser, same = page.evaluate(
                    _SOLVE, [[setting, list(map(str, m.log[0].deck))] for m in part]
                )
            assert same == values
            report(f"solver, {players} players, {count} rounds", native, browser)
