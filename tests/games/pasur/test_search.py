"""The range, the mixing, the match equity and the weights behind the Pasur bots."""

import pickle
from collections import Counter
from dataclasses import replace
from itertools import combinations
from random import Random

import numpy as np
import pytest

from tests.games.pasur.positions import played_until, random_round
from tests.games.pasur.test_bots import opening, positions, redealt, view_of
from training.pasur.networks import SEATINGS, TRAINED
from yazdah import SetupError, bot
from yazdah.cards import bits_of
from yazdah.games.pasur import PasurMove
from yazdah.games.pasur.bots.baseline import baseline
from yazdah.games.pasur.bots.network.beliefs import play_observed
from yazdah.games.pasur.bots.network.weights import VERSION
from yazdah.games.pasur.bots.network.workspace import WORKSPACE, aligned_zeros
from yazdah.games.pasur.bots.opponent_model import special_cards, value_of
from yazdah.games.pasur.bots.search import position
from yazdah.games.pasur.bots.search.position import Search
from yazdah.games.pasur.bots.search.reading import fit
from yazdah.games.pasur.bots.stakes import equity_table, stake
from yazdah.games.pasur.kernels.bitsets import likeness
from yazdah.games.pasur.kernels.state import packed, state_of
from yazdah.games.pasur.options import PRESETS

MASTER = bot("pasur", "master")


@pytest.mark.parametrize("plays", [24, 25, 28, 33, 36])
def test_the_range_is_that_of_every_hand_taken_singly(plays):
    rng = Random(plays)
    view = view_of(played_until(random_round(rng, 2, target=500, sur_points=5), plays, rng))
    search, other = Search(view, 0), 1 - view.seat
    worlds, reading = search.sample_worlds(4000), search.reading
    special, singly = special_cards(reading["before"][plays - plays % 8]), Counter()
    for hand in map(bits_of, combinations(view.unseen, view.hand_sizes[other])):
        fits = (fit(reading, other, hand, greedy, search.network, search.work) for greedy in range(2))
        singly[likeness(hand, special)] += sum(fits)
    forms = [likeness(hand, special) for hand in reading["form_hands"][: reading["forms"]]]
    chances = np.diff(reading["form_bounds"][1 : 2 * len(forms) : 2], prepend=0)
    assert len(forms) == len(singly)
    assert dict(zip(forms, chances, strict=True)) == pytest.approx(singly)
    drawn = Counter(likeness(hand, special) for hand in worlds["hands"][:, other])
    assert max(abs(drawn[form] - 4000 * singly[form] / singly.total()) for form in forms) < 5


def test_the_chain_agrees_with_the_range():
    view = view_of(opening(["KH 9H 9S 7H", "KS KD 7S 7D"], "TD TC 9C TH", "KH"))
    search = Search(view, 1)
    chained = np.concatenate([search.sample_worlds(100) for _ in range(60)])
    shares = [
        [np.mean(worlds["hands"][:, 0] >> 4 * rank & 15 != 0) for rank in range(13)]
        for worlds in (chained, Search(view, 1).sample_worlds(6000))
    ]
    assert not search.reading["forms"]
    assert shares[0] == pytest.approx(shares[1], abs=0.035)
    assert np.ptp(shares[1]) > 0.15


@pytest.mark.parametrize(
    ("player", "greedy", "temperature"),
    [(baseline(), 1, 0.06), (bot("pasur", "hard"), 0, 0.28), (bot("pasur", "random"), 0, 1.2)],
)
def test_a_players_kind_and_care_are_read_from_the_finished_deals(player, greedy, temperature):
    rng, read = Random(1), Counter()
    for _ in range(12):
        state = random_round(rng, 2, **replace(PRESETS["traditional"], target=500).as_dict())
        while len(state.plays) < 32:
            state = state.play(player.choose(view_of(state), rng))
        search, other = Search(view_of(state), 0), 1 - state.to_act[0]
        search.sample_worlds(1)
        kind = round(search.reading["greed"][other])
        read[kind, search.reading["temperatures"][other, kind]] += 1
    assert read[greedy, temperature] > 6, read


def test_master_plays_by_its_chances_whatever_it_remembers():
    views = [view_of(state) for state in positions(Random(2), 2, 30, target=500)]
    quick = MASTER.hurried(0.2)
    first = [quick.chances(view) for view in views]
    assert [quick.chances(view) for view in views[::-1]] == first[::-1]
    position._workspace.cache_clear()
    for view, chances in zip(views, first, strict=True):
        assert quick.chances(view) == chances
        assert sum(chances.values()) == pytest.approx(1)
        assert quick.choose(view, Random(0)) in chances.keys() & set(view.legal_moves())
    assert any(len({move.card.rank for move in chances}) > 1 for chances in first)


