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
from yazdah.cards import RANKS
from yazdah.games.pasur import PasurMove
from yazdah.games.pasur.bots.search.position import Search
from yazdah.games.pasur.kernels.state import cards_of
from yazdah.games.pasur.review.analyst import PasurAnalyst
from yazdah.games.pasur.review.reasons import reasons_for, why_good, why_worse
from yazdah.games.pasur.scoring import count_so_far
from yazdah.games.pasur.snapshot import Snapshot
from yazdah.games.pasur.solver.solve import solve_round
from yazdah.reviewing import positions_of

PASUR = ROOT / "src/yazdah/games/pasur"
# Stored reviews still hold these.
RETIRED = {
    *("fewer_clubs", "leaves_points", "early_jack", "gives_seventh_club", "feeds_jack", "invites_sur"),
    *("wins_fewer_points", "wins_fewer_clubs", "loses_clubs", "loses_last_capture"),
}


def clubs(cards):
    return sum(card.suit == "C" for card in cards)


def named(values):
    return set(map(Card.parse, values["cards"]))


def won(move):
    return {move.card, *move.taken} if move.taken else set()


def makes_sur(play):
    return play.sur in ("scored", "cancelled")


class Choice:
    """A position after each of two moves, and a reason given for either."""

    def __init__(self, state, move, best, reason):
        self.state, self.move, self.best, self.reason = state, move, best, reason
        self.seat = state.to_act[0]
        self.side, self.view = state.sides[self.seat], state.view(self.seat)
        self.after, self.instead = state.play(move), state.play(best)

    def __repr__(self):
        return f"{self.view.hand} on {self.view.pool}: {self.move} or {self.best}: {self.reason}"

    def clubs_with(self, move):
        return clubs([*self.state.piles[self.side], *won(move)])

    def replies(self, state, holds):
        """The unseen cards with which the next player could bring about something, were they dealt it."""
        found = set()
        for card in self.view.unseen if state.to_act else ():
            dealt = replace(state, hands=tuple((*hand, card) for hand in state.hands))
            moves = [move for move in dealt.view(dealt.to_act[0]).legal_moves() if move.card == card]
            found |= {card for move in moves if holds(dealt.play(move).plays[-1])}
        return found

    def comes_about(self, values, end):
        """Whether the prize has, by this state."""
        turns = (self.state.deal - 1 + values.get("deals", 6)) * 4 * self.state.players
        surs = [
            end.sides[p.seat] == self.side for p in end.plays[len(self.state.plays) : turns] if makes_sur(p)
        ]
        cards, own = named({"cards": (), **values}), set(end.piles[self.side])
        return {
            "clubs": end.count[self.side].clubs == 7,
            "cards": cards <= own,
            "sur": sum(surs),
            "their_sur": surs.count(False),
            "last_capture": end.last_taker == self.side,
            "leftovers": end.last_taker == self.side and cards <= set(end.leftovers),
        }[values["prize"]]


def leaves_sur(at, values):
    return [RANKS[card.rank - 1] for card in at.replies(at.after, makes_sur)] == [values["rank"]] * values[
        "n"
    ]


def keeps(at, values):
    return named(values) == {at.move.card} != {at.best.card}


def leaves_open(at, values):
    return named(values) and named(values) <= set(at.after.pool)


def wins_more(at, values):
    return named(values) and named(values) <= won(at.best) - won(at.move)


FACTS = {
    "misses_sur": lambda at, v: (
        makes_sur(at.instead.plays[-1]) and not makes_sur(at.after.plays[-1]) and named(v) == {at.best.card}
    ),
    "misses_seventh_club": lambda at, _: at.clubs_with(at.move) < 7 <= at.clubs_with(at.best),
    "passes_up": wins_more,
    "leaves_sur": lambda at, v: leaves_sur(at, v) and sum(card.rank for card in at.after.pool) == v["total"],
    "leaves_lone_card": lambda at, v: (
        leaves_sur(at, v) and [str(card)[0] for card in at.after.pool] == [v["rank"]]
    ),
    "exposes": lambda at, v: (
        named(v) == {at.move.card}
        and v["n"] == len(at.replies(at.after, lambda play: at.move.card in play.move.taken))
    ),
    "leaves_open": leaves_open,
    "spends_early": keeps,
    "makes_sur": lambda at, _: at.instead.surs != at.state.surs,
    "takes_seventh_club": lambda at, _: clubs(at.state.piles[at.side]) < 7 <= at.clubs_with(at.best),
    "takes_points": lambda at, v: named(v) and named(v) <= won(at.best),
    "stops_sur": lambda at, _: at.replies(at.after, makes_sur) and not at.replies(at.instead, makes_sur),
    "keeps_points": keeps,
    "guards": leaves_open,
}


