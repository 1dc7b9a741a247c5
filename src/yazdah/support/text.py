"""Users' text: shown safely, and matched forgivingly."""

import re
import unicodedata
from collections.abc import Iterable

__all__: list[str] = []

# Control characters, line separators, direction controls and lone surrogates.
# The joiners U+200C and U+200D stay: Persian spelling and emoji need them.
UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_QUOTE_LENGTH = 60
# Direction marks, joiners, soft hyphens, byte-order marks and emoji selectors.
INVISIBLE = (
    "\xad\u061c\u200b\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u202d\u202e"
    "\u2060\u2066\u2067\u2068\u2069\ufe0e\ufe0f\ufeff"
)
# What is meant, and what keyboards give for it. web/core/text.js has the same.
_TYPED_FOR = {
    "": INVISIBLE,
    " ": "\xa0\u2002\u2003\u2007\u2009\u200a\u202f\u3000",
    '"': "“”„‟«»",
    "'": "\u2018\u2019",
    ",": "،",
    "?": "؟",
    "-": "\u2010\u2011\u2013\u2212",
    "ی": "يى",
    "ک": "ك",
    **{str(digit): chr(0x6F0 + digit) + chr(0x660 + digit) for digit in range(10)},
}
_MEANT = {ord(sign): meant for meant, signs in _TYPED_FOR.items() for sign in signs}
# Letters and signs that draw nothing of their own.
_BLANK = dict.fromkeys(map(ord, "\u115f\u1160\u2800\u0640\ufffc\U0001d159"))


def printable(text: str) -> str:
    """The text with everything that could steer a terminal spelled out."""
    return UNSAFE.sub(lambda found: ascii(found[0])[1:-1], text)


def excerpt(text: str) -> str:
    return printable(text[:_QUOTE_LENGTH]) + ("…" if len(text) > _QUOTE_LENGTH else "")


def unboxed(value: object) -> object:
    """A NumPy scalar as the Python value that it holds; anything else as it is."""
    return value.item() if getattr(value, "shape", None) == () and hasattr(value, "item") else value


def quoted(value: object) -> str:
    """A short, one-line mention of a value, for an error message."""
    if isinstance(value, str):
        return f'"{excerpt(value)}"'
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int) and value.bit_length() > 64:
        return "a huge number"
    if isinstance(value, list | tuple):
        return "a list"
    if isinstance(value, dict):
        return "a table"
    return printable(str(value)[:_QUOTE_LENGTH])


def listed(items: Iterable[object], last: str = "and") -> str:
    """Items as a phrase: "a, b and c"."""
    *most, final = [str(item) for item in items] or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def normalised(typed: str) -> str:
    """Text as a plain keyboard would give it. For all that people type, but their own names and words."""
    return typed.translate(_MEANT)


def folded(name: str) -> str:
    """A name without its case and separators, so that "Chor Voli" finds "chorvoli"."""
    return re.sub(r"[\s_-]+", "", normalised(name)).casefold()


def visible_part(text: str) -> str:
    """What tells a text from another at a glance: no spaces, case, invisible characters or loose marks."""
    plain = normalised(unicodedata.normalize("NFKC", text)).casefold().translate(_BLANK)
    # An emoji newer than this Python's Unicode is unassigned to it.
    return "".join(
        sign
        for sign in plain
        if unicodedata.category(sign)[0] in "LNPS" or "\U0001f300" <= sign <= "\U0001faff"
    )
