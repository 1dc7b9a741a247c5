from functools import cache
from random import Random

import pytest

from tests.commands import CASES, json_lines, yazdah
from tests.matches import played
from yazdah import Match, review, solve
from yazdah.games import GAMES
from yazdah.reviewing import positions_of, review_move


@pytest.mark.parametrize(("game", "players"), [("pasur", 2), ("pasur", 3), ("pasur", 4), ("chorvoli", 4)])
@pytest.mark.parametrize("rules", ["basic", "traditional"])
def test_every_move_is_valued_and_only_a_clear_loss_is_a_mistake(game, players, rules):
    match = played(game, players, rules, seed=1)
    (reviewed,) = review(match)
    assert tuple(move.move for move in reviewed.moves) == match.log[0].moves != ()
    for position, move in zip(positions_of(match, 1), reviewed.moves, strict=False):
        legal, valued = set(position.view(move.seat).legal_moves()), {value.move for value in move.values}
        assert valued == legal if game == "pasur" else move.move in valued <= legal
        assert (move.values[0].move, move.values[0].loss) == (move.best, 0)
        assert (move.loss == 0) == (move.best == move.move)
        assert move.loss >= 0 and (len(legal) > 1 or move.loss == 0)
        assert not move.mistake or move.loss > 3 * move.error
    assert any(move.mistake for move in reviewed.moves)
    assert reviewed.engine == GAMES[game].analyst().engine
    assert reviewed.engine.startswith(f"{game}-")
    assert len(reviewed.deal_values) == ((12 // players) if game == "pasur" and len(match.scores) == 2 else 0)


@pytest.mark.parametrize(
    ("game", "players", "moves"), [("pasur", 2, 13), ("pasur", 3, 7), ("pasur", 4, 22), ("chorvoli", 4, 1)]
)
def test_reshuffling_what_a_seat_had_not_seen_leaves_its_losses_unchanged(game, players, moves):
    (logged,) = played(game, players, seed=1).log

    def reviewed_with(deck):
        match = Match(game, players, rules="traditional")
        match.deal(deck)
        for move in logged.moves[:moves]:
            match.play(move)
        return match, [move for move in next(review(match, seed=5)).moves if move.seat == 0]

    match, original = reviewed_with(logged.deck)
    view, rng = match.view(0), Random(3)
    hidden = set(view.unseen) if game == "pasur" else set(logged.deck) - set(view.hand)
    others = rng.sample(sorted(hidden), len(hidden))
    reshuffled, again = reviewed_with([others.pop() if card in hidden else card for card in logged.deck])
    assert reshuffled.view(1) != match.view(1)
    assert again == original
    assert any(value.error for move in original for value in move.values)


@cache
def minimax(state):
    if not state.to_act:
        return state.points[0] - state.points[1]
    values = [minimax(state.play(move)) for move in state.view(state.to_act[0]).legal_moves()]
    return min(values) if state.to_act[0] else max(values)


@pytest.mark.parametrize(("rules", "seed"), [("basic", 2), ("traditional", 3)])
def test_the_loss_in_a_two_player_last_deal_is_exact(rules, seed):
    match = played(rules=rules, seed=seed)
    losses = []
    for position, move in list(zip(positions_of(match, 1), match.log[0].moves, strict=False))[40:]:
        state, reviewed = position.log[0].state, review_move(position, move)
        assert (reviewed.loss, reviewed.error) == (abs(minimax(state) - minimax(state.play(move))), 0)
        losses.append(reviewed.loss)
    assert any(losses)


def test_a_move_that_wins_the_match_loses_nothing():
    for seed in range(12):
        match = played(seed=seed, target=3)
        last = review_move(positions_of(match, 1)[-2], match.log[0].moves[-1])
        assert (match.log[0].state.early, last.loss) == (True, 0)


def test_a_deals_value_is_the_solvers_for_side_0_whoever_leads():
    match = played(rounds=2)
    first, second = review(match)
    assert first.deal_values[0] == solve(positions_of(match, 1)[0]).value
    assert second.deal_values[1] == -solve(positions_of(match, 2)[8]).value != 0


def test_chor_volis_chances_add_up_to_its_losses():
    for move in next(review(played("chorvoli", seed=1))).moves:
        best = sum(move.values[0].chances)
        assert move.expected == pytest.approx(best - 1)
        assert [value.loss for value in move.values] == pytest.approx(
            [best - sum(v.chances) for v in move.values]
        )


def test_the_command_gives_the_librarys_review(tmp_path):
    match = played(seed=1)
    match.save(tmp_path / "match.toml")
    done = yazdah("review", "--json", "--seed", 2, tmp_path / "match.toml", tmp_path / "missing.toml")
    good, bad = json_lines(done)
    expected = [
        [m.round, m.seat, str(m.move), str(m.best), round(m.loss, 3)] for m in next(review(match, 2)).moves
    ]
    assert [
        [move[key] for key in ("round", "seat", "move", "best", "loss")] for move in good["moves"]
    ] == expected
    assert (done.returncode, "error" in bad) == (1, True)
    shown = yazdah("review", tmp_path / "match.toml", CASES / "chorvoli-00.toml").stdout
    for words in ("Turning points", "Why: ", "points given away", "coins given away", "the best play"):
        assert words in shown
    engines = [GAMES[game].analyst().engine for game in ("pasur", "chorvoli")]
    assert good["engine"] == engines[0]
    assert [line.removeprefix("Engine: ") for line in shown.splitlines() if "Engine" in line] == engines
