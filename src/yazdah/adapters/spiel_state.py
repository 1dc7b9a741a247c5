"""A node of the game tree as an OpenSpiel state, and what a player observes of it."""

from collections.abc import Callable
from random import Random

import numpy as np
import pyspiel  # type: ignore[import-not-found]

from yazdah.adapters.codec import described
from yazdah.adapters.encoding import Encoding
from yazdah.adapters.episodes import rewards_of
from yazdah.adapters.tree import Node, root, sampled_path
from yazdah.cards import DECK
from yazdah.core.codec import Setting
from yazdah.core.protocols import View
from yazdah.errors import IllegalMoveError, SetupError

__all__: list[str] = []

_CHANCE, _TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)


class State(pyspiel.State):  # type: ignore[misc]
    # OpenSpiel's learners expect a player to act after the deal. So where the deal alone decides the round,
    # seat 0 has one action before the end. A state that was serialised without this mark has none.
    _in_first_deal = False

    def __init__(self, game: pyspiel.Game, node: Node) -> None:
        super().__init__(game)
        self._node = node
        self._next: Node | None = None

    def current_player(self) -> int:
        node = self._node
        if self._must_stop:
            return 0
        return _CHANCE if len(node.out) < node.due else _TERMINAL if (seat := node.mover) is None else seat

    def is_terminal(self) -> bool:
        return self.current_player() == _TERMINAL

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return [(int(card), odds) for card, odds in self._node.odds()] if self.is_chance_node() else []

    def returns(self) -> list[float]:
        game, points = self.get_game(), self._node.state and self._node.state.points
        if not points or self._must_stop:
            return [0.0] * len(game._sides)
        return list(rewards_of(game._reward, game._sides, points, points, True).tolist())

    def resample_from_infostate(self, player_id: int, probability_sampler: Callable[[], float]) -> "State":
        """A state that the player cannot tell from this one, with a history that leads to it."""
        node, rng = self._node, Random(probability_sampler())
        state = sampled_state(self.get_game(), node.setting, *self._seen_by(player_id), len(node.out), rng)
        if state._must_stop and not self._must_stop:
            state.apply_action(self._stop)
        return state

    @property
    def _must_stop(self) -> bool:
        state = self._node.state
        return self._in_first_deal and state is not None and not state.to_act

    @property
    def _stop(self) -> int:
        return int(self.get_game().encoding.action_count) - 1

    def _legal_actions(self, player: int) -> list[int]:
        if self._must_stop:
            return [self._stop]
        return list(self.get_game().encoding._codec.legal_actions(*self._seen_by(player)))

    def _apply_action(self, action: int) -> None:
        node, player = self._node, self.current_player()
        if self._must_stop:
            if action != self._stop:
                raise IllegalMoveError(f"the deal has decided the round, so the only action is {self._stop}")
        elif self._next:
            self._node, self._next = self._next, None
        elif player == _TERMINAL:
            raise IllegalMoveError("the round is over")
        elif player == _CHANCE:
            node.check_card(action)
            self._node = node.after_card(action)
        else:
            view, chosen = self._seen_by(player)
            assert view is not None
            self._node = node.after_choice(view, self.get_game().encoding._extended(view, chosen, action))
        self._in_first_deal = player == _CHANCE and (self._in_first_deal or not node.out)

    def _action_to_string(self, player: int, action: int) -> str:
        return f"deal {DECK[action]}" if player == _CHANCE else str(self.get_game().encoding.name(action))

    def _seen_by(self, seat: int | None) -> tuple[View | None, tuple[int, ...]]:
        node = self._node
        if seat is not None and not 0 <= seat < node.setting.players:
            raise SetupError(f"there is no seat {seat}; seats run from 0 to {node.setting.players - 1}")
        return node.state.view(seat) if node.state else None, () if seat is None else node.chosen[seat]

    def __str__(self) -> str:
        node, codec = self._node, self.get_game().encoding._codec
        lines = [f"Dealt: {' '.join(map(str, node.out))}"]
        if node.state:
            lines.append(described(codec, node.state.view(None), (), past=True))
            lines += [
                f"Seat {seat} holds {list(node.state.view(seat).hand)}" + f", chose {chosen}" * bool(chosen)
                for seat, chosen in enumerate(node.chosen)
            ]
        return "\n".join(lines)

    def __reduce__(self) -> tuple[object, ...]:
        return _restored_state, (self.get_game(), self.serialize())


class Observer:
    def __init__(self, encoding: Encoding, private: bool, past: bool) -> None:
        self._encoding, self._private, self._past = encoding, private, past
        self.tensor = np.zeros(encoding.size, np.float32)
        self.dict = encoding.parts(self.tensor)

    def set_from(self, state: State, player: int) -> None:
        view, chosen = state._seen_by(player if self._private else None)
        self.tensor[:] = self._encoding._observe(view, chosen) if view else 0

    def string_from(self, state: State, player: int) -> str:
        view, chosen = state._seen_by(player if self._private else None)
        if view is None:
            return f"Seat {player} waits for the deal" if self._private else "The deal is under way"
        return described(self._encoding._codec, view, chosen, self._past)


class HandObserver:
    """The private part of an observation: the cards that the seat holds."""

    def __init__(self) -> None:
        self.tensor = np.zeros(len(DECK), np.float32)
        self.dict = {"hand": self.tensor}

    def set_from(self, state: State, player: int) -> None:
        view, _ = state._seen_by(player)
        self.tensor[:] = np.isin(DECK, view.hand if view else ())

    def string_from(self, state: State, player: int) -> str:
        view, _ = state._seen_by(player)
        return " ".join(map(str, view.hand if view else ()))


def sampled_state(
    game: pyspiel.Game,
    setting: Setting,
    view: View | None,
    chosen: tuple[int, ...],
    cards: int | None,
    rng: Random,
) -> State:
    state = State(game, root(setting))
    for action, node in sampled_path(setting, view, chosen, cards, rng):
        # Only `apply_action` can write OpenSpiel's history, but it need not work the node out again.
        state._next = node
        state.apply_action(action)
    return state


def _restored_state(game: pyspiel.Game, text: str) -> pyspiel.State:
    return game.deserialize_state(text)
