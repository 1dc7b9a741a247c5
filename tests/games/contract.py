"""Random matches of any game, and what a seat may not know in them."""

import re
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from yazdah import DECK, Card, Match, MoveError, bot
from yazdah.core.options import specs_of
from yazdah.games import GAMES
from yazdah.match import steps_of


def for_every_setup(*names):
    """Runs a test, which takes `setup` and `data`, for each seat count and preset of these games, or all."""
    setups = [
        (name, seats, rules)
        for name in names or GAMES
        for seats in GAMES[name].seat_counts
        for rules in GAMES[name].presets
    ]
    quick = settings(max_examples=6, deadline=None, derandomize=True, database=None)
    return lambda test: pytest.mark.parametrize("setup", setups, ids=str)(quick(given(data=st.data())(test)))


def values_of(spec):
    if spec.type == "int":
        return st.integers(spec.bounds[0], min(spec.bounds[1], 30))
    return st.booleans() if spec.type == "bool" else st.sampled_from(spec.choices)


def drawn_match(data, name, seats, rules):
    """Up to two rounds of random play with any options, with the seats that act at once in any order."""
    changes = {spec.name: values_of(spec) for spec in specs_of(GAMES[name].presets[rules])}
    match = Match(name, seats, rules=rules, options=data.draw(st.fixed_dictionaries({}, optional=changes)))
    rng = Random(data.draw(st.integers(0, 2**32)))
    while not match.over and len(match.rounds) < 2:
        match.deal(rng)
        while match.to_act:
            seat = rng.choice(match.to_act)
            match.play(bot(name, "random").choose(match.view(seat), rng), seat)
    return match, rng


def states_of(match):
    return [step.log[-1].state for step, _ in steps_of(match)]


def cards_named(value):
    return set(map(Card.parse, re.findall("[A2-9TJQK][CDHS]", str(value))))


def secrets_of(match, rng):
    """For each position of the last round: a seat to act, cards that it has not seen, and a twin position.

    The twin has those cards in other places. It is None if that stops a move, or ends the round.
    """
    steps = [(step.copy(), mover) for step, mover in steps_of(match, len(match.log))]
    seats, logged = range(len(match.players)), match.log[-1]
    ever_held = {card for step, _ in steps for seat in seats for card in step.view(seat).hand}
    face_up = cards_named(GAMES[match.game].describe_round(steps[0][0].view(None))) - ever_held
    for count, (position, _) in enumerate(steps[:-1]):
        seat, moves = rng.choice(position.to_act), logged.moves[:count]
        held = {card for other in seats if other != seat for card in position.view(other).hand}
        movable = set(DECK) - face_up - set(position.view(seat).hand) - cards_named(list(map(str, moves)))
        others = rng.sample(sorted(movable), len(movable))
        twin = position.copy()
        del twin._log[-1]
        twin.deal([others.pop() if card in movable else card for card in logged.deck])
        try:
            for move, (_, mover) in zip(moves, steps[1:], strict=False):
                twin.play(move, mover)
        except MoveError:
            twin = None
        yield position, seat, held | movable, twin if twin and twin.to_act else None
