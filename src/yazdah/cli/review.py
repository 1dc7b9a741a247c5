"""`yazdah review`."""

from collections.abc import Iterator, Sequence
from typing import Annotated, NamedTuple

import typer

from yazdah import reviewing
from yazdah.analysis import percent_of
from yazdah.cli.shared import transcript
from yazdah.cli.shared.progress import getting_ready, progress_bar
from yazdah.cli.shared.records import AsJson, Files, for_each_record
from yazdah.cli.shared.verdicts import told
from yazdah.core import HUMAN
from yazdah.core.narration import counted, side_names
from yazdah.errors import SetupError
from yazdah.games import find_game
from yazdah.lineup import seats_named
from yazdah.match import Match, has_cards
from yazdah.reviewing import ReviewedMove, ReviewedRound, analyst_of
from yazdah.support.text import listed, quoted

__all__: list[str] = []

_OWN_LISTED = 3


class _Review(NamedTuple):
    rounds: list[ReviewedRound]
    engine: str
    reader: int | None

    @property
    def moves(self) -> list[ReviewedMove]:
        return [move for reviewed in self.rounds for move in reviewed.moves]

    def worst_of(self, seat: int) -> list[ReviewedMove]:
        mistakes = (move for move in self.moves if move.mistake and move.seat == seat)
        return sorted(mistakes, key=lambda move: -move.cost)


def review(
    files: Files,
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed gives the same review.")] = 0,
    every_mistake: Annotated[bool, typer.Option("--all", help="List every mistake.")] = False,
    as_json: AsJson = False,
    player: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="Begin with this player's moves.", show_default="the one person among bots"
        ),
    ] = None,
) -> None:
    """Find the mistakes in each record, judging each move on what its player could see."""
    for_each_record(
        files,
        as_json,
        study=lambda match: _reviewed(match, seed, _reader(match, player)),
        keys=_keys,
        lines=lambda match, review: _lines(match, review, every_mistake),
    )


def _reader(match: Match, name: str | None) -> int | None:
    if name is None:
        people = [seat for seat, kind in enumerate(match.seats or ()) if kind == HUMAN]
        return people[0] if len(people) == 1 else None
    if seats := seats_named(match.players, name):
        return seats[0]
    raise SetupError(f"nobody is called {quoted(name)}; the players are {listed(match.players)}")


def _reviewed(match: Match, seed: int, reader: int | None) -> _Review:
    rounds: list[ReviewedRound] = []
    with progress_bar() as show, getting_ready(find_game(match.game), show, review=True):
        show("Reviewing", 0)
        for reviewed in reviewing.review(match, seed):
            rounds.append(reviewed)
            show("Reviewing", len(rounds) / len(match.log))
    return _Review(rounds, analyst_of(find_game(match.game)).engine, reader)


def _keys(review: _Review) -> dict[str, object]:
    return {
        "moves": list(map(reviewing.move_keys, review.moves)),
        "deal_values": [reviewed.deal_values for reviewed in review.rounds],
        "final_values": [reviewed.final_value for reviewed in review.rounds],
        "win_chances": [[round(chance, 3) for chance in each.win_chances] for each in review.rounds],
        "engine": review.engine,
    }


def _lines(match: Match, review: _Review, every_mistake: bool) -> Iterator[str]:
    yield from [*transcript.heading(match), *transcript.resignation(match), *transcript.standing(match)]
    yield from [] if match.over else ["The match is not over."]
    if not review.moves:
        yield from ["", "There is no move to judge." if match.rounds else "No move has been made."]
        return
    sections = [
        *_moments(match, review, every_mistake),
        _chances(match, review),
        _losses(match, review),
        _luck(match, review),
        [f"Engine: {review.engine}"],
    ]
    for section in map(list, sections):
        yield from ["", *section] if section else []


def _moments(match: Match, review: _Review, every_mistake: bool) -> Iterator[list[str]]:
    """The reader's worst moves and the turning points; with no reader, everyone's worst is among them."""
    reader, mistakes = review.reader, [move for move in review.moves if move.mistake]
    own = [] if reader is None else review.worst_of(reader)[:_OWN_LISTED]
    if own:
        yield _section(match, f"The costliest moves of {match.players[own[0].seat]}", own)
    elif reader is not None:
        judged = any(move.judged and not move.covered for move in review.moves if move.seat == reader)
        verdict = "made no clear mistake" if judged else "has no move that can be judged"
        yield [f"{match.players[reader]} {verdict}."]
    chosen = mistakes if every_mistake else reviewing.turning_points(review.rounds)
    title = "Mistakes" if every_mistake else "Turning points"
    others = [move for move in chosen if move not in own]
    yield _section(match, f"Other {title.lower()}" if own else title, others)
    if not mistakes:
        yield ["Nobody made a clear mistake."]
    for seat in range(len(match.players)) if reader is None else ():
        if all(move.seat != seat for move in chosen):
            yield _section(match, f"The costliest move of {match.players[seat]}", review.worst_of(seat)[:1])
    found = [move for move in review.moves if move.praise and reader in (None, move.seat)]
    yield _section(match, "Hard moves found", found if every_mistake else found[:_OWN_LISTED])


def _section(match: Match, title: str, moves: Sequence[ReviewedMove]) -> list[str]:
    return [title, *(line for move in moves for line in told(match, move))] if moves else []


def _chances(match: Match, review: _Review) -> Iterator[str]:
    if known := [reviewed.win_chances for reviewed in review.rounds if reviewed.win_chances]:
        yield "The chance of winning, after each round"
        for side, name in enumerate(side_names(match.players, match.sides)):
            yield f"  {name}: " + ", ".join(f"{percent_of(chances[side])}%" for chances in known)


def _losses(match: Match, review: _Review) -> Iterator[str]:
    yield f"Expected {analyst_of(find_game(match.game)).unit} given away"
    played = [reviewed for reviewed in review.rounds if has_cards(match, reviewed.number)]
    for seat, name in enumerate(match.players):
        moves = [move for move in review.moves if move.seat == seat]
        if moves and not any(move.judged for move in moves):
            yield f"  {name}: left out, since the record does not tell the hand"
            continue
        by_round = [sum(m.loss for m in moves if m.round == each.number and not m.covered) for each in played]
        mistakes = counted(sum(move.mistake for move in moves), "mistake")
        losses = ", ".join(f"{loss:.1f}" for loss in by_round)
        yield f"  {name}: {sum(by_round):.1f}, with {mistakes}. By round: {losses}"
        if covered := sum(move.covered for move in moves):
            yield f"    Left out: {counted(covered, 'move')} that a bot made for {name}"
        if unjudged := sum(not move.judged for move in moves):
            yield f"    Left out: {counted(unjudged, 'move')} from a hand that the record does not tell"
    if scored := len(review.rounds) - len(played):
        yield f"  Left out: {counted(scored, 'round')} of which only the points were kept"


def _luck(match: Match, review: _Review) -> Iterator[str]:
    if not any(reviewed.deal_values for reviewed in review.rounds):
        return
    yield f"The margin of {side_names(match.players, match.sides)[0]}, with open cards and the best play"
    for reviewed in review.rounds:
        if not reviewed.deal_values:
            yield f"  Round {reviewed.number}: left out, since not all its cards are known"
            continue
        how = "stopped early; with the rest played best" if reviewed.stopped_early else "as played"
        result = "" if reviewed.final_value is None else f" ({how}: {reviewed.final_value:+})"
        yield f"  Round {reviewed.number}: {reviewed.deal_values[0]:+}{result}"
