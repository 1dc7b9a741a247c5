"""The exported site in Chromium, and positions from `master`'s own play to ask it about."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random

from playwright.sync_api import Page, sync_playwright

from scripts.programs import system_chromium
from tests.web.hosting import file_host
from yazdah import Match, bot
from yazdah.server.api.catalogue import catalogue
from yazdah.server.site.export import export
from yazdah.server.site.files import PACKAGE
from yazdah.server.site.release import Site

SEATINGS = {
    "pasur-two": ("pasur", 2, {}),
    "pasur-three": ("pasur", 3, {}),
    "pasur-four": ("pasur", 4, {"teams": False}),
    "pasur-teams": ("pasur", 4, {"teams": True}),
    "chorvoli": ("chorvoli", 4, {}),
}
# Chromium can slow only a page's own thread, so the engine is loaded there. `window.games` are its parts.
_LOAD = """async (root) => {
    const load = (path) => import(new URL(`${root}/${path}`, location.href));
    Object.assign(window, await load("web/engine/jobs.js"), await load("web/engine/draws.js"), { games: {} });
    for (const name of ["pasur", "chorvoli"])
        games[name] = (await load(`games/${name}/web/engine/index.js`)).default;
}"""


@contextmanager
def site_in_chromium(slowed: int = 1, with_engine: bool = True) -> Iterator[Page]:
    site = Site(PACKAGE, catalogue())
    with tempfile.TemporaryDirectory() as folder, file_host(folder) as host, sync_playwright() as playwright:
        export(site, Path(folder))
        browser = playwright.chromium.launch(executable_path=system_chromium(), args=["--no-proxy-server"])
        page = browser.new_page(
            viewport={"width": 360, "height": 640},
            has_touch=True,
            service_workers="block",
            bypass_csp=with_engine,
        )
        page.goto(f"{host.url}/")
        if with_engine:
            page.evaluate(_LOAD, site.root)
        page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": slowed})
        yield page


def turns(seating: str, rounds: int) -> Iterator[tuple[Match, int]]:
    """Each position of so many first rounds, with the seat to act. The presets take turns."""
    game, players, options = SEATINGS[seating]
    for number in range(rounds):
        match = Match(game, players, rules=("traditional", "basic")[number % 2], options=options)
        match.deal(rng := Random(f"{seating} {number}"))
        while match.to_act:
            yield match.copy(), (seat := match.to_act[0])
            match.play(bot(game, "master").choose(match.view(seat), rng), seat)
