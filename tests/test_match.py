"""A move need not tell whose it is."""

from dataclasses import dataclass, replace
from random import Random
from types import SimpleNamespace

import pytest

from yazdah import IllegalMoveError, Match
from yazdah.core.options import Options
from yazdah.games import GAMES
from yazdah.match import steps_of
from yazdah.reviewing import movers_of


@dataclass(frozen=True)
class Bidding:
    """Everyone bids at once. Without a seat, a bid is the lowest seat's if `guesses`, and else refused."""

    guesses: bool
    bids: tuple = (None,) * 3
    winners = ()

    @property
    def to_act(self):
        return tuple(seat for seat, bid in enumerate(self.bids) if bid is None)

    def read_move(self, move, seat=None):
        if seat is None and not self.guesses and len(self.to_act) > 1:
            raise IllegalMoveError("say whose bid it is")
        return self.to_act[0] if seat is None else seat, int(move)

    def play(self, move, seat=None):
        seat, bid = self.read_move(move, seat)
        return replace(self, bids=(*self.bids[:seat], bid, *self.bids[seat + 1 :]))


@pytest.mark.parametrize("guesses", [True, False])
def test_the_seat_reaches_the_round_the_record_and_the_replay(monkeypatch, guesses):
    game = SimpleNamespace(name="bids", seat_counts=(3,), presets={"basic": Options()}, other_names={})
    game.sides, game.shuffle = GAMES["chorvoli"].sides, GAMES["chorvoli"].shuffle
    game.deal = lambda *_: Bidding(guesses)
    monkeypatch.setitem(GAMES, "bids", game)
    match = Match("bids")
    for order in ([2, 1, 0], [0, 2, 1]):
        match.deal(Random(0))
        for seat in order:
            match.play(10 + seat, seat)
        assert match.log[-1].state.bids == (10, 11, 12)
        assert movers_of(match, len(match.log)) == order
    assert 'moves = ["seat 2: 12", "seat 1: 11", "10"]' in match.dumps()
    assert Match.loads(match.dumps()).log == match.log
    assert [again for again, _ in steps_of(match, 2)][-1].dumps() == match.dumps()
