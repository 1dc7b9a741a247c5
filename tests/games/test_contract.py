"""What every game must do, for every seat count and preset, with any options on top."""

import json
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from yazdah import DECK, Match, MoveError, bot
from yazdah.core.options import specs_of
from yazdah.games import GAMES
from yazdah.match import steps_of

SETUPS = [
    (name, seats, rules)
    for name, game in GAMES.items()
    for seats in game.seat_counts
    for rules in game.presets
]
# Cards that no longer sit in a hand, and what a round's points must add up to.
ELSEWHERE = {
    "pasur": lambda state: [*state.stock, *state.pool, *sum(state.piles, ())],
    "chorvoli": lambda _: [],
}


def pasur_totals(state):
    total = 10 + state.options.ten_of_diamonds + sum(state.surs) * state.options.sur_points
    if state.early:
        return range(total + 8)
    return {total + 7} if len(state.piles) == 2 else {total, total + 7}


TOTALS = {"pasur": pasur_totals, "chorvoli": lambda _: {0}}


def values_of(spec):
    if spec.type == "int":
        return st.integers(spec.bounds[0], min(spec.bounds[1], 30))
    return st.booleans() if spec.type == "bool" else st.sampled_from(spec.choices)


def played(data, name, seats, rules):
    """Up to two rounds of random play, with the seats that act at once in any order."""
    changes = {spec.name: values_of(spec) for spec in specs_of(GAMES[name].presets[rules])}
    match = Match(name, seats, rules=rules, options=data.draw(st.fixed_dictionaries({}, optional=changes)))
    rng = Random(data.draw(st.integers(0, 2**32)))
    while not match.over and len(match.rounds) < 2:
        match.deal(rng)
        while match.to_act:
            seat = rng.choice(match.to_act)
            match.play(bot(name, "random").choose(match.view(seat), rng), seat)
    return match, rng


def contract(test):
    quick = settings(max_examples=6, deadline=None, derandomize=True, database=None)
    return pytest.mark.parametrize("setup", SETUPS, ids=str)(quick(given(data=st.data())(test)))


def states_of(match):
    return [step.log[-1].state for step, _ in steps_of(match)]


@contract
def test_cards_are_conserved_and_points_add_up(setup, data):
    match, _ = played(data, *setup)
    for state in states_of(match):
        assert sorted([*sum(state.hands, ()), *ELSEWHERE[match.game](state)]) == list(DECK)
        assert state.points is None or sum(state.points) in TOTALS[match.game](state)
    assert match.scores == tuple(map(sum, zip(*match.rounds, strict=True)))


@contract
def test_moves_and_records_survive_a_round_trip(setup, data):
    match, rng = played(data, *setup)
    for state in states_of(match):
        for seat in state.to_act[:1]:
            move = rng.choice(state.view(seat).legal_moves())
            assert state.read_move(str(move)) == state.read_move(str(move).lower()) == (seat, move)
    again = Match.loads(match.dumps())
    assert (again.log, again.options, again.dumps()) == (match.log, match.options, match.dumps())


@contract
def test_swapping_hidden_cards_leaves_a_view_and_a_bots_move_unchanged(setup, data):
    match, rng = played(data, *setup)
    game = GAMES[match.game]
    for state in states_of(match):
        for seat in state.to_act[:1]:
            others = [place for place in range(len(state.hands)) if place != seat]
            stock = getattr(state, "stock", None)
            hidden = [*(card for place in others for card in state.hands[place]), *(stock or ())]
            rng.shuffle(hidden)
            hands = [
                own if place == seat else tuple(hidden.pop() for _ in own)
                for place, own in enumerate(state.hands)
            ]
            swapped = replace(state, hands=tuple(hands), **({"stock": tuple(hidden)} if stock else {}))
            assert swapped.view(seat) == state.view(seat)
            easy = game.bot("easy")
            assert easy.choose(swapped.view(seat), Random(1)) == easy.choose(state.view(seat), Random(1))
            sent = json.dumps([game.describe_round(state.view(None)), game.describe_seat(state.view(seat))])
            assert not [card for place in others for card in state.hands[place] if str(card) in sent]


@contract
def test_a_sampled_state_gives_back_its_view(setup, data):
    match, rng = played(data, *setup)
    for state in states_of(match):
        seat = rng.choice([None, *range(len(state.hands))])
        sampled = state.view(seat).sample(rng)
        assert sampled.view(seat) == state.view(seat)
        assert sorted([*sum(sampled.hands, ()), *ELSEWHERE[match.game](sampled)]) == list(DECK)


@contract
def test_an_illegal_move_changes_nothing(setup, data):
    match, rng = played(data, *setup)
    for step, mover in steps_of(match):
        before = step.log
        # A move cannot be made twice, nor for another seat.
        attempts = [("no move", None), *([(before[-1].moves[-1], None)] if mover is not None else [])]
        for seat in step.to_act[:1]:
            move = bot(match.game, "random").choose(step.view(seat), rng)
            attempts.append((move, (seat + 1) % len(match.players)))
        for move, seat in attempts:
            with pytest.raises(MoveError):
                step.play(move, seat)
        assert step.log == before
