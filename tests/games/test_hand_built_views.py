"""A view that no round could give draws a legal move, or an error that names the cause."""

from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from yazdah import DECK, Card, Match, YazdahError, bot, solve
from yazdah.games import GAMES
from yazdah.games.pasur import PasurMove


def position(game, players=None, moves=0, seed=1):
    match, rng = Match(game, players, rules="traditional"), Random(seed)
    match.deal(rng)
    for _ in range(moves):
        match.play(bot(game, "easy").choose(match.view(match.to_act[0]), rng))
    return match


def view_at(*where):
    match = position(*where)
    return match.view(match.to_act[0]) if match.to_act else match.view(0)


def spoiled(value, rng):
    """One small change, such as a slip of the hand would make."""
    if isinstance(value, Card):
        return rng.choice(DECK)
    if isinstance(value, PasurMove):
        return rng.choice([PasurMove(rng.choice(DECK), value.taken), PasurMove(value.card, value.taken[1:])])
    if isinstance(value, bool):
        return not value
    if isinstance(value, int):
        return rng.choice([value - 1, value + 1, -3, 9, 61, 600, 10**30])
    if hasattr(value, "move"):
        return value._replace(move=spoiled(value.move, rng))
    if not value:
        return value
    at = rng.randrange(len(value))
    inner = rng.choice([(), (value[at],) * 2, (spoiled(value[at], rng),), (spoiled(value[at], rng),)])
    return rng.choice([(*value[:at], *inner, *value[at + 1 :])] * 6 + [value[::-1], ()])


FIELDS = {
    "pasur": "seat hand hand leader number scores players opening plays plays pool piles surs",
    "chorvoli": "seat hand hand hand leader number scores has_laid",
}


@pytest.mark.parametrize("game", FIELDS)
def test_every_level_plays_legally_or_refuses(game):
    rng, outcomes = Random(1), set()
    for seed in range(150 if game == "pasur" else 30):
        players = rng.choice(GAMES[game].seat_counts)
        view = view_at(game, players, rng.randrange(48) if game == "pasur" else 0, seed)
        for name in rng.sample(FIELDS[game].split(), rng.choice([1, 1, 2])):
            view = replace(view, **{name: spoiled(getattr(view, name), rng)})
        legal = None
        for level in GAMES[game].levels:
            move = None
            with suppress(YazdahError):
                move = bot(game, level).choose(view, rng)
            if move is not None:
                legal = legal or view.legal_moves()
                assert move in legal, (level, view)
            outcomes.add((level, move is None))
    assert len(outcomes) == 2 * len(GAMES[game].levels)


@pytest.mark.parametrize("game", FIELDS)
@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda view: {"seat": None}, "not to act"),
        (lambda view: {"hand": (view.hand[1], *view.hand[1:])}, "twice"),
        (lambda view: {"hand": ("7H", *view.hand[1:])}, '"7H" is not a Card'),
        (lambda view: {"hand": (Card(60), *view.hand[1:])}, "no card has the number 60"),
        (lambda view: {"hand": ()}, "no move|no cards|cards, not 0"),
    ],
)
def test_every_level_names_the_cause(game, change, cause):
    view = view_at(game)
    for level in GAMES[game].levels:
        with pytest.raises(YazdahError, match=cause):
            bot(game, level).choose(replace(view, **change(view)), Random(0))


def test_a_search_needs_a_history_that_adds_up():
    view = view_at("pasur", 2, 20)
    for change, cause in [
        ({"hand": view.hand[1:]}, "holds 2 cards, not 1"),
        ({"hand": (view.opening[0], view.hand[1])}, "twice"),
        ({"pool": view.unseen[:2]}, "its opening and its plays leave"),
        ({"plays": view.plays[::-1]}, "was illegal"),
        ({"scores": (61, 61)}, "would have ended the match"),
    ]:
        with pytest.raises(YazdahError, match=cause):
            bot("pasur", "master").choose(replace(view, **change), Random(0))


def test_a_sampled_round_is_solved_as_its_match_would_be():
    match = position("pasur", 2, 41)
    # In the last deal of two, a view leaves nothing to guess.
    assert solve(match.view(1).sample(Random(0))) == solve(match)
    view = view_at("pasur", 4, 30)
    found = solve(view.sample(Random(0)))
    assert found.seat == view.seat and found.move in view.legal_moves()


def test_what_cannot_be_solved_is_named():
    view = view_at("pasur", 2, 30)
    state = view.sample(Random(0))
    for given, cause in [
        (view, r"solve view.sample\(rng\)"),
        ("game.toml", "a Match or a round, not str"),
        (view_at("chorvoli").sample(Random(0)), "Chor Voli cannot be solved"),
        (position("pasur", 2, 48).log[-1].state, "the round is over"),
        (replace(state, stock=state.stock[1:]), "51 cards"),
        (replace(state, hands=(state.hands[0],) * 2), "twice"),
    ]:
        with pytest.raises(YazdahError, match=cause):
            solve(given)
