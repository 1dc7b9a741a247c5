"""The sampling bots. How strong they are is measured in benchmarks/chorvoli.py."""

import os
import pickle
import subprocess
import sys
from dataclasses import replace
from itertools import product
from random import Random
from statistics import NormalDist

import numpy as np
import pytest

from yazdah import DECK, Match, bot
from yazdah.cards import bits_of, parse_cards
from yazdah.errors import IllegalMoveError, SetupError
from yazdah.games.chorvoli import Arrangement, Kind, kind_of
from yazdah.games.chorvoli.bots.sampling import sample_opponents, shortfalls, takers
from yazdah.games.chorvoli.bots.stakes import futures, stakes
from yazdah.games.chorvoli.bots.styles import opponent_styles
from yazdah.games.chorvoli.kernels.arrangements import list_candidates
from yazdah.games.chorvoli.kernels.closing import fill_closing_stakes, winning_chance
from yazdah.games.chorvoli.kernels.layouts import candidates, level_lookup, levels_of
from yazdah.games.chorvoli.kernels.search import expected_loss, search
from yazdah.games.chorvoli.kernels.workspace import BATCH, new_workspace
from yazdah.games.chorvoli.kernels.worlds import play_showdowns, sample_worlds
from yazdah.games.chorvoli.review.analyst import ChorVoliAnalyst

LEVELS = ("medium", "hard", "master")
every_level = pytest.mark.parametrize("level", LEVELS)
# Keeping the aces together takes one coin almost surely. Breaking them up makes four straights.
ACES_OR_STRAIGHTS = "AS AH AD KC QS KH QD 2C 3S JC 10H 9D 6S"


def dealt(seed, **setup):
    match = Match("chorvoli", **setup)
    next(match.turns(Random(seed)))
    return match


def holding(text, **changes):
    view = dealt(0, rules="traditional").view(0)
    return replace(view, hand=tuple(sorted(parse_cards(text))), **changes)


def choice(level, view, seed=0):
    return bot("chorvoli", level).choose(view, Random(seed))


def test_every_option_is_played_legally_by_one_compiled_form_of_each_kernel():
    names = ("kickers", "threes_high", "fewer_groups", "winner_deals")
    for seed, (ties, *flags) in enumerate(product(("earlier", "later"), *[(False, True)] * 4)):
        options = {"ties": ties, "rounds": 1 + seed % 3, **dict(zip(names, flags, strict=True))}
        match, rng = Match("chorvoli", options=options), Random(seed)
        for seat in match.turns(rng):
            match.play(bot("chorvoli", LEVELS[seat % 3]).choose(match.view(seat), rng), seat)
        assert len(match.rounds) == options["rounds"]
    weighed(choice("easy", holding(ACES_OR_STRAIGHTS)), 0)
    for kernel in (search, list_candidates, sample_worlds, play_showdowns, fill_closing_stakes):
        assert len(kernel.signatures) == 1 and kernel.targetoptions["nogil"]


@every_level
@pytest.mark.parametrize("hand", ["2S 3S 5S 6S 8S 9S JS QS 2H 3H 5H 6H 8H", " ".join(map(str, DECK[::4]))])
def test_the_poorest_and_the_richest_hand_lay_all_that_they_must(level, hand):
    view = holding(hand, options=Match("chorvoli").options)
    assert len(choice(level, view).groups) in view.group_counts


def behind_seat_3(seed):
    """Rounds with one hand for seat 3, in which the others hold and have laid different cards."""
    first, rng = dealt(seed, rules="traditional").log[-1].state, Random(seed)
    hidden = [card for hand in first.hands[:3] for card in hand]
    for _ in range(3):
        rng.shuffle(hidden)
        hands = (tuple(sorted(hidden[seat::3])) for seat in range(3))
        state = replace(first, hands=(*hands, first.hands[3]))
        for seat in range(3):
            state = state.play(choice("easy", state.view(seat)))
        yield state


def swayed_by_hidden_cards(decide):
    """For how many hands `decide`, which is handed the whole round, depends on what seat 3 cannot see."""
    return sum(len(set(map(decide, behind_seat_3(seed)))) > 1 for seed in range(6))


@every_level
def test_other_hands_and_face_down_groups_change_nothing(level):
    assert swayed_by_hidden_cards(lambda state: choice(level, state.view(3))) == 0


