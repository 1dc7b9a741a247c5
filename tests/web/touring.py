"""What the tours in `tours/` share.

A tour is a file with `VISITS`, the routes and dialogs that it answers for, and a generator
`tour(arrive, server)`, which yields a name and a visitor at each screen. `arrive(path)` brings a new visitor.
"""

from playwright.sync_api import expect

from tests.web.inspection import LONG_NAMES

OWN_NAME, FRIEND, *_ = LONG_NAMES
# The one thing in Latin letters that the Persian page may repeat.
WRONG_MOVE = "KSxAD"


def dialog(visitor, *keys):
    """Presses these in turn, and yields at the dialog that opens."""
    for key in keys:
        visitor.press(key)
    visitor.sees("dialog")
    yield keys[-1], visitor
    close(visitor)


def close(visitor):
    # A quick tap where the opening button was would be taken for half of a double tap.
    visitor.page.keyboard.press("Escape")
    expect(visitor.page.locator("dialog")).to_have_count(0)
