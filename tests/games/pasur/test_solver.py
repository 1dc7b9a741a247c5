from dataclasses import replace
from itertools import product
from random import Random

import pytest

from tests.commands import json_lines, yazdah
from tests.games.pasur.positions import moves_of, played_until, random_round
from yazdah import Match, YazdahError, solve
from yazdah.cards import DECK
from yazdah.games.pasur.captures import moves_with
from yazdah.games.pasur.kernels.bitsets import CLUBS
from yazdah.games.pasur.solver import tallies
from yazdah.games.pasur.solver.solve import solve_round


def margin(state, side):
    return state.points[side] - state.points[1 - side]


def minimax(state, side):
    if not state.to_act:
        return margin(state, side)
    values = [minimax(state.play(move), side) for move in moves_of(state)]
    return max(values) if state.sides[state.to_act[0]] == side else min(values)


def check(state):
    side, solved = state.sides[state.to_act[0]], solve_round(state)
    values = {move: minimax(state.play(move), side) for move in moves_of(state)}
    assert solved.value == max(values.values()) == values[solved.move]


@pytest.mark.parametrize(
    ("last_deal_sur", "surs_cancel"), list(product(["score", "cancel", "none"], [False, True]))
)
def test_endings_agree_with_plain_minimax(last_deal_sur, surs_cancel):
    rng = Random(f"{last_deal_sur} {surs_cancel}")
    fixed = {"teams": True, "early_finish": False, "last_deal_sur": last_deal_sur, "surs_cancel": surs_cancel}
    for players, plays, times in [(2, 37, 2), (2, 39, 2), (2, 42, 40), (4, 39, 8), (4, 42, 25), (2, 47, 5)]:
        for _ in range(times):
            check(played_until(random_round(rng, players, **fixed), plays, rng))


def dealt_last(state, hands):
    """The round with these cards in the hands of its last deal, or None if one has left the stock."""
    stock = {str(card): card for card in state.stock}
    if not all(name in stock for hand in hands for name in hand.split()):
        return None
    hands = [[stock.pop(name) for name in hand.split()] for hand in hands]
    last = [card for hand in hands for card in hand + [stock.popitem()[1] for _ in range(4 - len(hand))]]
    return replace(state, stock=(*stock.values(), *last))


@pytest.mark.parametrize(
    "hands", [("AH", "TC TD"), ("9C 9H", "2C 2H 2S"), ("JS QH", "JC JH QC"), ("6C 6H", "5C 5H 5S")]
)
def test_endings_with_like_cards_in_a_hand_agree_with_plain_minimax(hands):
    rng, checked = Random(hands[1]), 0
    while checked < 10:
        if state := dealt_last(random_round(rng, 2, early_finish=False, ten_of_diamonds=3), hands):
            check(played_until(state, 41, rng))
            checked += 1


def test_the_ten_of_diamonds_is_not_like_the_ten_of_clubs_once_clubs_are_decided():
    rng = Random(320)
    state = dealt_last(random_round(rng, 2, early_finish=False, ten_of_diamonds=3), ("AH", "TC TD"))
    state = played_until(state, 41, rng)
    check(state)
    assert str(solve_round(state).move) == "TDxAH"


@pytest.mark.parametrize("ten", [0, 3])
def test_the_lookups_give_each_capture_that_takes_the_clubs_it_can(ten):
    def tally(cards):
        return sum(tallies.tally_of(int(card), ten) for card in cards)

    rng = Random(ten)
    for _ in range(1000):
        card, *pool = rng.sample(DECK if rng.random() < 0.5 else DECK[:20], rng.randint(1, 13))
        word, own = tallies.captures_of(card >> 2)
        ways = own & tallies.captures_in(tally(pool), word)
        found = {tallies.taken_by(64 * word + bit, tally(pool)) for bit in range(64) if ways >> bit & 1}
        # Of the captures that count the same by rank, the greatest tally has every club.
        legal = sorted(tally(move.taken) for move in moves_with(card, tuple(pool)))
        best = {taken & ~CLUBS: taken for taken in legal}
        assert (found or {0}) == set(best.values())


@pytest.mark.parametrize("players", [2, 4])
def test_a_whole_round_is_worth_the_best_of_its_moves_and_ends_at_its_value(players):
    rng = Random(players)
    for _ in range(12 if players == 2 else 3):
        state = random_round(rng, players, teams=True, early_finish=False)
        side, value = state.sides[state.leader], solve_round(state).value
        assert value == max(-solve_round(state.play(move)).value for move in moves_of(state))
        while state.to_act:
            solved = solve_round(state)
            assert solved.value == (value if state.sides[state.to_act[0]] == side else -value)
            state = state.play(solved.move)
        assert margin(state, side) == value


def test_early_finish_is_set_aside():
    state = random_round(Random(0), 2, early_finish=False, target=30)
    racing = replace(state, options=replace(state.options, early_finish=True))
    assert solve_round(racing) == solve_round(state)


def dealt(game, players):
    match = Match(game, players)
    next(match.turns(Random(1)))
    return match


@pytest.mark.parametrize(
    ("match", "cause"),
    [
        (dealt("pasur", 3), "this match has 3"),
        (dealt("pasur", 4), "this match has 4"),
        (dealt("chorvoli", 4), "Chor Voli cannot be solved"),
        (Match("pasur"), "nobody is to act"),
    ],
)
def test_what_cannot_be_solved_is_refused(match, cause):
    with pytest.raises(YazdahError, match=cause):
        solve(match)


def test_the_command_goes_on_past_a_bad_file(tmp_path):
    dealt("pasur", 3).save(tmp_path / "three.toml")
    (match := dealt("pasur", 2)).save(tmp_path / "two.toml")
    solution = solve(match)
    done = yazdah("solve", "--json", tmp_path / "three.toml", two := tmp_path / "two.toml")
    bad, good = json_lines(done)
    assert (done.returncode, set(bad)) == (1, {"file", "error"})
    assert good == {"file": str(two), "seat": 0, "value": solution.value, "move": str(solution.move)}
    assert f"{solution.value:+}" in yazdah("solve", two).stdout.replace(str(two), "")
