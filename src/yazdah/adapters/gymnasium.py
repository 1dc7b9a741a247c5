"""One seat against bots as a Gymnasium environment, which needs the `gymnasium` extra.

Importing this registers `yazdah/Pasur-v0` and `yazdah/ChorVoli-v0`.
"""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Never, SupportsIndex, cast

import numpy as np
from numpy.typing import NDArray

from yazdah.adapters.codec import described
from yazdah.adapters.encoding import Encoding
from yazdah.adapters.episodes import (
    EPISODES,
    RENDER_MODES,
    REWARDS,
    at_least,
    missing_extra,
    one_of,
    rewards_of,
)
from yazdah.core import Bot
from yazdah.core.codec import HasCodec
from yazdah.errors import IllegalMoveError, MoveError, SetupError
from yazdah.games import GAMES, bot
from yazdah.match import Match
from yazdah.support.text import quoted

try:
    from gymnasium import Env, logger, register, spaces
    from gymnasium.error import ResetNeeded
except ModuleNotFoundError:
    raise missing_extra("Gymnasium", "gymnasium") from None

__all__ = ["SeatEnv"]

# A bot of any game's view is a `Bot[Never, object]`.
_Opponent = str | Bot[Never, object]
_Observation = NDArray[np.int8]
_Info = dict[str, object]


class SeatEnv(Env[_Observation, SupportsIndex]):
    """The agent holds `seat`, and bots the others; see docs/environments.md."""

    # Gymnasium asks every environment that renders for a frame rate.
    metadata = {"render_modes": list(RENDER_MODES), "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        game: str,
        players: int | None = None,
        rules: str = "basic",
        *,
        opponents: _Opponent | Sequence[_Opponent] = "easy",
        seat: int | None = 0,
        episode: str = "round",
        reward: str = "margin",
        illegal: str = "random",
        render_mode: str | None = None,
        **options: object,
    ) -> None:
        self._unplayed: Match = Match(game, players, rules=rules, options=options)
        self._fixed_seat = self._unplayed._checked_seat(seat)
        self._bots = _bots_for(self._unplayed, opponents)
        self._whole_match = one_of("episode", episode, EPISODES) == "match"
        self._reward = one_of("reward", reward, REWARDS)
        self._raises = one_of("illegal", illegal, ("random", "raise")) == "raise"
        self.render_mode = None if render_mode is None else one_of("render_mode", render_mode, RENDER_MODES)
        self.match, self.encoding = self._unplayed.copy(), Encoding(self._unplayed.game)
        self.observation_space = spaces.Box(self.encoding.low, self.encoding.high, dtype=np.int8)
        self.action_space = spaces.Discrete(self.encoding.action_count)
        self._seat = self._fixed_seat or 0
        self._chosen: tuple[int, ...] = ()
        # Empty unless the agent is to act.
        self._legal: list[int] = []

    def reset(
        self, *, seed: int | None = None, options: Mapping[str, object] | None = None
    ) -> tuple[_Observation, _Info]:
        """`options` is Gymnasium's, and changes nothing: the house rules stay as they were made."""
        super().reset(seed=None if seed is None else at_least("seed", seed, 0))
        # Apart, so that no choice changes the decks, and a bot's `rng` tells nothing of them.
        self._dealing, self._choosing = (Random(self.np_random.bytes(16)) for _ in range(2))
        if self._fixed_seat is None:
            self._seat = int(self.np_random.integers(len(self._unplayed.players)))
        self._paid, self._legal = self._unplayed.scores, []
        # An episode that would end before the agent's first choice is dealt again.
        while not self._legal:
            self.match = self._unplayed.copy()
            self._deal()
            self._play_until_agents_turn()
        return self._shown(illegal=False)

    def step(self, action: SupportsIndex) -> tuple[_Observation, float, bool, bool, _Info]:
        if not self._legal:
            raise ResetNeeded("no episode is under way; call reset")
        number = self.encoding._number(action)
        if illegal := number not in self._legal:
            if self._raises:
                raise IllegalMoveError(self.encoding._refusal(number, self._legal))
            number = self._choosing.choice(self._legal)
        self._chosen, self._legal = (*self._chosen, number), []
        if (move := self.encoding._codec.move_of(self.match.view(self._seat), self._chosen)) is not None:
            self.match.play(move, self._seat)
            self._chosen = self.encoding._codec.remembered(self._chosen)
        self._play_until_agents_turn()
        scores, ended = self.match.scores, not self._legal
        gained, self._paid = np.subtract(scores, self._paid), scores
        reward = rewards_of(self._reward, self.match.sides, gained, scores, ended)[self._seat]
        observation, info = self._shown(illegal)
        return observation, float(reward), ended, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Whether each action is legal, under the name that maskable learners look for."""
        mask = np.zeros(self.encoding.action_count, np.bool_)
        mask[self._legal] = True
        return mask

    def render(self) -> str | None:
        """The agent's view."""
        if self.render_mode is None:
            logger.warn('give the environment a render_mode, "ansi" or "human", to have it render')
            return None
        text = described(self.encoding._codec, self.match.view(self._seat), self._chosen, past=True)
        if self.render_mode == "ansi":
            return text
        print(text, end="\n\n")
        return None

    def _deal(self) -> None:
        self._chosen = ()
        self.match.deal(self._dealing)

    def _play_until_agents_turn(self) -> None:
        """Or until the episode ends. The lowest seat moves first, as in the other environments."""
        match = self.match
        while match.to_act or (self._whole_match and not match.over):
            if not match.to_act:
                self._deal()
            elif match.to_act[0] != self._seat:
                self._move_bot(match.to_act[0])
            else:
                self._legal = self.encoding._codec.legal_actions(match.view(self._seat), self._chosen)
                return

    def _move_bot(self, seat: int) -> None:
        opponent = self._bots[(seat - self._seat - 1) % len(self.match.players)]
        move = opponent.choose(self.match.view(seat), self._choosing)
        try:
            self.match.play(move, seat)
        except MoveError as error:
            raise IllegalMoveError(f"the bot in seat {seat} chose {quoted(move)}: {error}") from None

    def _shown(self, illegal: bool) -> tuple[_Observation, _Info]:
        if self.render_mode == "human":
            self.render()
        info = {"action_mask": self.action_masks().view(np.int8), "seat": self._seat, "illegal": illegal}
        return self.encoding._observe(self.match.view(self._seat), self._chosen), info


def _bots_for(match: Match, opponents: _Opponent | Sequence[_Opponent]) -> list[Bot]:
    """For the other seats, in the order of play after the agent's."""
    others = len(match.players) - 1
    if isinstance(opponents, str) or not isinstance(opponents, Sequence):
        opponents = [opponents] * others
    if len(opponents) != others:
        raise SetupError(f"give one opponent, or a list of {others}, not of {len(opponents)}")
    return [_bot_for(match.game, opponent) for opponent in opponents]


def _bot_for(game: str, opponent: _Opponent) -> Bot:
    if isinstance(opponent, str):
        return bot(game, opponent)
    if isinstance(opponent, type) or not callable(getattr(opponent, "choose", None)):
        raise SetupError(
            f"an opponent is a level or an object with choose(view, rng), not {quoted(opponent)}"
        )
    # No type checker has held it to this game: `match.play` judges what it returns.
    return cast(Bot, opponent)


for _game in GAMES.values():
    if isinstance(_game, HasCodec):
        register(
            f"yazdah/{_game.title.replace(' ', '')}-v0", f"{__name__}:SeatEnv", kwargs={"game": _game.name}
        )
