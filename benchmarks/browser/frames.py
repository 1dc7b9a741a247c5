"""A slowed page's frames while `master` thinks in its worker: python -m benchmarks.browser.frames"""

import numpy as np

from benchmarks.browser.driving import site_in_chromium
from benchmarks.browser.thinking import SLOWED
from tests.web.hosting import start_here
from tests.web.visitor import Visitor, polling, reach_decision

MOVES = 12
_WATCH = """() => {
    window.gaps = [];
    let last = performance.now();
    const tick = (now) => [gaps.push(now - last), (last = now), requestAnimationFrame(tick)];
    requestAnimationFrame(tick);
}"""

if __name__ == "__main__":
    with site_in_chromium(SLOWED, with_engine=False) as page:
        player = Visitor(page, page.url)
        start_here(player, "pasur", ["master"] * 3, players=4)
        reach_decision(player)
        page.evaluate(_WATCH)
        for _ in range(MOVES):
            hand = reach_decision(player).cards(".hand")
            for _ in polling(player):
                player.step()
                if player.cards(".hand") != hand:
                    break
        gaps = page.evaluate("gaps")
        print(f"{len(gaps)} frames; p99 {np.percentile(gaps, 99):.0f} ms apart, and at most {max(gaps):.0f}")
