"""The engine's referee against the Python rules."""

from random import Random

import pytest

from tests.engine.running import Refused, of_the_match, played, state_for
from tests.engine.tables import positions, tables
from yazdah import Match, MoveError
from yazdah.games.chorvoli.arranging import groups_in


@pytest.mark.parametrize("match", tables(4), ids=lambda match: f"{match.game}-{len(match.players)}")
def test_every_seat_is_told_what_a_server_would_tell_it(engine, match):
    seats = [None, *range(len(match.players))]
    for turn, seat in enumerate(positions(match, str(match.options), 1 if match.game == "chorvoli" else 0.3)):
        for viewer in (seat, seats[turn % len(seats)]):
            assert of_the_match(engine.stateOf(played(match), viewer)) == of_the_match(
                state_for(match, viewer)
            )
    assert of_the_match(engine.stateOf(played(match), 0)) == of_the_match(state_for(match, 0))


@pytest.mark.parametrize("game", ["pasur", "chorvoli"])
def test_it_refuses_the_moves_that_the_rules_do_and_writes_the_others_alike(engine, game):
    match, rng, verdicts = Match(game), Random(1), set()
    for seat in positions(match, 2, 0.25 if game == "pasur" else 1):
        view, mover = match.view(seat), rng.choice([seat, seat, seat, 0])
        if game == "pasur":
            taken = rng.sample(view.pool, min(len(view.pool), rng.randrange(3)))
            text = f"{rng.choice(view.hand)}x{'+'.join(map(str, taken))}".rstrip("x")
        else:
            groups = [rng.choice(groups_in(view.hand)), rng.sample(view.hand, 3)][: rng.randrange(1, 3)]
            groups = rng.choice([groups, reversed(rng.choice(view.legal_moves()).groups)])
            text = "/".join("+".join(map(str, sorted(group))) for group in groups)
        try:
            expected = str(match.copy().play(text, mover))
        except MoveError:
            expected = None
        try:
            made = engine.advance(played(match), "seed", {"seat": mover, "move": text})["rounds"][
                len(match.log) - 1
            ]
            assert made["moves"][-1] == expected
        except Refused:
            assert expected is None
        verdicts.add(expected is None)
    assert verdicts == {True, False}


def test_a_lessons_groups_may_be_written_in_any_order(engine):
    match = Match("chorvoli", rules="traditional", options={"rounds": 3})
    list(positions(match, 1, 0))
    kept = played(match)
    for each in kept["rounds"]:
        groups = (reversed(move.split("/")) for move in each["moves"])
        each["moves"] = ["/".join("+".join(sorted(group.split("+"))) for group in move) for move in groups]
    assert of_the_match(engine.stateOf(kept, 0)) == of_the_match(state_for(match, 0))


def test_a_resignation_gives_the_other_side_the_match(engine):
    match = Match("pasur", 4, rules="traditional")
    match.deal(Random(1))
    state = engine.stateOf(played(match) | {"resigned": 2}, 0)
    assert (state["status"], state["winners"], state["to_act"], state["legal_moves"]) == (
        "finished",
        [1],
        [],
        [],
    )
