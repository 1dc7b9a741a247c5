"""The numbering and the layouts are promises: a change here would spoil every trained policy."""

import json
import subprocess
import sys
from dataclasses import replace
from hashlib import sha256
from itertools import combinations
from random import Random

import numpy as np
import pytest

from tests.adapters.tables import both_rules, every_table, positions
from tests.commands import ROOT
from yazdah import DECK, IllegalMoveError, MalformedMoveError, Match, YazdahError
from yazdah.adapters import Encoding, PolicyBot, view_from_wire
from yazdah.arena import BotError, compete
from yazdah.cards import parse_cards
from yazdah.games import GAMES

PASUR, CHOR_VOLI = Encoding("pasur"), Encoding("chorvoli")
THREE_GROUPS = "2S 3S 5S 6S 8S 9S JS QS 2H 3H 5H 6H 8H"


def dealt(game, seed=7, **more):
    match = Match(game, **more)
    match.deal(Random(seed))
    return match


def test_the_numbering_is_the_documented_one():
    def sets(cards, total):
        if total == 0:
            yield ()
        for place, card in enumerate(cards):
            if card.rank <= total:
                yield from ((*rest, card) for rest in sets(cards[:place], total - card.rank))

    names = list(map(str, DECK))
    for card in DECK:
        others = [other for other in DECK if other != card]
        if card.rank < 11:
            taken = sorted(sets(others, 11 - card.rank), key=lambda cards: sum(1 << one for one in cards))
        else:
            taken = ["*"] if card.rank == 11 else [[other] for other in others if other.rank == card.rank]
        names += [f"{card}x{'+'.join(map(str, cards))}" for cards in taken]
    assert [PASUR.name(action) for action in range(PASUR.action_count)] == names
    triples = [f"{a}+{b}+{c}" for a, b, c in combinations(range(13), 3)]
    assert [CHOR_VOLI.name(action) for action in range(CHOR_VOLI.action_count)] == [*triples, "stop"]
    assert (len(names), len(triples)) == (12180, 286)


def test_a_pasur_observation_is_the_documented_one():
    match = dealt("pasur", options={"target": 31})
    match.play("3Hx3C+5C")
    observation = PASUR.observe(match.view(1))
    hand, taken = list(match.view(1).hand), list(parse_cards("3C 5C"))
    pool, pile = list(parse_cards("4H KH")), list(parse_cards("3H 3C 5C"))
    planes = np.zeros((9, 52), int)
    planes[0, hand] = planes[1, pool] = planes[2] = planes[4, pile] = planes[7, pile[0]] = planes[
        8, taken
    ] = 1
    planes[2, hand + pool + pile] = 0
    counts = [[0] * 4, [0] * 4, [31, 31, 0, 0], [0, 1, 0, 0], [0, 1, 0, 0], [24, 23, 0, 0]]
    assert observation.tolist() == [*planes.ravel(), *np.ravel(counts)]
    assert " ".join(PASUR.parts(observation)) == (
        "hand pool unseen piles played_at taken_at surs points needed last_taker leader plays_left"
    )


