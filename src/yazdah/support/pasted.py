"""TOML as phones type it and chat apps paste it."""

import re

from yazdah.support.text import INVISIBLE, normalised

__all__: list[str] = []

STRINGS_AND_COMMENTS = re.compile(
    r'"""(?:[^"\\]++|\\.?|"(?!""))*+"{0,5}'
    r"|'''(?:[^']++|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]++|\\.)*+(?P<closed>")?'
    r"|'[^'\n]*+'?"
    r"|#[^\n]*+",
    re.DOTALL,
)
# Right-to-left keyboards swap the two ends, so any quote of a family opens and closes.
_DOUBLE, _ANGLED, _SINGLE = "“”„‟", "«»", "‘’"
_CURLY = _DOUBLE + _ANGLED + _SINGLE
_PIECE = re.compile(
    rf"""(?P<bare>[^"'#{_CURLY}]++)|{STRINGS_AND_COMMENTS.pattern}"""
    rf'|[{_DOUBLE}](?P<double>(?:[^"{_DOUBLE}\\\n]++|\\.)*+)["{_DOUBLE}]'
    rf'|[{_ANGLED}](?P<angled>(?:[^"{_ANGLED}\\\n]++|\\.)*+)["{_ANGLED}]'
    rf"|[{_SINGLE}](?P<single>[^'{_SINGLE}\n]*+)['{_SINGLE}]"
    r"|(?P<unclosed>.)",
    re.DOTALL,
)
_END_OF_VALUE = re.compile(rf"(?:[^\S\n]|[{INVISIBLE}])*+(?:[\n,،\]}}=#`]|\Z)")
# TOML has one way to write a date without quotes, and people have many.
_BARE_DATE = re.compile(r"^( *+date *+= *+)(\w[\w ,./:+-]*+)(?=$)", re.MULTILINE)
_OPENING_FENCE = re.compile(r"\A(\s*+)```(?: *+\w++ *+(?=\n))?")


class UnclearQuotes(ValueError):
    """A text in curly quotes could end in more than one place, or in none."""

    def __init__(self, line: int) -> None:
        self.line = line


def strict_toml(pasted: str) -> str:
    """Text in quotes stays as it was, and so does each line's number. The rest goes into lower case."""
    text = _OPENING_FENCE.sub(r"\1", _PIECE.sub(_mended, re.sub("\r\n?", "\n", pasted)))
    return text.rstrip().removesuffix("```") if text.rstrip().endswith("```") else text


def _mended(piece: re.Match[str]) -> str:
    kind, text = piece.lastgroup, piece[0]
    if kind == "bare":
        return _BARE_DATE.sub(r'\1"\2"', normalised(text).lower())
    if kind in ("double", "angled", "single") and _END_OF_VALUE.match(piece.string, piece.end()):
        quote = "'" if kind == "single" else '"'
        return quote + piece[kind] + quote
    half_curly = kind is None and text[0] == '"' and text[-1] != '"' and not set(text).isdisjoint(_DOUBLE)
    if kind in (None, "closed") and not half_curly:
        return text
    raise UnclearQuotes(piece.string.count("\n", 0, piece.start()) + 1)
