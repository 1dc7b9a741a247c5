"""Draw the README's picture from the real page: python -m scripts.screenshot"""

import base64
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, expect, sync_playwright

from scripts.programs import ROOT, system_chromium
from tests.matches import played
from tests.serving import Server
from tests.web.visitor import LAY, PATIENCE_MS, PHONE, Visitor, open_record, open_table, reach_decision


def visit(browser: Browser, address: str, language: str, theme: str) -> Visitor:
    context = browser.new_context(**PHONE, locale=language, color_scheme=theme, device_scale_factor=1.5)
    context.add_init_script("""localStorage['yazdah.settings'] = '{"speed": "instant"}'""")
    visitor = Visitor(context.new_page(), address)
    visitor.page.goto(address)
    return visitor


def phones(browser: Browser, server: Server) -> list[bytes]:
    home = visit(browser, server.url, "en", "light")
    home.sees(".game-tile")
    pasur = visit(browser, open_table(server, "pasur", ["human", "easy"], rules="traditional"), "en", "light")
    while len(pasur.cards(".pool")) < 5 or len(pasur.cards(".hand")) < 4:
        pasur.step()
        reach_decision(pasur)
    chorvoli = reach_decision(
        visit(browser, open_table(server, "chorvoli", ["human", *["easy"] * 3]), "fa", "dark")
    )
    chorvoli.press("chorvoli.suggest")
    chorvoli.sees(LAY)
    for code in chorvoli.cards(".groups")[7:]:
        chorvoli.tap(f"[data-card='{code}']")
    chorvoli.page.wait_for_timeout(500)
    review = visit(browser, server.url, "en", "light")
    match = played(seed=5, rounds=9, level="easy")
    match.players = ("Sara", "Omid")
    open_record(review, server, match.dumps())
    review.page.wait_for_selector("progress", state="detached")
    review.tap(".turning-point")
    review.press("review.show_best")
    return [visitor.page.screenshot() for visitor in (home, pasur, chorvoli, review)]


if __name__ == "__main__":
    expect.set_options(timeout=PATIENCE_MS)
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder, "db")) as server,
        sync_playwright() as driver,
    ):
        browser = driver.chromium.launch(executable_path=system_chromium() or driver.chromium.executable_path)
        sources = [base64.b64encode(picture).decode() for picture in phones(browser, server)]
        page = browser.new_page(viewport={"width": 1536, "height": 640})
        images = "".join(
            f'<img src="data:image/png;base64,{png}" style="border-radius:16px">' for png in sources
        )
        page.set_content(f'<body style="margin:0;height:640px;display:flex;gap:32px">{images}')
        page.screenshot(path=ROOT / "docs" / "screenshot.png", omit_background=True)