def test_a_chor_voli_observation_is_the_documented_one():
    view = replace(dealt("chorvoli").view(1), hand=tuple(sorted(parse_cards(THREE_GROUPS))))
    view = replace(view, scores=(200, 3, -1, -202), four_of_a_kind=None)
    observation = CHOR_VOLI.observe(view, [CHOR_VOLI.legal_actions(view)[0]])
    groups = np.zeros((4, 13), int)
    groups[0, [0, 2, 4]] = 1
    cards = np.array(view.hand, int)
    planes = [np.eye(52)[cards].sum(0), np.eye(13)[cards // 4], np.eye(4)[cards % 4], groups]
    assert observation.tolist() == [*np.concatenate(planes, None), 0, 0, 0, 1, 3, -1, -127, 127, 7]
    assert " ".join(CHOR_VOLI.parts(observation)) == "hand ranks suits groups leader scores rounds_left"


def test_the_observations_of_old_records_never_change():
    digest = sha256()
    for name in ("chorvoli", "pasur-basic", "pasur"):
        record = Match.load(ROOT / "tests" / "formats" / f"record-1-{name}.toml")
        match = Match(record.game, record.players, options=record.options.as_dict())
        encoding = Encoding(match.game)
        for logged in record.log:
            match.deal(logged.deck)
            for move in logged.moves:
                match.play(move)
                for view in map(match.view, range(len(match.players))):
                    digest.update(
                        encoding.observe(view).tobytes() + str(encoding.legal_actions(view)).encode()
                    )
    assert digest.hexdigest()[:16] == "c4aed07ffa8f5506"


def test_every_pasur_move_has_an_action_whatever_the_pool():
    rng, view = Random(1), dealt("pasur").view(0)
    for size in [*range(48), 48, 48]:
        cards = rng.sample(DECK, 4 + size)
        view = replace(view, hand=tuple(sorted(cards[:4])), pool=tuple(cards[4:]))
        actions = PASUR.legal_actions(view)
        moves = [PASUR._codec.move_of(view, [action]) for action in actions]
        assert sorted(moves) == sorted(view.legal_moves())


@both_rules
@pytest.mark.parametrize("hand", [THREE_GROUPS, "AC AD 2C 3H 5C 5S 7C 8D 8H TC JS KC KD"])
def test_chor_voli_choices_reach_every_move_and_no_dead_end(rules, hand):
    view = replace(dealt("chorvoli", rules=rules).view(0), hand=tuple(sorted(parse_cards(hand))))
    found, open_choices, seen = set(), [()], set()
    while open_choices:
        chosen = open_choices.pop()
        if move := CHOR_VOLI.to_move(view, chosen):
            found.add(move)
            continue
        actions = CHOR_VOLI.legal_actions(view, chosen)
        assert actions
        fresh = {tuple(sorted((*chosen, action))) for action in actions} - seen
        seen |= fresh
        open_choices += fresh
    assert found == set(view.legal_moves())
    for move in Random(0).sample(view.legal_moves(), 20):
        assert CHOR_VOLI.to_move(view, CHOR_VOLI.to_actions(view, str(move))) == move


@every_table
@both_rules
def test_an_observation_keeps_to_its_bounds(game, players, rules):
    encoding, rng = Encoding(game), Random(2)
    for match in positions(game, players, rules, 2):
        observation = encoding.observe(match.view(rng.randrange(players)))
        assert ((encoding.low <= observation) & (observation <= encoding.high)).all()


@every_table
@both_rules
def test_the_wire_gives_back_every_view(game, players, rules):
    for match in positions(game, players, rules, 3):
        view, wire = match.view(None), GAMES[game]
        told = {name: getattr(view, name) for name in ("number", "leader", "scores", "points")}
        shared = {"game": game, "rules": rules, "options": view.options.as_dict(), "seats": [{}] * players}
        for seat in (None, len(str(view)) % players):
            state = shared | {"round": told | wire.describe_round(view), "seat": seat}
            state |= wire.describe_seat(match.view(seat))
            assert view_from_wire(json.loads(json.dumps(state))) == match.view(seat)


@pytest.mark.parametrize(
    ("state", "cause"),
    [
        ({"type": "pong"}, "it lacks 'seats'"),
        ("{}", "not a state message"),
        ({"game": "pasur", "rules": "basic", "options": {}, "seats": [1, 2], "round": None}, "dealt yet"),
    ],
)
def test_what_is_no_state_is_refused(state, cause):
    with pytest.raises(YazdahError, match=cause):
        view_from_wire(state)


def test_a_bad_action_or_move_is_refused_with_its_cause():
    match = dealt("pasur")
    for action in (-1, PASUR.action_count, 2.0, True, None, "5D"):
        with pytest.raises(MalformedMoveError, match="an action is a whole number from 0 to"):
            PASUR.to_move(match.view(0), [action])
    with pytest.raises(IllegalMoveError, match=r"action 0 \(AC\) is illegal here; choose 17 \(5D\), 39"):
        PASUR.to_move(match.view(0), [0])
    with pytest.raises(IllegalMoveError, match="makes 7, not 11"):
        PASUR.to_actions(match.view(0), "3Hx4H")
    with pytest.raises(IllegalMoveError, match="not to act"):
        PASUR.to_actions(match.view(1), "5D")
    for other in (dealt("chorvoli").view(0), match.log[0].state):
        with pytest.raises(YazdahError, match="needs a view of Pasur"):
            PASUR.observe(other)


@pytest.mark.parametrize("game", ["pasur", "chorvoli"])
def test_a_policy_plays_in_the_arena_and_its_illegal_action_ends_the_contest(game):
    wanderer = PolicyBot(game, lambda observation, legal, rng: rng.choice(legal))
    assert compete(game, [wanderer, "easy"], rounds=3, rules="traditional", seed=1).deals == 3
    stubborn = PolicyBot(game, lambda observation, legal, rng: 0)
    with pytest.raises(BotError, match=r"action 0 .* is illegal here"):
        compete(game, [stubborn, "easy"], rounds=3, seed=1)


def test_a_missing_extra_is_one_line_and_the_rest_needs_neither_it_nor_numba():
    program = """
import sys
sys.modules.update(dict.fromkeys(["pettingzoo", "gymnasium", "pyspiel", "numba"]))
import yazdah.adapters
yazdah.adapters.Encoding("pasur"), yazdah.adapters.Encoding("chorvoli")
for name in "gymnasium", "pettingzoo", "openspiel":
    try:
        __import__(f"yazdah.adapters.{name}")
    except ImportError as error:
        print(error)
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).splitlines() == [
        "Gymnasium is not installed; in Yazdah's folder, run: pip install '.[gymnasium]'",
        "PettingZoo is not installed; in Yazdah's folder, run: pip install '.[pettingzoo]'",
        "OpenSpiel is not installed; in Yazdah's folder, run: pip install '.[openspiel]'",
    ]
