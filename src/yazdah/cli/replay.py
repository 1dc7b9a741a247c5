"""`yazdah replay`."""

from collections.abc import Iterator
from typing import Annotated

import typer

from yazdah.cli.shared import transcript
from yazdah.cli.shared.records import AsJson, Files, for_each_record
from yazdah.games import find_game
from yazdah.match import Match
from yazdah.support.text import listed

__all__: list[str] = []


def replay(
    files: Files,
    as_json: AsJson = False,
    hands: Annotated[bool, typer.Option("--hands", help="Show each hand as it is dealt.")] = False,
) -> None:
    """Check records, and show them move by move with each round's count."""
    for_each_record(
        files, as_json, study=lambda match: match, keys=_keys, lines=lambda match, _: _lines(match, hands)
    )


def _keys(match: Match) -> dict[str, object]:
    keys = {"scores": match.scores, "rounds": match.rounds, "winners": match.winners, "to_act": match.to_act}
    resigned = {} if match.resigned is None else {"resigned": match.resigned}
    # A game lists its moves here if it lists them on the wire.
    known = bool(match.to_act) and match.knows_hand(match.to_act[0])
    seat = find_game(match.game).describe_seat(match.view(match.to_act[0]) if known else None)
    unknown = {"hand_unknown": True} if match.to_act and not known else {}
    date = {"date": match.date.isoformat()} if match.date else {}
    return {**keys, **resigned, **unknown, **date} | {key: seat[key] for key in seat.keys() & {"legal_moves"}}


def _lines(match: Match, hands: bool) -> Iterator[str]:
    yield from transcript.heading(match)
    yield from transcript.replayed(match, hands=hands)
    if match.resigned is not None:
        yield from ["", *transcript.resignation(match), *transcript.standing(match)]
    elif match.to_act:
        yield from transcript.standing(match)
        yield f"To act: {listed(match.players[seat] for seat in match.to_act)}"
    elif not match.over:
        yield f"Round {len(match.log) + 1} has not been dealt."
    # The heading has long scrolled away, and other rules give other scores.
    if match.rounds:
        yield f"Counted by the {transcript.rules_of(match)}."
