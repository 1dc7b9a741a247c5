from random import Random

from yazdah import Match, bot


def played(game="pasur", players=None, rules="traditional", *, seed=0, rounds=1, level="random", **options):
    match, rng = Match(game, players, rules=rules, options=options), Random(seed)
    while len(match.rounds) < rounds and not match.over:
        match.deal(rng)
        while match.to_act:
            match.play(bot(game, level).choose(match.view(match.to_act[0]), rng))
    return match
