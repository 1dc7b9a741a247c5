"""Browser tabs, each with cookies and storage of its own, that one test hands on to the next.

Half the cost of opening the page is a new process and a hundred files that it has not cached. So a tab that
was only read and tapped is wiped of all but its cache, and kept. Any other is closed.
"""

import json
from urllib.parse import urlsplit

from playwright.sync_api import Page

from tests.web.visitor import PATIENCE_MS, Visitor

# A script taps faster than a finger can, and the browser would count any two as a double tap.
_SINGLE_TAPS = """{
    const count = Object.getOwnPropertyDescriptor(UIEvent.prototype, "detail").get;
    Object.defineProperty(PointerEvent.prototype, "detail", {
        get() { return this.pointerType === "touch" ? Math.min(1, count.call(this)) : count.call(this); },
    });
}"""
# How the names of a page's methods begin, if what they do ends with the document.
_HARMLESS = (
    *("_", "locator", "get_", "inner_", "input_value", "text_content", "title", "url", "viewport_size"),
    *("evaluate", "wait_for_", "expect_", "goto", "go_back", "reload", "screenshot"),
    *("fill", "select_option", "set_input_files", "check", "click", "dblclick", "tap", "press", "keyboard"),
)
_MOST_KEPT = 10


class _WatchedPage(Page):
    altered = False

    def __getattribute__(self, name):
        assert name != "context", "mark this test `cold`, or cached files may stand in for the network"
        if not name.startswith((*_HARMLESS, "altered")):
            self.altered = True
        return super().__getattribute__(name)


class Tabs:
    def __init__(self, browser):
        self._browser, self._kept, self._lent = browser, [], []

    def new(self, address, speed, device):
        """With nothing cached."""
        context = self._browser.new_context(**device)
        context.set_default_timeout(PATIENCE_MS)
        settings = json.dumps({"speed": speed})
        context.add_init_script(f"if (location.host) localStorage['yazdah.settings'] ??= '{settings}'")
        context.add_init_script(_SINGLE_TAPS)
        visitor = Visitor(context.new_page(), address)
        self._lent.append((None, context, visitor))
        return visitor

    def used(self, address, speed, device):
        kind = ("{}://{}".format(*urlsplit(address)), speed, device)
        if found := next((tab for tab in self._kept if tab[0] == kind), None):
            self._kept.remove(found)
            self._lent.append(found)
            return found[-1]
        visitor = self.new(address, speed, device)
        visitor.page.__class__ = _WatchedPage
        self._lent[-1] = (kind, *self._lent[-1][1:])
        return visitor

    def take_back(self):
        """Returns the faults that the visitors met."""
        lent, self._lent, faults = self._lent, [], []
        for kind, context, visitor in lent:
            if kind and not visitor.page.altered:
                _wipe(context, visitor.page, kind[0])
                self._kept.append((kind, context, visitor))
            else:
                context.close()
            faults += visitor.faults
            visitor.faults.clear()
        while len(self._kept) > _MOST_KEPT:
            self._kept.pop(0)[1].close()
        return faults


def _wipe(context, page, origin):
    page.goto("about:blank")
    context.clear_cookies()
    tools = context.new_cdp_session(page)
    tools.send("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "all"})
    tools.send("Page.resetNavigationHistory")
    tools.detach()
