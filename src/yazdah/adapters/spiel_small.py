"""Cut-down Pasur as an OpenSpiel game, small enough for tabular CFR and exact best responses."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from itertools import combinations
from typing import cast

import numpy as np
import pyspiel  # type: ignore[import-not-found]

from yazdah.cards import JACK
from yazdah.errors import IllegalMoveError, SetupError
from yazdah.games.pasur.captures import moves_with
from yazdah.games.pasur.notation import PasurMove
from yazdah.games.pasur.rules import Cards, PasurRound, PasurView
from yazdah.games.pasur.scoring import count_pile
from yazdah.games.pasur.yardsticks.small import first_state, small_options

__all__: list[str] = []

_CHANCE, _TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)
_MOST_CARDS = 16
_Type = pyspiel.GameType
GAME_TYPE = _Type(
    short_name="yazdah_small_pasur",
    long_name="Cut-down Pasur",
    dynamics=_Type.Dynamics.SEQUENTIAL,
    chance_mode=_Type.ChanceMode.EXPLICIT_STOCHASTIC,
    information=_Type.Information.IMPERFECT_INFORMATION,
    utility=_Type.Utility.ZERO_SUM,
    reward_model=_Type.RewardModel.TERMINAL,
    max_num_players=2,
    min_num_players=2,
    provides_information_state_string=True,
    provides_information_state_tensor=True,
    provides_observation_string=True,
    provides_observation_tensor=True,
    parameter_specification={"cards": "AC AD 2C 2D 4C 6S", "pool": "4H", "hand_size": 2},
)


class _Node:
    """A history. It never changes, so states share it, and each traversal after the first is quick.

    `hands` are those of this deal that are out so far. Until both are, `state` holds other cards.
    """

    def __init__(self, actions: Mapping[PasurMove, int], state: PasurRound, hands: tuple[Cards, ...]) -> None:
        self._actions, self.state, self._hands = actions, state, hands
        self.player = _CHANCE if len(hands) < 2 else state.to_act[0] if state.to_act else _TERMINAL
        self._next: dict[int, _Node] = {}

    @cached_property
    def steps(self) -> dict[int, Cards | PasurMove]:
        """By action: the hands that chance may deal, or the legal moves."""
        if self.player == _CHANCE:
            left = [
                card for card in self.state.view(None).unseen if not any(card in hand for hand in self._hands)
            ]
            return dict(enumerate(combinations(left, self.state.hand_sizes[0])))
        moves = self.view(self.player).legal_moves() if self.player >= 0 else ()
        return dict(sorted((self.action_of(move), move) for move in moves))

    @cached_property
    def texts(self) -> tuple[str, ...]:
        """The information state of each seat."""
        return tuple(_text(self.view(seat)) for seat in range(2))

    def action_of(self, move: PasurMove) -> int:
        return self._actions[PasurMove(move.card) if move.card.rank == JACK else move]

    def view(self, seat: int) -> PasurView:
        view = self.state.view(seat)
        if self.player != _CHANCE:
            return view
        return replace(view, hand=self._hands[seat] if seat < len(self._hands) else ())

    def after(self, action: int) -> "_Node":
        """The next history in which there is a choice or a chance, or else the end."""
        if action not in self._next:
            if action not in self.steps:
                raise IllegalMoveError(f"action {action} is not one of the legal actions, {list(self.steps)}")
            node = self._stepped(self.steps[action])
            while len(node.steps) == 1:
                node = node._stepped(*node.steps.values())
            self._next[action] = node
        return self._next[action]

    def _stepped(self, step: Cards | PasurMove) -> "_Node":
        if isinstance(step, PasurMove):
            state = self.state.play(step)
            return _Node(self._actions, state, self._hands if state.stock == self.state.stock else ())
        state, hands = self.state, (*self._hands, step)
        if len(hands) == 2:
            stock = tuple(card for card in state.view(None).unseen if card not in hands[0] + hands[1])
            state = replace(state, hands=hands, stock=stock)
        return _Node(self._actions, state, hands)

    def __deepcopy__(self, memo: object) -> "_Node":
        return self


def _text(view: PasurView) -> str:
    hand, plays = " ".join(map(str, view.hand)), " ".join(str(play.move) for play in view.plays)
    return f"Seat {view.seat} holds [{hand}] after [{plays}]"


class SmallState(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: pyspiel.Game, node: _Node) -> None:
        super().__init__(game)
        self._node = node

    def view(self) -> PasurView:
        """Of the seat to act, for a bot."""
        if self._node.player < 0:
            raise IllegalMoveError("no seat is to act")
        return self._node.view(self._node.player)

    def action_of(self, move: PasurMove) -> int:
        if move not in self._node.steps.values():
            raise IllegalMoveError(f"{move} is not a legal move here")
        return self._node.action_of(move)

    def current_player(self) -> int:
        return self._node.player

    def is_terminal(self) -> bool:
        return self._node.player == _TERMINAL

    def chance_outcomes(self) -> list[tuple[int, float]]:
        steps = self._node.steps if self._node.player == _CHANCE else {}
        return [(action, 1 / len(steps)) for action in steps]

    def returns(self) -> list[float]:
        first, second = self._node.state.points or (0, 0)
        return [float(first - second), float(second - first)]

    def _legal_actions(self, player: int) -> list[int]:
        return list(self._node.steps)

    def _apply_action(self, action: int) -> None:
        self._node = self._node.after(action)

    def _action_to_string(self, player: int, action: int) -> str:
        step = self._node.steps.get(action) if player == self._node.player else None
        if isinstance(step, tuple):
            return f"deal {' '.join(map(str, step))}"
        return f"deal {action}" if player == _CHANCE else str(step or list(self.get_game().actions)[action])

    def __str__(self) -> str:
        return "\n".join(self._node.texts)

    def __reduce__(self) -> tuple[object, ...]:
        return _restored_state, (self.get_game(), self.history())


class _Observer:
    """A seat's hand and every play, which is perfect recall."""

    def __init__(self, deck: Cards, actions: int) -> None:
        self._deck, cards = deck, len(deck)
        self.tensor = np.zeros(2 + cards + cards * actions, np.float32)
        seat, hand, plays = np.split(self.tensor, [2, 2 + cards])
        self.dict = {"seat": seat, "hand": hand, "plays": plays.reshape(cards, actions)}

    def set_from(self, state: SmallState, player: int) -> None:
        view = state._node.view(player)
        self.tensor[:] = 0
        self.dict["seat"][player], self.dict["hand"][:] = 1, np.isin(self._deck, view.hand)
        for turn, play in enumerate(view.plays):
            self.dict["plays"][turn, state._node.action_of(play.move)] = 1

    def string_from(self, state: SmallState, player: int) -> str:
        return state._node.texts[player]


