"""A round dealt a card at a time, and rounds that fit what a seat saw."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from random import Random
from typing import cast

from yazdah.cards import DECK, RANKS, Card, deck_without
from yazdah.core.codec import Setting
from yazdah.core.dealing import Deck, hands_from
from yazdah.core.wire import RoundJson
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
from yazdah.games.chorvoli.wire import ChorVoliRoundJson, ChorVoliStateJson, ShowdownJson

__all__: list[str] = []


class _RoundJson(RoundJson, ChorVoliRoundJson): ...


class _StateJson(ChorVoliStateJson):
    seat: int | None
    round: _RoundJson


def _showdown(told: ShowdownJson) -> Showdown:
    shown = tuple((group["seat"], _cards(group["cards"])) for group in told["shown"])
    return Showdown(told["leader"], shown, told["winner"])


def _cards(texts: Iterable[str]) -> Cards:
    return tuple(map(Card.parse, texts))


class ChorVoliDealing:
    def odds(self, options: ChorVoliOptions, players: int, out: Deck) -> list[tuple[Card, float]]:
        left = deck_without(out)
        return [(card, 1 / len(left)) for card in left]

    def cards_due(self, players: int, state: ChorVoliRound | None) -> int:
        return len(DECK)

    def begin(self, setting: Setting[ChorVoliOptions], out: Deck) -> ChorVoliRound:
        _, options, players, number, leader, scores = setting
        hands = hands_from(out, HAND_SIZE, players, leader)
        first = replace(deal(options, players, out, None), number=number, leader=leader, scores=scores)
        return replace(first, hands=hands, four_of_a_kind=best_four_of_a_kind(hands))

    def supplied(self, state: ChorVoliRound, out: Deck) -> ChorVoliRound:
        return state

    def sample_history(self, view: ChorVoliView, rng: Random) -> tuple[Deck, list[Arrangement]]:
        state = view.sample(rng)
        hands = (state.hands[(view.leader + place) % PLAYERS] for place in range(PLAYERS))
        return sum(hands, ()), [move for move in state.moves if move]

    def in_turn(self, view: ChorVoliView) -> ChorVoliView:
        """At a table the seats lay in any order, which tells nothing."""
        return replace(view, has_laid=tuple(seat < (view.seat or 0) for seat in range(PLAYERS)))

    def read_view(
        self, options: ChorVoliOptions, players: int, message: Mapping[str, object]
    ) -> ChorVoliView:
        sent = cast(_StateJson, message)
        told = sent["round"]
        four = told["four_of_a_kind"]
        return ChorVoliView(
            options=options,
            number=told["number"],
            leader=told["leader"],
            scores=tuple(told["scores"]),
            has_laid=tuple(told["has_laid"]),
            four_of_a_kind=FourOfAKind(four["seat"], RANKS.index(four["rank"]) + 1) if four else None,
            showdowns=tuple(map(_showdown, told["showdowns"])),
            seat=sent["seat"],
            hand=_cards(sent["hand"]),
            laid=Arrangement.parse(sent["laid"]) if sent["laid"] else None,
        )
