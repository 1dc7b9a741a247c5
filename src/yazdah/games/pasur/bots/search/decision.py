"""A bot's whole decision, as one kernel."""

from math import exp

import numpy as np

from yazdah.games.pasur.bots.heuristics import MOST_POINTS
from yazdah.games.pasur.bots.last_deal import is_open
from yazdah.games.pasur.bots.network.weights import Network
from yazdah.games.pasur.bots.network.workspace import Workspace
from yazdah.games.pasur.bots.opponent_model import is_late, wins_at_once
from yazdah.games.pasur.bots.search.race import race, rate
from yazdah.games.pasur.bots.search.reading import Reading
from yazdah.games.pasur.bots.search.traps import hoped_value
from yazdah.games.pasur.kernels.turns import uniform
from yazdah.support.jit import Floats, Record, Records, folded, leaf

__all__: list[str] = []

LEVEL = np.dtype([("breadth", "f8"), ("trust", "f8"), ("blur", "f8"), ("temperature", "f8")])
# A move is not mixed in if it is worse by this many temperatures.
_MIXING_REACH = 3.0
# When more moves than this stay close, each gets fewer worlds, which bounds the longest thought.
_FIELD = 2.5


@leaf
def decide(
    reading: Reading,
    level: Record,
    runners: Records,
    found: Floats,
    worlds: Records,
    chances: Floats,
    network: Network,
    work: Workspace,
) -> None:
    """Set the chance of playing each of the runners' moves, which starts at zero. See `race` for the rest."""
    now = reading.before[reading.plays]
    for place in range(len(runners)):
        if wins_at_once(now, runners[place].move, work):
            chances[place] = 1
            return

    rate(reading, runners, network, work)
    if is_open(now):
        chances[_best_trap(reading, runners, work)] = 1
        return
    # The prior knows nothing of the match, nor of stakes beyond those that it was trained on.
    blind = work.for_match or max(now.sur_points, now.ten_of_diamonds) > MOST_POINTS
    doubt = 2 if is_late(now) else 1
    most, trust = -1e9, min(level.trust, 1) if blind else level.trust / doubt**2
    for runner in runners:
        most = max(most, runner.prior)
    for runner in runners:
        runner.running = blind or runner.prior >= most - level.breadth * doubt
    best = race(reading, runners, found, worlds, trust, _FIELD, network, work)

    total, least = 0.0, 1e9
    for place in range(len(runners)):
        runner = runners[place]
        # The blur is even and bounded, and spares what looks bad at a glance, so that no slip is a howler.
        seeming = runner.loss + level.blur * (2 * uniform(now) - 1)
        if level.blur and (runner.loss == 0 or runner.prior >= most - level.breadth) and seeming < least:
            best, least = place, seeming
        if runner.loss < _MIXING_REACH * level.temperature:
            chances[place] = exp(-runner.loss / level.temperature)
            total += chances[place]
    for place in range(len(runners)):
        chances[place] = chances[place] / total if total else place == best


@folded
def _best_trap(reading: Reading, runners: Records, work: Workspace) -> int:
    """Of the moves that are exactly best, the one that gains most if the opponent is careless."""
    most, best, best_hope = -1e9, 0, -1e9
    for runner in runners:
        most = max(most, runner.prior)
    for place in range(len(runners)):
        if runners[place].prior == most:
            hope = hoped_value(reading.before[reading.plays], runners[place].move, work)
            if hope > best_hope:
                best, best_hope = place, hope
    return best
