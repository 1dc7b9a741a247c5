"""Self-play that yields what a Pasur value network learns from."""

import numpy as np

from yazdah.games.pasur.bots.features import MOST_INPUTS
from yazdah.games.pasur.bots.heuristics import between_deals, play_observed
from yazdah.games.pasur.bots.network import evaluate, margin
from yazdah.games.pasur.bots.opponent_model import list_choices, value_of
from yazdah.games.pasur.kernels.turns import CANCEL, NONE, SCORE, begin, roll, shuffle, side_of
from yazdah.support.jit import kernel, leaf

SAMPLE = np.dtype(
    [
        ("inputs", "f4", MOST_INPUTS),
        ("rows", "i2", MOST_INPUTS),
        ("count", "i4"),
        ("seat", "i4"),
        ("banked", "f4"),  # the margin so far
        ("value", "f4"),
        ("best", "f4"),  # the value of the best move, where another was tried
        ("target", "f4"),
    ]
)
SAMPLES_A_ROUND = 60
TRACE = 0.6  # the lambda of TD(lambda)
NOISE = 0.12  # in points, on the value of each move
RANDOM_ONE_IN = 60


@leaf
def draw_setting(state):
    """Mostly the two presets, sometimes any house rules; and in some rounds greedy players."""
    kind = roll(state, 10)
    traditional = kind < 6
    state.ten_of_diamonds, state.sur_points = 3 * traditional, 5
    state.last_deal_sur = NONE if traditional else SCORE
    state.surs_cancel = state.clubs_to_third = state.redeal = traditional
    state.sur_limit = 50
    for side in range(state.sides):
        state.scores[side] = 50 * (kind in (0, 9) and roll(state, 2))
    if kind == 9:
        state.ten_of_diamonds, state.sur_points = roll(state, 11), roll(state, 11)
        state.last_deal_sur = (SCORE, CANCEL, NONE)[roll(state, 3)]
        state.surs_cancel, state.clubs_to_third = roll(state, 2), roll(state, 2)
    company, state.greedy = roll(state, 10), 0
    learner = roll(state, state.players)
    for seat in range(state.players):
        rival = side_of(state, seat) != side_of(state, learner)
        if seat != learner and ((company < 4 and rival) or (company == 4 and roll(state, 2))):
            state.greedy |= 1 << seat


@leaf
def note(state, seat, network, work, sample):
    sample.value = sample.best = evaluate(state, seat, network, work)
    sample.seat, sample.count, sample.banked = seat, work.count, margin(state, side_of(state, seat))
    for place in range(work.count):
        sample.rows[place], sample.inputs[place] = work.rows[place], work.inputs[place]


@leaf
def explore(state, network, work):
    """A move that is mostly the best, and how much less than the best it is worth."""
    count = list_choices(state, work)
    if count == 1:
        return work.moves[0], 0.0
    chosen, most, best = 0, -1e9, -1e9
    for place in range(count):
        value = work.values[place] = value_of(state, work.moves[place], network, work)
        noisy = value - NOISE * np.log(-np.log((roll(state, 1 << 20) + 0.5) / (1 << 20)))
        best = max(best, value)
        if noisy > most:
            chosen, most = place, noisy
    if roll(state, RANDOM_ONE_IN) == 0:
        chosen = roll(state, count)
    return work.moves[chosen], best - work.values[chosen]


@kernel
def self_play(state, network, work, samples):
    """Fill most of `samples` with positions and the margin still to come in each, and return how many."""
    filled, later = 0, np.empty(4)
    while filled + SAMPLES_A_ROUND <= len(samples):
        draw_setting(state)
        shuffle(state)
        begin(state)
        first = filled
        while not state.over:
            mover = state.seat
            move, regret = explore(state, network, work)
            play_observed(state, move)
            for seat in range(state.players):
                if not (state.over or state.greedy >> seat & 1) and (seat == mover or between_deals(state)):
                    note(state, seat, network, work, samples[filled])
                    samples[filled].best += regret * (seat == mover)
                    filled += 1
        for seat in range(state.players):
            later[seat] = margin(state, side_of(state, seat))
        for place in range(filled - 1, first - 1, -1):
            sample = samples[place]
            sample.target = later[sample.seat] - sample.banked
            later[sample.seat] = sample.best + TRACE * (later[sample.seat] - sample.value)
    return filled
