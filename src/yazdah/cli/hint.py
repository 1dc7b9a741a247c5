"""`yazdah hint`."""

from contextlib import nullcontext
from random import Random
from typing import Annotated

import typer

from yazdah.cli.shared.progress import getting_ready, progress_bar
from yazdah.cli.shared.records import AsJson, Files, for_each_record
from yazdah.cli.shared.transcript import suggested
from yazdah.core import PLAIN_LEVELS
from yazdah.games import find_game, find_level
from yazdah.match import Match, seat_to_act

__all__: list[str] = []


def hint(
    files: Files,
    level: Annotated[
        str | None,
        typer.Option("--bot", metavar="LEVEL", help="The bot to ask.", show_default="the strongest"),
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed gives the same move.")] = 0,
    as_json: AsJson = False,
) -> None:
    """Suggest a move where each record ends, from what that seat can see."""

    def study(match: Match) -> tuple[int, object]:
        game = find_game(match.game)
        asked = game.levels[-1] if level is None else find_level(game, level)
        seat = seat_to_act(match)
        with progress_bar() as show, nullcontext() if asked in PLAIN_LEVELS else getting_ready(game, show):
            return seat, game.bot(asked).choose(match.view(seat), Random(seed))

    for_each_record(
        files,
        as_json,
        study=study,
        keys=lambda found: {"seat": found[0], "move": str(found[1])},
        lines=lambda match, found: [suggested(match, *found)],
    )
