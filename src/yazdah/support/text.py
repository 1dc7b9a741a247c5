"""Users' text: shown safely, and matched forgivingly."""

import re
from collections.abc import Iterable

__all__: list[str] = []

# Control characters, line separators, direction controls and lone surrogates.
# The joiners U+200C and U+200D stay: Persian spelling and emoji need them.
UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_QUOTE_LENGTH = 60
_DIGITS = str.maketrans("۰۱۲۳۴۵۶۷۸۹٠١٢٣٤٥٦٧٨٩", "0123456789" * 2)


def printable(text: str) -> str:
    """The text with everything that could steer a terminal spelled out."""
    return UNSAFE.sub(lambda found: ascii(found[0])[1:-1], text)


def quoted(value: object) -> str:
    """A short, one-line mention of a value, for an error message."""
    if isinstance(value, str):
        return f'"{printable(value[:_QUOTE_LENGTH])}{"…" if len(value) > _QUOTE_LENGTH else ""}"'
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


def latin_digits(text: str) -> str:
    return text.translate(_DIGITS)


def folded(name: str) -> str:
    """A name without its case and separators, so that "Chor Voli" finds "chorvoli"."""
    return re.sub(r"[\s_-]+", "", name).casefold()
