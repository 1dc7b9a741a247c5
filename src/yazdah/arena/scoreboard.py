"""From played games to standings and ratings."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from statistics import fmean
from typing import NamedTuple

from yazdah.arena.entrants import name_of
from yazdah.arena.plan import Plan
from yazdah.arena.playing import PlayedGame
from yazdah.arena.report import Forfeit, Report, Standing, Tally

__all__: list[str] = []


class Result(NamedTuple):
    """What one contender made of a deal: means over its games."""

    points: float
    margin: float
    wins: float
    luck: float

    @property
    def margin_without_luck(self) -> float:
        return self.margin - self.luck


class Meeting(NamedTuple):
    """One deal of one lineup. `results` and the count of `forfeited` games go by contender."""

    games: Sequence[PlayedGame]
    results: tuple[Result, ...]
    forfeited: tuple[int, ...]


def meeting_of(plan: Plan, games: Sequence[PlayedGame]) -> Meeting:
    lineup = plan.lineups[games[0].fixture.lineup]
    found: list[list[Result]] = [[] for _ in lineup.contenders]
    forfeited = [0] * len(lineup.contenders)
    for game in games:
        contenders = [lineup.contender_of[index] for index in lineup.seatings[game.fixture.seating]]
        for side, score in enumerate(game.scores):
            others = (sum(game.scores) - score) / (len(game.scores) - 1)
            won = 1 / len(game.winners) if side in game.winners else 0.0
            found[contenders[plan.sides.index(side)]].append(
                Result(score, score - others, won, game.luck[side])
            )
        for contender in {contenders[seat] for seat in game.out}:
            forfeited[contender] += 1
    return Meeting(games, tuple(map(_mean, found)), tuple(forfeited))


def _mean(results: Sequence[Result]) -> Result:
    return Result(*map(fmean, zip(*results, strict=True)))


@dataclass(slots=True)
class _Line:
    """The tallies behind one standing."""

    name: str
    points: Tally = field(default_factory=Tally)
    margin: Tally = field(default_factory=Tally)
    wins: Tally = field(default_factory=Tally)
    margin_without_luck: Tally = field(default_factory=Tally)
    rating: Tally = field(default_factory=Tally)
    rating_without_luck: Tally = field(default_factory=Tally)
    forfeits: int = 0

    def add(self, result: Result) -> None:
        self.points.add(result.points)
        self.margin.add(result.margin)
        self.wins.add(result.wins)
        self.margin_without_luck.add(result.margin_without_luck)

    def standing(self, luck: bool) -> Standing:
        rated = self.rating.count > 0
        return Standing(
            self.name,
            self.points.estimate(),
            self.margin.estimate(),
            self.wins.share(),
            self.margin_without_luck.estimate() if luck else None,
            self.forfeits,
            self.rating.estimate() if rated else None,
            self.rating_without_luck.estimate() if rated and luck else None,
        )


class Scoreboard:
    """Counts whole deals, so that every pair has had the same cards."""

    def __init__(self, plan: Plan) -> None:
        self.deals = 0
        self._plan = plan
        self._lines = [[_Line(name) for name in lineup.contenders] for lineup in plan.lineups]
        self._overall = [_Line(name_of(entrant)) for entrant in plan.entrants]
        self._forfeits: list[Forfeit] = []

    def add(self, meetings: Sequence[Meeting]) -> None:
        """One deal: a meeting for each lineup."""
        self.deals += 1
        for lines, meeting in zip(self._lines, meetings, strict=True):
            self._forfeits += (forfeit for game in meeting.games for forfeit in game.forfeits)
            for line, result, forfeited in zip(lines, meeting.results, meeting.forfeited, strict=True):
                line.add(result)
                line.forfeits += forfeited
        if self._plan.round_robin:
            self._rate(meetings)

    def _rate(self, meetings: Sequence[Meeting]) -> None:
        """Least squares of `rating[a] - rating[b]` on a's margin over b, with a mean rating of zero.

        When all pairs meet, that is a bot's margins over the others, summed, over the number of bots.
        Being linear, it can be had for each deal, and so has Student's interval.
        """
        count, two_sides = len(self._overall), len(set(self._plan.sides)) == 2
        # With more sides each pair meets twice, and a bot's standing is of the games where it sat alone.
        divisor = count if two_sides else 2 * count
        own: list[list[Result]] = [[] for _ in range(count)]
        plain, without_luck = [0.0] * count, [0.0] * count
        for lineup, meeting in zip(self._plan.lineups, meetings, strict=True):
            (first, second), result = lineup.places, meeting.results[0]
            own[first].append(result)
            if two_sides:
                own[second].append(meeting.results[1])
            for place, sign, forfeited in zip(lineup.places, (1, -1), meeting.forfeited, strict=True):
                plain[place] += sign * result.margin
                without_luck[place] += sign * result.margin_without_luck
                self._overall[place].forfeits += forfeited
        for place, line in enumerate(self._overall):
            line.add(_mean(own[place]))
            line.rating.add(plain[place] / divisor)
            line.rating_without_luck.add(without_luck[place] / divisor)

    def report(self) -> Report:
        plan = self._plan
        each = [self._report(lines, len(plan.lineups[0].seatings)) for lines in self._lines]
        whole = each[0]
        if plan.round_robin:
            whole = replace(self._report(self._overall, plan.games_a_deal), pairs=tuple(each))
        return replace(whole, forfeits=tuple(self._forfeits))

    def _report(self, lines: Sequence[_Line], games_a_deal: int) -> Report:
        plan = self._plan
        return Report(
            game=plan.game,
            rules=plan.rules,
            options=dict(plan.options),
            players=len(plan.sides),
            seed=plan.seed,
            unit="match" if plan.whole_matches else "round",
            deals=self.deals,
            games=self.deals * games_a_deal,
            standings=tuple(line.standing(plan.luck) for line in lines),
        )
