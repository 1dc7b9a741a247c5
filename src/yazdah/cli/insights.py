"""`yazdah insights`."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Annotated

import typer

from yazdah import reviewing
from yazdah.cli.shared.console import complain, fail, say
from yazdah.cli.shared.insights import Studied, insight_lines
from yazdah.cli.shared.progress import getting_ready, progress_bar
from yazdah.cli.shared.records import Files, fault_in
from yazdah.errors import YazdahError
from yazdah.games import GAMES, find_game
from yazdah.insights.counting import tally_match
from yazdah.insights.selection import OwnMatch, seat_of, without_repeats
from yazdah.insights.summary import Insights, insights_of
from yazdah.insights.tally import Tally
from yazdah.match import Match
from yazdah.support.text import listed, quoted

__all__: list[str] = []

_MOST_LISTED = 10


@dataclass
class _Pile:
    """The files, sorted out. `names` are those in the files that lack the player."""

    own: list[OwnMatch] = field(default_factory=list)
    errors: list[tuple[str, str]] = field(default_factory=list)
    repeats: list[tuple[str, str]] = field(default_factory=list)
    absent: list[str] = field(default_factory=list)
    names: Counter[str] = field(default_factory=Counter)


def insights(
    files: Files,
    player: Annotated[str, typer.Option(metavar="NAME", help="Whose moves to study.", show_default=False)],
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed gives the same reviews.")] = 0,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Sum up a player's matches: their level, their luck and their costliest habits."""
    pile = _sorted_out(files, player)
    for _, message in pile.errors:
        complain(message)
    errors = [{"file": file, "error": message} for file, message in pile.errors]
    if not pile.own:
        nobody = f"nobody is called {quoted(player)}; the players are {_some(_commonest(pile.names))}"
        if as_json:
            print(json.dumps({"error": nobody if pile.names else errors[0]["error"], "errors": errors}))
        if pile.names:
            fail(nobody)
        raise typer.Exit(1)
    games = _by_game(_studied(pile.own, seed))
    if as_json:
        first, *others = (_keys(*each) for each in games)
        repeats = [file for file, _ in pile.repeats]
        left_out = {"without_player": pile.absent, "repeats": repeats, "errors": errors}
        print(json.dumps({**first, "other_games": others, **left_out}))
    else:
        sections = [*(list(insight_lines(*each)) for each in games), list(_left_out(pile, player))]
        say(*[line for section in sections if section for line in ("", *section)][1:])
    if errors:
        raise typer.Exit(1)


def _sorted_out(files: Sequence[str], player: str) -> _Pile:
    pile = _Pile()
    for file in files:
        try:
            match = Match.load(file)
            if (seat := seat_of(match, player)) is None:
                pile.absent.append(file)
                pile.names.update(match.players)
            else:
                reviewing.analyst_of(find_game(match.game))
                pile.own.append(OwnMatch(file, match, seat))
        except YazdahError as error:
            pile.errors.append((file, fault_in(file, error)))
    pile.own, pile.repeats = without_repeats(pile.own)
    return pile


def _studied(matches: Sequence[OwnMatch], seed: int) -> list[Studied]:
    history, done, total = [], 0, max(1, sum(len(own.match.log) for own in matches))
    with progress_bar() as show:
        for place, own in enumerate(matches, 1):
            label, rounds = f"Reviewing match {place} of {len(matches)}", []
            with getting_ready(find_game(own.match.game), show, review=True):
                show(label, done / total)
                for reviewed in reviewing.review(own.match, seed):
                    rounds.append(reviewed)
                    show(label, (done := done + 1) / total)
            mistakes = {(m.round, m.number): m for each in rounds for m in each.moves if m.mistake}
            history.append(Studied(own, tally_match(own.match, rounds, own.seat, own.source), mistakes))
    return history


def _by_game(history: Sequence[Studied]) -> list[tuple[Insights, list[Studied]]]:
    """Points and coins do not add up. The game played most comes first."""
    parts = ((game, [each for each in history if each.own.match.game == game]) for game in GAMES)
    games = [
        (insights_of(game, sum((each.tally for each in own), Tally())), own) for game, own in parts if own
    ]
    return sorted(games, key=lambda pair: (not pair[0].moves, -pair[0].matches))


def _keys(found: Insights, history: Sequence[Studied]) -> dict[str, object]:
    rows = [
        {
            "file": own.source,
            "date": own.match.date and own.match.date.isoformat(),
            "moves": tally.moves,
            "mean_loss": tally.mean_loss and round(tally.mean_loss, 6),
        }
        for own, tally, _ in history
    ]
    return {**found.to_json(), "history": rows, "engine": reviewing.analyst_of(GAMES[found.game]).engine}


def _left_out(pile: _Pile, player: str) -> Iterator[str]:
    if pile.absent:
        yield f"Left out, since nobody there is called {quoted(player)}: {_some(pile.absent)}"
    if pile.repeats:
        twins = [file if file == twin else f"{file} (in {twin})" for file, twin in pile.repeats]
        yield f"Left out, since the match is counted already: {_some(twins)}"


def _commonest(names: Counter[str]) -> list[str]:
    return [quoted(name) for name, _ in names.most_common()]


def _some(items: Sequence[str]) -> str:
    more = len(items) - _MOST_LISTED
    return listed([*items[:_MOST_LISTED], *([f"{more} more"] if more > 0 else [])])
