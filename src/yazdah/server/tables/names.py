"""The names at a table: each one visible, and no two alike."""

import hashlib
import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import count

from yazdah.server.limits import NAME_LENGTH
from yazdah.server.tables.seats import Seat
from yazdah.server.wire.refusals import Refusal
from yazdah.support.text import visible_part

__all__: list[str] = []

FORGOTTEN, UNNAMED = "Former player", "Player"
REMOVED = ""
"""Stored in place of a name that the host has removed."""
_NUMBERS = re.compile(r"( \d)+$")
# The page calls its viewer so.
_RESERVED = ("you", "شما")


def checked_name(name: str) -> str:
    """A name is kept as it was typed; whatever shows it must treat it as text."""
    name = name.strip()
    if len(name) > NAME_LENGTH:
        raise Refusal("bad_name", f"the name is over {NAME_LENGTH} characters long")
    if not visible_part(name):
        raise Refusal("bad_name", "the name is empty")
    return name


def fingerprint(name: str) -> str:
    """The same for names that look alike, and for one that a table has numbered."""
    bare = visible_part(_NUMBERS.sub("", name)[: NAME_LENGTH - 2])
    return hashlib.sha256(bare.encode()).hexdigest()[:16]


def shown_names(seats: Sequence[Seat]) -> tuple[str | None, ...]:
    """By seat; None for a bot's or a free one."""
    return _numbered(
        tuple((seat.named_in, seat.number, seat.token_hash and _name_of(seat)) for seat in seats)
    )


def _name_of(seat: Seat) -> str:
    return FORGOTTEN if seat.name is None else seat.name or UNNAMED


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
