import os
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.commands import CASES
from tests.matches import played
from yazdah import DECK, Match, RecordError

HEAD = 'format = 1\ngame = "pasur"\nplayers = ["Sara", "Omid"]\n'
DECK_LINE = f'deck = "{" ".join(map(str, DECK))}"\n'
SAMPLES = [(CASES / name).read_text() for name in ("pasur-03.toml", "chorvoli-02.toml")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "format is missing"),
        ("format = 3\nnovelty = 1", "format 3 is newer"),
        ("format = true", "format must be 1"),
        (HEAD + "colour = 1", 'unknown key "colour"'),
        (HEAD + 'rules = "modern"', 'unknown rules "modern"'),
        (HEAD + "[options]\nkickers = true", 'unknown option "kickers"'),
        (HEAD + "[options]\ntarget = 0", "target"),
        (HEAD + "[options]\ntarget = true", "target"),
        (HEAD.replace("pasur", "poker"), 'unknown game "poker"'),
        (HEAD.replace(', "Omid"', ""), "for 2, 3 or 4 players"),
        (HEAD + "[[rounds]]\nmoves = []", "round 1: deck is missing"),
        (HEAD + "[[rounds]]\n" + DECK_LINE.replace("KS", "KH"), "round 1: the deck has K♥ twice"),
        (HEAD + "[[rounds]]\n" + DECK_LINE.replace(" KS", ""), "51 cards, not 52 (it lacks K♠)"),
        (HEAD + "[[rounds]]\n" + DECK_LINE + 'moves = ["AC", "KS"]', 'round 1, move 2 ("KS"): K♠ is not in'),
        (HEAD + "[[rounds]]\n" + DECK_LINE + "moves = [3]", "round 1: move 1 must be text"),
        (HEAD + ("[[rounds]]\n" + DECK_LINE) * 2, "round 2: round 1 is unfinished"),
        (HEAD + '[[rounds]]\npool = "AC 2C 3C 4C"\nmoves = ["AC"]', "it was in the opening pool"),
        (HEAD + "players = []", "not valid TOML"),
        (HEAD + "#" * 2**20, "over the limit of 1 MB"),
        ("a = " + "[" * 400_000, "nested too deeply"),
        ("a = " + "{a = " * 100_000, "nested too deeply"),
        ("a" + ".a" * 400_000 + " = 1", "nested too deeply"),
        ("format = " + "9" * 100_000, "huge number"),
        ("format = 0x" + "f" * 100_000, "is newer"),
        (HEAD + '"\\u001b[2J\\n" = 1', "unknown key"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_bad_record_gets_one_line_that_names_the_file_and_the_cause(tmp_path, text, cause):
    path = tmp_path / "bad.toml"
    path.write_text(text)
    with pytest.raises(RecordError) as caught:
        Match.load(path)
    message = str(caught.value)
    assert message.startswith(f"{path}: ")
    assert cause in message
    assert message.isprintable()
    assert len(message) < 400


@pytest.mark.parametrize(("data", "cause"), [(HEAD.encode("utf-16"), "line 1"), (b"\n\xff", "line 2")])
def test_other_encodings_are_refused(tmp_path, data, cause):
    (tmp_path / "bad.toml").write_bytes(data)
    with pytest.raises(RecordError, match=cause):
        Match.load(tmp_path / "bad.toml")


def test_a_file_without_end_is_refused():
    with pytest.raises(RecordError, match="1 MB"):
        Match.load("/dev/zero")


@pytest.mark.parametrize("text", SAMPLES, ids=["pasur", "chorvoli"])
def test_the_way_that_a_record_was_saved_makes_no_difference(text):
    respelled = text.replace('"pasur"', '"Pasur"').replace('"chorvoli"', '"Chor Voli"')
    assert Match.loads("\ufeff" + respelled.replace("\n", "\r\n")).log == Match.loads(text).log
    pasted = Match.loads(
        f"```toml\n{text}```\n".replace("\n", "\r").replace(" =", "\xa0=").replace("P0", "P\xa00")
    )
    assert (pasted.log, pasted.players[0]) == (Match.loads(text).log, "P\xa00")


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_round_from_a_real_table_needs_only_its_pool(players):
    match, rng = Match("pasur", players), Random(players)
    for seat in match.turns(rng):
        match.play(rng.choice(match.view(seat).legal_moves()))
    text = match.dumps()
    for logged in match.log:
        pool = " ".join(map(str, logged.state.opening))
        text = text.replace(f'deck = "{" ".join(map(str, logged.deck))}"', f'pool = "{pool}"')
    assert "deck" not in text
    assert Match.loads(text).rounds == match.rounds


@settings(max_examples=200, deadline=None, derandomize=True, database=None)
@given(st.lists(st.text() | st.text('"\\\n,]\u202e\x1b\x7f'), min_size=2, max_size=2))
def test_any_name_survives_and_is_written_without_control_characters(names):
    text = Match("pasur", names).dumps()
    assert Match.loads(text).players == tuple(names)
    assert not set(text) & set("\x1b\x7f\u202e\r")


@settings(max_examples=400, deadline=None, derandomize=True, database=None)
@given(st.sampled_from(SAMPLES), st.data())
def test_a_damaged_record_opens_or_gets_one_line(text, data):
    pieces = st.sampled_from([*"\"'[]{}=.,#x+/\\\n", "1e9", "true", "[[rounds]]", "[fairness]", "1979-05-27"])
    for _ in range(data.draw(st.integers(1, 3))):
        start = data.draw(st.integers(0, 200) | st.integers(0, len(text)))
        text = (
            text[:start]
            + data.draw(pieces | st.text(max_size=4))
            + text[start + data.draw(st.integers(0, 9)) :]
        )
    try:
        match = Match.loads(text)
    except RecordError as error:
        assert len(str(error).splitlines()) == 1
    else:
        assert Match.loads(match.dumps()).log == match.log


def test_a_failed_save_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "match.toml"
    path.write_text("old")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(OSError, match="No space"):
        Match("pasur").save(path)
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("match.toml", "old")]


def test_a_forgotten_move_from_a_real_table_is_named():
    (logged,) = played().log
    forgotten = next(move for move in logged.moves if not move.taken)
    moves = [str(move) for move in logged.moves if move != forgotten]
    with pytest.raises(RecordError, match=rf"move \d+: it takes {forgotten.card.pretty}, which nobody"):
        Match.loads(f'{HEAD}[[rounds]]\npool = "{" ".join(map(str, logged.state.opening))}"\nmoves = {moves}')
