"""What phones type and chat apps paste gives the same result as clean text."""

import json

import numpy as np
import pytest
import typer.main
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.commands import ROOT, json_lines, yazdah
from yazdah import Card, Match, RecordError, SetupError, bot
from yazdah.cli import app
from yazdah.cli.shared.arguments import plain_arguments
from yazdah.record import SIZE_LIMIT

TYPED = ROOT / "tests" / "typed"
CLEAN = (TYPED / "typed-direction-mark.toml").read_text("utf-8").removeprefix("\u200e")
HEAD = 'format = 1\ngame = "pasur"\n'


def refusal(text):
    with pytest.raises(RecordError) as caught:
        Match.loads(text)
    return caught.value


def test_each_typed_record_gives_its_result():
    expected = [json.loads(line) for line in (TYPED / "expected.jsonl").read_text().splitlines()]
    assert {line["file"] for line in expected} == {path.name for path in TYPED.glob("*.toml")}
    found = json_lines(yazdah("replay", "--json", *(TYPED / line["file"] for line in expected)))
    assert [(line["scores"], line["winners"]) for line in found] == [
        (line["scores"], line["winners"]) for line in expected
    ]


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("\nmoves", "\n\u200fMoves"),
        ("[[rounds]]", "[[Rounds]]"),
        ("target = 12", "Target\u202f= ١٢\nTeams = True"),
        ("target = 12", "target = 12\nLast_deal_sur = “None”  # Sara's “rule"),
        ('"pasur"', "«چهار\u200cبرگ»"),
        ('"pasur"', "”pasur“"),
        ('"pasur"', "\u2018Pasur\u2019"),
        ('"pasur"', '“pasur"'),
        ('"traditional"', '"سنتي"'),
        ('", "', '"\u200f، "'),
        ('"AD"', '"Seat ۱: \u200ea♦\ufe0f"'),
        ("format = 1", "```Format = ۱"),
        ("format", "\u200f \n\n  ``` TOML\nformat"),
    ],
)
def test_the_way_that_a_record_was_typed_makes_no_difference(clean, typed):
    assert clean in CLEAN
    assert Match.loads(CLEAN.replace(clean, typed)).dumps() == Match.loads(CLEAN).dumps()


@settings(max_examples=100, deadline=None, derandomize=True, database=None)
@given(st.text("“”«»\u2018\u2019'،۱٢يك\u200f\u200c\xa0`#A, "))
def test_a_name_passes_through_untouched(name):
    assert Match.loads(f'{HEAD}Players = ["{name}B"، “Omid”]').players == (f"{name}B", "Omid")


def test_a_name_in_curly_quotes_keeps_all_that_is_inside():
    name = "O\u2019Neil، «علي» ۲\u200f"
    assert Match.loads(f"{HEAD}players = [“{name}”, «Omid»]").players == (name, "Omid")


@pytest.mark.parametrize(
    "players", ["“Sara” “Omid”, “Ali”", "“Sara “Ace” K”, “Omid”", "“Sara, Omid", '"Sara", "Omid”']
)
def test_unclear_quotes_are_not_guessed_at(players):
    error = refusal(f"\r\n```toml\r\n{HEAD}players = [{players}]\n```")
    assert (error.code, error.values) == ("unclear_quotes", {"line": 5})


def test_a_syntax_error_keeps_its_line_and_column():
    error = refusal("\u200f\n```toml\nFormat = ۱\ngame = “pasur”\nrules = basic\n```\n")
    assert (error.code, error.values["line"], error.values["column"]) == ("syntax", 5, 9)


def test_two_spellings_of_one_key_are_refused():
    assert refusal(f"{HEAD}Game = 'chorvoli'\n").code == "syntax"
    with pytest.raises(SetupError, match="target is given twice"):
        Match("pasur", options={"target": 5, "Target": 6})


@pytest.mark.parametrize("piece", ["“", "“a”,", "\u200f", " ", "`", "\n", '"\\', "«\\", "“a”  "])
def test_a_megabyte_of_any_piece_is_refused(piece):
    assert refusal(piece * (SIZE_LIMIT // len(piece.encode()))).code != "too_large"


@pytest.mark.parametrize(
    "name",
    ["", " ", "\u200c", "\u3164", "\u0640", "\u0301\u0323" * 200_000],
    ids=lambda name: ascii(name[:2]),
)
def test_a_blank_name_is_refused_unless_the_library_saved_it(name):
    error = refusal(f'{HEAD}players = ["Sara", "{name}"]')
    assert str(error) == "players: name 2 is blank"
    saved = Match("pasur", ["Sara", name]).dumps()
    assert Match.loads(saved.replace("\n", "\r\n")).players == ("Sara", name)


def test_a_blank_name_is_refused_where_the_moves_were_written_by_hand():
    assert refusal(CLEAN.replace("P0", "")).code == "blank_name"
    assert Match.loads(Match.loads(CLEAN).dumps().replace("P0", "")).players == ("", "P1")


def test_persian_names_serve_the_library():
    match = Match("چهاروالي", rules="ساده")
    assert (match.game, match.rules) == ("chorvoli", "basic")
    assert type(bot("پاسور", "آسان")) is type(bot("pasur", "easy"))
    assert Card.parse("\u202b۱۰♦\u202c") == Card.parse("TD")
    assert Match.loads(f'{HEAD}players = ["A", "B"]\nseats = ["Human", "استاد"]').seats == ("human", "master")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Serve --port ۸۰۱۱ --db ۱.db", "serve --port 8011 --db ۱.db"),
        ("play پاسور —Target=۳۱\u200f --names علي،۲", "play pasur --target=31 --names علي،۲"),
        ("hint --json ۱.toml --seed ٧ Play -- --Seed ۱", "hint --json ۱.toml --seed 7 Play -- --Seed ۱"),
        ("arena pasur easy easy --option target=۹", "arena pasur easy easy --option target=9"),
    ],
)
def test_flags_are_normalised_but_names_and_paths_are_not(typed, meant):
    assert list(plain_arguments(typer.main.get_command(app), typed.split())) == meant.split()


def test_a_match_in_the_terminal_takes_persian_digits(tmp_path):
    flags = ["--seed", "۷", "--target", "۳۱", "--bot", "آسان", "--save", tmp_path / "۱.toml"]
    yazdah("play", "پاسور", *flags, typed="\u200f۱\n\u200fQuit\n۱\n")
    match = Match.load(tmp_path / "۱.toml")
    assert (match.options.target, match.seats, len(match.log[0].moves)) == (31, ("human", "easy"), 2)


def test_numpy_scalars_are_taken_and_kept_as_plain_values():
    match = Match("pasur", np.int8(2), options={"target": np.int64(31), "surs_cancel": np.True_})
    match.deal(CLEAN.split('deck = "')[1].split('"')[0])
    assert type(match.view(np.int64(0)).seat) is int
    match.play("JC", np.uint8(0))
    match.resign(np.int32(1))
    assert "resigned = 1\n\n[options]\ntarget = 31\nsurs_cancel = true\n" in match.dumps()
    for wrong in ({"target": np.True_}, {"target": np.float64(31)}, {"teams": np.int64(1)}):
        with pytest.raises(SetupError):
            Match("pasur", options=wrong)
