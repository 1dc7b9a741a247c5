"""`yazdah review`."""

from collections.abc import Iterator
from typing import Annotated, NamedTuple

import typer

from yazdah import reviewing
from yazdah.cli.shared import transcript
from yazdah.cli.shared.progress import getting_ready, progress_bar
from yazdah.cli.shared.records import AsJson, Files, for_each_record
from yazdah.core.narration import counted, side_names
from yazdah.games import find_game
from yazdah.match import Match
from yazdah.reviewing import ReviewedMove, ReviewedRound, analyst_of

__all__: list[str] = []


class _Review(NamedTuple):
    rounds: list[ReviewedRound]
    engine: str


def review(
    files: Files,
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed gives the same review.")] = 0,
    every_mistake: Annotated[bool, typer.Option("--all", help="List every mistake.")] = False,
    as_json: AsJson = False,
) -> None:
    """Find the mistakes in each record, judging each move on what its player could see."""
    for_each_record(
        files,
        as_json,
        study=lambda match: _reviewed(match, seed),
        keys=_keys,
        lines=lambda match, review: _lines(match, review, every_mistake),
    )


def _reviewed(match: Match, seed: int) -> _Review:
    rounds: list[ReviewedRound] = []
    with progress_bar() as show, getting_ready(find_game(match.game), show, review=True):
        show("Reviewing", 0)
        for reviewed in reviewing.review(match, seed):
            rounds.append(reviewed)
            show("Reviewing", len(rounds) / len(match.log))
    return _Review(rounds, analyst_of(find_game(match.game)).engine)


def _keys(review: _Review) -> dict[str, object]:
    rounds, engine = review
    return {
        "moves": [reviewing.move_keys(move) for reviewed in rounds for move in reviewed.moves],
        "deal_values": [reviewed.deal_values for reviewed in rounds],
        "engine": engine,
    }


def _lines(match: Match, review: _Review, every_mistake: bool) -> Iterator[str]:
    rounds, engine = review
    yield from [*transcript.heading(match), *transcript.resignation(match), ""]
    moves = [move for reviewed in rounds for move in reviewed.moves]
    if not moves:
        yield "No move has been made."
        return
    listed = [move for move in moves if move.mistake] if every_mistake else reviewing.turning_points(rounds)
    yield ("Mistakes" if every_mistake else "Turning points") if listed else "Nobody made a clear mistake."
    for move in listed:
        yield from _mistake(match, move)
    yield from ["", f"Expected {analyst_of(find_game(match.game)).unit} given away"]
    for seat, name in enumerate(match.players):
        own = ([m for m in reviewed.moves if m.seat == seat and not m.covered] for reviewed in rounds)
        by_round = [sum(move.loss for move in made) for made in own]
        mistakes = counted(sum(move.mistake for move in moves if move.seat == seat), "mistake")
        losses = ", ".join(f"{loss:.1f}" for loss in by_round)
        yield f"  {name}: {sum(by_round):.1f}, with {mistakes}. By round: {losses}"
        if covered := sum(move.covered for move in moves if move.seat == seat):
            yield f"    Left out: {counted(covered, 'move')} that a bot made for {name}"
        if unjudged := sum(not move.judged for move in moves if move.seat == seat):
            yield f"    Left out: {counted(unjudged, 'move')} from a hand that the record does not tell"
    if any(reviewed.deal_values for reviewed in rounds):
        first_side = side_names(match.players, match.sides)[0]
        yield from ["", f"The margin of {first_side}, with open cards and the best play"]
        for reviewed, logged in zip(rounds, match.log, strict=True):
            points = logged.state.points
            if not reviewed.deal_values:
                yield f"  Round {reviewed.number}: left out, since not all its cards are known"
                continue
            result = f" (as played: {points[0] - points[1]:+})" if points else ""
            yield f"  Round {reviewed.number}: {reviewed.deal_values[0]:+}{result}"
    yield from ["", f"Engine: {engine}"]


def _mistake(match: Match, move: ReviewedMove) -> Iterator[str]:
    game, name = find_game(match.game), match.players[move.seat]
    cost = f"{move.loss:.1f}" + (f" ± {move.error:.1f}" if move.error >= 0.05 else "")
    yield f"  Round {move.round}, move {move.number}: {name} loses {cost} {analyst_of(game).unit}"
    for label, value in (
        ("Played", next(v for v in move.values if v.move == move.move)),
        ("Better", move.values[0]),
    ):
        chances = ", ".join(f"{chance:.0%}" for chance in value.chances)
        yield f"    {label}: {game.narrator.describe(value.move)}" + (f" ({chances})" if chances else "")
    yield f"    Why: {move.reason}"