def choices_in(match, turns):
    """The best move and the worst, where that loses a point, with the reasons for and against."""
    rng = Random(0)
    for position in positions_of(match, 1)[:-1][turns]:
        state = position.log[0].state
        view = state.view(state.to_act[0])
        best, *_, worst = 2 * PasurAnalyst().weigh(view, view.legal_moves()[0], rng).values
        if worst.loss >= 1:
            for reason in (why_worse(view, worst, best, rng), why_good(view, best, rng, [worst])):
                yield Choice(state, worst.move, best.move, reason)


@pytest.fixture(scope="module")
def sampled():
    tables = [(2, 0), (2, 1), (2, 2), (3, 0), (4, 0)]
    matches = [played(players=players, seed=seed, level="easy") for players, seed in tables]
    return [
        at for m in matches for at in choices_in(m, slice(40) if len(m.players) == 2 else slice(0, 48, 5))
    ]


@pytest.fixture(scope="module")
def exact():
    return [at for seed in range(40) for at in choices_in(played(rules="basic", seed=seed), slice(40, 47))]


def sentences(choices, *codes):
    return [
        (at, each.values) for at in choices for each in (at.reason, *at.reason.notes) if each.code in codes
    ]


@pytest.mark.parametrize(("code", "holds"), FACTS.items(), ids=list(FACTS))
def test_a_fact_is_true_of_its_position(sampled, exact, code, holds):
    found = sentences(sampled + exact, code)[:20]
    assert found
    assert [at for at, values in found if not holds(at, values)] == []


def test_a_clear_loss_has_a_cause(sampled, exact):
    """Now and then the reason's own play-outs do not bear out a sampled loss of about a point."""
    assert sum(not at.reason.cause for at in sampled) <= len(sampled) / 100
    assert {at.reason.cause for at in exact} == {"clubs", "surs", "cards", "last_capture"}


def margin(state, seat):
    if state.points:
        return state.points[seat] - state.points[1 - seat]
    return solve_round(state).value * (1 if state.to_act == (seat,) else -1)


def test_in_the_last_deal_both_lines_are_the_best_play_and_show_the_prize_change_hands(exact):
    prizes = set()
    for at in exact[::2]:
        assert [line.moves[0] for line in at.reason.lines] == [at.best, at.move]
        ends = []
        for line in at.reason.lines:
            state = at.state.play(line.moves[0])
            value = margin(state, at.seat)
            for seat, move in zip(line.seats[1:], line.moves[1:], strict=True):
                state = state.play(move, seat)
            assert line.exact and margin(state, at.seat) == value
            ends.append(state if state.count else replace(state, count=counted(state)))
        ((_, values), *_) = sentences([at], "sure_loss")
        could, had = (at.comes_about(values, end) for end in ends)
        assert could < had if values["prize"].startswith("their") else could > had, at
        prizes.add(values["prize"])
    assert prizes >= {"clubs", "cards", "sur", "their_sur", "leftovers"}


def counted(state):
    return tuple(count_so_far(state.options, *held) for held in zip(state.piles, state.surs, strict=True))


def test_a_likely_line_is_legal_and_gives_the_others_only_unseen_cards(sampled):
    lines = [(at, line) for at in sampled for line in at.reason.lines]
    assert len(lines) > len(sampled) / 3
    for at, line in lines:
        assert line.moves[0] in (at.move, at.best) and not line.exact
        assert 2 <= len({move.card for move in line.moves}) == len(line.moves) <= at.state.players + 1
        state = at.state
        for seat, move in zip(line.seats, line.moves, strict=True):
            assert move.card in (at.view.hand if seat == at.seat else at.view.unseen)
            state = replace(state, hands=((move.card, *at.view.hand),) * state.players).play(move, seat)


