import pytest
from playwright.sync_api import expect, sync_playwright

from scripts.programs import system_chromium
from tests.web.tabs import Tabs
from tests.web.visitor import HOME_NETWORK_HOST, PATIENCE_MS, PHONE

expect.set_options(timeout=PATIENCE_MS)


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
            # No page lives long enough to repay the optimising compilers.
            "--js-flags=--no-opt --no-maglev",
        ]
        path = system_chromium() or playwright.chromium.executable_path
        yield playwright.chromium.launch(executable_path=path, args=flags)


@pytest.fixture(scope="package")
def tabs(browser):
    return Tabs(browser)


@pytest.fixture
def visit(tabs, request):
    """Opens an address as a new person on a phone. A script error or a request to another host fails.

    The page's files may be in the cache already, unless the test is marked `cold`.
    """

    def visit(address, *, speed="instant", before=None, **device):
        usual = {"locale": "en", "reduced_motion": "reduce", "service_workers": "block"}
        cold = before or "service_workers" in device or request.node.get_closest_marker("cold")
        visitor = (tabs.new if cold else tabs.used)(address, speed, usual | PHONE | device)
        if before:
            before(visitor.page)
        visitor.page.goto(address)
        return visitor

    yield visit
    assert tabs.take_back() == []
