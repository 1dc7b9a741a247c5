"""Puzzles among Chor Voli's hands. The answer is set against every legal arrangement."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from itertools import compress
from random import Random

import numpy as np

from training.puzzles.finds import Find, found, missed
from yazdah import Match, MoveValue, bot
from yazdah.cards import bits_of
from yazdah.games.chorvoli import Arrangement, ChorVoliView
from yazdah.games.chorvoli.arranging import groups_in
from yazdah.games.chorvoli.bots.sampling import sample_opponents, shortfalls, takers
from yazdah.games.chorvoli.kernels.layouts import candidates, level_lookup, levels_of
from yazdah.games.chorvoli.notation import MOST_GROUPS
from yazdah.games.chorvoli.options import PRESETS
from yazdah.puzzles import RULES
from yazdah.support.jit import Floats, Ints

LEAST_GAP = 0.15
# Two seeds of a review differ by about this much, so what loses no more is as good as the best.
NOISE = 0.03
# Under the other preset the same arrangements must lead, though by less, since it has more ties.
_BASIC_NOISE, _LEAST_BASIC_GAP = 0.04, 0.1
_MOST_ANSWERS = 16
# So many standard errors.
_CLEARLY = 2.5
_GLANCE, _LOOK, _WORLDS, _BASIC_WORLDS = 64, 600, 6000, 1500
# An arrangement that loses more than this on the first `_LOOK` worlds is played out no further.
_REACH = 0.25
_MEDIUM_GLANCES = 3
# One deal in so many is searched for the mistake of spreading the cards too thin.
_HASTY_DEALS = 2
# In coins. Nobody is tempted to spread them at such a cost.
_GLARING = 0.4


@dataclass(frozen=True)
class Leaders:
    """Every legal arrangement within `_REACH` of the best, by its loss."""

    moves: list[Arrangement]
    losses: Floats
    errors: Floats

    def gap(self, best: Collection[Arrangement], sure: float = 0) -> float:
        """The least loss of any other arrangement, less so many standard errors."""
        others = [move not in best for move in self.moves]
        return float((self.losses - sure * self.errors)[others].min(initial=_REACH))

    def within(self, loss: float) -> list[Arrangement]:
        return list(compress(self.moves, self.losses <= loss))


def find_in(seed: int) -> Find | None:
    """The leader's hand in this seed's deal, if it is a puzzle."""
    match, rng = Match("chorvoli", rules=RULES), Random(f"chorvoli puzzles {seed}")
    match.deal(rng)
    if not match.to_act:
        return None
    return examined(match, rng, evenest(match.view(0)) if seed % _HASTY_DEALS == 0 else None)


def evenest(view: ChorVoliView) -> Arrangement:
    """The sensible arrangement whose weakest group is strongest, and so on upwards."""
    moves = candidates(view.hand, view.options)
    weakest_first = levels_of(moves, view.options)[:, ::-1].tolist()
    return moves[weakest_first.index(max(weakest_first))]


def examined(match: Match, rng: Random, hasty: Arrangement | None = None) -> Find | None:
    """Only the leader's view counts."""
    view = match.view(0)
    if not _looks_hard(view, rng, hasty):
        return None
    rough = leaders(view, sample_opponents(view, rng, _LOOK))
    best = sorted(rough.within(NOISE), key=lambda move: -len(move.groups))
    if rough.gap(best) < LEAST_GAP or len(best) > _MOST_ANSWERS:
        return None
    if not (weak := missed(match, view, best, 1, rng, hasty)) or not _holds_under_basic(view, best, rng):
        return None
    theirs = sample_opponents(view, rng, _WORLDS)
    led = leaders(view, theirs)
    if {*best} != {*led.within(NOISE)} or led.gap(best, _CLEARLY) < LEAST_GAP:
        return None
    if (led.losses + _CLEARLY * led.errors)[: len(best)].max() > NOISE:
        return None
    pair = weak.tempting, best[0]
    chances = (takers(view, levels_of(pair, view.options), theirs) == 0).mean(axis=1)
    worse, better = (
        MoveValue(move, float(chances[1].sum() - own.sum()), 0.0, tuple(own.tolist()))
        for move, own in zip(pair, chances, strict=True)
    )
    if weak.tempting == hasty and weak.solved["easy"] and worse.loss > _GLARING:
        return None
    return found(match, [view], (worse, better), best, led.gap(best), False, weak, rng)


