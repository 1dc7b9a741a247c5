"""Playing deals from every seat. This is what runs in the workers."""

import time
import traceback
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from statistics import fmean
from typing import NamedTuple, cast

from yazdah.arena.entrants import described, makers_of, name_of, search_also
from yazdah.arena.plan import LARGEST_SEED, Plan
from yazdah.core import Bot, Round
from yazdah.core.extras import HasLuck
from yazdah.core.scores import highest
from yazdah.errors import MoveError, YazdahError
from yazdah.games import find_game
from yazdah.match import Match
from yazdah.support.text import printable, quoted

__all__ = ["BotError"]


class BotError(YazdahError):
    """A bot raised or played illegally. `record` is the game up to that move, as text.

    `choose(Match.loads(record).view(seat), Random(rng_seed))` asks the bot the same question again.
    """

    def __init__(self, message: str, record: str, seat: int, rng_seed: int) -> None:
        super().__init__(message, record, seat, rng_seed)
        self.record, self.seat, self.rng_seed = record, seat, rng_seed

    def __str__(self) -> str:
        return str(self.args[0])


class Result(NamedTuple):
    """What one contender made of a deal."""

    points: float
    margin: float
    wins: float
    luck: float


@dataclass(frozen=True, slots=True)
class PlayedDeal:
    """`results` go by contender and are means over the seatings; `records` go by seating."""

    number: int
    results: tuple[Result, ...]
    records: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Batch:
    """The deals that were finished, and the failure that ended the batch, if one did."""

    deals: list[PlayedDeal]
    seconds: float
    failure: BotError | None


def play_batch(plan: Plan, numbers: range) -> Batch:
    if any(isinstance(entrant, str) and ":" in entrant for entrant in plan.entrants):
        search_also(plan.folder)
    makers = makers_of(plan.game, plan.entrants, len(plan.seatings[0]))
    started, deals, failure = time.perf_counter(), [], None
    try:
        for number in numbers:
            deals.append(_play_deal(plan, makers, number))
    except BotError as error:
        failure = error
    return Batch(deals, time.perf_counter() - started, failure)


def _play_deal(plan: Plan, makers: Sequence[Callable[[], Bot]], number: int) -> PlayedDeal:
    found: list[list[Result]] = [[] for _ in plan.contenders]
    records = []
    for seating in plan.seatings:
        match = _play_game(plan, makers, number, seating)
        scores = match.scores
        luck = _luck(plan, number, match) if plan.luck else (0.0,) * len(scores)
        winners = match.winners if plan.whole_matches else highest(scores)
        for side, score in enumerate(scores):
            others = (sum(scores) - score) / (len(scores) - 1)
            contender = plan.contender_of[seating[match.sides.index(side)]]
            won = (side in winners) / len(winners)
            found[contender].append(Result(score, score - others, won, luck[side]))
        if plan.keep_records:
            records.append(match.dumps())
    means = (Result(*map(fmean, zip(*results, strict=True))) for results in found)
    return PlayedDeal(number, tuple(means), tuple(records))


def _luck(plan: Plan, number: int, match: Match) -> tuple[float, ...]:
    """By side, over the game's rounds. Every seating draws the same numbers, so their noise cancels too."""
    game = find_game(plan.game)
    previous: Round | None = None
    found = []
    for count, logged in enumerate(match.log, 1):
        first = game.deal(match.options, len(match.players), logged.deck, previous)
        rng = Random(plan.seed_for("luck", number, count))
        found.append(cast(HasLuck, game).luck(first, logged.moves, rng))
        previous = logged.state
    return tuple(map(sum, zip(*found, strict=True)))


def _play_game(plan: Plan, makers: Sequence[Callable[[], Bot]], number: int, seating: Sequence[int]) -> Match:
    names = [name_of(plan.entrants[place]) for place in seating]
    match: Match = Match(plan.game, names, rules=plan.rules, options=plan.options)
    bots: dict[int, Bot] = {}
    rounds = 0
    while not match.over and (plan.whole_matches or not rounds):
        rounds += 1
        match.deal(Random(plan.seed_for("deck", number, rounds)))
        moves = 0
        while to_act := match.to_act:
            seat, moves = to_act[0], moves + 1
            # The seat has the same luck in every seating, so that only the bots differ.
            rng_seed = plan.seed_for("bot", number, rounds, moves) % (LARGEST_SEED + 1)
            view, chosen = match.view(seat), False
            try:
                if seat not in bots:
                    bots[seat] = makers[seating[seat]]()
                move = bots[seat].choose(view, Random(rng_seed))
                chosen = True
                match.play(move, seat)
            except KeyboardInterrupt:
                raise
            except BaseException as error:
                illegal = chosen and isinstance(error, MoveError)
                what = f"played illegally: {error}" if illegal else f"raised {described(error)}"
                place = f"deal {number}, round {rounds}, move {moves}"
                message = printable(f"{place}: {quoted(names[seat])} in seat {seat} {what}")
                failure = BotError(message, match.dumps(), seat, rng_seed)
                if not illegal:
                    # Unlike a cause, a note survives the way back from a worker.
                    failure.add_note("".join(traceback.format_exception(error)).rstrip())
                raise failure from None
    return match
