"""Chor Voli's bots: strength, thinking time, and what a best response gains against `master`.

python -m benchmarks.chorvoli [--rules basic] [--deals 2500] [--seed 2025]

Nobody sees another's move before making their own, so each player arranges each hand once, and every
table is put together from those moves. Figures are coins a round, rounds with four of a kind included,
with 95% intervals. A deal, played from all four seats, is one observation.
"""

import argparse
import time
from dataclasses import replace
from itertools import pairwise, permutations
from random import Random

import numpy as np

from benchmarks.chorvoli_fit import chances_against, laid_levels, playable_deals
from yazdah import Match, bot
from yazdah.cards import bits_of
from yazdah.games.chorvoli.bots.sampling import sample_opponents, takers
from yazdah.games.chorvoli.bots.styles import skilled, strongest_first, style_of
from yazdah.games.chorvoli.kernels.arrangements import best_layout
from yazdah.games.chorvoli.kernels.layouts import arrangement_of, candidates, level_lookup, levels_of
from yazdah.games.chorvoli.kernels.workspace import new_workspace
from yazdah.games.chorvoli.kernels.worlds import BEGINNERS_ONE_IN
from yazdah.games.chorvoli.showdowns import showdowns_of

LEVELS = ("random", "easy", "medium", "hard", "master")
WORLDS = 1000
CLOSING_DEALS = 1000


class Trial:
    """Deals, and each player's move for every seat of them."""

    def __init__(self, rules, count, seed):
        self.count, self.rng, self.moves = count, Random(seed), {}
        matches = [Match("chorvoli", rules=rules) for _ in range(count)]
        for match in matches:
            match.deal(self.rng)
        self.options = matches[0].options
        self.views = [[match.view(seat) for seat in range(4)] for match in matches if match.to_act]

    def each(self, function, *players):
        """By deal and seat, `function` of the view and of these players' moves."""
        deals = zip(self.views, *(self.moves[player] for player in players), strict=True)
        return [list(map(function, *deal)) for deal in deals]

    def coins(self, moves):
        takers = [showdown.winner for showdown in showdowns_of(self.options, 0, moves)]
        return [takers.count(seat) - 1 for seat in range(4)]

    def versus(self, one, three):
        """By the plain rules, on the cards that were dealt."""
        deals = zip(self.moves[one], self.moves[three], strict=True)
        return self.figure([[self.coins([*b[:s], a[s], *b[s + 1 :]])[s] for s in range(4)] for a, b in deals])

    def figure(self, gains, places=4):
        # Over the four seats, a deal with four of a kind brings nothing.
        return interval(np.pad(np.mean(gains, axis=1), (0, self.count - len(gains))), places)

    def worlds(self, view, style):
        return sample_opponents(view, self.rng, WORLDS, style)


def interval(values, places=4):
    error = np.std(values, ddof=1) / np.sqrt(len(values))
    return f"{np.mean(values):+.{places}f} ± {1.96 * error:.{places}f}"


def ladder(trial):
    for level in LEVELS:
        player, times = bot("chorvoli", level), []
        player.choose(trial.views[0][0], Random(0))

        def timed(view, player=player, times=times):
            started = time.process_time()
            move = player.choose(view, trial.rng)
            times.append(1000 * (time.process_time() - started))
            return move

        trial.moves[level] = trial.each(timed)
        usual, rare, most = np.mean(times), np.percentile(times, 99), max(times)
        print(f"{level} thinks {usual:.1f} ms, p99 {rare:.0f}, at most {most:.0f}")
    for lower, level in pairwise(LEVELS):
        print(f"{level} against three {lower}: {trial.versus(level, lower)}")
    for level in LEVELS[2:]:
        print(f"{level} against three easy: {trial.versus(level, 'easy')}")


def other_opponents(trial):
    options = trial.options
    lookup = level_lookup(options)
    chances = skilled(replace(options, fewer_groups=True)) >> 10
    styles = {
        "skilled": skilled(options),
        "front-loading": style_of(chances * [[4], [3], [1], [1]], options),
        "back-loading": style_of(chances * [[1], [1], [3], [4]], options),
    }
    for name, style in styles.items():
        trial.moves[name] = trial.each(
            lambda view, style=style: arrangement_of(
                np.array(best_layout(bits_of(view.hand), lookup, style, new_workspace())), view.hand
            )
        )
    for name in (*LEVELS[:-1], *styles):
        print(f"{name}: master against three {trial.versus('master', name)}", end="; ")
        print(f"alone against three master {trial.versus(name, 'master')}")


