"""An arena's report, for people."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from yazdah.core.extras import HasLuck
from yazdah.games import GAMES
from yazdah.support.text import printable

if TYPE_CHECKING:
    from yazdah.arena import Estimate, Report, Standing

__all__: list[str] = []

_FEW_DEALS = 30
_WITHOUT_LUCK = "luck taken out"


def report_lines(report: "Report", named: int) -> Iterator[str]:
    """`named` is the number of bots on the command line."""
    game = GAMES[report.game]
    preset = game.presets[report.rules].as_dict()
    changes = "".join(
        f", {name}={str(value).lower()}" for name, value in report.options.items() if value != preset[name]
    )
    yield f"{game.title}, {report.players} players, {report.rules} rules{changes}, seed {report.seed}"
    by_whom = " by each pair" if report.pairs else ""
    yield f"{report.games:,} {_units(report)}: {report.deals:,} dealt, each played from every seat{by_whom}"
    yield ""
    yield from _round_robin(report) if report.pairs else _one_table(report)
    yield ""
    if report.forfeits:
        yield "A forfeit is a lost game, whose points are those that random made in the bot's place."
    for forfeit in report.forfeits:
        if forfeit.withdrawn:
            yield f"{printable(forfeit.bot)} was withdrawn in deal {forfeit.deal}, and forfeited the rest."
    if named > 2 and not report.pairs:
        yield "These bots sat at one table. With --round-robin each pair plays, and they are rated."
    if isinstance(game, HasLuck) and not report.standings[0].margin_without_luck:
        yield "With --luck, what the cards were worth is also taken out of the margin."
    meaning = "The margin is over the mean opponent."
    if report.pairs:
        meaning = "Two ratings differ by the margin to expect between their bots."
    rough = "; with so few deals they are rough" if report.deals < _FEW_DEALS else ""
    yield f"{meaning} Intervals are 95%{rough}."


def signed(estimate: "Estimate") -> str:
    if estimate.high is None:
        return f"{estimate.mean:+.2f}"
    reach = estimate.high - estimate.mean
    digits = 3 if 0 < reach < 0.1 else 2
    return f"{estimate.mean:+.{digits}f} ± {reach:.{digits}f}"


def headline(line: "Standing") -> "Estimate":
    """The surest figure that it has of a bot's strength."""
    return line.rating_without_luck or line.rating or line.margin_without_luck or line.margin


def _one_table(report: "Report") -> Iterator[str]:
    lines = report.standings
    columns = {
        "bot": [printable(line.bot) for line in lines],
        f"points a {report.unit}": _signed_all([line.points for line in lines]),
        **_margins(report, lines),
        **_forfeits(report, lines),
    }
    return _aligned(columns, names=1)


def _round_robin(report: "Report") -> Iterator[str]:
    ranked = sorted(report.standings, key=lambda line: -headline(line).mean)
    ratings = {
        "bot": [printable(line.bot) for line in ranked],
        "rating": _signed_all([line.rating for line in ranked]),
        _WITHOUT_LUCK: _signed_all([line.rating_without_luck for line in ranked]),
        f"{_units(report)} won": [_share(line.wins) for line in ranked],
        **_forfeits(report, ranked),
    }
    yield from _aligned(ratings, names=1)
    yield ""
    firsts, seconds = zip(*(pair.standings for pair in report.pairs), strict=True)
    # Each pair meets both ways round only where one bot sits alone among the other's copies.
    alone = len(report.pairs) == len(ranked) * (len(ranked) - 1)
    pairs = {
        "bot": [printable(line.bot) for line in firsts],
        "alone among" if alone else "against": [printable(line.bot) for line in seconds],
        **_margins(report, firsts),
    }
    yield from _aligned(pairs, names=2)


def _margins(report: "Report", lines: "Sequence[Standing]") -> dict[str, list[str]]:
    return {
        f"margin a {report.unit}": _signed_all([line.margin for line in lines]),
        _WITHOUT_LUCK: _signed_all([line.margin_without_luck for line in lines]),
        f"{_units(report)} won": [_share(line.wins) for line in lines],
    }


def _forfeits(report: "Report", lines: "Sequence[Standing]") -> dict[str, list[str]]:
    return {"forfeits": [f"{line.forfeits:,}" for line in lines if report.forfeits]}


def _aligned(columns: dict[str, list[str]], names: int) -> Iterator[str]:
    """The first columns hold `names`. An empty column is left out."""
    filled = [[head, *cells] for head, cells in columns.items() if cells]
    padded = [
        [(cell.ljust if place < names else cell.rjust)(max(map(len, column))) for cell in column]
        for place, column in enumerate(filled)
    ]
    return map("   ".join, zip(*padded, strict=True))


def _units(report: "Report") -> str:
    return "matches" if report.unit == "match" else "rounds"


def _signed_all(estimates: "Sequence[Estimate | None]") -> list[str]:
    return [signed(estimate) for estimate in estimates if estimate]


def _share(estimate: "Estimate") -> str:
    return f"{estimate.mean:.1%} ({estimate.low:.1%} to {estimate.high:.1%})"
