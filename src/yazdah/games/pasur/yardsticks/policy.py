"""What a bot would do with an imagined hand. Asking it is the responder's whole cost, so answers are kept."""

from collections import defaultdict
from dataclasses import replace
from random import Random

from yazdah.cards import bits_of
from yazdah.core import Bot
from yazdah.games.pasur.captures import moves_with
from yazdah.games.pasur.notation import PasurMove
from yazdah.games.pasur.rules import Cards, PasurView
from yazdah.games.pasur.yardsticks.positions import Kinds, Position

__all__: list[str] = []

Chances = dict[PasurMove, float]


class Policy:
    """Exact for a bot that has `chances(view)`. Any other is asked to `choose` under each of `seeds`."""

    def __init__(self, bot: Bot[PasurView, PasurMove], seeds: range) -> None:
        self._bot, self.seeds = bot, seeds
        self._tell = getattr(bot, "chances", None)
        self.exact = self._tell is not None
        self._chances: dict[tuple[Position, Cards], Chances] = {}
        self._choices: dict[tuple[Position, Cards, int], PasurMove] = {}

    def chances(self, position: Position, hand: Cards) -> Chances:
        if (found := self._chances.get((position, hand))) is None:
            found = self._chances[position, hand] = self._ask(position, hand)
        return found

    def merged(self, position: Position, hand: Cards, kinds: Kinds) -> Chances:
        """`chances`, with like moves added up."""
        found: Chances = defaultdict(float)
        for move, chance in self.chances(position, hand).items():
            found[kinds.standard(move, hand, position.state.pool)] += chance
        return found

    def draw(self, position: Position, hand: Cards, roll: float) -> PasurMove:
        """One of its moves, by a number from 0 to 1."""
        if not self.exact and len(hand) > 1:
            return self._choose(position, hand, self.seeds[int(roll * len(self.seeds))])
        for move, chance in self.chances(position, hand).items():
            if (roll := roll - chance) < 0:
                return move
        return move

    def _ask(self, position: Position, hand: Cards) -> Chances:
        if len(hand) == 1 and len(moves := moves_with(hand[0], position.state.pool)) == 1:
            return {moves[0]: 1.0}
        if self._tell:
            return {move: chance for move, chance in self._tell(position.view(hand)).items() if chance > 0}
        chosen = [self._choose(position, hand, seed) for seed in self.seeds]
        return {move: chosen.count(move) / len(chosen) for move in chosen}

    def _choose(self, position: Position, hand: Cards, seed: int) -> PasurMove:
        if (move := self._choices.get((position, hand, seed))) is None:
            # Each hand and turn has its own seed, so that their errors cancel.
            rng = Random((seed << 6 | len(position.state.plays)) << 52 | bits_of(hand))
            answer = self._bot.choose(position.view(hand), rng)
            _, move = replace(position.state, hands=(hand, hand)).read_move(answer)
            self._choices[position, hand, seed] = move
        return move
