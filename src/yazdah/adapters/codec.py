"""Each game's codec, and a view as text."""

from collections.abc import Sequence
from functools import cache

from yazdah.core import View
from yazdah.core.codec import Codec, HasCodec
from yazdah.errors import SetupError
from yazdah.games import GAMES

__all__: list[str] = []


@cache
def codec_of(name: str) -> Codec:
    if not isinstance(game := GAMES[name], HasCodec):
        raise SetupError(f"{game.title} has no environment for learning")
    return game.codec()


def described(codec: Codec, view: View, chosen: Sequence[int], past: bool = False) -> str:
    """A view as text. With `past`, it leaves out nothing that the seat has seen or done in the round."""
    lines = [f"Round {view.number}, seat {view.leader} leads, scores {list(view.scores)}"]
    if view.seat is not None:
        lines.append(f"Seat {view.seat} holds {' '.join(card.pretty for card in view.hand) or 'nothing'}")
    lines += codec.position_lines(view, chosen)
    if past:
        lines += codec.history_lines(view)
    if view.points:
        lines.append(f"Points: {list(view.points)}")
    return "\n".join(lines)
