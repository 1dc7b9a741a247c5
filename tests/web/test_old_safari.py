"""The page uses nothing that iOS 15.8 lacks: that is the last system for an iPhone 6s or 7."""

import re

import pytest

from yazdah.server.site.files import PACKAGE
from yazdah.server.site.release import Site

FILES = Site(PACKAGE).files
LACKING = {
    ".css": [
        r"\dcq(w|h|i|b|min|max)\b|@container|\bcontainer(-type|-name)?:",
        r"color-mix\(|light-dark\(|\bsubgrid\b|@property|@scope|@starting-style|\dr?lh\b",
        r"^\s*&|@media[^{]*[<>]|:dir\(|:user-(in)?valid|:popover-open|overflow(-[xy])?: clip",
    ],
    ".js": [
        r"\.(toSorted|toReversed|toSpliced|groupBy|fromAsync|withResolvers|isWellFormed|canParse)\(",
        r"AbortSignal\.(any|timeout)|\.(requestSubmit|checkVisibility|showPopover|showPicker)\(",
        r"requestIdleCallback|\(\?<[=!]|\bstatic \{|\bwith \{ type:",
    ],
}


def sources(suffix):
    found = {path: file.body.decode() for path, file in FILES.items() if path.endswith(suffix)}
    assert len(found) > 5
    return found.items()


@pytest.mark.parametrize("suffix", LACKING)
def test_nothing_newer_is_used(suffix):
    pattern = re.compile("|".join(LACKING[suffix]), re.MULTILINE)
    assert [(path, found[0]) for path, text in sources(suffix) for found in pattern.finditer(text)] == []


@pytest.mark.parametrize("name", ["user-select", "mask", "backdrop-filter", "hyphens"])
def test_what_safari_knows_only_by_a_prefix_has_it(name):
    for path, text in sources(".css"):
        assert re.findall(rf"\s{name}: (.*);", text) == re.findall(rf"-webkit-{name}: (.*);", text), path
