"""Playing a run's games. This is what runs in the workers."""

import math
import time
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, partial
from random import Random
from typing import NamedTuple, cast

from yazdah.arena.entrants import (
    Maker,
    described,
    is_built_in,
    is_imported,
    is_responder,
    makers_of,
    name_of,
    search_also,
)
from yazdah.arena.plan import LARGEST_SEED, Fixture, Plan
from yazdah.arena.report import Forfeit
from yazdah.arena.trail import NOBODY, Lapse, Resumption, Trail
from yazdah.core import Bot, Round, View
from yazdah.core.extras import HasLuck
from yazdah.core.scores import highest
from yazdah.errors import MoveError, SetupError, YazdahError
from yazdah.games import find_game
from yazdah.match import Match
from yazdah.support.text import printable, quoted

__all__ = ["BotError"]

# Any bot could have played so itself, so that no forfeit pays.
_STAND_IN = "random"


class BotError(YazdahError):
    """A bot raised or played illegally. `record` is the game up to that move, as text.

    `choose(Match.loads(record).view(seat), Random(rng_seed))` asks the bot the same question again.
    """

    def __init__(self, message: str, record: str, seat: int, rng_seed: int) -> None:
        super().__init__(message, record, seat, rng_seed)
        self.record, self.seat, self.rng_seed = record, seat, rng_seed

    def __str__(self) -> str:
        return str(self.args[0])


class PlayedGame(NamedTuple):
    """`scores` and `luck` go by side. `out` holds the seats that were forfeited, here or by withdrawal."""

    fixture: Fixture
    scores: tuple[int, ...]
    winners: tuple[int, ...]
    luck: tuple[float, ...]
    out: tuple[int, ...]
    forfeits: tuple[Forfeit, ...]
    record: str | None


@dataclass(frozen=True, slots=True)
class Batch:
    """The first games of those that were asked for, and the failure that ended the batch, if one did."""

    games: list[PlayedGame]
    seconds: float
    failure: BotError | None


def play_batch(plan: Plan, indexes: range) -> Batch:
    playing = play_games(plan, indexes, Trail(), Resumption())
    started, games, failure = time.perf_counter(), [], None
    try:
        for game in playing:
            games.append(game)
    except BotError as error:
        failure = error
    return Batch(games, time.perf_counter() - started, failure)


def play_games(plan: Plan, indexes: range, trail: Trail, resumption: Resumption) -> Iterator[PlayedGame]:
    """`resumption` is for the first game."""
    if any(map(is_imported, plan.entrants)):
        search_also(plan.folder)
    game: _Game

    @cache
    def makers(lineup: int) -> list[Maker]:
        entrants = [plan.entrants[place] for place in plan.lineups[lineup].places]
        return makers_of(plan.game, entrants, len(plan.sides), lambda make: game.questioned(make))

    for fixture in map(plan.fixture, indexes):
        game = _Game(plan, fixture, makers(fixture.lineup), trail)
        yield game.play(resumption)
        resumption = Resumption()


class _Question(NamedTuple):
    """A move that is due: where in the run, in words, and the seed of the bot's `rng`."""

    seat: int
    place: str
    rng_seed: int


class _Questioned:
    """A bot whose methods, whichever the responder calls, run on its seat's clock."""

    def __init__(self, bot: Bot, seat: int, ask: Callable[[int], None]) -> None:
        self._bot, self._seat, self._ask = bot, seat, ask

    def choose(self, view: View, rng: Random) -> object:
        return self._timed(self._bot.choose, view, rng)

    def __getattr__(self, name: str) -> object:
        found = getattr(self._bot, name)
        return partial(self._timed, found) if callable(found) else found

    def _timed(self, method: Callable[..., object], /, *arguments: object, **named: object) -> object:
        self._ask(self._seat)
        answer = method(*arguments, **named)
        self._ask(NOBODY)
        return answer


