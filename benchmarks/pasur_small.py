"""How much of the exact best response the responder finds in cut-down Pasur, by OpenSpiel's own tools.

python -m benchmarks.pasur_small [GAME] [--policies uniform easy 10000]
"""

import argparse
import gc
from collections import deque
from random import Random

import pyspiel

import yazdah.adapters.openspiel  # noqa: F401
from yazdah import bot
from yazdah.games.pasur.yardsticks.positions import Kinds
from yazdah.games.pasur.yardsticks.responder import Responder

GAMES = {
    "default": {},
    "two-deals": {"cards": "AC AD 2C 2D 4C 6H 6S JD", "pool": "4H", "hand_size": 2},
    "three-cards": {"cards": "AC AD 2C 2D 4C 6H 6S JD", "pool": "4H", "hand_size": 3},
}


class Sampling(Responder):
    """Merges plain suits, and samples wherever a card is hidden, as on a range that is too large."""

    def _locate(self, view):
        deal, position, _ = super()._locate(view)
        return deal, position, Kinds(deal.start.public, merged=True)

    def _plan(self, view, *rest):
        plan, exact = super()._plan(view, *rest)
        return plan, exact and view.deal == view.deals


class TableBot:
    """Plays an OpenSpiel policy: by information state, a list of actions with their chances."""

    def __init__(self, tree, table):
        self.tree, self.table = tree, table

    def chances(self, view):
        moves = view.legal_moves()
        if len(moves) == 1:
            return {moves[0]: 1.0}
        text = self.tree.texts[view.hand, view.plays]
        state, chances = self.tree.states[text], dict(self.table[text])
        return {move: chances.get(state.action_of(move), 0) for move in moves}

    def choose(self, view, rng):
        return rng.choices(*zip(*self.chances(view).items(), strict=True))[0]


class Tree:
    def __init__(self, **parameters):
        self.game = pyspiel.load_game("yazdah_small_pasur", parameters)
        self.states, self.texts, self.last, self.histories, self._best = {}, {}, set(), 0, []
        self._root = self._grow(self.game.new_initial_state())

    def _grow(self, state):
        """A history as (player, information state or odds, children by action), or seat 0's margin."""
        self.histories += 1
        if state.is_terminal():
            return state.returns()[0]
        children = {action: self._grow(state.child(action)) for action in state.legal_actions()}
        if state.is_chance_node():
            return None, state.chance_outcomes(), children
        if (text := state.information_state_string()) not in self.states:
            view = state.view()
            self.states[text], self.texts[view.hand, view.plays] = state, text
            if view.deal == view.deals:
                self.last.add(text)
        return state.current_player(), text, children

    def uniform(self):
        actions = {text: state.legal_actions() for text, state in self.states.items()}
        return {text: [(action, 1 / len(legal)) for action in legal] for text, legal in actions.items()}

    def table_of(self, player):
        """A bot's one move in each information state, under a fixed seed."""
        table = {}
        for text, state in self.states.items():
            chosen = state.action_of(player.choose(state.view(), Random(text)))
            table[text] = [(action, float(action == chosen)) for action in state.legal_actions()]
        return table

    def cfr(self, *stops):
        """The average policy of OpenSpiel's Monte Carlo CFR after each of these numbers of iterations."""
        solver = pyspiel.ExternalSamplingMCCFRSolver(self.game, seed=1)
        for iteration in range(1, max(stops, default=0) + 1):
            solver.run_iteration()
            if iteration in stops:
                average = solver.average_policy()
                table = {text: average.get_state_policy(state) for text, state in self.states.items()}
                yield f"CFR, {iteration} iterations", table

    def best_response(self, table):
        """OpenSpiel's. Over both seats the game's own value cancels, so this is the exploitability."""
        self._best = self._best or [pyspiel.TabularBestResponse(self.game, seat, table) for seat in range(2)]
        for best in self._best:
            best.set_policy(table)
        return sum(best.value_from_state(self.game.new_initial_state()) for best in self._best) / 2

    def margin(self, player, table):
        """A bot's exact margin over a policy, as the mean of both seats."""
        return sum(chance * margin for chance, margin in self.walk(player, table)[0])

    def walk(self, player, table):
        """Every end that a bot reaches, as (chance, margin); and [chance, move] by information state."""
        ends, turns = [], {}
        waiting = deque((self._root, seat, 0.5) for seat in range(2))
        while waiting:
            node, seat, chance = waiting.popleft()
            if not isinstance(node, tuple):
                ends.append((chance, -node if seat else node))
                continue
            mover, text, children = node
            if mover == seat:
                if text not in turns:
                    turns[text] = [0.0, player.choose(self.states[text].view(), Random(text))]
                turns[text][0] += chance
                odds = [(self.states[text].action_of(turns[text][1]), 1.0)]
            else:
                odds = text if mover is None else table[text]
            # A responder remembers one deal at a time, so each is finished before the next is begun.
            add = waiting.extendleft if mover is not None and text in self.last else waiting.extend
            add((children[action], seat, chance * share) for action, share in odds if share)
        return ends, turns


def report(name, wanted):
    # The tree holds no garbage, and looking for some would take most of the time.
    gc.disable()
    tree = Tree(**GAMES[name])
    gc.freeze()
    gc.enable()
    print(f"{name}: {tree.histories:,} histories, {len(tree.states):,} information states")
    uniform = tree.uniform()
    policies = {"uniform": uniform} if "uniform" in wanted else {}
    if "easy" in wanted:
        policies["easy"] = tree.table_of(bot("pasur", "easy"))
    policies |= dict(tree.cfr(*(int(each) for each in wanted if each.isdigit())))
    for title, table in policies.items():
        faced, best = TableBot(tree, table), tree.best_response(table)
        players = {"responder": Responder(faced), "sampling": Sampling(faced, questions=200)}
        if table is not uniform:
            players["told that it is uniform"] = Responder(TableBot(tree, uniform))
        print(f"  {title}: the best response gains {best:.3f}", flush=True)
        for kind, player in players.items():
            print(f"    {kind:24} {tree.margin(player, table) / best:.1%}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("game", nargs="?", default="default", choices=GAMES)
    parser.add_argument(
        "--policies", nargs="+", default=["uniform", "easy", "10000"], help="a number is of CFR's iterations"
    )
    given = parser.parse_args()
    if unknown := [each for each in given.policies if each not in ("uniform", "easy") and not each.isdigit()]:
        parser.error(f"a policy is uniform, easy or a number, not {unknown[0]}")
    report(given.game, given.policies)
