"""The tables on which the adapters are tried, and what the rules say of them."""

from random import Random

import pytest

from yazdah import Match, bot

TABLES = [("pasur", 2), ("pasur", 3), ("pasur", 4), ("chorvoli", 4)]
every_table = pytest.mark.parametrize(("game", "players"), TABLES)
both_rules = pytest.mark.parametrize("rules", ["basic", "traditional"])


def short(game):
    """Options for a match of a few rounds."""
    return {"target": 21} if game == "pasur" else {"rounds": 3}


def positions(game, players, rules, seed):
    """A short match of random moves, after each deal and each move. Seats move in any allowed order."""
    match, rng = Match(game, players, rules=rules, options=short(game)), Random(seed)
    while not match.over:
        if match.to_act:
            match.play(bot(game, "random").choose(match.view(rng.choice(match.to_act)), rng))
        else:
            match.deal(rng)
        yield match


def due(reward, match):
    """Each seat's reward for all of the match so far, as the docs define it."""
    scores = match.scores
    best = [score == max(scores) for score in scores]
    by_side = {
        "points": scores,
        "margin": [score - (sum(scores) - score) / (len(scores) - 1) for score in scores],
        "win": [won / sum(best) for won in best],
    }[reward]
    return pytest.approx([by_side[side] for side in match.sides], abs=1e-4)
