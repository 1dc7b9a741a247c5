"""Playing a run's games. This is what runs in the workers."""

import itertools
import math
import time
import traceback
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from random import Random
from typing import NamedTuple, cast

from yazdah.arena.entrants import Maker, described, is_built_in, is_imported, makers_of, name_of, search_also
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
        self._chances: dict[int, dict[object, float]] = {}

    def play(self, resumption: Resumption) -> PlayedGame:
        self._trail.begin_game()
        for count, question in enumerate(self._questions()):
            for lapse in resumption.lapses:
                if lapse.moves == count:
                    self._forfeit(question, lapse)
            seat = question.seat
            if count < len(resumption.moves):
                move = self._match.play(resumption.moves[count], seat, covered=self._is_out(seat))
            else:
                move = self._move(question, count)
            self._trail.played(move)
        return self._played()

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
        try:
            if self._own[seat]:
                self._ask(seat)
            move = self._choose(self._bot(seat), view, Random(question.rng_seed), count)
            chosen = True
            return match.play(move, seat)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            culprit = self._asked
            if isinstance(error, SetupError) and culprit == NOBODY and seat not in self._bots:
                raise
            illegal = chosen and isinstance(error, MoveError)
            cause = f"played illegally: {error}" if illegal else f"raised {described(error)}"
            if culprit == NOBODY or not self._plan.forfeit_errors:
                failure = BotError(self._told(question, seat, cause), match.dumps(), seat, question.rng_seed)
                if not illegal:
                    # Unlike a cause, a note survives the way back from a worker.
                    failure.add_note("".join(traceback.format_exception(error)).rstrip())
                raise failure from None
        finally:
            self._ask(NOBODY)
        self._trail.lapsed(lapse := Lapse(count, culprit, cause))
        self._forfeit(question, lapse)
        return self._move(question, count)

    def _choose(self, bot: Bot, view: View, rng: Random, count: int) -> object:
        """For luck, a move is drawn here from any chances that the bot states, so that they are true."""
        if not self._plan.luck or not hasattr(bot, "chances"):
            return bot.choose(view, rng)
        stated = {move: float(chance) for move, chance in bot.chances(view).items() if chance}
        if not stated.keys() <= set(view.legal_moves()):
            raise ValueError("chances(view) must name legal moves only")
        if not math.isclose(total := sum(stated.values()), 1, abs_tol=1e-4) or min(stated.values()) < 0:
            raise ValueError("chances(view) must add up to 1, with none below 0")
        self._chances[count] = {move: chance / total for move, chance in stated.items()}
        return rng.choices(list(stated), list(stated.values()))[0]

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
        out = tuple(seat for seat in range(len(plan.sides)) if self._is_out(seat))
        winners = match.winners if plan.whole_matches else highest(scores)
        if out:
            left = sorted(set(plan.sides) - {plan.sides[seat] for seat in out})
            best = max((scores[side] for side in left), default=0)
            winners = tuple(side for side in winners if side in left)
            winners = winners or tuple(side for side in left if scores[side] == best)
        luck = self._luck() if plan.luck else (0.0,) * len(scores)
        record = match.dumps() if plan.keep_records else None
        return PlayedGame(self._fixture, scores, winners, luck, out, tuple(self._forfeits), record)

    def _luck(self) -> tuple[float, ...]:
        """By side, over the rounds. Every seating draws the same numbers, so that their noise cancels."""
        game, match = find_game(self._plan.game), self._match
        previous: Round | None = None
        found, stated = [], map(self._chances.get, itertools.count())
        for count, logged in enumerate(match.log, 1):
            first = game.deal(match.options, len(match.players), logged.deck, previous)
            rng = Random(self._plan.seed_for("luck", self._fixture.deal, count))
            chances = [next(stated) for _ in logged.moves]
            found.append(cast(HasLuck, game).luck(first, logged.moves, rng, chances))
            previous = logged.state
        return tuple(map(math.fsum, zip(*found, strict=True)))
