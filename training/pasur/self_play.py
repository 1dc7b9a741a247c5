"""Self-play that the networks learn from. Moves are mixed by a softmax, which regularises the game."""

import numpy as np

from training.pasur.gradients import keep, learn_belief, learn_value
from yazdah.games.pasur.bots.heuristics import between_deals, margin
from yazdah.games.pasur.bots.last_cards import is_counted
from yazdah.games.pasur.bots.last_deal import is_open, open_value
from yazdah.games.pasur.bots.network.beliefs import play_observed
from yazdah.games.pasur.bots.network.values import evaluate, head_of
from yazdah.games.pasur.bots.opponent_model import list_choices, value_of
from yazdah.games.pasur.kernels.turns import CANCEL, NONE, SCORE, begin, roll, shuffle, side_of
from yazdah.support.jit import kernel, leaf, popcount

SAMPLES_A_ROUND = 64
# The lambda of TD(lambda). It is less across a deal, whose luck is all noise.
TRACE, TRACE_OVER_A_DEAL = 0.6, 0.2
TEMPERATURE = 0.15  # in points
RANDOM_ONE_IN = 50
READ_ONE_ROUND_IN = 3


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
        if seat != learner and ((company < 3 and rival) or (company == 3 and roll(state, 2))):
            state.greedy |= 1 << seat


@leaf
def explore(state, network, work, sample):
    """A move that is mostly the best. The sample gets the position that it leaves."""
    count, seat = list_choices(state, work), state.seat
    forced = roll(state, count) if roll(state, RANDOM_ONE_IN) == 0 else -1
    chosen, most, best = 0, -1e9, -1e9
    for place in range(count):
        value = value_of(state, work.moves[place], network, work)
        noisy = value + 1e6 * (place == forced)
        if count > 1:
            noisy -= TEMPERATURE * np.log(-np.log((roll(state, 1 << 20) + 0.5) / (1 << 20)))
        best = max(best, value)
        if noisy > most:
            chosen, most, sample.value = place, noisy, value
            if not state.greedy >> seat & 1:
                keep(work, sample)
    sample.counted = is_counted(state)
    sample.seat, sample.learners, sample.regret = seat, 1 << seat, best - sample.value
    return work.moves[chosen]


@leaf
def note_the_deal(state, network, work, samples, filled):
    """Add the positions between two deals: one for each seat that learns, or the dealer's for two sides."""
    learners = ~state.greedy & (1 << state.players) - 1
    for seat in range(state.players):
        if seat == (state.leader or state.players) - 1 if state.sides == 2 else learners >> seat & 1:
            sample = samples[filled]
            sample.value, sample.regret = evaluate(state, seat, network, work), 0.0
            sample.counted = False
            sample.seat, sample.head, sample.learners = seat, 0, learners if state.sides == 2 else 1 << seat
            keep(work, sample)
            filled += 1
    return filled


@leaf
def play_round(state, network, gradient, work, samples):
    """Until nothing is hidden. Returns how many samples it filled."""
    filled, reading = 0, roll(state, READ_ONE_ROUND_IN) == 0
    while not (state.over or is_open(state)):
        seat, sample = state.seat, samples[filled]
        told = popcount(state.hands[seat]) > 1
        play_observed(state, explore(state, network, work, sample), network, work)
        if told and reading:
            learn_belief(network, gradient, state, seat, work)
        if not state.greedy >> seat & 1:
            # A move that ends a deal leaves no position of its own, only its regret.
            sample.head = -1 if state.over or between_deals(state) else head_of(state, seat)
            filled += 1
        if not state.over and between_deals(state):
            filled = note_the_deal(state, network, work, samples, filled)
    return filled


@kernel
def self_play(state, network, gradient, work, samples, positions):
    """Add the gradient of at least so many positions. Returns their number and their squared errors."""
    seen, squares, later = 0, 0.0, np.empty(4)
    while seen < positions:
        draw_setting(state)
        shuffle(state)
        begin(state)
        filled = play_round(state, network, gradient, work, samples)
        if state.over:
            for seat in range(state.players):
                later[seat] = margin(state, side_of(state, seat))
        else:
            later[0] = open_value(state, -1, 0, work)
            later[1] = -later[0]
        for place in range(filled - 1, -1, -1):
            sample, error = samples[place], 0.0
            if sample.head < 0:
                later[sample.seat] += sample.regret
                continue
            for seat in range(state.players):
                sign = 1 if side_of(state, seat) == side_of(state, sample.seat) else -1
                error += (sample.learners >> seat & 1) * (sample.value - sign * later[seat])
            error /= popcount(sample.learners)
            backed_up = sample.value + sample.regret - error * (TRACE if sample.head else TRACE_OVER_A_DEAL)
            for seat in range(state.players):
                if sample.learners >> seat & 1:
                    later[seat] = (
                        backed_up if side_of(state, seat) == side_of(state, sample.seat) else -backed_up
                    )
            if not sample.counted:
                learn_value(network, gradient, sample, error)
                seen, squares = seen + 1, squares + error * error
    return seen, squares