def ceiling_against_easy(trial):
    """Each hand meets many fresh sets of opponents, which takes out the luck of their cards."""
    style = strongest_first(trial.options)

    def gains(view, easy, master):
        mine = levels_of([easy, master, *candidates(view.hand, view.options)], view.options)
        coins = (takers(view, mine, trial.worlds(view, style)) == 0).sum(axis=2).mean(axis=1)
        # Among three of its kind `easy` breaks even. The best on a sample flatters the true best.
        return coins[1] - coins[0], coins.max() - coins[0]

    found = np.array(trial.each(gains, "easy", "master"))
    print(f"master against three easy, {WORLDS} worlds a hand: {trial.figure(found[..., 0])}")
    print(f"the most that any player can gain against three easy: {trial.figure(found[..., 1])}")


def best_response(trial):
    """Samples worlds of a style that resembles `master`, and corrects for how `master` really differs.

    The correction comes from the other deals' hands, under all changes of suit, that fit beside this one.
    """
    options, deals = trial.options, playable_deals(20_000)
    styles = (strongest_first(options), skilled(options))
    answers = [chances_against(laid_levels(deals, style, options), options) for style in styles]
    likeness = style_of(np.average(answers, 0, (1, BEGINNERS_ONE_IN - 1)), options)
    hands = np.array(trial.each(lambda view: bits_of(view.hand))).ravel()
    real = levels_of([move for moves in trial.moves["master"] for move in moves], options)
    alike = laid_levels(hands, likeness, options)
    suits = [hands >> suit & 0x1111111111111 for suit in range(4)]
    twins = np.array([sum(map(np.left_shift, suits, order)) for order in permutations(range(4))])
    deal_of = {hand: place // 4 for place, hand in enumerate(hands.tolist())}

    def respond(view, master):
        moves, hand = [master, *candidates(view.hand, options)], bits_of(view.hand)
        if len(set(moves)) == 1:
            return master, 0.0
        mine = levels_of(moves, options)
        fitting = np.flatnonzero(twins & hand == 0) % len(hands)
        fitting = fitting[fitting // 4 != deal_of[hand]]
        beaten = [(np.sign(mine[:, None] - laid[fitting]).mean(axis=1) + 1) / 2 for laid in (real, alike)]
        chances = (takers(view, mine, trial.worlds(view, likeness)) == 0).mean(axis=1)
        coins = (chances + beaten[0] ** 3 - beaten[1] ** 3).sum(axis=1)
        return moves[coins.argmax()], coins.max() - coins[0]

    found = trial.each(respond, "master")
    trial.moves["response"] = [[move for move, _ in deal] for deal in found]
    print(f"a best response against three master: {trial.versus('response', 'master')}", end="; ")
    print(f"by its own estimate, which errs high, {trial.figure([[gain for _, gain in d] for d in found])}")


def last_round(trial):
    """What playing to win adds to the share of matches won, from scores that seven rounds have left."""
    master, gains = bot("chorvoli", "master"), []
    rounds = [trial.coins(moves) for moves in trial.moves["master"]]
    rounds += [np.roll([3, -1, -1, -1], deal).tolist() for deal in range(trial.count - len(rounds))]
    for views, moves in zip(trial.views[:CLOSING_DEALS], trial.moves["master"], strict=False):
        scores = np.sum(trial.rng.choices(rounds, k=trial.options.rounds - 1), axis=0)
        gains.append(0.0)
        for view, for_coins in zip(views, moves, strict=True):
            last = replace(view, number=view.options.rounds, scores=tuple(scores.tolist()))
            if (to_win := master.choose(last, trial.rng)) != for_coins:
                mine = levels_of([for_coins, to_win], view.options)
                taken = takers(view, mine, sample_opponents(view, trial.rng, WORLDS))
                finals = np.roll(scores, -view.seat) + np.eye(4, dtype=int)[taken].sum(axis=2)
                winners = finals == finals.max(axis=2, keepdims=True)
                shares = (winners[..., 0] / winners.sum(axis=2)).mean(axis=1)
                gains[-1] += (shares[1] - shares[0]) / 4 * len(trial.views) / trial.count
    print(f"share of matches gained by playing the last round to win: {interval(gains)}")


def trial_from_arguments(doc, deals):
    parser = argparse.ArgumentParser(description=doc.splitlines()[0])
    parser.add_argument("--rules", default="traditional")
    parser.add_argument("--deals", type=int, default=deals)
    parser.add_argument("--seed", type=int, default=2025)
    arguments = parser.parse_args()
    return Trial(arguments.rules, arguments.deals, arguments.seed)


def main():
    trial = trial_from_arguments(__doc__, deals=2500)
    for part in (ladder, other_opponents, ceiling_against_easy, best_response, last_round):
        part(trial)


if __name__ == "__main__":
    main()
