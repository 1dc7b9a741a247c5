"""Friends at one table, and checks of a screen that they share."""

from tests.web.inspection import NARROW, overflow, small_targets, violations
from tests.web.visitor import open_table

SEATS = {"pasur": ["human"] * 2, "chorvoli": ["human", "easy", "human", "easy"]}
SHORT = {"pasur": {"target": 1}, "chorvoli": {"rounds": 6}}


def gather(visit, server, game="pasur", *, seats=None, name="Omid", guest=None, **setup):
    """Sara and her guest in the waiting room. `guest` says how his browser differs."""
    link = open_table(server, game, seats or SEATS[game], **setup)
    host, friend = visit(link, **NARROW), visit(link.partition("#")[0], **NARROW | (guest or {}))
    friend.join(name)
    host.sees(f".roll li:has-text('{host.text('seat.connected')}'):not(:has-text('You'))")
    return host, friend


def begin(visit, server, game="pasur", **how):
    host, guest = gather(visit, server, game, **how)
    host.press("setup.start")
    host.sees(".board .seat")
    guest.sees(".board .seat")
    return host, guest


def named(key, visitor, **names):
    """The text for `key`, with people's names set off as the page sets them."""
    return visitor.text(key, **{blank: f"\u2068{name}\u2069" for blank, name in names.items()})


def press_named(visitor, key, **names):
    visitor.page.get_by_role("button", name=named(key, visitor, **names)).tap()


def confirm(visitor, key):
    visitor.press(key)
    visitor.tap("dialog .primary")


def vanish(visitor):
    """Returns the address to come back to."""
    address = visitor.page.url
    visitor.page.goto("about:blank")
    return address


def faults_on(visitor):
    page = visitor.page
    return violations(page) + small_targets(page) + overflow(page)
