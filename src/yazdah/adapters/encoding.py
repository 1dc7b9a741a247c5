"""The action numbers and observations that all environments share."""

import operator
from collections.abc import Iterable
from math import prod
from random import Random
from typing import SupportsIndex, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from yazdah.adapters.codec import codec_of
from yazdah.core.protocols import MoveT, View
from yazdah.errors import IllegalMoveError, MalformedMoveError, SetupError
from yazdah.games import GAMES, find_game
from yazdah.support.text import listed, quoted

__all__ = ["Encoding"]

_ACTIONS_LISTED = 12
_Number = TypeVar("_Number", bound=np.generic)


class Encoding:
    """A game's actions and observations, which are the same for any players and house rules.

    A move may take several actions. `chosen` is those that the seat has made towards it so far.
    """

    def __init__(self, game: str) -> None:
        self.game: str = find_game(game).name
        self._codec = codec_of(self.game)
        self._parts: dict[str, tuple[slice, tuple[int, ...]]] = {}
        bounds: list[tuple[int, int]] = []
        for name, shape, low, high in self._codec.layout:
            self._parts[name] = slice(len(bounds), len(bounds) + prod(shape)), shape
            bounds += [(low, high)] * prod(shape)
        self.action_count: int = self._codec.action_count
        self.size: int = len(bounds)
        self.low: NDArray[np.int8] = np.array([low for low, _ in bounds], np.int8)
        self.high: NDArray[np.int8] = np.array([high for _, high in bounds], np.int8)

    def observe(self, view: View, chosen: Iterable[int] = ()) -> NDArray[np.int8]:
        """What the view holds, as `size` small numbers."""
        return self._observe(view, self._checked(view, chosen))

    def parts(self, observations: NDArray[_Number]) -> dict[str, NDArray[_Number]]:
        """The named parts of one observation or of many, without a copy."""
        if np.shape(observations)[-1:] != (self.size,):
            raise SetupError(
                f"an observation has {self.size} entries; this has shape {np.shape(observations)}"
            )
        return {
            name: observations[..., place].reshape(*observations.shape[:-1], *shape)
            for name, (place, shape) in self._parts.items()
        }

    def legal_actions(self, view: View, chosen: Iterable[int] = ()) -> list[int]:
        """In ascending order; empty unless the seat is to act and its move is unfinished."""
        return self._codec.legal_actions(view, self._checked(view, chosen))

    def to_move(self, view: View[MoveT], actions: Iterable[int]) -> MoveT | None:
        """The move that these actions make, or None if it needs more."""
        chosen = self._checked(view, actions)
        return cast(MoveT, self._codec.move_of(view, chosen)) if chosen else None

    def to_actions(self, view: View, move: object) -> tuple[int, ...]:
        """Actions that make a legal move, which may be given as text."""
        self._check_view(view)
        if view.seat not in view.to_act:
            raise IllegalMoveError("this view's seat is not to act")
        # The rules judge a move in a full state, and any that fits the view will do.
        return self._codec.actions_of(view, view.sample(Random(0)).read_move(move, view.seat)[1])

    def name(self, action: int) -> str:
        """A short text for an action."""
        return self._codec.name(self._number(action))

    def _observe(self, view: View, chosen: tuple[int, ...]) -> NDArray[np.int8]:
        observation = np.zeros(self.size, np.int8)
        self._codec.observe(view, chosen, self.parts(observation))
        return observation

    def _check_view(self, view: View) -> None:
        game = GAMES[self.game]
        if not hasattr(view, "hand") or type(view.options) is not type(game.presets["basic"]):
            raise SetupError(f"this needs a view of {game.title}, not a {type(view).__name__}")

    def _checked(self, view: View, actions: Iterable[int]) -> tuple[int, ...]:
        self._check_view(view)
        if not isinstance(actions, Iterable):
            raise MalformedMoveError(f"give a list of actions, not {quoted(actions)}")
        chosen: tuple[int, ...] = ()
        for action in actions:
            chosen = self._extended(view, chosen, action)
        return chosen

    def _extended(self, view: View, chosen: tuple[int, ...], action: SupportsIndex) -> tuple[int, ...]:
        number, legal = self._number(action), self._codec.legal_actions(view, chosen)
        if number not in legal:
            raise IllegalMoveError(self._refusal(number, legal))
        return (*chosen, number)

    def _refusal(self, action: int, legal: list[int]) -> str:
        shown = [f"{other} ({self._codec.name(other)})" for other in legal[:_ACTIONS_LISTED]]
        shown += [f"{len(legal) - len(shown)} more"] if len(legal) > len(shown) else []
        advice = f"choose {listed(shown, 'or')}" if legal else "the seat has nothing to choose"
        return f"action {action} ({self.name(action)}) is illegal here; {advice}"

    def _number(self, action: SupportsIndex) -> int:
        try:
            number = -1 if isinstance(action, bool) else operator.index(action)
        except TypeError:
            number = -1
        if not 0 <= number < self.action_count:
            last = self.action_count - 1
            raise MalformedMoveError(f"an action is a whole number from 0 to {last}, not {quoted(action)}")
        return int(number)
