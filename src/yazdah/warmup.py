"""Running each kernel once, so that it is compiled or loaded before anyone waits for it."""

from collections.abc import Iterable
from itertools import cycle
from random import Random

from yazdah.core import Game
from yazdah.core.extras import HasAnalyst
from yazdah.match import Match
from yazdah.reviewing import review

__all__: list[str] = []


def rehearse_bots(game: Game, levels: Iterable[str]) -> Match:
    """A whole match, since some kernels are needed only at the end of a round, or near the target."""
    match: Match = Match(game.name)
    rng = Random(0)
    for seat, level in zip(match.turns(rng), cycle(levels)):
        match.play(game.bot(level).choose(match.view(seat), rng))
    return match


def rehearse_review(game: Game) -> None:
    if isinstance(game, HasAnalyst):
        list(review(rehearse_bots(game, game.levels[:1])))
