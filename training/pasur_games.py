"""Self-play that yields what a Pasur value network learns from."""

import numpy as np

from yazdah.games.pasur.bots.features import MOST_INPUTS
from yazdah.games.pasur.bots.heuristics import between_deals, play_watched
from yazdah.games.pasur.bots.network import margin, outlook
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
def draw_setting(table):
    """Mostly the two presets, sometimes any house rules; and in some rounds hasty players."""
    kind = roll(table, 10)
    traditional = kind < 6
    table.ten_of_diamonds, table.sur_points = 3 * traditional, 5
    table.last_deal_sur = NONE if traditional else SCORE
    table.surs_cancel = table.clubs_to_third = table.redeal = traditional
    table.sur_limit = 50
    for side in range(table.sides):
        table.scores[side] = 50 * (kind in (0, 9) and roll(table, 2))
    if kind == 9:
        table.ten_of_diamonds, table.sur_points = roll(table, 11), roll(table, 11)
        table.last_deal_sur = (SCORE, CANCEL, NONE)[roll(table, 3)]
        table.surs_cancel, table.clubs_to_third = roll(table, 2), roll(table, 2)
    company, table.hasty = roll(table, 10), 0
    learner = roll(table, table.players)
    for seat in range(table.players):
        rival = side_of(table, seat) != side_of(table, learner)
        if seat != learner and ((company < 4 and rival) or (company == 4 and roll(table, 2))):
            table.hasty |= 1 << seat


@leaf
def note(table, seat, network, mind, sample):
    sample.value = sample.best = outlook(table, seat, network, mind)
    sample.seat, sample.count, sample.banked = seat, mind.count, margin(table, side_of(table, seat))
    for place in range(mind.count):
        sample.rows[place], sample.inputs[place] = mind.rows[place], mind.inputs[place]


@leaf
def explore(table, network, mind):
    """A move that is mostly the best, and how much less than the best it is worth."""
    count = list_choices(table, mind)
    if count == 1:
        return mind.moves[0], 0.0
    chosen, most, best = 0, -1e9, -1e9
    for place in range(count):
        value = mind.values[place] = value_of(table, mind.moves[place], network, mind)
        noisy = value - NOISE * np.log(-np.log((roll(table, 1 << 20) + 0.5) / (1 << 20)))
        best = max(best, value)
        if noisy > most:
            chosen, most = place, noisy
    if roll(table, RANDOM_ONE_IN) == 0:
        chosen = roll(table, count)
    return mind.moves[chosen], best - mind.values[chosen]


@kernel
def self_play(table, network, mind, samples):
    """Fill most of `samples` with positions and the margin still to come in each, and return how many."""
    filled, later = 0, np.empty(4)
    while filled + SAMPLES_A_ROUND <= len(samples):
        draw_setting(table)
        shuffle(table)
        begin(table)
        first = filled
        while not table.over:
            mover = table.seat
            move, regret = explore(table, network, mind)
            play_watched(table, move)
            for seat in range(table.players):
                if not (table.over or table.hasty >> seat & 1) and (seat == mover or between_deals(table)):
                    note(table, seat, network, mind, samples[filled])
                    samples[filled].best += regret * (seat == mover)
                    filled += 1
        for seat in range(table.players):
            later[seat] = margin(table, side_of(table, seat))
        for place in range(filled - 1, first - 1, -1):
            sample = samples[place]
            sample.target = later[sample.seat] - sample.banked
            later[sample.seat] = sample.best + TRACE * (later[sample.seat] - sample.value)
    return filled