def test_a_look_at_the_face_down_groups_is_caught():
    def peek(state):
        return max(
            candidates(state.hands[3], state.options), key=lambda move: state.play(move).coins.count(3)
        )

    assert swayed_by_hidden_cards(peek) > 0


def test_a_view_and_a_seed_give_the_same_move_in_another_process():
    script = f"""
from random import Random
import yazdah
for level in {LEVELS}:
    match, rng = yazdah.Match("chorvoli", options={{"rounds": 5}}), Random(3)
    for seat in match.turns(rng):
        match.play(yazdah.bot("chorvoli", level).choose(match.view(seat), rng))
    texts.append(match.dumps())
"""
    texts = []
    exec(script, {"texts": texts})
    command = [sys.executable, "-c", f"texts = []{script}print(ascii(texts))"]
    done = subprocess.run(command, capture_output=True, text=True, env={**os.environ, "PYTHONHASHSEED": "5"})
    assert done.stdout.strip() == ascii(texts) and len(set(texts)) == 3


@every_level
def test_a_seat_with_no_move_is_refused(level):
    match = dealt(0)
    match.play(choice("easy", match.view(0)))
    for seat in (0, None):
        with pytest.raises(IllegalMoveError, match="no move to make"):
            choice(level, match.view(seat))


def keeps_the_aces(move):
    return kind_of(move.groups[0]) is Kind.THREE_OF_A_KIND


def test_master_breaks_up_a_group_for_more_coins():
    view = holding(ACES_OR_STRAIGHTS)
    assert keeps_the_aces(choice("easy", view)) and not keeps_the_aces(choice("master", view))


def test_in_the_last_round_the_leader_takes_a_sure_coin_and_a_chaser_plays_for_more():
    # With the aces, 1.25 coins and never none; without them, 1.66 coins and none in one round of ten.
    hand = "AC AD AS 4D 5H 6C 6D 9D 9S QC QD KD KH"
    for seat in range(4):
        ahead, behind = (tuple(np.roll(s, seat).tolist()) for s in ([2, 0, 0, -2], [-1, 1, 0, 0]))
        assert not keeps_the_aces(choice("master", holding(hand, seat=seat, number=1, scores=ahead)))
        assert not keeps_the_aces(choice("master", holding(hand, seat=seat, number=8, scores=behind)))
        assert keeps_the_aces(choice("master", holding(hand, seat=seat, number=8, scores=ahead), seat))


def test_the_score_counts_only_near_the_end():
    view = holding(ACES_OR_STRAIGHTS, seat=1, scores=(0, 3, -1, -2))
    worth = stakes(replace(view, number=8))
    # Seat 0, which is 3 from here, wins with all four coins. Seat 3 cannot catch up.
    assert worth[3, 3, 3, 3] == 0 and worth[2, 2, 2, 2] == pytest.approx(4, abs=0.02)
    assert worth[0, 3, 3, 3] == pytest.approx(4, abs=0.02) and worth[0, 0, 0, 0] == pytest.approx(4)
    assert stakes(replace(view, number=5))[[0, 0, 2], [0, 3, 2], 0, [0, 1, 2]].tolist() == [4, 2, 1]


@pytest.mark.parametrize("rounds", [0, 1, 2])
def test_the_chances_of_winning_are_shared_out(rounds):
    chances = np.array(
        [winning_chance(tuple(np.roll([2, 2, 0, -4], -seat)), *futures(rounds)) for seat in range(4)]
    )
    assert chances.sum() == pytest.approx(1, abs=1e-3) and chances[0] == pytest.approx(chances[1])
    assert (chances[1] > chances[2] > chances[3]) if rounds else (chances.tolist() == [0.5, 0.5, 0, 0])


def some_views(count):
    matches = (dealt(seed, rules="traditional") for seed in range(count))
    return [match.view(seed % 4) for seed, match in enumerate(matches)]