class SmallGame(pyspiel.Game):  # type: ignore[misc]
    def __init__(self, parameters: Mapping[str, object]) -> None:
        # OpenSpiel has held each parameter to the type of its default.
        cards, pool = cast(str, parameters["cards"]), cast(str, parameters["pool"])
        options = small_options(cards, pool, cast(int, parameters["hand_size"]))
        self._deck, _, plays = options.shape
        if len(table := self._deck + options.pool) > _MOST_CARDS:
            raise SetupError(f"the cards and the pool may come to {_MOST_CARDS}, not {len(table)}")
        moves = {PasurMove(card) for card in self._deck}
        for card in self._deck:
            moves.update(
                moves_with(card, [other for other in table if other != card]) if card.rank != JACK else ()
            )
        self.actions = {move: action for action, move in enumerate(sorted(moves))}
        self._root = _Node(self.actions, first_state(options, self._deck, options.pool), ())
        most = count_pile(options, table, surs=plays // 2, most_clubs=True).total
        facts = pyspiel.GameInfo(
            num_distinct_actions=len(moves),
            max_chance_outcomes=len(self._root.steps),
            num_players=2,
            min_utility=-most,
            max_utility=most,
            utility_sum=0.0,
            max_game_length=plays,
        )
        super().__init__(GAME_TYPE, facts, parameters)

    def new_initial_state(self) -> SmallState:
        return SmallState(self, self._root)

    def max_chance_nodes_in_history(self) -> int:
        return len(self._deck)

    def make_py_observer(self, iig_obs_type: object = None, params: object = None) -> _Observer | None:
        """What one seat sees. None is OpenSpiel's answer for any other kind."""
        if isinstance(iig_obs_type, pyspiel.IIGObservationType) and not (
            iig_obs_type.public_info and iig_obs_type.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        ):
            return None
        return _Observer(self._deck, len(self.actions))

    def __reduce__(self) -> tuple[object, ...]:
        return _restored_game, (self.get_parameters(),)


def _restored_game(parameters: Mapping[str, object]) -> pyspiel.Game:
    return SmallGame(parameters)


def _restored_state(game: pyspiel.Game, history: list[int]) -> SmallState:
    state: SmallState = game.new_initial_state()
    for action in history:
        state.apply_action(action)
    return state
