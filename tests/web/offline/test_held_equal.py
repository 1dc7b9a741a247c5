"""Seeded matches through the table on the device, over every preset, option and seating."""

import json
from itertools import cycle

import pytest

from tests.engine.running import of_the_match, played, state_for
from tests.engine.tables import tables
from yazdah import Match
from yazdah.match import steps_of

# Gives every state that the table showed, and its record: as text, which Playwright passes far faster.
PLAY = """async ([match, id]) => {
    const boot = document.querySelector("script[type=module]").src;
    const [{ LocalTable }, { keepHere, matchHere, recordOf }] = await Promise.all(
        ["table", "store"].map((name) => import(new URL(`device/${name}.js`, boot))),
    );
    keepHere({ format: 1, id, opened: 1.8e9, match, dealSeed: id, botSeed: id });
    const states = [];
    await new Promise((resolve, refused) => {
        const changed = () => {
            const { state, sending } = table;
            if (state === states.at(-1)) return;
            states.push(state);
            if (state.status === "finished") resolve();
            else if (!sending && state.to_act[0] === state.seat) table.suggest();
        };
        const table = new LocalTable(id, { changed, refused, suggested: (move) => table.play(move) });
    });
    return JSON.stringify([states, recordOf(matchHere(id), Infinity)]);
}"""


@pytest.mark.cold
def test_the_python_rules_replay_each_record_to_the_same_states(visit, shared_server):
    visitor, levels = visit(f"{shared_server.url}/#/here/here-0"), cycle(["random", "easy", "medium", "hard"])
    visitor.reads("error.not_here")
    for number, table in enumerate(tables(3)):
        own = number % len(table.players)
        seats = [{"name": None, "bot": next(levels)} for _ in table.players]
        seats[own] = {"name": "Sara", "bot": None}
        states, record = json.loads(
            visitor.page.evaluate(PLAY, [played(table) | {"seats": seats}, f"here-seed{number}"])
        )

        match = Match.loads(record)
        assert match.over and match.options == table.options
        expected, made = {}, 0
        for position, mover in steps_of(match):
            made += mover is not None
            expected[made] = state_for(position, own)
        assert {state["version"] for state in states} == expected.keys()
        for state in states:
            assert of_the_match(state) == of_the_match(expected[state["version"]])
