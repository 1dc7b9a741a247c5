"""The worth of moves against a known policy, to the end of the deal: exactly, or from samples."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import ceil
from random import Random
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from yazdah.games.pasur.notation import PasurMove
from yazdah.games.pasur.rules import Cards
from yazdah.games.pasur.yardsticks.policy import Chances, Policy
from yazdah.games.pasur.yardsticks.positions import Kinds, Position, without
from yazdah.games.pasur.yardsticks.ranges import Range, drawn, thinned

__all__: list[str] = []

Values = NDArray[np.float64]
Player = Callable[[Position, Cards, float], PasurMove]

# A rollout is far cheaper than a question.
_ROLLOUTS_A_QUESTION = 8
_FEWEST_ROLLOUTS = 512
_FIRST_WORLDS = 12
# By about so many points a strong policy's replies change one move's lead over another.
_USUAL_CORRECTION = 0.15
# A move is dropped once it trails by so many standard errors.
_CLEARLY = 2.0


class Model(Protocol):
    """A good, cheap player that knows nothing of the policy faced."""

    def worth(self, position: Position, seat: int) -> float:
        """The margin that this seat expects, once the deal has ended."""

    def move(self, position: Position, hand: Cards) -> PasurMove: ...

    def roll_out(
        self, position: Position, hand: Cards, moves: Sequence[PasurMove], others: Sequence[Cards]
    ) -> Values:
        """By move and other hand, the `worth` to the mover once both seats have played on by `move`."""


def play_out(
    position: Position, hands: Sequence[Cards], players: Sequence[Player], rolls: Sequence[float]
) -> Position:
    """The end of the deal. `hands` and `players` go by seat."""
    hands = list(hands)
    while not position.ended:
        seat = position.mover
        move = players[seat](position, hands[seat], rolls[position.left - 1])
        position, hands[seat] = position.after(move), without(hands[seat], move.card)
    return position


@dataclass(frozen=True)
class Plan:
    """One decision: the mover holds `hand`, and faces `policy` with the range `others`."""

    position: Position
    hand: Cards
    others: Range
    policy: Policy
    model: Model
    kinds: Kinds

    def exact_cost(self, moves: int) -> int:
        """About how many questions `exact` asks for so many moves."""
        replies, lines, total = self.position.left // 2, moves, 0
        # The last reply is seldom a choice.
        for reply in range(1, replies):
            total += lines
            lines *= len(self.hand) - reply
        return total * len(self.others)

    def exact(self, move: PasurMove, as_policy: bool = False) -> float:
        """Expectimax over public histories. The mover's later moves are the best, or else the policy's."""
        return self._total(self.position.after(move), without(self.hand, move.card), self.others, as_policy)

    def _total(self, position: Position, hand: Cards, others: Range, as_policy: bool) -> float:
        seat = self.position.mover
        if position.ended:
            return sum(others.values()) * self.model.worth(position, seat)
        if position.mover == seat:
            own = self.policy.merged(position, hand, self.kinds) if as_policy else None
            totals = {
                move: self._total(position.after(move), without(hand, move.card), others, as_policy)
                for move in own or self.kinds.choices(position, hand)
            }
            return sum(own[move] * totals[move] for move in own) if own else max(totals.values())
        replies: dict[PasurMove, Range] = defaultdict(dict)
        for other, weight in others.items():
            for move, chance in self.policy.merged(position, other, self.kinds).items():
                replies[move][without(other, move.card)] = weight * chance
        return sum(self._total(position.after(move), hand, rest, as_policy) for move, rest in replies.items())

    def sampled_best(self, moves: list[PasurMove], questions: int, rng: Random) -> PasurMove:
        """By the model on the range, corrected by the policy's true replies on a sample of it.

        The mover's later moves are the model's: the best on a sample would be those of a clairvoyant.
        """
        modelled, errors = self._modelled(moves, questions, rng), np.empty((len(moves), 0))
        values, cost = modelled, max(self.position.left // 2 - 1, 1)
        while len(moves) > 1:
            count = min(max(errors.shape[1], _FIRST_WORLDS), questions // (cost * len(moves)))
            if count < 2:
                break
            questions -= count * cost * len(moves)
            errors = np.hstack([errors, self._errors(moves, count, self._as_model, rng)])
            values = modelled + _shrunk(errors - errors[np.argmax(modelled)])
            best, plain = np.argmax(values), modelled + errors.mean(axis=1)
            # A rare sur may not have shown itself yet.
            doubt = _CLEARLY * _standard_error(errors - errors[best]) + 5 / errors.shape[1]
            keep = plain[best] - plain < doubt
            moves = [move for move, kept in zip(moves, keep, strict=True) if kept]
            modelled, errors, values = modelled[keep], errors[keep], values[keep]
        return moves[int(np.argmax(values))]

    def sampled_gain(self, move: PasurMove, own: Chances, questions: int, rng: Random) -> float:
        """A move's lead over the policy's `own`, if the policy then plays both seats. Nothing is shrunk."""
        gain = 0.0
        for other, chance in own.items():
            if other != move:
                count = ceil(questions * chance / (2 * max(self.position.left - 3, 1)))
                errors = self._errors([move, other], count, self.policy.draw, rng)
                mine, theirs = self._modelled([move, other], questions, rng) + errors.mean(axis=1)
                gain += chance * float(mine - theirs)
        return gain

    def _modelled(self, moves: Sequence[PasurMove], questions: int, rng: Random) -> Values:
        others = thinned(self.others, max(_ROLLOUTS_A_QUESTION * questions, _FEWEST_ROLLOUTS), rng)
        values = self.model.roll_out(self.position, self.hand, moves, list(others))
        means: Values = values @ np.array(list(others.values()))
        return means

    def _errors(self, moves: Sequence[PasurMove], count: int, later: Player, rng: Random) -> Values:
        """By move and sampled hand, the worth against the policy, less the worth against the model."""
        seat, others = self.position.mover, drawn(self.others, count, rng)
        errors = -self.model.roll_out(self.position, self.hand, moves, others)
        order = -1 if seat else 1
        for world, other in enumerate(others):
            rolls = [rng.random() for _ in range(self.position.left)]
            for place, move in enumerate(moves):
                hands, players = (without(self.hand, move.card), other), (later, self.policy.draw)
                end = play_out(self.position.after(move), hands[::order], players[::order], rolls)
                errors[place, world] += self.model.worth(end, seat)
        return errors

    def _as_model(self, position: Position, hand: Cards, roll: float) -> PasurMove:
        return self.model.move(position, hand)


def _standard_error(samples: Values) -> Values:
    error: Values = samples.std(axis=1, ddof=1) / samples.shape[1] ** 0.5
    return error


def _shrunk(samples: Values) -> Values:
    """Each row's mean, drawn towards zero unless it stands clear of its noise."""
    mean, noise = samples.mean(axis=1), _standard_error(samples) ** 2
    signal = _USUAL_CORRECTION**2 + np.maximum(mean**2 - noise, 0)
    shrunk: Values = mean * signal / (signal + noise)
    return shrunk
