"""A puzzle's position in a terminal."""

from yazdah.core.narration import row
from yazdah.games.chorvoli.groups import high_rank
from yazdah.games.chorvoli.rules import ChorVoliView

__all__: list[str] = []


def posed(view: ChorVoliView) -> list[str]:
    return [f"Hand: {row(sorted(view.hand, key=high_rank, reverse=True))}", "Which groups do you lay?"]