class _Game:
    def __init__(self, plan: Plan, fixture: Fixture, makers: Sequence[Maker], trail: Trail) -> None:
        self._plan, self._fixture, self._trail = plan, fixture, trail
        self._places = plan.seated(fixture)
        self._makers = [makers[index] for index in plan.lineups[fixture.lineup].seatings[fixture.seating]]
        self._own = [not is_built_in(plan.entrants[place]) for place in self._places]
        names = [name_of(plan.entrants[place]) for place in self._places]
        self._match: Match = Match(plan.game, names, rules=plan.rules, options=plan.options)
        self._stand_in = find_game(plan.game).bot(_STAND_IN)
        self._asked = NOBODY
        self._bots: dict[int, Bot] = {}
        self._out = set(plan.withdrawn)
        self._forfeits: list[Forfeit] = []
        self._due: list[_Question] = []
        self._chances: dict[int, dict[object, float]] = {}

    def play(self, resumption: Resumption) -> PlayedGame:
        self._trail.begin_game()
        for count, question in enumerate(self._questions()):
            self._due.append(question)
            self._forfeit_again(resumption, count)
            seat = question.seat
            if count < len(resumption.moves):
                move = self._match.play(resumption.moves[count], seat, covered=self._is_out(seat))
            else:
                move = self._move(question, count)
            self._trail.played(move)
        self._forfeit_again(resumption, len(self._due))
        return self._played()

    def _forfeit_again(self, resumption: Resumption, count: int) -> None:
        for lapse in resumption.lapses:
            question = self._due[-1]
            if lapse.moves == count == len(self._due):
                place = f"deal {self._fixture.deal}, asked about another hand"
                self._forfeit(question._replace(seat=lapse.seat, place=place), lapse)
            elif lapse.moves == count:
                self._forfeit(question, lapse)

    def questioned(self, make: Maker) -> Bot:
        """The responder's copy of a user's bot. The responder has no time limit, but this copy has."""
        seat = self._own.index(True)
        if self._is_out(seat):
            return self._stand_in
        self._ask(seat)
        bot = make()
        self._ask(NOBODY)
        # The responder may know a quicker way with one of the game's own.
        return bot if type(bot).__module__.startswith("yazdah.games.") else _Questioned(bot, seat, self._ask)

    def _ask(self, seat: int) -> None:
        self._asked = seat
        self._trail.asking(seat)

    def _questions(self) -> Iterator[_Question]:
        plan, match, deal = self._plan, self._match, self._fixture.deal
        rounds = 0
        while not match.over and (plan.whole_matches or not rounds):
            rounds += 1
            match.deal(Random(plan.seed_for("deck", deal, rounds)))
            moves = 0
            while to_act := match.to_act:
                moves += 1
                # The seat has the same luck in every seating, so that only the bots differ.
                rng_seed = plan.seed_for("bot", deal, rounds, moves) % (LARGEST_SEED + 1)
                yield _Question(to_act[0], f"deal {deal}, round {rounds}, move {moves}", rng_seed)

    def _is_out(self, seat: int) -> bool:
        return self._places[seat] in self._out

    def _move(self, question: _Question, count: int) -> object:
        match, seat = self._match, question.seat
        view, chosen = match.view(seat), False
        if self._is_out(seat):
            move = self._stand_in.choose(view, Random(question.rng_seed))
            return match.play(move, seat, covered=True)
        with self._guarded(question, count, lambda: chosen):
            move = self._choose(view, Random(question.rng_seed), count)
            chosen = True
            return match.play(move, seat)
        return self._move(question, count)

    @contextmanager
    def _guarded(
        self, question: _Question, count: int, has_chosen: Callable[[], bool] = bool
    ) -> Iterator[None]:
        """A bot runs inside, on its clock. If it fails, that ends the run, or else it forfeits."""
        seat = question.seat
        try:
            if self._own[seat]:
                self._ask(seat)
            yield
            return
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            culprit = self._asked
            if isinstance(error, SetupError) and culprit == NOBODY and seat not in self._bots:
                raise
            illegal = has_chosen() and isinstance(error, MoveError)
            cause = f"played illegally: {error}" if illegal else f"raised {described(error)}"
            if culprit == NOBODY or not self._plan.forfeit_errors:
                told = self._told(question, seat, cause)
                failure = BotError(told, self._match.dumps(), seat, question.rng_seed)
                if not illegal:
                    # Unlike a cause, a note survives the way back from a worker.
                    failure.add_note("".join(traceback.format_exception(error)).rstrip())
                raise failure from None
        finally:
            self._ask(NOBODY)
        self._trail.lapsed(lapse := Lapse(count, culprit, cause))
        self._forfeit(question, lapse)

    def _choose(self, view: View, rng: Random, count: int) -> object:
        """For luck, a move is drawn here from any chances that the bot states, so that they are true."""
        bot = self._bot(self._due[count].seat)
        if not self._plan.luck or not hasattr(bot, "chances"):
            return bot.choose(view, rng)
        stated = self._chances[count] = _checked_chances(bot.chances(view), view)
        return rng.choices(list(stated), list(stated.values()))[0]

    def _imagined(self, before: int, turn: int, view: View) -> dict[object, float]:
        """What the bot that made a move would have done with another view, under the same seed."""
        due = self._due[before + turn]
        question = due._replace(place=f"{due.place}, asked about the hand {' '.join(map(str, view.hand))}")
        if not self._is_out(due.seat):
            with self._guarded(question, len(self._due)):
                bot = self._bot(due.seat)
                if hasattr(bot, "chances"):
                    return _checked_chances(bot.chances(view), view)
                return {view.sample(Random(0)).read_move(bot.choose(view, Random(due.rng_seed)))[1]: 1.0}
        return {}

    def _bot(self, seat: int) -> Bot:
        if seat not in self._bots:
            self._bots[seat] = self._makers[seat]()
        return self._bots[seat]

    def _told(self, question: _Question, seat: int, cause: str) -> str:
        return printable(f"{question.place}: {quoted(self._match.players[seat])} in seat {seat} {cause}")

    def _forfeit(self, question: _Question, lapse: Lapse) -> None:
        seat = lapse.seat
        cause = lapse.cause if seat == question.seat else f"{lapse.cause} when the responder questioned it"
        self._out.add(self._places[seat])
        # A responder now faces the stand-in.
        self._bots = {at: bot for at, bot in self._bots.items() if self._own[at]}
        self._forfeits.append(
            Forfeit(
                bot=self._match.players[seat],
                deal=self._fixture.deal,
                seat=seat,
                message=self._told(question, seat, cause),
                record=self._match.dumps(),
                rng_seed=question.rng_seed,
            )
        )

    def _played(self) -> PlayedGame:
        plan, match = self._plan, self._match
        scores = match.scores
        # First, since a bot may yet forfeit over an imagined hand.
        luck = self._luck() if plan.luck else (0.0,) * len(scores)
        out = tuple(seat for seat in range(len(plan.sides)) if self._is_out(seat))
        winners = match.winners if plan.whole_matches else highest(scores)
        if out:
            left = sorted(set(plan.sides) - {plan.sides[seat] for seat in out})
            best = max((scores[side] for side in left), default=0)
            winners = tuple(side for side in winners if side in left)
            winners = winners or tuple(side for side in left if scores[side] == best)
        record = match.dumps() if plan.keep_records else None
        return PlayedGame(self._fixture, scores, winners, luck, out, tuple(self._forfeits), record)

    def _luck(self) -> tuple[float, ...]:
        """By side, over the rounds. Every seating draws the same numbers, so that their noise cancels."""
        game, match = find_game(self._plan.game), self._match
        previous: Round | None = None
        found, before = [], 0
        # The responder would take minutes to answer.
        asked = [not is_responder(self._plan.entrants[place]) for place in self._places]
        for count, logged in enumerate(match.log, 1):
            first = game.deal(match.options, len(match.players), logged.deck, previous)
            rng = Random(self._plan.seed_for("luck", self._fixture.deal, count))
            chances = [self._chances.get(before + turn) for turn in range(len(logged.moves))]
            asks = [partial(self._imagined, before) if is_asked else None for is_asked in asked]
            found.append(
                cast(HasLuck, game).luck(first, logged.moves, rng, chances, asks, self._plan.imagine)
            )
            previous, before = logged.state, before + len(logged.moves)
        return tuple(map(math.fsum, zip(*found, strict=True)))


def _checked_chances(chances: Mapping[object, float], view: View) -> dict[object, float]:
    stated = {move: float(chance) for move, chance in chances.items() if chance}
    if not stated.keys() <= set(view.legal_moves()):
        raise ValueError("chances(view) must name legal moves only")
    if not math.isclose(total := sum(stated.values()), 1, abs_tol=1e-4) or min(stated.values()) < 0:
        raise ValueError("chances(view) must add up to 1, with none below 0")
    return {move: chance / total for move, chance in stated.items()}
