"""A round dealt a card at a time, at the opening procedure's odds; and rounds that fit what a seat saw."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from random import Random
from typing import cast

from yazdah.cards import DECK, JACK, Card, deck_without
from yazdah.core.codec import Setting
from yazdah.core.dealing import Deck, hands_from
from yazdah.core.wire import RoundJson
from yazdah.games.pasur.notation import PasurMove
from yazdah.games.pasur.opening import HAND_SIZE, PLAYS_A_ROUND, POOL_SIZE, deck_weight, pool_fault
from yazdah.games.pasur.options import PasurOptions
from yazdah.games.pasur.rules import Cards, PasurRound, PasurView, deal
from yazdah.games.pasur.wire import PasurRoundJson, PasurStateJson

__all__: list[str] = []

# The opening tells only four kinds of card apart, so one card stands for each.
_KIND = tuple(DECK[card - card % 4 if card.rank >= JACK else 0] for card in DECK)
_KIND_SIZES = {kind: _KIND.count(kind) for kind in _KIND}


def _after(dealt: int, hands: Cards, pool: Cards, kind: Card) -> tuple[Cards, Cards]:
    if len(hands) < dealt:
        return tuple(sorted((*hands, kind))), pool
    return hands, tuple(sorted((*pool, kind)))


@cache
def _mass(opening: str, dealt: int, hands: Cards, pool: Cards) -> float:
    """The total weight of all openings that begin with particular cards of these kinds."""
    if len(pool) == POOL_SIZE:
        fault = pool_fault(PasurOptions(opening=opening), pool)
        return 0 if fault else deck_weight(opening, dealt, sum(card.rank == JACK for card in hands))
    return sum(
        left * _mass(opening, dealt, *_after(dealt, hands, pool, kind))
        for kind, size in _KIND_SIZES.items()
        if (left := size - (hands + pool).count(kind))
    )


class _RoundJson(RoundJson, PasurRoundJson): ...


class _StateJson(PasurStateJson):
    seat: int | None
    round: _RoundJson


def _deck(
    players: int, opening: Cards, moves: Sequence[PasurMove], turn: int, hand: Cards, unseen: Sequence[Card]
) -> Deck:
    """A deck that allows these moves and leaves `hand` with the seat `turn` places after the leader."""
    dealt, spare = HAND_SIZE * players, list(unseen)
    order: list[Card] = []
    for start in range(0, PLAYS_A_ROUND, dealt):
        for place in range(players):
            packet = [move.card for move in moves[start + place : start + dealt : players]]
            if place == turn and len(packet) < HAND_SIZE:
                packet, hand = [*packet, *hand], ()
            order += [*packet, *(spare.pop() for _ in range(HAND_SIZE - len(packet)))]
    return (*order[:dealt], *opening, *order[dealt:])


class PasurDealing:
    def odds(self, options: PasurOptions, players: int, out: Deck) -> list[tuple[Card, float]]:
        left, dealt = deck_without(out), HAND_SIZE * players
        if len(out) >= dealt + POOL_SIZE:
            return [(card, 1 / len(left)) for card in left]
        hands, pool = (tuple(sorted(_KIND[card] for card in cards)) for cards in (out[:dealt], out[dealt:]))
        whole = _mass(options.opening, dealt, hands, pool)
        shares = {
            kind: _mass(options.opening, dealt, *_after(dealt, hands, pool, kind)) / whole
            for kind in {_KIND[card] for card in left}
        }
        return [(card, share) for card in left if (share := shares[_KIND[card]])]

    def cards_due(self, players: int, state: PasurRound | None) -> int:
        return POOL_SIZE + HAND_SIZE * players * (state.deal if state else 1)

    def begin(self, setting: Setting[PasurOptions], out: Deck) -> PasurRound:
        _, options, players, number, leader, scores = setting
        first = deal(options, players, (*out, *deck_without(out)), None)
        hands = hands_from(out, HAND_SIZE, players, leader)
        return replace(first, number=number, leader=leader, scores=scores, hands=hands)

    def supplied(self, state: PasurRound, out: Deck) -> PasurRound:
        complete = len(out) == self.cards_due(state.players, state)
        cards = out[-HAND_SIZE * state.players :] if complete else ()
        return replace(
            state, hands=hands_from(cards, HAND_SIZE, state.players, state.leader), stock=deck_without(out)
        )

    def sample_history(self, view: PasurView, rng: Random) -> tuple[Deck, list[PasurMove]]:
        moves, unseen = [play.move for play in view.plays], list(view.unseen)
        dealt, turn = HAND_SIZE * view.players, ((view.seat or 0) - view.leader) % view.players
        while True:
            rng.shuffle(unseen)
            deck = _deck(view.players, view.opening, moves, turn, view.hand, unseen)
            jacks = sum(card.rank == JACK for card in deck[:dealt])
            if rng.random() * deck_weight(view.options.opening, dealt, 0) < deck_weight(
                view.options.opening, dealt, jacks
            ):
                return deck, moves

    def in_turn(self, view: PasurView) -> PasurView:
        return view

    def read_view(self, options: PasurOptions, players: int, message: Mapping[str, object]) -> PasurView:
        """Replays the round under the rules, with any cards at all in the hidden places."""
        sent = cast(_StateJson, message)
        told, seat = sent["round"], sent["seat"]
        opening, hand = (tuple(map(Card.parse, cards)) for cards in (told["opening"], sent["hand"]))
        moves = [PasurMove.parse(play["move"]) for play in told["plays"]]
        unseen = deck_without(opening, hand, (move.card for move in moves))
        deck = _deck(players, opening, moves, ((seat or 0) - told["leader"]) % players, hand, unseen)
        setting = Setting("pasur", options, players, told["number"], told["leader"], tuple(told["scores"]))
        state = self.begin(setting, deck)
        for move in moves:
            state = state.play(move)
        return state.view(seat)
