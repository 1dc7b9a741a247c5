"""A player's insights in one game, told in lines of text."""

import json
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from yazdah.cli.shared.verdicts import told
from yazdah.core.extras import HasPuzzles
from yazdah.core.narration import counted
from yazdah.core.wire import LuckJson
from yazdah.games import find_game
from yazdah.insights.levels import calibration_path
from yazdah.insights.selection import OwnMatch
from yazdah.insights.summary import Insights
from yazdah.insights.tally import Habit, Tally
from yazdah.reviewing import ReviewedMove, analyst_of

__all__: list[str] = []

_HABITS_TOLD = 3
_MOST_BARS, _BAR_WIDTH = 12, 30


class Studied(NamedTuple):
    """A match, the player's tally for it, and its mistakes by round and number."""

    own: OwnMatch
    tally: Tally
    mistakes: dict[tuple[int, int], ReviewedMove]


def insight_lines(insights: Insights, history: Sequence[Studied]) -> Iterator[str]:
    game, latest = find_game(insights.game), history[-1].own
    matches = f"{insights.matches} match{'' if insights.matches == 1 else 'es'}"
    yield f"{latest.match.players[latest.seat]} at {game.title}: {matches}, {counted(insights.moves, 'move')}"
    if not insights.moves:
        yield "No move counts. One does if the record tells the hand, and no bot or hint had a part in it."
        return
    unit = analyst_of(game).unit
    sections = (
        [f"You give away {insights.mean_loss:.3f} {unit} a move.", *_level(insights)],
        _graph(history, unit),
        _luck(insights.to_json()["luck"], insights.luck.left_out, unit),
        _habits(insights, history, unit),
    )
    for section in map(list, sections):
        yield from ["", *section] if section else []


def _level(insights: Insights) -> Iterator[str]:
    if insights.enough_moves:
        yield f"You play like `{insights.plays_like}`."
    elif insights.plays_like:
        needed = 10 * ceil(insights.moves_needed / 10)
        yield f"There are too few moves to tell which level you play like: it takes about {needed} more."


def _graph(history: Sequence[Studied], unit: str) -> Iterator[str]:
    """With many matches, a bar stands for several."""
    history = [each for each in history if each.tally.moves]
    if (count := min(len(history), _MOST_BARS)) < 2:
        return
    runs = [history[a:b] for a, b in pairwise(len(history) * bar // count for bar in range(count + 1))]
    means = [sum((each.tally for each in run), Tally()).mean_loss or 0.0 for run in runs]
    # Near-perfect play must not fill the width.
    full = max(*means, 0.1)
    yield f"{unit.capitalize()} given away a move, over time (less is better)"
    for run, mean in zip(runs, means, strict=True):
        first = run[0].own
        label = f"{first.match.date}, {first.source}" if first.match.date else first.source
        more = f" and {len(run) - 1} more" if run[1:] else ""
        yield f"  {mean:.3f} {'█' * round(_BAR_WIDTH * mean / full):{_BAR_WIDTH}} {label}{more}"


def _luck(luck: LuckJson | None, left_out: int, unit: str) -> Iterator[str]:
    if luck:
        yield f"Luck and skill, in {unit} a round, over {counted(luck['rounds'], 'round')}"
        for figure, label in (
            (luck["cards"], "what the cards were worth"),
            (-luck["mistakes"], "your mistakes"),
            (luck["others"], "the others' mistakes"),
            (luck["margin"], "your margin"),
        ):
            yield f"  {figure:+z6.2f}  {label}"
    if left_out:
        rounds = f"{counted(left_out, 'round')} of which the record lacks cards"
        yield f"  Left out: {rounds}" if luck else f"Luck cannot be told from skill in {rounds}."


def _habits(insights: Insights, history: Sequence[Studied], unit: str) -> Iterator[str]:
    habits, words = insights.habits[:_HABITS_TOLD], habit_words(insights.game)
    yield f"Your costliest habit{'s' if habits[1:] else ''}" if habits else "You made no clear mistake."
    for place, habit in enumerate(habits, 1):
        cost = f"{counted(habit.count, 'time')}, {habit.loss:.1f} {unit}"
        yield f"  {place}. {words.get(habit.code, habit.code.replace('_', ' '))}: {cost}"
        yield from (f"     {line}" for line in _example(habit, history))
        if isinstance(find_game(insights.game), HasPuzzles):
            yield f"     To practise: yazdah puzzles {insights.game} --theme {habit.code}"


def _example(habit: Habit, history: Sequence[Studied]) -> Iterator[str]:
    example = habit.example
    studied = next(each for each in history if each.own.source == example["source"])
    yield f"The costliest was in {example['source']}"
    yield from told(studied.own.match, studied.mistakes[example["round"], example["number"]])


def habit_words(game: str) -> dict[str, str]:
    """By theme, what the player keeps doing."""
    path = calibration_path(game).with_name("habits.json")
    return json.loads(path.read_bytes()) if path.exists() else {}
