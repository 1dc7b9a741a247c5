"""A reviewed move told in lines of text."""

from collections.abc import Iterator

from yazdah.analysis import percent_of, value_of
from yazdah.cli.shared import transcript
from yazdah.games import find_game
from yazdah.match import Match
from yazdah.reviewing import ReviewedMove, analyst_of

__all__: list[str] = []


def told(match: Match, move: ReviewedMove) -> Iterator[str]:
    game, name = find_game(match.game), match.players[move.seat]
    where = f"  Round {move.round}, move {move.number}: {name}"
    yield f"{where} loses {_cost(move, analyst_of(game).unit)}" if move.mistake else where
    for label, shown in [("Played", move.move), ("Better", move.advised)][: 1 + move.mistake]:
        chances = ", ".join(f"{percent_of(chance)}%" for chance in value_of(shown, move.values).chances)
        yield f"    {label}: {game.narrator.describe(shown)}" + (f" ({chances})" if chances else "")
    yield from (f"    {line}" for line in transcript.why(match, move.reason or move.praise))


def _cost(move: ReviewedMove, unit: str) -> str:
    if move.for_match:
        return f"{percent_of(move.win_loss)}% of the chance of winning"
    return f"{move.loss:.1f}" + (f" ± {move.error:.1f}" if move.error >= 0.05 else "") + f" {unit}"
