import json

import pytest

from tests.commands import CASES, json_lines, yazdah
from yazdah import Match

EXPECTED = [json.loads(line) for line in (CASES / "expected.jsonl").read_text().splitlines()]


def in_standard_form(line):
    def spelled(move):
        card, _, taken = move.partition("x")
        return card, sorted(taken.split("+"))

    moves = {"legal_moves": sorted(map(spelled, line["legal_moves"]))} if "legal_moves" in line else {}
    return line | moves


def test_every_sample_record_gives_its_expected_line():
    done = yazdah("replay", "--json", *(line["file"] for line in EXPECTED), cwd=CASES)
    assert len(EXPECTED) == len(list(CASES.glob("*.toml")))
    assert list(map(in_standard_form, json_lines(done))) == list(map(in_standard_form, EXPECTED))
    assert done.returncode == 0


@pytest.mark.parametrize("name", [line["file"] for line in EXPECTED])
def test_a_sample_record_survives_being_written_again(name):
    match = Match.load(CASES / name)
    assert Match.loads(match.dumps()).log == match.log
