"""Each kind of reason, met in real play and checked against the plain rules."""

import json
import re
from collections import defaultdict
from dataclasses import replace
from random import Random
from statistics import mean

import pytest

from tests.commands import ROOT
from tests.matches import played
from yazdah import Card, MoveValue, bot
from yazdah.cards import JACK, RANKS
from yazdah.games.pasur.bots.search.position import Search
from yazdah.games.pasur.kernels.state import cards_of
from yazdah.games.pasur.review.reasons import why_good, why_worse
from yazdah.games.pasur.solver.solve import solve_round
from yazdah.reviewing import positions_of, review_move

PASUR = ROOT / "src/yazdah/games/pasur"


def clubs(cards):
    return sum(card.suit == "C" for card in cards)


def points(cards):
    return sum({"2C": 2, "TD": 3}.get(str(card), card.rank in (1, JACK)) for card in cards)


def named(values):
    return set(map(Card.parse, values["cards"]))


class Choice:
    """A two-player position after each of two moves."""

    def __init__(self, state, move, best):
        self.state, self.move, self.best, self.seat = state, move, best, state.to_act[0]
        self.view, self.after, self.instead = state.view(self.seat), state.play(move), state.play(best)

    def pile(self, state):
        return state.piles[self.seat][: len(state.piles[self.seat]) - len(state.leftovers)]

    def won(self, state):
        return self.pile(state)[len(self.state.piles[self.seat]) :]

    def replies(self, state, holds):
        """The unseen cards with which the opponent could bring about something, were they dealt it."""
        found = set()
        for card in self.view.unseen if state.to_act else ():
            hands = [(*hand, card) for hand in state.hands]
            dealt = replace(state, hands=tuple(hands))
            moves = [move for move in dealt.view(1 - self.seat).legal_moves() if move.card == card]
            found |= {card for move in moves if holds(dealt.play(move))}
        return found

    def surs_left(self, state):
        return self.replies(state, makes_sur)

    def endings(self):
        """Of the last deal after each move, with the best play."""
        for state in (self.after, self.instead):
            while state.to_act:
                state = state.play(solve_round(state).move)
            yield state

    def gain(self, figure):
        """By the end of the deal, with the best move rather than the played one, over sampled hands."""
        gains, rng, player = [], Random(0), bot("pasur", "hard")
        for hands in Search(self.view, 0).sample_worlds(200)[:40]["hands"]:
            hands, ends = tuple(map(cards_of, hands[:2])), []
            stock = [card for card in self.view.unseen if card not in hands[1 - self.seat]]
            world = replace(self.state, hands=hands, stock=tuple(stock))
            for state in (world.play(self.best), world.play(self.move)):
                while state.to_act and len(state.plays) % 8:
                    state = state.play(player.choose(state.view(state.to_act[0]), rng))
                ends.append(figure(state))
            gains.append(ends[0] - ends[1])
        return mean(gains)

    def last_deal_changes(self, values, holds):
        return (
            [100 * holds(state) for state in self.endings()] == [values["had"], values["could"]] == [0, 100]
        )


def makes_sur(state):
    return state.plays[-1].sur in ("scored", "cancelled")


def leaves_sur(at, values):
    cards = at.surs_left(at.after)
    return [RANKS[card.rank - 1] for card in cards] == [values["rank"]] * values["n"] and len(cards) > len(
        at.surs_left(at.instead)
    )


def gives_seventh_club(at, values):
    def takes(state):
        return clubs(at.state.piles[1 - at.seat]) < 7 <= clubs(state.piles[1 - at.seat])

    return values["n"] == len(at.replies(at.after, takes)) > len(at.replies(at.instead, takes))


def feeds_jack(at, values):
    sweepers = at.replies(at.after, lambda state: named(values) <= set(state.plays[-1].move.taken))
    return values["n"] == sum(card.rank == JACK for card in sweepers) > 0 and bool(named(values))


