"""Cards as HTML, for notebooks.

Styles are inline, and text takes the notebook's colour. Where styles are stripped, it still reads as text.
"""

from collections.abc import Iterable, Sequence
from html import escape
from typing import NamedTuple

from yazdah.cards import Card
from yazdah.support.text import printable

__all__: list[str] = []

_RANK_NAMES = {1: "ace", 11: "jack", 12: "queen", 13: "king"}
_SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
_CARD = (
    "display:inline-block;box-sizing:border-box;width:30px;height:42px;margin:1px;padding-top:3px;"
    "border:1px solid #888;border-radius:4px;font:bold 15px/17px sans-serif;text-align:center;"
    "vertical-align:top"
)
_BACK = f'<span style="{_CARD};background:#35609c;color:#dbe6f7;line-height:34px">?</span>'
_CELL = "padding:3px 12px 3px 0;border:0;text-align:left;vertical-align:middle"
_NOTE = "font-size:12px;font-weight:normal;white-space:nowrap"


class Fan(NamedTuple):
    """Cards side by side. Those that lie `face_down` are given only by their number."""

    cards: Sequence[Card] = ()
    caption: str = ""
    face_down: int = 0


class Row(NamedTuple):
    label: str
    note: str = ""
    fans: Sequence[Fan] = ()


def drawn(title: str, rows: Iterable[Row]) -> str:
    # The classes keep MathJax from reading a name with dollar signs as a formula.
    return (
        '<div dir="ltr" class="tex2jax_ignore mathjax_ignore" style="font:14px/1.3 sans-serif">'
        f'<p style="margin:6px 0;font-weight:bold">{_text(title)}</p>'
        '<table style="margin:0;border:0;border-collapse:collapse;table-layout:auto;font:inherit;'
        f'color:inherit">{"".join(map(_row, rows))}</table></div>'
    )


def seat_label(seat: int, viewer: int | None) -> str:
    return f"Seat {seat} (you)" if seat == viewer else f"Seat {seat}"


def _text(text: str) -> str:
    return f"<bdi>{escape(printable(text))}</bdi>"


def _note(text: str) -> str:
    return f'<div style="{_NOTE}">{_text(text)}</div>' if text else ""


def _row(row: Row) -> str:
    return (
        f'<tr style="background:none"><th scope="row" style="{_CELL};min-width:130px">'
        f"{_text(row.label)}{_note(row.note)}</th>"
        f'<td style="{_CELL}">{" ".join(map(_fan, row.fans))}</td></tr>'
    )


def _fan(fan: Fan) -> str:
    names = [f"{_RANK_NAMES.get(card.rank, card.rank)} of {_SUIT_NAMES[card.suit]}" for card in fan.cards]
    names += [f"{fan.face_down} face down"] if fan.face_down else []
    shapes = " ".join([*map(_face, fan.cards), *[_BACK] * fan.face_down])
    cards = f'<div role="img" aria-label="{", ".join(names)}">{shapes}</div>' if names else ""
    style = "display:inline-block;margin-right:12px;vertical-align:top"
    return f'<div style="{style}">{cards}{_note(fan.caption)}</div>'


def _face(card: Card) -> str:
    rank, suit = card.pretty[:-1], card.pretty[-1]
    ink = "#c01824" if card.suit in "DH" else "#111"
    # U+FE0E asks for the sign, not the emoji.
    sign = f'<span style="display:block">{suit}\ufe0e</span>'
    return f'<span style="{_CARD};background:#fff;color:{ink}">{rank}{sign}</span>'
