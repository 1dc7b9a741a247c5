"""The search's outer loop: moves are tried on the same worlds, until more worlds would change little."""

from math import sqrt

import numpy as np

from yazdah.games.pasur.bots.last_deal import is_open
from yazdah.games.pasur.bots.network.weights import Network
from yazdah.games.pasur.bots.network.workspace import Workspace
from yazdah.games.pasur.bots.opponent_model import value_of
from yazdah.games.pasur.bots.search.reading import Reading
from yazdah.games.pasur.bots.search.rollouts import roll_out, sample_worlds
from yazdah.support.jit import Floats, Record, Records, folded, inlined, leaf

__all__: list[str] = []

Runner = Record
RUNNER = np.dtype(
    [
        ("move", "i8"),
        ("prior", "f8"),  # the network's value, without search
        ("running", "?"),
        ("watched", "?"),  # the move that a review asks about
        ("worlds", "i8"),  # how many it was tried on
        ("value", "f8"),
        ("rival", "i8"),  # the place of the best move, when this one last ran
        ("loss", "f8"),  # against that move; in the end, against the best
        ("error", "f8"),  # the standard error of the loss
    ],
    align=True,
)
BATCH = 32
# A move is dropped once it trails by so many standard errors, or its loss is known to within `_CLOSE`.
_CLEARLY, _CLOSE = 2.0, 0.03
# A rare sur may not have shown itself yet: so many points, in one world.
_DOUBT = 6.0


@leaf
def has_time(done: int) -> bool:
    """Always, after so many worlds. In a browser the page answers, since a phone may be far slower."""
    # Numba would take a plain True for a constant, and ignore the page.
    return done > 0


@folded
def rate(reading: Reading, runners: Records, network: Network, work: Workspace) -> None:
    """Set each move's prior, which in an open last deal is its exact value."""
    now = reading.before[reading.plays]
    for runner in runners:
        runner.prior = value_of(now, runner.move, network, work)
        runner.value, runner.running = runner.prior, True


@folded
def race(
    reading: Reading,
    runners: Records,
    found: Floats,
    worlds: Records,
    trust: float,
    field: float,
    network: Network,
    work: Workspace,
) -> int:
    """Race the moves that are `running`, set every move's loss, and return the place of the best.

    `found[move, world]` takes the values, and its width is the budget. `worlds` has room for a `BATCH`.
    The prior counts as `trust` worlds. The race has as many rollouts as `field` moves would take to its end.
    """
    budget, done = 0 if is_open(reading.before[reading.plays]) else found.shape[1], 0
    best, going_on = _judge(runners, found, 0, trust)
    rollouts_left = field * budget
    while going_on and done < budget and rollouts_left > 0 and (done == 0 or has_time(done)):
        count = min(BATCH, budget - done)
        sample_worlds(reading, worlds[:count], budget, network, work)
        for place in range(len(runners)):
            if runners[place].running:
                roll_out(
                    worlds[:count], runners[place].move, found[place, done : done + count], network, work
                )
                rollouts_left -= count
        done += count
        best, going_on = _judge(runners, found, done, trust)
    # A move's rival may have fallen behind since.
    for runner in runners:
        while runner.rival != best:
            rival = runners[runner.rival]
            runner.rival, runner.loss = rival.rival, runner.loss + rival.loss
            runner.error = sqrt(runner.error**2 + rival.error**2)
    return best


@leaf
def weigh(
    reading: Reading, runners: Records, found: Floats, worlds: Records, network: Network, work: Workspace
) -> None:
    """For a review: every move runs, and the prior counts for nothing."""
    rate(reading, runners, network, work)
    race(reading, runners, found, worlds, 0.0, float(len(runners)), network, work)


@leaf
def _judge(runners: Records, found: Floats, done: int, trust: float) -> tuple[int, bool]:
    """Bring the figures up to `done` worlds and drop the moves that are out. Also says whether to go on."""
    best = watched = -1
    for place in range(len(runners)):
        runner = runners[place]
        if runner.running:
            if done:
                runner.worlds, total = done, trust * runner.prior
                for world in range(done):
                    total += found[place, world]
                runner.value = total / (done + trust)
            best = place if best < 0 or runner.value > runners[best].value else best
            watched = place if runner.watched else watched

    going_on = False
    for place in range(len(runners)):
        runner = runners[place]
        if runner.running or not done:
            runner.rival, runner.loss = best, runners[best].value - runner.value
        if runner.running and done:
            runner.error, doubt = _error(found, place, best, done), _DOUBT / done
            is_out = runner.loss > _CLEARLY * runner.error + doubt or runner.error + doubt / 2 < _CLOSE
            runner.running = place in (best, watched) or not is_out
        if runner.running and place != (best if watched < 0 else watched):
            going_on |= watched < 0 or not done or not _is_settled(runners, found, watched, place, done)
    return best, going_on


@leaf
def _error(found: Floats, first: int, second: int, done: int) -> float:
    total = squares = 0.0
    for world in range(done):
        gap = found[first, world] - found[second, world]
        total, squares = total + gap, squares + gap * gap
    return sqrt(max(squares - total * total / done, 0.0) / max(done - 1, 1) / done)


@inlined
def _is_settled(runners: Records, found: Floats, watched: int, rival: int, done: int) -> bool:
    """Whether more worlds could no longer change what a review says of the watched move."""
    gap, error = runners[rival].value - runners[watched].value, _error(found, watched, rival, done)
    doubt = _DOUBT / done
    return bool(gap + 2 * error + doubt < 0.5 or error + doubt / 4 < (0.25 if gap - 2.5 * error > 2 else 0.1))
