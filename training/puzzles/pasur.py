"""Puzzles in rounds of two-player Pasur between bots."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import cache
from itertools import compress
from random import Random

import numpy as np

from training.puzzles.finds import Find, found, missed
from training.puzzles.scanning import FEWEST_CHOICES, SCAN, scan_round
from yazdah import DECK, Card, Match, MoveValue
from yazdah.core.positions import turned
from yazdah.games.pasur import PasurMove, PasurView
from yazdah.games.pasur.bots.network.weights import trained
from yazdah.games.pasur.bots.network.workspace import WORKSPACE, Workspace, aligned_zeros
from yazdah.games.pasur.bots.search.position import Search
from yazdah.games.pasur.bots.search.rollouts import roll_out
from yazdah.games.pasur.kernels.state import new_states, packed, unpacked
from yazdah.games.pasur.options import PRESETS
from yazdah.games.pasur.review.outcomes import Outcome
from yazdah.games.pasur.review.playouts import played_to_the_end, whole_round
from yazdah.games.pasur.scoring import CLUBS_MAJORITY, TEN_OF_DIAMONDS, TWO_OF_CLUBS, clubs_in, count_pile
from yazdah.games.pasur.snapshot import Snapshot
from yazdah.puzzles import RULES
from yazdah.support.jit import Floats

LEAST_GAP = 2.0
# Under the other preset, the next move must still be what a review calls a mistake.
LEAST_BASIC_GAP = 1.0
# So many standard errors.
_CLEARLY = 2.5
_BATCHES = (200, 200, 400, 400)
_EASY_TRIES = 32
# Wasted jacks and last deals are so common that only one round in so many is searched for each.
_JACK_ROUNDS, _LAST_DEAL_ROUNDS = 3, 4
# And one in so many for a sur that a beginner overlooks.
_HASTY_ROUNDS = 13


def find_in(seed: int) -> Find | None:
    """The first puzzle in this seed's round."""
    rng, scan = Random(f"pasur puzzles {seed}"), np.zeros(1, SCAN)[0]
    state = new_states(played_to_the_end(PRESETS[RULES]), 2)[0]
    state["rng"] = rng.getrandbits(64)
    scan["with_jacks"], scan["with_last_deal"] = seed % _JACK_ROUNDS == 0, seed % _LAST_DEAL_ROUNDS == 0
    scan_round(state, scan, trained("two"), _workspace())
    with_surs = seed % _HASTY_ROUNDS == 0
    if not with_surs and scan["answers"].max() < 0:
        return None
    match = Match("pasur", rules=RULES)
    match.deal([DECK[card] for card in state["deck"]])
    for move, answer in zip(scan["moves"].tolist(), scan["answers"].tolist(), strict=True):
        if answer >= 0 and (find := examined(match, unpacked(answer), rng)):
            return find
        if with_surs and (find := _overlooked_sur(match, rng)):
            return find
        match.play(unpacked(move))
    return None


def _overlooked_sur(match: Match, rng: Random) -> Find | None:
    """Where a sur takes some adding up, and another capture holds more points or clubs."""
    view = match.view(match.to_act[0])

    def worth(move: PasurMove) -> tuple[int, int]:
        cards = (move.card, *move.taken)
        return count_pile(view.options, cards).total, clubs_in(cards)

    captures = [move for move in view.legal_moves() if move.taken]
    surs = [move for move in captures if len(move.taken) > 1 and Outcome(view, move).makes_sur]
    if not surs or worth(richest := max(captures, key=worth)) <= worth(sur := max(surs, key=worth)):
        return None
    return examined(match, sur, rng, richest)


@cache
def _workspace() -> Workspace:
    work = aligned_zeros(WORKSPACE)
    work["caching"] = True
    return work


def examined(match: Match, answer: PasurMove, rng: Random, hasty: PasurMove | None = None) -> Find | None:
    """The position as a puzzle, if it is one with this answer. Only the mover's view counts."""
    view = match.view(match.to_act[0])
    choices, bare = choices_in(view), without_history(view)
    best = next(alike for alike in choices if answer in alike)
    rivals = [alike[0] for alike in choices if alike is not best]
    if len(choices) < FEWEST_CHOICES or not (weak := missed(match, view, best, _EASY_TRIES, rng, hasty)):
        return None
    if not _clear_gap(replace(bare, options=PRESETS["basic"]), answer, rivals, LEAST_BASIC_GAP, rng):
        return None
    if not (gap := _clear_gap(view, answer, rivals, LEAST_GAP, rng)):
        return None
    if not _clear_gap(bare, answer, rivals, LEAST_GAP, rng):
        return None
    values = MoveValue(weak.tempting, gap, 0.0), MoveValue(answer, 0.0, 0.0)
    return found(match, (view, bare), values, best, gap, view.deal == view.deals, weak, rng)


def choices_in(view: PasurView) -> list[list[PasurMove]]:
    """The legal moves, with those together that differ only in suits that do not matter."""
    choices: dict[Hashable, list[PasurMove]] = {}
    for move in view.legal_moves():
        choices.setdefault((forms(view, [move.card]), forms(view, move.taken)), []).append(move)
    return list(choices.values())


def forms(view: PasurView, cards: Sequence[Card]) -> tuple[tuple[int, bool], ...]:
    """Each card's rank, and whether its suit still counts."""
    race_is_on = max(map(clubs_in, view.piles)) < CLUBS_MAJORITY
    special = [card in (TWO_OF_CLUBS, TEN_OF_DIAMONDS) for card in cards]
    return tuple(
        sorted(
            (-card.rank if scores else card.rank, race_is_on and card.suit == "C")
            for card, scores in zip(cards, special, strict=True)
        )
    )


def without_history(view: PasurView) -> Snapshot:
    """What advice is given on: all that lies on the table, and nothing of how it came there."""
    seat = view.to_act[0]
    taker = None if view.last_taker is None else view.last_taker ^ seat
    piles, surs = turned(view.piles, seat), turned(view.surs, seat)
    return Snapshot.of(view.options, view.players, view.hand, view.pool, piles, surs, view.scores, taker)


def worths(search: Search, moves: Sequence[PasurMove], count: int) -> Floats:
    """By move and world, as a review values them, but with no move dropped early."""
    worlds, values = search.sample_worlds(count), np.empty((len(moves), count))
    for move, row in zip(moves, values, strict=True):
        roll_out(worlds, packed(move), row, search.network, search.work)
    return values


def _clear_gap(
    view: PasurView, answer: PasurMove, rivals: list[PasurMove], least: float, rng: Random
) -> float | None:
    """The best rival's loss, if each loses at least so much beyond doubt."""
    search = Search(whole_round(view), rng.getrandbits(64))
    if search.exact:
        own, *others = search.weigh(list(map(packed, [answer, *rivals])), 0)["value"].tolist()
        return own - max(others) if own - max(others) >= least else None
    gaps, settled = np.empty((len(rivals), 0)), np.inf
    for count in _BATCHES:
        values = worths(search, [answer, *rivals], count)
        gaps = np.hstack([gaps, values[0] - values[1:]])
        losses, errors = gaps.mean(axis=1), gaps.std(axis=1) / np.sqrt(gaps.shape[1])
        if (losses - errors / 2 < least).any():
            return None
        doubtful = losses - _CLEARLY * errors < least
        settled = losses[~doubtful].min(initial=settled)
        gaps, rivals = gaps[doubtful], list(compress(rivals, doubtful))
        if not rivals:
            return float(settled)
    return None
