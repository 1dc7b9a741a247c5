"""`yazdah hint`."""

from contextlib import nullcontext
from random import Random
from typing import Annotated, NamedTuple

import typer

from yazdah import coaching
from yazdah.analysis import Reason
from yazdah.cli.shared.progress import getting_ready, progress_bar
from yazdah.cli.shared.records import AsJson, Files, for_each_record
from yazdah.cli.shared.transcript import suggested, why
from yazdah.core import PLAIN_LEVELS
from yazdah.games import find_game, find_level
from yazdah.match import Match, seat_to_act
from yazdah.reviewing import reason_keys

__all__: list[str] = []


class _Hint(NamedTuple):
    seat: int
    move: object
    reason: Reason | None


def hint(
    files: Files,
    level: Annotated[
        str | None,
        typer.Option("--bot", metavar="LEVEL", help="The bot to ask.", show_default="the strongest"),
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed gives the same move.")] = 0,
    as_json: AsJson = False,
) -> None:
    """Suggest a move where each record ends, from what that seat can see. The strongest bot says why."""

    def study(match: Match) -> _Hint:
        game = find_game(match.game)
        asked = game.levels[-1] if level is None else find_level(game, level)
        seat = seat_to_act(match)
        view, rng = match.view(seat), Random(seed)
        with progress_bar() as show, nullcontext() if asked in PLAIN_LEVELS else getting_ready(game, show):
            if asked == game.levels[-1]:
                return _Hint(seat, *coaching.hint(game, view, rng))
            return _Hint(seat, game.bot(asked).choose(view, rng), None)

    for_each_record(
        files,
        as_json,
        study=study,
        keys=_keys,
        lines=lambda match, found: [suggested(match, found.seat, found.move), *why(match, found.reason)],
    )


def _keys(found: _Hint) -> dict[str, object]:
    return {"seat": found.seat, "move": str(found.move), "reason": found.reason and reason_keys(found.reason)}
