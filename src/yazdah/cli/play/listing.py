"""`yazdah play list`."""

import shlex
from datetime import datetime

from yazdah.cli.play.saving import matches_folder, modified, saved_matches
from yazdah.cli.shared.console import say
from yazdah.core.narration import side_names
from yazdah.errors import RecordError
from yazdah.games import find_game
from yazdah.match import Match

__all__: list[str] = []


def list_matches() -> None:
    """List the matches in your data folder, the latest first."""
    paths = saved_matches()
    for path in paths:
        try:
            summary = _summary(Match.load(path))
        except RecordError:
            summary = "cannot be read; `yazdah replay` says why"
        say(
            f"{datetime.fromtimestamp(modified(path)):%Y-%m-%d %H:%M}  {summary}",
            f"  {shlex.quote(str(path))}",
        )
    if paths:
        say("", "To go on: yazdah play resume FILE. To see one again: yazdah replay FILE.")
    else:
        say(f"There are no matches in {matches_folder()}.")


def _summary(match: Match) -> str:
    sides = zip(side_names(match.players, match.sides), match.scores, strict=True)
    scores = ", ".join(f"{score} for {name}" for name, score in sides)
    status = "over" if match.over else "unfinished"
    return f"{find_game(match.game).title}, {match.rules} rules, {status}: {scores}"
