"""Fit, by self-play, what Chor Voli's bots assume of skilled opponents, and write fitted.json.

python -m benchmarks.chorvoli_fit
"""

import json
from collections import Counter
from itertools import permutations, product
from pathlib import Path

import numpy as np

from yazdah.games.chorvoli import ChorVoliOptions
from yazdah.games.chorvoli.bots import styles
from yazdah.games.chorvoli.bots.styles import fit_name, strongest_first, style_of
from yazdah.games.chorvoli.kernels.arrangements import best_layout
from yazdah.games.chorvoli.kernels.layouts import level_lookup
from yazdah.games.chorvoli.kernels.workspace import HAND, new_workspace
from yazdah.games.chorvoli.kernels.worlds import has_four_of_a_kind, play_showdowns

DEALS = 40_000
STEPS = 8
# A full step overshoots: everyone would crowd into the showdown that was cheap.
STEP = 0.65
SCALE = 10_000


def playable_deals(count, seed=0):
    """Hands by deal and seat, of those among `count` deals that have no four of a kind."""
    decks = np.random.default_rng(seed).permuted(np.tile(np.arange(52), (count, 1)), axis=1)
    deals = (1 << decks).reshape(-1, 4, 13).sum(axis=2)
    return deals[[not any(map(has_four_of_a_kind, hands)) for hands in deals]]


def laid_levels(hands, style, options):
    """The levels that hands lay in a style, with one more axis for the showdown."""
    lookup, workspace = level_lookup(options), new_workspace()
    layouts = [best_layout(hand, lookup, style, workspace) for hand in hands.ravel().tolist()]
    return np.reshape(layouts, (*hands.shape, 4)) >> HAND


def chances_against(laid, options):
    """By showdown and level, the chance of the coin against three seats of these deals. Ties are shared."""
    size = level_lookup(options).max() + 1
    chances = np.zeros((4, size))
    for seat, showdown in product(range(4), repeat=2):
        others = np.delete(laid[:, :, showdown], seat, axis=1)
        top = others.max(axis=1)
        counts = np.bincount(top, minlength=size)
        shared = np.bincount(top, 1 / (1 + (others == top[:, None]).sum(axis=1)), size)
        chances[showdown] += counts.cumsum() - counts + shared
    return (chances - chances[:, :1]) * SCALE / (4 * len(laid))


def self_play(deals, options):
    chances = chances_against(laid_levels(deals, strongest_first(options), options), options)
    for _ in range(STEPS):
        laid = laid_levels(deals, style_of(chances, options), options)
        change = chances_against(laid, options) - chances
        chances += STEP * change
    print(f"{fit_name(options)}: the last step moved a chance by {abs(change).max() / SCALE:.4f} at most")
    return np.maximum.accumulate(chances.round().astype(int), axis=1), laid


def splits_of(laid, deals):
    """The chance of each split of the four coins. The deals that were not laid had four of a kind."""
    counts = Counter({(0, 0, 0, 4): deals - len(laid)})
    takers = np.empty((1, 1, 4), np.int8)
    for levels in laid:
        play_showdowns(levels[:1], levels[None, 1:], 0, False, takers)
        counts[tuple(sorted(np.bincount(takers.ravel(), minlength=4).tolist()))] += 1
    return {
        "".join(map(str, order)): round(count / deals / len(orders), 6)
        for split, count in sorted(counts.items())
        for orders in [sorted(set(permutations(split)))]
        for order in orders
    }


def main():
    deals, chances = playable_deals(DEALS), {}
    for kickers, fewer_groups in product((False, True), repeat=2):
        options = ChorVoliOptions(kickers=kickers, fewer_groups=fewer_groups)
        found, laid = self_play(deals, options)
        chances[fit_name(options)] = found.tolist()
    text = json.dumps({"splits": splits_of(laid, DEALS), "chances": chances}, separators=(",", ":"))
    Path(styles.__file__).with_name("fitted.json").write_text(text.replace("[", "\n[") + "\n")


if __name__ == "__main__":
    main()