def test_a_suit_that_does_not_matter_tells_nothing():
    pool, other = "QS KS 7D 8H", "2D 3D 4H 5D"
    view = view_of(opening(["9D 9H 9S JH", other], pool))
    nines = {PasurMove.parse(card): pytest.approx(1 / 3) for card in ("9D", "9H", "9S")}
    assert MASTER.chances(view) == nines
    assert {bot("pasur", "hard").choose(view, Random(seed)) for seed in range(20)} >= nines.keys()
    hearts, spades = (
        MASTER.chances(view_of(opening([hand, other], pool))) for hand in ("9H TH 6H JH", "9S TS 6S JS")
    )
    assert [(move.card.rank, chance) for move, chance in hearts.items()] == [
        (move.card.rank, chance) for move, chance in spades.items()
    ]


def test_a_hurried_master_has_that_share_of_its_worlds():
    assert [MASTER.hurried(share).worlds for share in (1, 1 / 8, 1e-9)] == [
        MASTER.worlds,
        MASTER.worlds // 8,
        1,
    ]
    assert pickle.loads(pickle.dumps(MASTER.hurried(0.5))) == MASTER.hurried(0.5)
    with pytest.raises(SetupError, match="share"):
        MASTER.hurried(0)


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("seating", SEATINGS)
def test_match_equity_is_even_at_the_start_and_falls_with_the_points_lacking(seating, preset):
    table = equity_table(seating, preset).astype(float)
    assert (table[0, 1:].min(), table[1:, 0].max()) == (1, 0)
    assert table[62, 62] == pytest.approx(0.5, abs=0.06)
    assert table[5, 40] > 0.9 > table[30, 40] > table[40, 40] > table[50, 40] > 0.1 > table[40, 5]


@pytest.mark.parametrize(("players", "teams"), SEATINGS.values())
@pytest.mark.parametrize("early_finish", [False, True])
def test_the_stake_of_a_position_grows_with_the_score(players, teams, early_finish):
    rng, options = Random(players), replace(PRESETS["traditional"], teams=teams, early_finish=early_finish)
    state = played_until(random_round(rng, players, **options.as_dict()), 4 * players, rng)
    stakes = []
    for score in (15, 30, 40, 48):
        scored = replace(state, scores=(score, *[42] * (len(state.scores) - 1)))
        stakes.append(stake(state_of(scored), 0, *position.equipment(scored, for_match=True)))
    assert -2 < stakes[0] < stakes[1] < stakes[2] < stakes[3] < 32


def test_a_counted_round_is_worth_its_entry_in_the_table():
    rng, options = Random(0), replace(PRESETS["basic"], target=62)
    last = played_until(random_round(rng, 2, **options.as_dict()), 48, rng)
    table, follower = equity_table("two", "basic").astype(float), last.leader
    for lacking, chance in (((9, 4), 1 - table[4, 9]), ((0, 1), 1), ((-3, -4), 0), ((-2, -2), 0.5)):
        # The seat that led this round follows in the next.
        scores = [62 - lacking[side != follower] - last.points[side] for side in range(2)]
        scored = replace(last, scores=tuple(scores))
        margin = last.points[follower] - last.points[1 - follower]
        found = stake(state_of(scored), follower, *position.equipment(scored, for_match=True))
        assert found == pytest.approx(30 * chance + 2 * margin / (abs(margin) + 20), abs=1e-4)


@pytest.mark.parametrize("greedy", [0, 1])
def test_the_opponent_model_takes_a_win_at_once(greedy):
    state = opening(["JH QH KH 9S", "2D 3D 4D 5D"], "QS KS KD 8H", scores=(61, 61))
    kernel_state = state_of(state)
    kernel_state["greedy"] = greedy
    moves = state.view(0).legal_moves()
    best = max(moves, key=lambda move: value_of(kernel_state, packed(move), *position.equipment(state)))
    assert state.play(best).winners == (0,)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_what_a_workspace_remembers_changes_no_value(players):
    rng, forgetful = Random(players), aligned_zeros(WORKSPACE)
    state = random_round(rng, players)
    while state.to_act:
        view = view_of(state)
        moves, searches = list(map(packed, view.legal_moves())), [Search(view, 0), Search(view, 0)]
        searches[1].work = forgetful
        assert len({search.weigh(moves, 8)["value"].tobytes() for search in searches}) == 1
        state = state.play(rng.choice(view.legal_moves()))


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_belief_reads_the_move_and_not_the_hand(players):
    rng, work, beliefs = Random(players), aligned_zeros(WORKSPACE), set()
    for state in positions(rng, players, 30):
        (seat,), move = state.to_act, view_of(state).legal_moves()[0]
        real, other = state_of(state), state_of(redealt(state, rng))
        other["hands"][seat] = bits_of([move.card, *view_of(state).unseen[: len(state.hands[seat]) - 1]])
        for each in (real, other):
            play_observed(each, packed(move), position.equipment(state)[0], work)
        assert real["beliefs"].tolist() == other["beliefs"].tolist()
        beliefs.add(real["beliefs"][seat])
    assert len(beliefs) > 10


@pytest.mark.parametrize("seating", SEATINGS)
def test_the_weights_name_their_version_and_their_making(seating):
    with np.load(TRAINED / f"{seating}.npz") as stored:
        assert stored["version"] == VERSION
        assert stored["commands"][-1].startswith(f"python -m training.pasur.networks {seating} ")
