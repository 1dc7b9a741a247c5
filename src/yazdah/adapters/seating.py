"""From a trained policy to a seat, in the arena or at a served table."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import SupportsIndex, TypedDict, cast

import numpy as np
from numpy.typing import NDArray

from yazdah.adapters.codec import codec_of
from yazdah.adapters.encoding import Encoding
from yazdah.core.protocols import MoveT, View
from yazdah.errors import DealError, IllegalMoveError, YazdahError
from yazdah.match import Match
from yazdah.support.text import printable
from yazdah.support.typevars import Unchecked

__all__ = ["PolicyBot", "view_from_wire"]

Policy = Callable[[NDArray[np.int8], NDArray[np.int16], Random], SupportsIndex]


class PolicyBot:
    """A bot that asks `policy(observation, legal, rng)` for each action of its move."""

    def __init__(self, game: str, policy: Policy) -> None:
        self._encoding, self._policy = Encoding(game), policy

    def choose(self, view: View[MoveT], rng: Random) -> MoveT:
        encoding = self._encoding
        chosen: tuple[int, ...] = ()
        while legal := encoding.legal_actions(view, chosen):
            action = self._policy(encoding._observe(view, chosen), np.array(legal, np.int16), rng)
            chosen = encoding._extended(view, chosen, action)
        if not chosen:
            raise IllegalMoveError("this view's seat is not to act")
        return cast(MoveT, encoding.to_move(view, chosen))


class _Setup(TypedDict):
    game: str
    rules: str
    options: Mapping[str, object]
    seats: Sequence[object]


def view_from_wire(state: Mapping[str, object]) -> Unchecked:
    """The view that a server's state message describes: the same that its own bots are given."""
    setup = cast(_Setup, state)
    try:
        players = len(setup["seats"])
        match: Match = Match(setup["game"], players, rules=setup["rules"], options=setup["options"])
        if state["round"] is None:
            raise DealError("nothing has been dealt yet")
        return codec_of(match.game).dealing.read_view(match.options, players, state)
    except YazdahError:
        raise
    except KeyError as error:
        raise YazdahError(f"this is not a state message: it lacks {printable(str(error))}") from None
    except (AttributeError, IndexError, TypeError, ValueError) as error:
        raise YazdahError(f"this is not a state message: {printable(str(error))}") from None