def ended(world, move, rng):
    state, player = world.play(move), bot("pasur", "medium")
    while state.to_act:
        state = state.play(player.choose(state.view(state.to_act[0]), rng))
    return state


@pytest.mark.parametrize("prize", ["clubs", "cards", "sur", "their_sur"])
def test_the_chances_in_a_reason_come_about(sampled, prize):
    """By the plain rules, with other players and fresh guesses at the hands."""
    found = [
        (at, v) for at, v in sentences(sampled, "worse_odds") if v["prize"] == prize and at.state.players == 2
    ]
    at, values = max(found, key=lambda pair: abs(pair[1]["could"] - pair[1]["had"]) + 5 * pair[0].state.deal)
    changes, rng = [], Random(0)
    for hands in Search(at.view, 0).sample_worlds(200)[:80]["hands"]:
        hands = tuple(map(cards_of, hands[:2]))
        stock = [card for card in at.view.unseen if card not in hands[1 - at.seat]]
        world = replace(at.state, hands=hands, stock=tuple(rng.sample(stock, len(stock))))
        could, had = (bool(at.comes_about(values, ended(world, move, rng))) for move in (at.best, at.move))
        changes.append(100 * (could - had))
    assert 0.5 < mean(changes) / (values["could"] - values["had"]) < 1.7, at


def test_with_several_guesses_a_reason_rests_on_none_of_their_piles(sampled):
    at, values = next(pair for pair in sentences(sampled, "leaves_sur") if pair[1]["n"] > 1)
    clearing = min(at.replies(at.after, makes_sur))
    view = Snapshot.of(at.view.options, 2, at.view.hand, at.view.pool, at.view.piles, (0, 0), (0, 0), None)
    seat = max(range(2), key=lambda side: len(view.piles[side]))
    piles = tuple((clearing, *pile[1:]) if side == seat else pile for side, pile in enumerate(view.piles))
    other = Snapshot.of(view.options, 2, view.hand, view.pool, piles, (0, 0), (0, 0), None)
    ranked = [MoveValue(at.best, 0, 0), MoveValue(at.move, 2, 0), MoveValue(at.best, 0.1, 0)]
    _, alone, _ = reasons_for([view], ranked, Random(0))
    _, pooled, close = reasons_for([view, other], ranked, Random(0))
    assert (alone.code, alone.values, len(alone.lines) > 0) == ("leaves_sur", values, True)
    assert (pooled.code, pooled.cause, pooled.lines, close) == ("opens_sur", "surs", (), None)


def test_a_win_at_once_is_named():
    match = played(seed=2, level="easy", target=3)
    view = positions_of(match, 1)[-2].view(match.log[0].state.plays[-1].seat)
    winner = match.log[0].moves[-1]
    other = next(move for move in view.legal_moves() if not view.sample(Random(0)).play(move).winners)
    missed = why_worse(view, MoveValue(other, 1, 0), MoveValue(winner, 0, 0), Random(0))
    assert (missed.code, PasurMove.parse(missed.values["better"])) == ("misses_win", winner)
    assert why_good(view, MoveValue(winner, 0, 0), Random(0)).code == "wins_match"


def test_every_reason_of_today_or_of_a_stored_review_has_its_words_in_the_page(sampled, exact):
    source = (PASUR / "review/reasons.py").read_text() + (PASUR.parents[1] / "coaching.py").read_text()
    texts = json.loads((PASUR / "web/lang/fa.json").read_text())
    codes = set(re.findall(r'\b(?:Reason|_naming)\(\s*"(\w+)"', source))
    assert codes | RETIRED == {key.split(".")[2] for key in texts if key.startswith("pasur.reason.")}
    examples = defaultdict(dict)
    for at in sampled + exact:
        for sentence in (at.reason, *at.reason.notes):
            examples[sentence.code] |= sentence.values
    for code, values in examples.items():
        for key in {f"pasur.reason.{code}{voice}" for voice in ("", ".you", ".now")} & texts.keys():
            assert set(re.findall(r"\{(\w+)\}", texts[key])) - {"name", "what", "goal"} <= values.keys()
    assert [
        key
        for key in texts
        if key.endswith(".you")
        and key.split(".")[1] == "reason"
        and key.split(".")[2] in codes
        and key.replace(".you", ".now") not in texts
    ] == []
