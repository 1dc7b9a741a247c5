import re
from random import Random
from xml.etree import ElementTree

import pytest

from tests.games.contract import secrets_of
from tests.matches import played
from yazdah import DECK, Card, Match
from yazdah.match import steps_of

every_table = pytest.mark.parametrize(
    ("game", "players"), [("pasur", 2), ("pasur", 3), ("pasur", 4), ("chorvoli", 4)]
)
SPOKEN = {"ace": "A", "jack": "J", "queen": "Q", "king": "K"}


def parsed(drawable):
    return ElementTree.fromstring(f"<all>{drawable._repr_html_()}</all>")


def text_of(element):
    return "".join(element.itertext())


def rows_of(drawable):
    """By label: the cards that are face up, and how many are face down. Their spoken names must agree."""
    rows = {}
    for row in parsed(drawable).iter("tr"):
        faces, backs = [], 0
        for fan in row.iterfind(".//*[@role='img']"):
            shapes, label = [text_of(shape) for shape in fan], fan.get("aria-label")
            cards = [Card.parse(shape) for shape in shapes if shape != "?"]
            spoken = re.findall(r"(\w+) of (\w)", label)
            assert cards == [Card.parse(SPOKEN.get(rank, rank) + suit) for rank, suit in spoken]
            assert (f"{shapes.count('?')} face down" in label) == ("?" in shapes)
            faces, backs = faces + cards, backs + shapes.count("?")
        rows[row.find("th/bdi").text] = (sorted(faces), backs)
    return rows


@every_table
def test_a_round_draws_every_card_in_its_place(game, players):
    for position, _ in steps_of(played(game, players)):
        state = position.log[-1].state
        rows = rows_of(state)
        rows.pop("Last play", None)
        assert sorted(card for faces, _ in rows.values() for card in faces) == list(DECK)
        assert [rows[f"Seat {seat}"] for seat in range(players)] == [(list(hand), 0) for hand in state.hands]


def test_a_view_of_pasur_draws_its_hand_the_pool_and_the_piles():
    for position, _ in steps_of(played("pasur", 4)):
        view = position.view(1)
        last = [view.plays[-1].move.card, *view.plays[-1].move.taken] if view.plays else []
        assert rows_of(view) == {
            "Pool": (sorted(view.pool), 0),
            "Seat 1 (you)": (list(view.hand), 0),
            **{f"Seat {seat}": ([], view.hand_sizes[seat]) for seat in (0, 2, 3)},
            **({"Last play": (sorted(last), 0)} if last else {}),
            "Pile of seats 0 and 2": (sorted(view.piles[0]), 0),
            "Pile of seats 1 and 3": (sorted(view.piles[1]), 0),
        }


def test_a_view_of_chor_voli_draws_the_others_groups_at_the_showdowns_and_never_their_discards():
    match = played("chorvoli")
    for position, _ in steps_of(match):
        rows = rows_of(position.view(1))
        assert rows["Seat 1 (you)"] == (list(position.view(1).hand), 0)
        for seat in (0, 2, 3):
            shown = [] if position.to_act else sorted(match.view(seat).laid.cards)
            assert rows[f"Seat {seat}"] == (shown, 13 - len(shown))
    wins = [text_of(row).count("coin") for row in parsed(match.view(None)).iter("tr")]
    assert wins == [match.view(None).coins.count(seat) for seat in range(4)]


def test_four_of_a_kind_alone_is_turned_up():
    match = next(match for seed in range(99) if not (match := played("chorvoli", seed=seed)).log[0].moves)
    seat, rank = match.view(None).four_of_a_kind
    assert rows_of(match.view(None)) == {
        **{f"Seat {other}": ([], 13) for other in range(4)},
        f"Seat {seat}": ([card for card in DECK if card.rank == rank], 9),
    }


@every_table
def test_moving_hidden_cards_changes_a_rounds_picture_but_not_a_views_or_a_matchs(game, players):
    twins = [(one, seat, twin) for one, seat, _, twin in secrets_of(played(game, players), Random(1)) if twin]
    assert twins[0][0].log[-1].state._repr_html_() != twins[0][2].log[-1].state._repr_html_()
    for position, seat, twin in twins:
        assert position.view(seat)._repr_html_() == twin.view(seat)._repr_html_()
        assert position._repr_html_() == twin._repr_html_()


def test_a_match_draws_names_as_text_and_its_result():
    match = Match("pasur", ['<img src="x"> & co', "سارا\u202e"])
    assert list(rows_of(match)) == ['<img src="x"> & co', "سارا\\u202e"]
    match.deal(Random(1))
    match.resign(0)
    assert [text_of(cell) for cell in parsed(match).iter("td")][:2] == ["score 0, resigned", "score 0, wins"]
    assert rows_of(match)["Pool"] == (sorted(match.view(None).pool), 0)