def _looks_hard(view: ChorVoliView, rng: Random, hasty: Arrangement | None) -> bool:
    """Whether, of the few sensible arrangements, `easy`'s, `medium`'s or the hasty one seems costly."""
    moves = candidates(view.hand, view.options)
    if len(moves) == 1:
        return False
    levels = levels_of(moves, view.options)
    coins = _coins(view, levels, sample_opponents(view, rng, _GLANCE)).mean(axis=1)
    # `easy` lays the first.
    if coins.max() - coins[0] < LEAST_GAP:
        made = [bot("chorvoli", "medium").choose(view, rng) for _ in range(_MEDIUM_GLANCES)]
        costly = list(compress(moves, coins.max() - coins >= LEAST_GAP))
        if not any(move in costly for move in (*made, hasty)):
            return False
    coins = _coins(view, levels, sample_opponents(view, rng, _LOOK // 2)).mean(axis=1)
    losses = coins.max() - coins
    return losses.max() >= LEAST_GAP and not ((losses > NOISE) & (losses < LEAST_GAP)).any()


def _holds_under_basic(view: ChorVoliView, best: list[Arrangement], rng: Random) -> bool:
    """Of the answers, those with fewer groups than the hand allows are not legal there."""
    basic = replace(view, options=PRESETS["basic"])
    led = leaders(basic, sample_opponents(basic, rng, _BASIC_WORLDS))
    legal = {move for move in best if len(move.groups) == len(led.moves[0].groups)}
    return legal == {*led.within(_BASIC_NOISE)} and led.gap(best) >= _LEAST_BASIC_GAP


def _coins(view: ChorVoliView, levels: Ints, theirs: Ints) -> Ints:
    """By arrangement and world."""
    won = takers(view, levels, theirs) == 0
    return np.bitwise_count(won.view(np.uint32)[..., 0]).view(np.int8)


def leaders(view: ChorVoliView, theirs: Ints) -> Leaders:
    lookup, first = level_lookup(view.options), theirs[:_LOOK]
    groups = sorted(groups_in(sorted(view.hand)), key=lambda group: -lookup[group])
    layouts = _layouts(np.array(list(map(bits_of, groups))), view.options.fewer_groups)
    strengths = np.array([*(lookup[group] for group in groups), 0], np.int64)

    # A group wins at most when nobody shows a better one, which rules most arrangements out unplayed.
    tops = np.sort(first.max(axis=1), axis=0)
    most = sum(
        np.searchsorted(top, strengths, "right")[own] for top, own in zip(tops.T, layouts.T, strict=True)
    )
    known = _coins(view, levels_of(candidates(view.hand, view.options), view.options), first)
    enough = known.mean(axis=1).max() - _REACH
    layouts = layouts[most / len(first) >= enough]
    distinct, places = np.unique(strengths[layouts], axis=0, return_inverse=True)
    layouts = layouts[(_coins(view, distinct, first).mean(axis=1) >= enough)[places]]

    coins = _coins(view, strengths[layouts], theirs)
    losses, errors = shortfalls(coins, int(coins.mean(axis=1).argmax()))
    order = np.argsort(losses, kind="stable")
    moves = [Arrangement(tuple(groups[at] for at in row if at >= 0)) for row in layouts[order].tolist()]
    return Leaders(moves, losses[order], errors[order])


def _layouts(cards: Ints, fewer_groups: bool) -> Ints:
    """Every legal choice among these groups, as their places in order and then -1."""
    places, by_size = np.arange(len(cards)), []
    chosen, used = places[:, None], cards
    while len(chosen):
        by_size.append(np.pad(chosen, ((0, 0), (0, MOST_GROUPS - chosen.shape[1])), constant_values=-1))
        if len(by_size) == MOST_GROUPS:
            break
        rows, added = np.nonzero((used[:, None] & cards == 0) & (places > chosen[:, -1:]))
        chosen, used = np.column_stack([chosen[rows], added]), used[rows] | cards[added]
    return np.concatenate(by_size) if fewer_groups else by_size[-1]
