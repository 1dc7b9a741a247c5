"""Seeded rounds under random house rules, for the tests of the compiled code."""

from dataclasses import replace

from yazdah.games.pasur import PasurOptions, opening, rules


def random_options(rng, **fixed):
    drawn = {
        "teams": rng.random() < 0.5,
        "target": rng.choice([9, 30, 62]),
        "ten_of_diamonds": rng.choice([0, 3, 100]),
        "sur_points": rng.choice([0, 5, 5, 100]),
        "last_deal_sur": rng.choice(["score", "cancel", "none"]),
        "surs_cancel": rng.random() < 0.5,
        "sur_limit": rng.choice([0, 0, 20]),
        "clubs_tie": rng.choice(["nobody", "third"]),
        "early_finish": rng.random() < 0.5,
        "opening": rng.choice(["replace", "redeal"]),
    }
    return PasurOptions(**drawn | fixed)


def random_round(rng, players, **fixed):
    """A round before its first move, with any leader and scores."""
    options = random_options(rng, **fixed)
    deck = opening.shuffle(options, players, rng)
    state = rules.deal(options, players, deck, None)
    leader = rng.randrange(players)
    return replace(
        state,
        leader=leader,
        hands=state.hands[players - leader :] + state.hands[: players - leader],
        scores=tuple(rng.choice([0, 5, 20, 28]) for _ in state.scores),
    )


def moves_of(state):
    return state.view(state.to_act[0]).legal_moves()


def sur_hungry_move(state, rng):
    """Random play seldom clears the pool; this does so often."""
    moves = moves_of(state)
    if rng.random() < 0.7:
        return max(moves, key=lambda move: (len(move.taken) == len(state.pool), len(move.taken)))
    return rng.choice(moves)


def played_until(state, plays, rng):
    while state.to_act and len(state.plays) < plays:
        state = state.play(sur_hungry_move(state, rng))
    return state
