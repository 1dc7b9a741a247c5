"""Every error of the rules, records and matches has a code, and every code a text in each language."""

import ast
import json
import pickle
import re

import pytest

import yazdah
from tests.matches import played
from yazdah import AmbiguousMoveError, Match, RecordError, SetupError
from yazdah.server.site.files import PACKAGE
from yazdah.server.site.release import Site

TEXTS = Site(PACKAGE).texts
CODES = {key.removeprefix("fault.") for key in TEXTS["en"] if key.startswith("fault.")}
# Narrators speak only in the terminal, which is English.
CODED = [
    path
    for pattern in (
        "cards.py",
        "record.py",
        "rounds.py",
        "match.py",
        "core/*.py",
        "games/*.py",
        "games/*/*.py",
    )
    for path in PACKAGE.glob(pattern)
    if not path.stem.startswith("narrat")
]
SOURCES = {path: path.read_text("utf-8") for path in PACKAGE.rglob("*.py")}


def calls(paths, names):
    for path in paths:
        for node in ast.walk(ast.parse(SOURCES[path])):
            if isinstance(node, ast.Call) and getattr(node.func, "id", None) in names:
                yield f"{path.name}:{node.lineno}", node


def test_no_error_is_made_without_a_code():
    assert len(CODED) > 20
    assert [place for place, _ in calls(CODED, yazdah.errors.__all__)] == []


@pytest.mark.parametrize("language", TEXTS)
def test_each_code_has_a_text_whose_blanks_its_values_fill(language):
    own = {}
    for path in PACKAGE.glob(f"**/errors/lang/{language}.json"):
        own |= json.loads(path.read_bytes())
    found = list(calls([path for path, text in SOURCES.items() if "coded(" in text], ["coded"]))
    assert len(found) > 80
    for place, call in found:
        codes = [node.value for node in ast.walk(call.args[1]) if isinstance(node, ast.Constant)]
        # Only the opening pool's code is chosen elsewhere.
        for code in codes or re.findall(r'"(pasur\.pool_has_\w+)"', "".join(SOURCES.values())):
            blanks = set(re.findall(r"\{(\w+)\}", str(own[f"fault.{code}"])))
            assert blanks <= {keyword.arg for keyword in call.keywords}, place


def test_no_text_is_left_without_its_error():
    source = "".join(SOURCES.values())
    assert [code for code in CODES if f'"{code}"' not in source] == []


def faulty_record():
    match = played()
    return match.dumps().replace(f'"{match.log[0].moves[2]}"', '"4Dx4D"')


FAULT = {
    "round": 1,
    "move": 3,
    "given": "4Dx4D",
    "cause": {
        "code": "not_a_move",
        "values": {"given": "4Dx4D", "cause": {"code": "card_twice", "values": {"card": "4D"}}},
    },
}


def test_an_error_holds_its_place_and_its_cause_even_when_pickled():
    with pytest.raises(RecordError) as caught:
        Match.loads(faulty_record())
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.code, error.values) == ("at_move", FAULT)
    assert str(error) == 'round 1, move 3 ("4Dx4D"): "4Dx4D" is not a move: it names 4♦ twice'


@pytest.mark.parametrize("value", [[1], {}, 10**5000, float("nan"), "\ud800" * 999, object()], ids=type)
def test_whatever_was_given_makes_short_json(value):
    with pytest.raises(SetupError) as caught:
        Match("pasur", options={"target": value})
    assert len(json.dumps(caught.value.values, allow_nan=False, ensure_ascii=False).encode()) < 600


def test_an_error_made_by_hand_has_only_its_message():
    error = AmbiguousMoveError("which?", ["a"])
    assert (str(error), error.moves, error.code, error.values) == ("which?", ("a",), None, {})


def test_the_wire_carries_the_fault_from_the_reviews_process(shared_server):
    body = shared_server.http.post("/api/reviews", json={"record": faulty_record()}).json()
    assert (body["code"], body["fault"]) == ("bad_record", {"code": "at_move", "values": FAULT})
