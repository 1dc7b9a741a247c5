"""A person at the page, who acts only through what it shows."""

import time
from urllib.parse import urlsplit

from playwright.sync_api import expect

from yazdah import Match
from yazdah.server.site.files import PACKAGE
from yazdah.server.site.release import Site

TEXTS = Site(PACKAGE).texts
PATIENCE_MS = 30_000
PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}, "is_mobile": False, "has_touch": False}
# Unlike localhost, a name like this is no secure context.
HOME_NETWORK_HOST = "table.test"

ONWARD = "[data-key=onward]"
PASUR_CARD = ".board:not([inert]) .hand.live button"
TOOLBAR = ".board:not([inert]) .toolbar"
LAY = f"{TOOLBAR} .primary[aria-disabled=false]"
VERDICT = ".verdict"
DECISION = f"{PASUR_CARD}, {TOOLBAR}"
# What to press next, most urgent first.
NEXT_TAPS = [ONWARD, ".choice", PASUR_CARD, LAY, f"{TOOLBAR} .icon-idea"]
# Listening to each request from here would add a fifth to the cost of loading a page.
_REPORT_OTHER_HOSTS = """new PerformanceObserver((list) => {
    for (const { name } of list.getEntries())
        if (new URL(name).host !== location.host) console.error(`asked another host: ${name}`);
}).observe({ type: "resource" })"""
_CLICK_THE_FIRST = """(all) => {
    const found = all.find((selector) => document.querySelector(selector));
    if (found) document.querySelector(found).closest("button").click();
    return found;
}"""


class Visitor:
    def __init__(self, page, address):
        self.page, self.faults = page, []
        host = urlsplit(address).netloc
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("console", self._check_console)
        page.add_init_script(_REPORT_OTHER_HOSTS)
        page.on(
            "framenavigated",
            lambda frame: (
                urlsplit(frame.url).netloc in (host, "", "chromewebdata") or self.faults.append(frame.url)
            ),
        )

    def _check_console(self, message):
        # Tests cut the network and ask for missing tables on purpose.
        expected = ("Failed to load resource", "WebSocket connection", "The Cross-Origin-Opener-Policy")
        if message.type == "error" and not message.text.startswith(expected):
            self.faults.append(message.text)

    def text(self, key, **values):
        language = self.page.get_attribute("html", "lang")
        return TEXTS[language][key].format(**values)

    def tap(self, selector):
        self.page.locator(selector).first.tap()

    def press(self, key):
        """Taps the button or link with this text."""
        name, page = self.text(key), self.page
        page.get_by_role("button", name=name, exact=True).or_(
            page.get_by_role("link", name=name, exact=True)
        ).last.tap()

    def sees(self, selector):
        expect(self.page.locator(selector).first).to_be_visible()

    def reads(self, key, **values):
        expect(self.page.get_by_text(self.text(key, **values)).first).to_be_visible()

    def cards(self, within):
        return self.page.locator(f"{within} [data-card]").evaluate_all(
            "all => all.map(card => card.dataset.card)"
        )

    def first_of(self, selectors):
        return self.page.evaluate("all => all.find(selector => document.querySelector(selector))", selectors)

    def set_up(self, at="**/t/*", **fields):
        """Fills in the open setup form and sends it. Bots are easy unless named."""
        self.tap("summary")
        if players := fields.pop("players", None):
            self.tap(f"[name=players][value='{players}']")
        for select in self.page.locator("select[name^=seat]").all():
            if select.input_value() != "human":
                select.select_option("easy")
        # Seats first, since they decide which other fields there are.
        for name, value in sorted(fields.items(), key=lambda field: not field[0].startswith("seat_")):
            field = self.page.locator(f"[name={name.replace('seat_', 'seat-')}]")
            if name.startswith("seat_") or name == "clock":
                field.select_option(value)
            else:
                field.fill(value)
        self.tap("form .primary")
        self.page.wait_for_url(at)

    def join(self, name):
        self.page.fill("[name=name]", name)
        self.press("lobby.join")
        expect(self.page.locator("[name=name]")).to_have_count(0)

    def step(self, pass_summary=True):
        """Does the next thing that the table asks for, if anything."""
        selector = self.first_of(NEXT_TAPS)
        if selector == ONWARD and not pass_summary:
            return
        if selector:
            self.tap(selector)
        if selector == NEXT_TAPS[-1]:
            self.sees(LAY)

    def hurry(self):
        """As `step`, but with no finger to aim, so the page draws fewer frames."""
        if self.page.evaluate(_CLICK_THE_FIRST, NEXT_TAPS) == NEXT_TAPS[-1]:
            self.sees(LAY)

    def lay(self, move):
        for code in move.replace("/", "+").split("+"):
            self.tap(f".board .hand [data-card='{code}']")
        self.tap(LAY)

    def download_record(self):
        with self.page.expect_download() as download:
            self.press("deal.record")
        return download.value.path()

    def check_result(self):
        """The match that the record replays must be the one that the page showed."""
        match = Match.load(self.download_record())
        cells = self.page.locator(".sheet .total td").all_inner_texts()
        assert match.over
        assert tuple(int(cell.strip("\u2066\u2069").replace("−", "-")) for cell in cells) == match.scores
        return match


def polling(*visitors):
    """Yields again and again, and fails with what the visitors see if that goes on too long."""
    deadline = time.monotonic() + 4 * PATIENCE_MS / 1000
    while time.monotonic() < deadline:
        yield
        time.sleep(0.03)
    raise AssertionError([visitor.page.inner_text("#app") for visitor in visitors])


def play_out(*visitors, step=Visitor.hurry):
    for _ in polling(*visitors):
        if all(visitor.first_of([VERDICT]) for visitor in visitors):
            return
        for visitor in visitors:
            step(visitor)


def reach_decision(*visitors):
    """Passes any summaries, and returns someone who has a move to make."""
    for _ in polling(*visitors):
        for visitor in visitors:
            found = visitor.first_of([DECISION, ONWARD])
            if found == DECISION:
                return visitor
            if found:
                visitor.tap(ONWARD)
    return None


def open_table(server, game, seats, **more):
    """A table made over the wire, and its host's private link."""
    table = server.http.post(
        "/api/tables", json={"game": game, "name": "Sara", "seats": seats, **more}
    ).json()
    return f"{server.url}/t/{table['table']}#token={table['token']}"


def open_record(visitor, server, record):
    visitor.page.goto(f"{server.url}/#/review")
    visitor.page.fill("textarea", record)
    visitor.press("review.open_match")
    visitor.sees(".stepper")
