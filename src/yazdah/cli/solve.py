"""`yazdah solve`."""

from yazdah import solution
from yazdah.cli.shared.records import AsJson, Files, for_each_record
from yazdah.cli.shared.transcript import suggested
from yazdah.match import Match

__all__: list[str] = []


def solve(files: Files, as_json: AsJson = False) -> None:
    """Give the exact value and a best move where each record ends, with every card known."""
    for_each_record(
        files,
        as_json,
        study=solution.solve,
        keys=lambda found: {"seat": found.seat, "value": found.value, "move": str(found.move)},
        lines=_lines,
    )


def _lines(match: Match, found: solution.Solution) -> list[str]:
    return [
        suggested(match, found.seat, found.move),
        f"With the best play on both sides, that side's margin for the round is {found.value:+}.",
    ]
