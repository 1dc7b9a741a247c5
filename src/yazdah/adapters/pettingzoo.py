"""Every game as a PettingZoo AEC environment, which needs the `pettingzoo` extra."""

from random import Random
from typing import SupportsIndex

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
from yazdah.core import View
from yazdah.match import Match

try:
    from gymnasium import logger, spaces
    from pettingzoo import AECEnv  # type: ignore[import-untyped]
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper  # type: ignore[import-untyped]
except ModuleNotFoundError:
    raise missing_extra("PettingZoo", "pettingzoo") from None

__all__ = ["env"]


def env(
    game: str,
    players: int | None = None,
    rules: str = "basic",
    *,
    episode: str = "round",
    reward: str = "margin",
    render_mode: str | None = None,
    **options: object,
) -> AECEnv:
    """An AEC environment whose agent `player_N` holds seat N; see docs/environments.md."""
    return OrderEnforcingWrapper(
        _Env(
            Match(game, players, rules=rules, options=options),
            one_of("episode", episode, EPISODES) == "match",
            one_of("reward", reward, REWARDS),
            None if render_mode is None else one_of("render_mode", render_mode, RENDER_MODES),
        )
    )


class _Env(AECEnv):  # type: ignore[misc]
    def __init__(self, unplayed: Match, whole_match: bool, reward: str, render_mode: str | None) -> None:
        super().__init__()
        self._unplayed, self._whole_match, self._reward = unplayed, whole_match, reward
        self._rng = Random()
        self.match, self.encoding, self.render_mode = unplayed.copy(), Encoding(unplayed.game), render_mode
        self.metadata = {
            "name": f"yazdah_{unplayed.game}_v0",
            "render_modes": list(RENDER_MODES),
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{seat}" for seat in range(len(unplayed.players))]
        actions = self.encoding.action_count
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(self.encoding.low, self.encoding.high, dtype=np.int8),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[np.int64]":
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: object = None) -> None:
        """`options` is PettingZoo's, and changes nothing: the house rules stay as `env` set them."""
        if seed is not None:
            self._rng = Random(at_least("seed", seed, 0))
        self.match = self._unplayed.copy()
        self._paid = self.match.scores
        # An episode that the deal alone would end is dealt again.
        while not self.match.to_act:
            self.match = self._unplayed.copy()
            self._deal()
        self.agents = self.possible_agents.copy()
        self.agent_selection = self.agents[self.match.to_act[0]]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = self.rewards.copy()
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = self.terminations.copy()
        self.infos: dict[str, dict[str, object]] = {agent: {} for agent in self.agents}
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> dict[str, NDArray[np.int8]]:
        view, chosen = self._seen_by(agent)
        mask = np.zeros(self.encoding.action_count, np.int8)
        if agent == self.agent_selection:
            mask[self.encoding._codec.legal_actions(view, chosen)] = 1
        return {"observation": self.encoding._observe(view, chosen), "action_mask": mask}

    def step(self, action: SupportsIndex) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        view, chosen = self._seen_by(agent)
        chosen = self._chosen[agent] = self.encoding._extended(view, chosen, action)
        if (move := self.encoding._codec.move_of(view, chosen)) is not None:
            self.match.play(move, view.seat)
            self._chosen[agent] = self.encoding._codec.remembered(chosen)
            if self._whole_match and not self.match.to_act and not self.match.over:
                self._deal()
        self._pay(agent)
        if self.match.to_act:
            self.agent_selection = self.possible_agents[self.match.to_act[0]]
        else:
            self.terminations = dict.fromkeys(self.agents, True)
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """The view of the agent that is to act."""
        if self.render_mode is None:
            logger.warn('give env a render_mode, "ansi" or "human", to have it render')
            return None
        text = described(self.encoding._codec, *self._seen_by(self.agent_selection), past=True)
        if self.render_mode == "ansi":
            return text
        print(text, end="\n\n")
        return None

    def close(self) -> None:
        pass

    def _seen_by(self, agent: str) -> tuple[View, tuple[int, ...]]:
        return self.match.view(self.possible_agents.index(agent)), self._chosen[agent]

    def _deal(self) -> None:
        self._chosen: dict[str, tuple[int, ...]] = dict.fromkeys(self.possible_agents, ())
        self.match.deal(self._rng)
        while self._whole_match and not self.match.to_act and not self.match.over:
            self.match.deal(self._rng)

    def _pay(self, mover: str) -> None:
        """For all rounds counted since the last step, among them any that ended as they were dealt."""
        scores = self.match.scores
        gained, self._paid = np.subtract(scores, self._paid), scores
        rewards = rewards_of(self._reward, self.match.sides, gained, scores, not self.match.to_act)
        self.rewards = dict(zip(self.possible_agents, rewards.tolist(), strict=True))
        self._cumulative_rewards[mover] = 0.0
        self._accumulate_rewards()
