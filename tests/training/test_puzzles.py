"""The miner's judges, its resuming and its choosing. Its scanning kernel takes too long to compile here."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from benchmarks.puzzles import solved_losses
from training.puzzles import chorvoli, mine, pack, pasur
from training.puzzles.finds import read_run
from yazdah import Card, Match, all_puzzles
from yazdah.games.chorvoli.bots.sampling import sample_opponents, takers
from yazdah.games.chorvoli.kernels.layouts import levels_of
from yazdah.games.pasur import PasurMove
from yazdah.puzzles import unpacked


def easiest(game, exact=False):
    """Of those that a level misses."""
    hasty = {"take_sur", "keep_group"}
    return [
        each
        for each in all_puzzles(game)
        if each.exact == exact and each.rating > 1150 and not hasty & {*each.themes}
    ][:4]


def examined(match, puzzle):
    if puzzle.game == "chorvoli":
        return chorvoli.examined(match, Random(0))
    return pasur.examined(match, PasurMove.parse(puzzle.best[0]), Random(0))


def with_other_hidden_cards(puzzle):
    match = puzzle.match()
    view, logged = match.view(puzzle.seat), match.log[0]
    hidden = sorted(getattr(view, "unseen", {*logged.deck} - {*view.hand}))
    for seed in range(20):
        swaps = dict(zip(hidden, Random(seed).sample(hidden, len(hidden)), strict=True))
        other = Match(puzzle.game, rules="traditional")
        other.deal([swaps.get(card, card) for card in logged.deck])
        for move in logged.moves:
            other.play(move)
        # Unless four of a kind has ended the round.
        if other.to_act:
            return other
    raise AssertionError


@pytest.mark.parametrize("game", ["pasur", "chorvoli"])
def test_an_answer_is_found_again_and_does_not_depend_on_hidden_cards(game):
    puzzle, find = next((each, find) for each in easiest(game) if (find := examined(each.match(), each)))
    other = examined(with_other_hidden_cards(puzzle), puzzle)
    assert {*find.best} == {*puzzle.best}
    assert other.deck != find.deck and replace(other, deck=find.deck) == find
    assert pack.id_of(pack.candidate_of(other)) == puzzle.id


@pytest.mark.parametrize("exact", [False, True])
def test_a_wrong_answer_is_no_puzzle(exact):
    for puzzle in easiest("pasur", exact)[:2]:
        match = puzzle.match()
        for move in match.view(puzzle.seat).legal_moves():
            assert str(move) in puzzle.best or pasur.examined(match, move, Random(0)) is None


def test_the_solver_agrees_with_exact_answers():
    for puzzle in Random(0).sample([each for each in all_puzzles("pasur") if each.exact], 20):
        losses = solved_losses(puzzle)
        assert {move for move, loss in losses.items() if loss < 2} == {*puzzle.best}


def test_suits_part_two_moves_only_while_they_count():
    view = easiest("pasur")[0].match().view(0)
    clubs = tuple(Card.parse(f"{rank}C") for rank in "3456789")

    def forms(cards, pile):
        return {pasur.forms(replace(view, piles=(pile, ())), [Card.parse(card)]) for card in cards.split()}

    assert [len(forms(cards, clubs[:6])) for cards in ("QC QH QS", "2C 2H", "TD TH")] == [2, 2, 2]
    assert [len(forms(cards, clubs)) for cards in ("QC QH QS", "2C 2H", "TD TH")] == [1, 2, 2]


def test_the_leading_arrangements_are_those_among_all_legal_ones():
    view = max(all_puzzles("chorvoli"), key=lambda puzzle: len(puzzle.best)).match().view(0)
    theirs, moves = sample_opponents(view, Random(0), 200), view.legal_moves()
    coins = np.count_nonzero(takers(view, levels_of(moves, view.options), theirs) == 0, axis=(1, 2)) / 200
    near = {move for move, own in zip(moves, coins, strict=True) if coins.max() - own <= 0.2025}
    assert len(near) > 5 and {*chorvoli.leaders(view, theirs).within(0.2025)} == near


def test_a_run_resumes_after_half_a_line_and_packs_without_duplicates(tmp_path, monkeypatch):
    finds = [find for puzzle in easiest("pasur", exact=True) if (find := examined(puzzle.match(), puzzle))]
    asked, run, out = [], tmp_path / "run", tmp_path / "out"
    monkeypatch.setitem(mine.MINERS, "pasur", lambda seed: asked.append(seed) or [*finds, None][seed % 5])
    mine.main(["pasur", str(run), "--seeds", "3"])
    run.write_text(run.read_text()[:-40])
    mine.main(["pasur", str(run), "--seeds", "10"])
    assert asked == [0, 1, 2, *range(2, 10)]
    assert [find for _, find in read_run(run)] == [*finds, None] * 2

    pack.main(["pasur", str(run), "--out", str(out)])
    assert sorted(each.id for each in unpacked("pasur", out.read_bytes())) == sorted(
        each.id for each in easiest("pasur", exact=True)
    )
