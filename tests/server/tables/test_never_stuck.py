"""People do anything, in any order. After each step, whoever is present can finish the match alone."""

import copy
from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from tests.server.tables.bare import BareTable
from yazdah import Match
from yazdah.record import format_record
from yazdah.server.tables import absence, actions, seating
from yazdah.server.tables.states import StateWriter
from yazdah.server.wire.messages import Fill, Free, Swap
from yazdah.server.wire.refusals import Refusal

SETUPS = [
    ("pasur", ["human"] * 2, {"target": 1}),
    ("pasur", ["human"] * 3, {"target": 1}),
    ("pasur", ["human", "human", "easy", "human"], {"target": 1, "teams": True}),
    ("chorvoli", ["human", "human", "human", "easy"], {"rounds": 3}),
]


def do_something(bare, rng, newcomer):
    person, place = rng.choice(bare.people or ["nobody"]), rng.randrange(len(bare.table.seats))
    own, gone = bare.table.seat_of(person), [other for other in bare.people if other in bare.gone_since]
    by_anyone = [
        (2, lambda: bare.join(newcomer, rng.choice(["Sara", "You"]))),
        (2, lambda: bare.drop(person)),
        (2, lambda: bare.connect(person)),
        (6, lambda: bare.wait(rng.choice([1, 20, 60, 400]))),
        (0.1, lambda: bare.do(seating.forget, f"player {person}")),
    ]
    by_the_present = [
        (3, lambda: bare.do(actions.ready, person, "ab")),
        (5, lambda: own in bare.table.match.to_act and bare.move(own)),
        (4, lambda: bare.cover(person, bare.table.seat_of(rng.choice(gone)) if gone else place)),
        (0.8, lambda: bare.do(actions.leave, person)),
        (0.4, lambda: bare.do(actions.resign, person)),
        (1, lambda: bare.do(absence.back, person)),
        (0.5, lambda: bare.do(seating.arrange, person, Free(type="free", seat=place))),
        (1, lambda: bare.do(seating.arrange, person, Fill(type="fill", seat=place, bot="easy"))),
        (1, lambda: bare.do(seating.arrange, person, Swap(type="swap", seats=(place, 0)))),
    ]
    weights, steps = zip(*by_anyone, *([] if person in bare.gone_since else by_the_present), strict=True)
    with suppress(Refusal):
        rng.choices(steps, weights)[0]()


def finish_alone(bare, person):
    """Everyone else vanishes, and this person does only what the state offers them."""
    bare = copy.copy(bare)
    bare.log, bare.gone_since = [], dict(bare.gone_since)
    for other in set(bare.people) - {person}:
        bare.drop(other)
    for _ in range(200):
        state = bare.state(own := bare.table.seat_of(person))
        offered = [place for place, seat in enumerate(state["seats"]) if seat.get("may_cover")]
        free = [place for place, seat in enumerate(state["seats"]) if not (seat["name"] or seat["bot"])]
        if state["winners"]:
            return
        if state["seats"][own]["covered"]:
            bare.do(absence.back, person)
        elif offered:
            bare.cover(person, offered[0])
        elif free and state["host"] == own:
            bare.do(seating.arrange, person, Fill(type="fill", seat=free[0], bot="easy"))
        elif own in state["to_act"]:
            bare.move(own)
        elif not bare.do(actions.ready, person, "ab"):
            bare.wait(0 if bare.table.bots_to_act else 60)
    pytest.fail(f"{person} is stuck at {state}")


@pytest.mark.parametrize("clock", [None, 20])
@pytest.mark.parametrize(("game", "seats", "options"), SETUPS)
def test_whoever_is_present_can_always_finish(game, seats, options, clock):
    kinds = Counter()
    for seed in range(12):
        bare, rng, seen = BareTable(game, seats, seed, options=options, clock=clock), Random(seed), None
        writer = StateWriter()
        if seed % 3 == 0:
            bare.start()
        for step in range(60):
            do_something(bare, rng, f"guest {step}")
            table, present = bare.table, [person for person in bare.people if person not in bare.gone_since]
            # What a room remembers of a state is never stale.
            assert writer.shared(table, 0, {}, False) == StateWriter().shared(table, 0, {}, False)
            names = [name for name in bare.of_seats("name") if name]
            assert len(set(names)) == len(bare.people)
            if present and seen != (seen := (table.seats, table.host, table.deadlines)):
                finish_alone(bare, rng.choice(present))
        again = bare.replayed()
        assert (again.seats, again.host, again.deadlines) == (table.seats, table.host, table.deadlines)
        assert Match.loads(format_record(table.record())).winners == table.match.winners
        kinds.update(event["kind"] for event in bare.log)
    assert {"join", "free", "host", "move", "cover", "back", "leave"} <= kinds.keys()
