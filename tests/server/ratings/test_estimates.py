import math
from random import Random
from statistics import stdev

import pytest

from yazdah import Match, bot
from yazdah.games import GAMES
from yazdah.server.skill.estimates import NOISE, Company, Skill, after_match, after_rounds, anchored
from yazdah.server.skill.margins import margins_over, replays
from yazdah.server.skill.pools import POOLS, pool_name

POOL = POOLS["pasur-2"]
SETTLED = Skill(1600, 60, 1600, 40)


def against(level):
    return Company((), [[anchored(POOL, level)]])


def test_every_seating_has_a_pool_whose_anchors_rise_with_the_level():
    tables = [
        Match(game, seats, rules=rules)
        for game in ("pasur", "chorvoli")
        for seats in GAMES[game].seat_counts
        for rules in GAMES[game].presets
    ]
    assert {pool_name(match) for match in tables} == POOLS.keys()
    for pool in POOLS.values():
        assert tuple(sorted(pool.anchors, key=pool.anchors.get)) == GAMES[pool.game].levels


def test_a_margin_is_an_exact_observation():
    """By the normal distribution's own rule, with 10 points of drift on each side."""
    skill = after_rounds(POOL, Skill(), against("medium"), [2] * 5)
    prior, noise = 200**2 + 100, NOISE**2 * POOL.rounds / 5 + 100
    assert skill.mu == pytest.approx(1500 + 2 * POOL.scale * prior / (prior + noise))
    assert skill.sigma == pytest.approx(math.sqrt(prior * noise / (prior + noise)))


def test_a_win_never_lowers_a_rating_and_a_loss_never_raises_it():
    won = after_match(POOL, SETTLED, against("random"), [0.5] * 5, "won")
    lost = after_match(POOL, Skill(900, 60, 900, 40), against("master"), [-0.5] * 5, "lost")
    assert (won.mu < 1600 < won.rating, lost.rating < 900 < lost.mu) == (True, True)


def test_wins_over_the_weakest_bot_are_no_way_up():
    skill = Skill(2000, 220, 2000, 1)
    for _ in range(200):
        skill = after_match(POOL, skill, against("random"), [6] * 5, "won")
    assert (skill.rating < 2005, skill.provisional) == (True, True)


@pytest.mark.parametrize("margins", [[], [9, 9], [-20, -20, -20]])
def test_giving_up_is_a_loss_and_no_better_than_the_score(margins):
    skill = after_match(POOL, SETTLED, against("master"), margins, "gave_up")
    assert skill.rating < 1595
    assert skill.mu <= after_rounds(POOL, SETTLED, against("master"), margins).mu


def test_the_next_level_is_for_someone_nearer_to_a_higher_one():
    suggested = [POOL.level_after("medium", POOL.anchors[level]) for level in ("easy", "medium", "master")]
    assert suggested == [None, None, "hard"]
    assert POOL.level_after("master", 3000) is None


def test_a_replay_with_the_seats_own_move_gives_the_real_round():
    match, rng, easy = Match("chorvoli", rules="traditional"), Random(1), bot("chorvoli", "easy")
    for seat in match.turns(rng):
        match.play(easy.choose(match.view(seat), rng), seat)
    found = list(replays(match, 2))
    assert [each.number for each in found] == [each.state.number for each in match.log if each.moves]
    assert {each.margin_over(easy.choose(each.state.view(2), rng)) for each in found} == {0}
    assert sum(each.margin_over(rng.choice(each.state.view(2).legal_moves())) for each in found) > 0


def test_a_margin_in_pasur_leaves_out_what_the_cards_were_worth():
    raw, fair, rng = [], [], Random(1)
    for _ in range(150):
        match = Match("pasur", options={"target": 1})
        for seat in match.turns(rng):
            match.play(bot("pasur", "easy").choose(match.view(seat), rng))
        raw += [first - second for first, second in match.rounds]
        fair += margins_over(match, 0, [1])
        assert margins_over(match, 1, [0]) == pytest.approx(
            [-margin for margin in fair[-len(match.rounds) :]]
        )
    assert stdev(fair) < stdev(raw)
