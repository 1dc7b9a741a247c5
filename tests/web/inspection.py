"""The narrowest phone, and what a screen gets wrong on it. The checks are in `inspection.js`."""

from pathlib import Path

NARROW = {"viewport": {"width": 320, "height": 568}}
# As long and as wide as names can be, with nowhere to break.
LONG_NAMES = ["W" * 40, "ش" * 40, "M" * 40, "ص" * 40]

_NAMES = "|".join(f"{name[0]}{{4,}}" for name in LONG_NAMES)
_CHECKS = Path(__file__).with_suffix(".js")
_AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"


def _run(page, check, *values):
    if not page.evaluate("'inspection' in window"):
        page.evaluate(_CHECKS.read_text(encoding="utf-8"))
    return page.evaluate(f"(values) => inspection.{check}(...values)", list(values))


def overflow(page):
    """Whatever scrolls sideways, lies off the screen or is cut. Only a name may end in an ellipsis."""
    return _run(page, "overflow", page.viewport_size["width"], _NAMES)


def latin(page, typed=_NAMES):
    """Latin letters and digits that are shown or spoken, but for names, `typed` and a lesson's "(Q)"."""
    return _run(page, "latin", rf"{_NAMES}|{typed}|\([AKQJ]\)")


def small_targets(page):
    return _run(page, "smallTargets")


def violations(page):
    """What axe finds."""
    _load_axe(page)
    return _run(page, "violations")


def faint_in_light(page):
    """What axe finds too faint once the page is put into its light theme."""
    _load_axe(page)
    return _run(page, "faintInLight")


def _load_axe(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(_AXE.read_text(encoding="utf-8"))
