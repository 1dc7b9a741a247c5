"""Luck must average zero whatever the players do, and still be most of a round's margin."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from yazdah import SetupError, bot
from yazdah.arena import BotError, compete
from yazdah.cards import JACK
from yazdah.games import GAMES
from yazdah.games.pasur import opening, rules
from yazdah.games.pasur.kernels.state import packed
from yazdah.games.pasur.options import PRESETS
from yazdah.games.pasur.yardsticks.imagined import imagined_range
from yazdah.games.pasur.yardsticks.luck import _Replay, luck_of, opening_odds

BASIC, TRADITIONAL = PRESETS["basic"], PRESETS["traditional"]


def dealt(options, players, rng, **changes):
    return replace(rules.deal(options, players, opening.shuffle(options, players, rng), None), **changes)


def played(state, rng, most=48):
    """Side 0 is `easy` and the others are `random`."""
    bots, moves = [bot("pasur", "random" if side else "easy") for side in state.sides], []
    while state.to_act and len(moves) < most:
        (seat,) = state.to_act
        moves.append(bots[seat].choose(state.view(seat), rng))
        state = state.play(moves[-1])
    return moves, state


def errors_from_zero(values):
    return abs(np.mean(values)) / np.std(values) * len(values) ** 0.5


@pytest.mark.parametrize("options", [BASIC, TRADITIONAL], ids=["replace", "redeal"])
def test_the_odds_of_first_hands_are_those_of_the_real_shuffle(options):
    rng, weighed, plain = Random(1), {2: [], 4: []}, []
    for _ in range(2500):
        first = dealt(options, 4, rng)
        left = sum(card.rank == JACK for card in first.stock)
        plain.append(left - 4 * 32 / 48)
        for fresh, found in weighed.items():
            held = sum(card.rank == JACK for hand in first.hands[-fresh:] for card in hand)
            even_mean = (left + held) * 32 / (32 + 4 * fresh)
            found.append((left - even_mean) / opening_odds(first, fresh)[left])
    assert errors_from_zero(plain) > 3.5
    assert all(errors_from_zero(found) < 2.5 for found in weighed.values())


@pytest.mark.parametrize(("options", "players"), [(BASIC, 2), (BASIC, 3), (TRADITIONAL, 4)])
def test_poor_first_moves_are_not_taken_for_bad_luck(options, players):
    rng, found = Random(2), []
    for _ in range(300):
        first = dealt(options, players, rng)
        # The last hand is drawn for the last seat's first move. Side 1 leads.
        first = replace(first, leader=1)
        found.append(luck_of(first, played(first, rng, players)[0], rng, rollouts=4)[1])
    assert errors_from_zero(found) < 3


def test_rounds_that_may_finish_early_have_no_mean_luck():
    rng, lucks, margins, early = Random(3), [], [], 0
    for _ in range(250):
        first = dealt(TRADITIONAL, 2, rng, scores=(47, 49))
        moves, last = played(first, rng)
        lucks.append(luck_of(first, moves, rng, rollouts=4)[0])
        margins.append(last.points[0] - last.points[1])
        early += last.early
    assert 50 < early < 250
    assert errors_from_zero(lucks) < 3 < errors_from_zero(margins)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_no_term_looks_at_cards_that_are_yet_to_be_drawn(players):
    rng = Random(4)
    first = dealt(BASIC, players, rng)
    moves, _ = played(first, rng, 4 * players)
    for drawn in range(1, players + 1):
        rest = [*sum(first.hands[drawn:], ()), *first.stock][::-1]
        hands = [tuple(sorted(rest[4 * seat : 4 * seat + 4])) for seat in range(players - drawn)]
        other = replace(first, hands=(*first.hands[:drawn], *hands), stock=tuple(rest[4 * len(hands) :]))
        made = moves[:drawn] if hands else moves
        assert luck_of(other, made, Random(0), rollouts=4) == luck_of(first, made, Random(0), rollouts=4)
        assert any(luck_of(first, made, Random(0), rollouts=4))


@pytest.mark.parametrize("turn", [0, 1, 2, 8, 11])
def test_a_draw_among_stated_chances_is_luck_that_averages_exactly_zero(turn):
    rng = Random(5)
    first = dealt(TRADITIONAL, 2, rng)
    moves, state = played(first, rng, turn)
    legal = state.view(state.to_act[0]).legal_moves()
    chances = dict(zip(legal, np.random.default_rng(0).dirichlet([1] * len(legal)), strict=True))

    def gain(move):
        known, unknown = (
            luck_of(first, [*moves, move], Random(0), [None] * turn + [stated], rollouts=8)[0]
            for stated in (chances, None)
        )
        return known - unknown

    gains = [gain(move) for move in chances]
    assert np.ptp(gains) > 0.01
    assert np.dot(gains, list(chances.values())) == pytest.approx(0, abs=1e-9)


def test_luck_is_most_of_a_margin_and_adds_up_to_nothing():
    rng, easy, lucks, margins = Random(6), bot("pasur", "easy"), [], []
    for _ in range(40):
        first = state = dealt(TRADITIONAL, 2, rng)
        while state.to_act:
            state = state.play(easy.choose(state.view(state.to_act[0]), rng))
        ours, theirs = luck_of(first, [play.move for play in state.plays], rng, rollouts=16)
        assert ours == pytest.approx(-theirs)
        lucks.append(ours)
        margins.append(state.points[0] - state.points[1])
    assert np.var(np.subtract(margins, lucks)) < 0.6 * np.var(margins)


class Mixer:
    def chances(self, view):
        first, *_ = moves = view.legal_moves()
        return {first: 0.9, moves[-1]: 0.1} if len(moves) > 1 else {first: 1}

    def choose(self, view, rng):
        raise AssertionError("the arena should draw the move")


def test_the_arena_draws_from_stated_chances_and_hands_each_on_with_its_move(monkeypatch):
    likelier = []

    def luck(self, state, moves, rng, chances, asks, imagine):
        for move, stated in zip(moves, chances, strict=True):
            if stated:
                assert stated == Mixer().chances(state.view(state.to_act[0]))
                likelier.extend([stated[move] == 0.9] * (len(stated) > 1))
            state = state.play(move)
        assert sum(map(bool, chances)) == 24
        return 0.0, 0.0

    monkeypatch.setattr(type(GAMES["pasur"]), "luck", luck)
    compete("pasur", [Mixer, "easy"], matches=2, options={"target": 30}, luck=True, seed=1)
    assert len(likelier) > 150
    assert 0.83 < np.mean(likelier) < 0.97


@pytest.mark.parametrize(
    ("stated", "told"),
    [
        (lambda moves: {"no move": 1}, "legal moves only"),
        (lambda moves: {}, "add up to 1"),
        (lambda moves: {moves[0]: float("nan")}, "add up to 1"),
        (lambda moves: {moves[0]: 2, moves[1]: -1}, "none below 0"),
    ],
)
def test_chances_that_cannot_be_are_refused(stated, told):
    class Wrong(Mixer):
        def chances(self, view):
            return stated(view.legal_moves())

    with pytest.raises(BotError, match=told):
        compete("pasur", [Wrong, "easy"], rounds=1, luck=True, seed=1)


def lowest_card(view, rng):
    """It shows that its other cards are higher, which the opponent model does not know."""
    return min(view.legal_moves())


def ask_lowest(turn, view):
    return {lowest_card(view, None): 1.0}


def ask_nothing(turn, view):
    return dict.fromkeys(view.legal_moves(), 1.0)


def test_imagined_hands_are_as_high_as_the_real_one_only_if_the_bot_is_asked():
    rng, gaps = Random(7), {ask_lowest: [], ask_nothing: []}
    for _ in range(200):
        course = [dealt(TRADITIONAL, 2, rng)]
        for _ in range(3):
            course.append(course[-1].play(lowest_card(course[-1].view(course[-1].to_act[0]), rng)))
        for ask, found in gaps.items():
            hands = imagined_range(course, (), ask, 6, rng)
            assert next(iter(hands)) == course[-1].hands[0]
            found.append(sum(course[-1].hands[0]) - sum(sum(hand) * odds for hand, odds in hands.items()))
    assert np.count_nonzero(gaps[ask_lowest]) > 80
    assert errors_from_zero(gaps[ask_lowest]) < 3 < errors_from_zero(gaps[ask_nothing])


def test_imagining_changes_the_luck_and_not_the_games():
    plain, imagined = (
        compete("pasur", [lowest_card, "easy"], rounds=2, seed=1, luck=True, imagine=count).standings[0]
        for count in (0, 3)
    )
    assert plain.margin == imagined.margin
    assert plain.margin_without_luck != imagined.margin_without_luck
    with pytest.raises(SetupError, match="two players, not 3"):
        compete("pasur", ["easy"] * 3, rounds=1, imagine=3)


class Forgetful:
    """It fails when a move is asked for again."""

    def __init__(self):
        self.asked = set()

    def choose(self, view, rng):
        assert len(view.plays) not in self.asked
        self.asked.add(len(view.plays))
        return view.legal_moves()[0]


def test_a_bot_that_fails_on_an_imagined_hand_is_named():
    with pytest.raises(BotError, match=r'asked about the hand [^:]+: "Forgetful" in seat 0 raised'):
        compete("pasur", [Forgetful, "easy"], rounds=1, seed=1, imagine=3)
    report = compete("pasur", [Forgetful, "easy"], rounds=1, seed=1, imagine=3, forfeit_errors=True)
    assert [standing.forfeits for standing in report.standings] == [2, 0]


def test_an_imagined_hand_has_one_value_whichever_is_real():
    rng = Random(8)
    first = dealt(TRADITIONAL, 2, rng)
    (move,), _ = played(first, rng, 1)
    spare = sorted(first.stock, key=lambda card: card.rank != JACK)
    hands = [tuple(sorted(cards)) for cards in (spare[:3], spare[-3:])]
    found = []
    for real, other in (hands, hands[::-1]):
        stock = (*(card for card in first.stock if card not in real), *(set(first.hands[0]) - {move.card}))
        replay = _Replay(replace(first, hands=((move.card, *real), first.hands[1]), stock=stock))
        replay.play(move)
        surprise = {packed(min(first.play(move).view(1).legal_moves())): 1.0}
        found.append(replay.hidden_luck(surprise, {real: 0.5, other: 0.5}, 8, 0)[0])
    assert spare[0].rank == JACK
    assert found[0] == pytest.approx(-found[1]) != 0
