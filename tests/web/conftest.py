import json

import pytest
from playwright.sync_api import expect, sync_playwright

from scripts.programs import system_chromium
from tests.web.visitor import HOME_NETWORK_HOST, PATIENCE_MS, PHONE, Visitor

expect.set_options(timeout=PATIENCE_MS)

# A script taps faster than a finger can, and the browser would count any two as a double tap.
_SINGLE_TAPS = """{
    const count = Object.getOwnPropertyDescriptor(UIEvent.prototype, "detail").get;
    Object.defineProperty(PointerEvent.prototype, "detail", {
        get() { return this.pointerType === "touch" ? Math.min(1, count.call(this)) : count.call(this); },
    });
}"""


# Not for the whole session: Playwright holds this thread's event loop, which other tests need.
@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        flags = [
            f"--host-resolver-rules=MAP {HOME_NETWORK_HOST} 127.0.0.1",
            "--no-proxy-server",
            "--disable-gpu",
            # Fewer processes and threads to pass each file and frame between.
            "--in-process-gpu",
            "--enable-features=NetworkServiceInProcess2",
            "--num-raster-threads=1",
            # No page lives long enough to repay the optimising compiler.
            "--js-flags=--no-opt",
        ]
        path = system_chromium() or playwright.chromium.executable_path
        yield playwright.chromium.launch(executable_path=path, args=flags)


@pytest.fixture
def visit(browser):
    """Opens an address as a new person on a phone. A script error or a request to another host fails."""
    visitors = []

    def visit(address, *, speed="instant", before=None, **device):
        usual = {"locale": "en", "reduced_motion": "reduce", "service_workers": "block"}
        context = browser.new_context(**usual | PHONE | device)
        context.set_default_timeout(PATIENCE_MS)
        settings = json.dumps({"speed": speed})
        context.add_init_script(f"if (location.host) localStorage['yazdah.settings'] ??= '{settings}'")
        context.add_init_script(_SINGLE_TAPS)
        visitor = Visitor(context.new_page(), address)
        visitors.append(visitor)
        if before:
            before(visitor.page)
        visitor.page.goto(address)
        return visitor

    yield visit
    for visitor in visitors:
        visitor.page.context.close()
    assert [fault for visitor in visitors for fault in visitor.faults] == []