def race(player, view, seed):
    """The search again, in NumPy, which works every figure out afresh after each batch."""
    moves, worlds = candidates(view.hand, view.options), 0
    mine, running = levels_of(moves, view.options), np.arange(len(moves))
    theirs, best = np.empty((player.worlds, 3, 4), np.int64), 0
    setting = bits_of(view.hand), level_lookup(view.options), opponent_styles(view.options)
    while len(running) > 1 and worlds < player.worlds:
        batch = theirs[worlds : worlds + BATCH]
        seed = sample_worlds(*setting, seed, new_workspace(), np.empty((len(batch), 3), np.int64), batch)
        worlds += len(batch)
        values = stakes(view)[tuple(np.moveaxis(takers(view, mine[running], theirs[:worlds]), -1, 0))]
        values += player.fondness * (mine[running, :1] == mine[0, 0])
        leading = values.mean(axis=1).round(9).argmax()
        best, gaps = running[leading], values[leading] - values
        errors = np.sqrt(gaps.var(axis=1) * worlds + 1) / worlds
        losses = np.array(list(map(expected_loss, gaps.mean(axis=1), errors)))
        running = running[(losses > 5 * worlds / player.worlds**2) | (running == best)]
    return moves[best], worlds


@every_level
@pytest.mark.parametrize("number", [1, 8])
def test_the_search_runs_the_race_that_it_describes(level, number):
    player = bot("chorvoli", level).hurried(0.11)
    for view in some_views(12):
        view = replace(view, number=number, scores=(1, 0, -2, 1))
        assert player.searched(view, Random(0)) == race(player, view, Random(0).getrandbits(63))


def test_master_stops_early_when_the_choice_is_clear_and_gives_little_away():
    master, spent = bot("chorvoli", "master"), []
    for view in some_views(30):
        move, worlds = master.searched(view, Random(0))
        spent.append(worlds)
        valued = ChorVoliAnalyst().weigh(view, move, Random(1)).of(move)
        assert valued.loss <= 0.005 + 3 * valued.error
    assert min(spent) <= BATCH and 20 * BATCH < max(spent) <= master.worlds
    assert np.mean(spent) < master.worlds / 4


@pytest.mark.parametrize("errors", [0, 0.5, 1, 2, 4])
def test_the_expected_loss_errs_high_by_at_most_a_half(errors):
    exact = 0.1 * (NormalDist().pdf(errors) - errors * NormalDist().cdf(-errors))
    assert 0.9999 <= expected_loss(0.1 * errors, 0.1) / exact <= 1.5


def test_what_a_workspace_held_before_changes_nothing(monkeypatch):
    def search_from(byte):
        workspace = new_workspace()
        workspace.view(np.uint8)[:] = byte
        monkeypatch.setattr("yazdah.games.chorvoli.bots.levels.new_workspace", lambda: workspace)
        return [bot("chorvoli", "master").searched(view, Random(0)) for view in some_views(5)]

    assert search_from(0) == search_from(0xFF)


def test_a_hurried_master_samples_less():
    master, views = bot("chorvoli", "master"), some_views(12)
    whole, quarter, least = (master.hurried(share) for share in (1, 0.25, 1e-9))
    assert whole == master and quarter.worlds == master.worlds / 4 and least.worlds == BATCH
    spent = [sum(each.searched(view, Random(0))[1] for view in views) for each in (whole, quarter, least)]
    assert spent[0] > spent[1] > spent[2] > 0
    assert pickle.loads(pickle.dumps(quarter)) == quarter
    assert bot("chorvoli", "hard").hurried(0.1) == bot("chorvoli", "hard")


@pytest.mark.parametrize("share", [0, -1, 1.5, float("nan")])
def test_a_share_out_of_range_is_refused(share):
    with pytest.raises(SetupError, match="over 0 and at most 1"):
        bot("chorvoli", "master").hurried(share)


def weighed(move, seed):
    return ChorVoliAnalyst().weigh(holding(ACES_OR_STRAIGHTS), move, Random(seed))


def test_any_move_is_valued_on_the_same_worlds():
    poor = Arrangement.parse("AS+AH+AD")
    found = weighed(poor, 0)
    assert found.values == (*weighed(found.best.move, 0).values, found.of(poor))
    assert found.of(poor).chances == pytest.approx([1, 0, 0, 0], abs=0.01)
    for value in found.values:
        assert sum(value.chances) == pytest.approx(found.expected + 1 - value.loss)


def test_the_standard_error_of_a_shortfall_is_its_spread_over_seeds():
    view = holding(ACES_OR_STRAIGHTS)
    mine = levels_of(candidates(view.hand, view.options), view.options)
    won = (takers(view, mine, sample_opponents(view, Random(seed), 60)) == 0 for seed in range(200))
    runs = np.array([shortfalls(coins.sum(axis=2), 0) for coins in won])
    assert runs[:, 0, -1].std() == pytest.approx(runs[:, 1, -1].mean(), rel=0.2) and runs[:, 1, -1].all()
