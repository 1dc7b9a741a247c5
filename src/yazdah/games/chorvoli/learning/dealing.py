"""A round dealt a card at a time, and rounds that fit what a seat saw."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from random import Random
from typing import Any

from yazdah.cards import DECK, RANKS, Card, deck_without
from yazdah.core.dealing import Deck, hands_from
from yazdah.games.chorvoli.notation import Arrangement
from yazdah.games.chorvoli.options import ChorVoliOptions
from yazdah.games.chorvoli.rules import (
    HAND_SIZE,
    PLAYERS,
    Cards,
    ChorVoliRound,
    ChorVoliView,
    FourOfAKind,
    best_four_of_a_kind,
    deal,
)
from yazdah.games.chorvoli.showdowns import Showdown

__all__: list[str] = []


def odds(options: ChorVoliOptions, players: int, out: Deck) -> list[tuple[Card, float]]:
    left = deck_without(out)
    return [(card, 1 / len(left)) for card in left]


def cards_due(players: int, state: ChorVoliRound | None) -> int:
    return len(DECK)


def begin(
    options: ChorVoliOptions, players: int, out: Deck, number: int, leader: int, scores: tuple[int, ...]
) -> ChorVoliRound:
    hands = hands_from(out, HAND_SIZE, players, leader)
    first = replace(deal(options, players, out, None), number=number, leader=leader, scores=scores)
    return replace(first, hands=hands, four_of_a_kind=best_four_of_a_kind(hands))


def supplied(state: ChorVoliRound, out: Deck) -> ChorVoliRound:
    return state


def imagine(view: ChorVoliView, rng: Random) -> tuple[Deck, list[Arrangement]]:
    state = view.sample(rng)
    hands = (state.hands[(view.leader + place) % PLAYERS] for place in range(PLAYERS))
    return sum(hands, ()), [move for move in state.moves if move]


def in_turn(view: ChorVoliView) -> ChorVoliView:
    """At a table the seats lay in any order, which tells nothing."""
    return replace(view, has_laid=tuple(seat < (view.seat or 0) for seat in range(PLAYERS)))


def read_view(options: ChorVoliOptions, players: int, message: Mapping[str, Any]) -> ChorVoliView:
    told = message["round"]
    four = told["four_of_a_kind"]
    return ChorVoliView(
        options=options,
        number=told["number"],
        leader=told["leader"],
        scores=tuple(told["scores"]),
        has_laid=tuple(told["has_laid"]),
        four_of_a_kind=four and FourOfAKind(four["seat"], RANKS.index(four["rank"]) + 1),
        showdowns=tuple(map(_showdown, told["showdowns"])),
        seat=message["seat"],
        hand=_cards(message["hand"]),
        laid=message["laid"] and Arrangement.parse(message["laid"]),
    )


def _showdown(told: Mapping[str, Any]) -> Showdown:
    shown = tuple((group["seat"], _cards(group["cards"])) for group in told["shown"])
    return Showdown(told["leader"], shown, told["winner"])


def _cards(texts: Iterable[str]) -> Cards:
    return tuple(map(Card.parse, texts))
