"""What every game must do, for every seat count and preset, with any options on top."""

import gc
import json
from dataclasses import dataclass, field, fields
from random import Random

import pytest

from tests.games.contract import cards_named, drawn_match, for_every_setup, secrets_of, states_of
from tests.matches import played
from yazdah import Card, Match, MoveError, bot
from yazdah.core import PLAIN_LEVELS
from yazdah.games import GAMES
from yazdah.games.pasur import PasurRound, PasurView
from yazdah.match import steps_of

contract = for_every_setup()


@pytest.mark.parametrize("name", GAMES)
def test_a_game_has_the_basic_preset_and_the_plain_levels(name):
    game = GAMES[name]
    assert game.presets["basic"] == type(game.presets["basic"])()
    assert game.levels[:2] == PLAIN_LEVELS
    assert played(name, rules="basic", level="easy").rounds


@contract
def test_no_card_is_in_two_hands_and_the_scores_add_up(setup, data):
    match, _ = drawn_match(data, *setup)
    for state in states_of(match):
        held = [card for seat in range(len(match.players)) for card in state.view(seat).hand]
        assert len(held) == len(set(held))
    assert match.scores == tuple(map(sum, zip(*match.rounds, strict=True)))


@contract
def test_moves_and_records_survive_a_round_trip(setup, data):
    match, rng = drawn_match(data, *setup)
    for number, state in enumerate(states_of(match)):
        for seat in state.to_act[:1]:
            # The bot draws a legal move without listing them all, which may be many thousands.
            view = state.view(seat)
            move = bot(match.game, "random").choose(view, rng) if number else rng.choice(view.legal_moves())
            for text in (str(move), str(move).lower()):
                assert state.read_move(text, seat) == (seat, move)
    again = Match.loads(match.dumps())
    assert (again.log, again.options, again.dumps()) == (match.log, match.options, match.dumps())


def cards_within(value):
    """All that a bot could dig out of a value, whether or not `==` and `repr` show it."""
    if isinstance(value, Card):
        return {value}
    parts = (part for part in gc.get_referents(value) if not isinstance(part, type))
    return set().union(*map(cards_within, parts))


def check_secrecy(match, rng):
    game = GAMES[match.game]
    for position, seat, hidden, twin in secrets_of(match, rng):
        view, watched = position.view(seat), position.view(None)
        assert not cards_within([view, watched]) & hidden, "a view holds a hidden card"
        sent = json.dumps([game.describe_round(watched), game.describe_seat(view)])
        assert not cards_named(sent) & hidden, "the wire names a hidden card"
        assert twin is None or twin.view(seat) == view, "a view depends on hidden cards"


@contract
def test_a_view_and_the_wire_tell_nothing_of_hidden_cards(setup, data):
    check_secrecy(*drawn_match(data, *setup))


@dataclass(frozen=True)
class LeakyView(PasurView):
    compared: object = None
    tucked_away: object = field(default=None, compare=False, repr=False)


@pytest.mark.parametrize(
    ("leak", "cause"),
    [
        (lambda state: {"tucked_away": state}, "a view holds"),
        (lambda state: {"tucked_away": state.stock[-1:]}, "a view holds"),
        (lambda state: {"tucked_away": str(state.hands)}, "the wire names"),
        (lambda state: {"compared": sum(card.suit == "C" for card in state.hands[1])}, "a view depends"),
    ],
)
def test_a_planted_leak_is_caught(monkeypatch, leak, cause):
    match, honest = played(), PasurRound.view

    def leaky(state, seat):
        view = honest(state, seat)
        return LeakyView(*(getattr(view, known.name) for known in fields(view)), **leak(state))

    monkeypatch.setattr(PasurRound, "view", leaky)
    monkeypatch.setattr(GAMES["pasur"], "describe_seat", lambda view: str(view.tucked_away))
    with pytest.raises(AssertionError, match=cause):
        check_secrecy(match, Random(0))


@contract
def test_a_sampled_state_gives_back_its_view(setup, data):
    match, rng = drawn_match(data, *setup)
    for state in states_of(match):
        seat = rng.choice([None, *range(len(match.players))])
        assert state.view(seat).sample(rng).view(seat) == state.view(seat)


@contract
def test_an_illegal_move_changes_nothing(setup, data):
    match, rng = drawn_match(data, *setup)
    for step, mover in steps_of(match):
        before = step.log
        # A move cannot be made twice, nor by a seat that is not to act or lacks its cards.
        attempts = [("no move", None), *([(before[-1].moves[-1], mover)] if mover is not None else [])]
        for seat in step.to_act[:1]:
            move, other = bot(match.game, "random").choose(step.view(seat), rng), (seat + 1) % len(step.sides)
            attempts += [(move, other)] if other not in step.to_act or cards_named(move) else []
        for move, seat in attempts:
            with pytest.raises(MoveError):
                step.play(move, seat)
        assert step.log == before
