"""The arena's one call."""

import os
import secrets
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from yazdah.arena.cluster import Dask, cluster_workers
from yazdah.arena.entrants import Entrant
from yazdah.arena.plan import LARGEST_SEED, Plan, checked_number, planned
from yazdah.arena.playing import PlayedDeal
from yazdah.arena.report import Report, Standing, Tally
from yazdah.arena.workers import core_count, local_workers, played_deals
from yazdah.errors import SetupError
from yazdah.support.files import replacing
from yazdah.support.text import printable

__all__ = ["compete"]

DEFAULT_MATCHES = 50
_MOST_DEALS = 1_000_000_000
_MOST_JOBS = 1024
_PROGRESS_SECONDS = 0.1


def compete(
    game: str,
    bots: Sequence[Entrant],
    *,
    rounds: int | None = None,
    matches: int | None = None,
    players: int | None = None,
    rules: str = "basic",
    options: Mapping[str, object] | None = None,
    seed: int | None = None,
    jobs: int | None = 1,
    dask: str | Dask | None = None,
    save: str | os.PathLike[str] | None = None,
    progress: Callable[[Report], None] | None = None,
    luck: bool = False,
) -> Report:
    """Play so many single `rounds` or whole `matches`, each from every seat; see docs/arena.md.

    `bots` go by side, and the last fills the sides that are left. `jobs=None` uses every core. `dask` is a
    client, a scheduler's address or "local". `progress` is given the report so far, now and then.
    With `luck`, the margin is also given with luck taken out.
    A bot that raises or plays illegally ends the run with a `BotError`.
    """
    if rounds is not None and matches is not None:
        raise SetupError("give a number of rounds or of matches, not both")
    if rounds is not None:
        count = checked_number("rounds", rounds, 1, _MOST_DEALS)
    else:
        count = checked_number("matches", DEFAULT_MATCHES if matches is None else matches, 1, _MOST_DEALS)
    jobs = min(count, core_count() if jobs is None else checked_number("jobs", jobs, 1, _MOST_JOBS))
    plan = planned(
        game,
        bots,
        players=players,
        rules=rules,
        options=options,
        whole_matches=rounds is None,
        seed=secrets.randbits(48) if seed is None else checked_number("seed", seed, 0, LARGEST_SEED),
        keep_records=save is not None,
        luck=luck,
    )
    folder = None if save is None else _prepared(Path(save), plan.seed)
    tallies = [(Tally(), Tally(), Tally(), Tally()) for _ in plan.contenders]
    due = 0.0
    with local_workers(plan, jobs) if dask is None else cluster_workers(plan, dask, jobs) as workers:
        for deal in played_deals(workers, count):
            for four, result in zip(tallies, deal.results, strict=True):
                for tally, value in zip(four, (*result[:3], result.margin - result.luck), strict=True):
                    tally.add(value)
            if folder:
                _save(folder, plan.seed, deal, len(str(count)))
            if progress and (time.monotonic() >= due or deal.number == count):
                progress(_report(plan, tallies))
                due = time.monotonic() + _PROGRESS_SECONDS
    return _report(plan, tallies)


def _report(plan: Plan, tallies: Sequence[tuple[Tally, ...]]) -> Report:
    deals = tallies[0][0].count
    return Report(
        game=plan.game,
        rules=plan.rules,
        options=dict(plan.options),
        players=len(plan.seatings[0]),
        seed=plan.seed,
        unit="match" if plan.whole_matches else "round",
        deals=deals,
        games=deals * len(plan.seatings),
        standings=tuple(
            Standing(
                name,
                points.estimate(),
                margin.estimate(),
                wins.share(),
                skill.estimate() if plan.luck else None,
            )
            for name, (points, margin, wins, skill) in zip(plan.contenders, tallies, strict=True)
        ),
    )


def _prepared(folder: Path, seed: int) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    if any(folder.glob(f"seed{seed}-deal*.toml")):
        raise SetupError(f"{printable(str(folder))} holds records of seed {seed} already; use another folder")
    return folder


def _save(folder: Path, seed: int, deal: PlayedDeal, digits: int) -> None:
    for seating, record in enumerate(deal.records, 1):
        with replacing(folder / f"seed{seed}-deal{deal.number:0{digits}}-{seating}.toml") as scratch:
            scratch.write_bytes(record.encode())
