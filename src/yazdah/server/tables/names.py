"""The names at a table: each one visible, and no two alike."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import count

from yazdah.server.limits import NAME_LENGTH
from yazdah.server.tables.seats import Seat
from yazdah.server.wire.refusals import Refusal
from yazdah.support.text import latin_digits

__all__: list[str] = []

FORGOTTEN = "Former player"
# The page calls its viewer so.
_RESERVED = ("you", "شما")
# Arabic letters that look like Persian ones; and letters and signs that draw nothing of their own.
_ALIKE = str.maketrans("يىك", "ییک", "\u115f\u1160\u2800\u0640\ufffc\U0001d159")


def visible_part(text: str) -> str:
    """What tells a text from another at a glance: no spaces, case, invisible characters or loose marks."""
    plain = latin_digits(unicodedata.normalize("NFKC", text)).casefold().translate(_ALIKE)
    # An emoji newer than this Python's Unicode is unassigned to it.
    return "".join(
        sign
        for sign in plain
        if unicodedata.category(sign)[0] in "LNPS" or "\U0001f300" <= sign <= "\U0001faff"
    )


def checked_name(name: str) -> str:
    """A name is kept as it was typed; whatever shows it must treat it as text."""
    name = name.strip()
    if len(name) > NAME_LENGTH:
        raise Refusal("bad_name", f"the name is over {NAME_LENGTH} characters long")
    if not visible_part(name):
        raise Refusal("bad_name", "the name is empty")
    return name


def shown_names(seats: Sequence[Seat]) -> tuple[str | None, ...]:
    """By seat; None for a bot's or a free one."""
    return _numbered(
        tuple((seat.named_in, seat.number, seat.token_hash and (seat.name or FORGOTTEN)) for seat in seats)
    )


@lru_cache(maxsize=1 << 12)
def _numbered(named: tuple[tuple[int, int, str | None], ...]) -> tuple[str | None, ...]:
    taken, shown = {"", *_RESERVED}, {}
    for _, number, name in sorted(named, key=lambda entry: entry[:2]):
        if name:
            # Figures as the name's own script writes them.
            figures = "۰۱۲۳۴۵۶۷۸۹" if any("\u0600" <= sign <= "\u06ff" for sign in name) else "0123456789"
            choices = (f"{name[: NAME_LENGTH - 2]} {figures[n]}" if n > 1 else name for n in count(1))
            shown[number] = next(choice for choice in choices if visible_part(choice) not in taken)
            taken.add(visible_part(shown[number]))
    return tuple(shown.get(number) for _, number, _ in named)