CERTAIN = {
    "misses_sur": lambda at, v: (
        makes_sur(at.instead) and not makes_sur(at.after) and named(v) == {at.best.card}
    ),
    "misses_seventh_club": lambda at, _: clubs(at.pile(at.after)) < 7 <= clubs(at.pile(at.instead)),
    "fewer_clubs": lambda at, v: clubs(at.won(at.after)) == v["took"] < v["n"] == clubs(at.won(at.instead)),
    "leaves_points": lambda at, v: points(named(v)) and named(v) <= set(at.best.taken) - set(at.move.taken),
    "early_jack": lambda at, v: (
        (at.move.card.rank, len(at.move.taken), points(at.move.taken)) == (JACK, v["n"], 0)
    ),
    "leaves_sur": lambda at, v: leaves_sur(at, v) and sum(card.rank for card in at.after.pool) == v["total"],
    "leaves_lone_card": lambda at, v: (
        leaves_sur(at, v) and [str(card)[0] for card in at.after.pool] == [v["rank"]]
    ),
    "gives_seventh_club": gives_seventh_club,
    "exposes": lambda at, v: (
        named(v) == {at.move.card}
        and v["n"] == len(at.replies(at.after, lambda state: at.move.card in state.plays[-1].move.taken))
    ),
    "feeds_jack": feeds_jack,
    "loses_clubs": lambda at, v: at.last_deal_changes(v, lambda end: end.count[at.seat].clubs == 7),
    "loses_last_capture": lambda at, v: at.last_deal_changes(v, lambda end: end.last_taker == at.seat),
    "worth_keeping": lambda at, v: named(v) == {at.move.card} != {at.best.card},
    "wrong_set": lambda at, v: named(v) and named(v) <= set(at.best.taken) - set(at.move.taken),
}
# These are estimates. Other players, over fresh guesses at the hands, must find the same on the whole.
LIKELY = {
    "wins_fewer_points": lambda at, v: (v["n"], at.gain(lambda end: points(end.piles[at.seat]))),
    "wins_fewer_clubs": lambda at, v: (v["n"], at.gain(lambda end: clubs(end.piles[at.seat]))),
    "invites_sur": lambda at, v: (
        (v["had"] - v["could"]) / 100,
        -at.gain(
            lambda end: any(
                p.sur in ("scored", "cancelled") and p.seat != at.seat
                for p in end.plays[len(at.state.plays) :]
            )
        ),
    ),
}
HINTS = {
    "only_move": lambda at, _: len(at.view.legal_moves()) == 1,
    "wins_match": lambda at, _: at.after.winners == (at.seat,),
    "makes_sur": lambda at, _: at.after.surs != at.state.surs,
    "takes_seventh_club": lambda at, _: clubs(at.state.piles[at.seat]) < 7 <= clubs(at.pile(at.after)),
    "takes_points": lambda at, v: (
        named(v) <= set(at.won(at.after)) and points(named(v)) == points(at.won(at.after))
    ),
    "takes_clubs": lambda at, v: v["n"] == clubs(at.won(at.after)) > 0,
    "stops_sur": lambda at, _: (
        not at.surs_left(at.after)
        and any(at.surs_left(at.state.play(move)) for move in at.view.legal_moves())
    ),
    "keeps_points": lambda at, v: points(named(v)) and named(v) <= set(at.view.hand) - {at.move.card},
    "plays_out_best": lambda at, _: at.move == bot("pasur", "master").choose(at.view, Random(0)),
}


@pytest.fixture(scope="module")
def found():
    """By code: positions where a reason was given for some legal move, or for a hint."""
    examples, rng = defaultdict(list), Random(0)
    for seed in range(10):
        match = played(seed=seed, level="easy", target=12 if seed < 2 else 62)
        for position in positions_of(match, 1)[:-1]:
            state, view = position.log[0].state, position.view(position.to_act[0])
            hinted = bot("pasur", "master").choose(view, Random(0))
            reasons = [(hinted, hinted, why_good(view, hinted, rng))]
            best, *others = review_move(position, hinted).values
            for value in others:
                # The rarer facts come out when the loss is small, and the plainest when none can explain it.
                for loss in [max(value.loss, 0.1), *[999] * (seed < 2)]:
                    reasons.append(
                        (value.move, best.move, why_worse(view, MoveValue(value.move, loss, 0), best, rng))
                    )
            for move, better, reason in reasons:
                examples[reason.code].append((Choice(state, move, better), reason.values))
    return examples


@pytest.mark.parametrize(("code", "holds"), (CERTAIN | HINTS).items(), ids=[*CERTAIN, *HINTS])
def test_a_reason_is_true_of_its_position(found, code, holds):
    assert found[code]
    assert [(at.view, at.move, values) for at, values in found[code][:25] if not holds(at, values)] == []


@pytest.mark.parametrize(("code", "figures"), LIKELY.items(), ids=list(LIKELY))
def test_a_forecast_comes_about(found, code, figures):
    claimed, seen = zip(*(figures(at, values) for at, values in found[code][:6]), strict=True)
    assert min(claimed) > 0
    assert 0.4 * mean(claimed) < mean(seen) < 2 * mean(claimed)


def test_every_reason_is_tested_and_has_its_words_in_the_page(found):
    in_source = set(
        re.findall(
            r'\b(?:Reason|_naming|change|fewer)\(\s*"(\w+)"', (PASUR / "review/reasons.py").read_text()
        )
    )
    texts = json.loads((ROOT / "src/yazdah/games/pasur/web/lang/fa.json").read_text())
    assert (
        in_source
        == {*CERTAIN, *LIKELY, *HINTS}
        == {key.split(".")[2] for key in texts if key.startswith("pasur.reason.")}
    )
    for code, examples in found.items():
        for key in {f"pasur.reason.{code}", f"pasur.reason.{code}.you"} & texts.keys():
            assert set(re.findall(r"\{(\w+)\}", texts[key])) - {"name"} == examples[0][1].keys()
