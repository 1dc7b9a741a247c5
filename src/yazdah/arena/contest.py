"""The arena's one call."""

import math
import os
import secrets
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TextIO

from yazdah.arena.cluster import Dask, cluster_workers
from yazdah.arena.entrants import Entrant
from yazdah.arena.keeping import opened_lines, prepared_folder, save_record, write_line
from yazdah.arena.plan import LARGEST_SEED, Plan, checked_number, planned
from yazdah.arena.playing import PlayedGame
from yazdah.arena.report import Forfeit, Report
from yazdah.arena.scoreboard import Meeting, Scoreboard, meeting_of
from yazdah.arena.workers import core_count, local_workers, played_games
from yazdah.errors import SetupError
from yazdah.support.text import quoted, unboxed

__all__ = ["compete"]

DEFAULT_MATCHES = 50
DEFAULT_MOVE_SECONDS = 60
_MOST_DEALS = 1_000_000_000
_MOST_JOBS = 1024
_MOST_IMAGINED = 100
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
    imagine: int = 0,
    round_robin: bool = False,
    jsonl: str | os.PathLike[str] | TextIO | None = None,
    move_seconds: float | None = None,
    forfeit_errors: bool = False,
    on_forfeit: Callable[[Forfeit], None] | None = None,
) -> Report:
    """Play so many single `rounds` or whole `matches`, each from every seat; see docs/arena.md.

    `bots` go by side, and the last fills the sides that are left. If they do not fit the table, or with
    `round_robin`, every pair plays and the standings have ratings. `jobs=None` uses every core. `dask` is a
    client, a scheduler's address or "local". `progress` is given the report so far, now and then.
    With `luck`, the margin is also given with luck taken out. `imagine` takes out more, for two players, by
    asking the bots about so many hands that they might have held.
    `jsonl` gets a line for each deal of each pair.

    A bot forfeits if it dies or takes more than `move_seconds`: 60 with several jobs, and 0 for no limit.
    Without a limit, one job is played in this process, where nothing can be stopped.
    A bot that raises or plays illegally ends the run with a `BotError`, or forfeits with `forfeit_errors`.
    """
    if rounds is not None and matches is not None:
        raise SetupError("give a number of rounds or of matches, not both")
    if rounds is not None:
        count = checked_number("rounds", rounds, 1, _MOST_DEALS)
    else:
        count = checked_number("matches", DEFAULT_MATCHES if matches is None else matches, 1, _MOST_DEALS)
    jobs = core_count() if jobs is None else checked_number("jobs", jobs, 1, _MOST_JOBS)
    plan = planned(
        game,
        bots,
        players=players,
        rules=rules,
        options=options,
        round_robin=round_robin,
        whole_matches=rounds is None,
        seed=secrets.randbits(48) if seed is None else checked_number("seed", seed, 0, LARGEST_SEED),
        keep_records=save is not None,
        luck=luck or bool(imagine),
        imagine=checked_number("imagine", imagine, 0, _MOST_IMAGINED),
        forfeit_errors=forfeit_errors,
    )
    jobs = min(jobs, count * len(plan.lineups))
    limit = _limit(move_seconds, jobs, on_dask=dask is not None)
    folder = None if save is None else prepared_folder(Path(save), plan.seed)
    board, meetings, due = Scoreboard(plan), [], 0.0
    with (
        opened_lines(jsonl) as lines,
        local_workers(plan, jobs, limit) if dask is None else cluster_workers(plan, dask, jobs) as workers,
    ):
        for meeting in _meetings(plan, played_games(workers, plan, count), on_forfeit):
            if folder:
                for played in meeting.games:
                    save_record(folder, plan, played, len(str(count)))
            if lines is not None:
                write_line(lines, plan, meeting)
            meetings.append(meeting)
            if len(meetings) < len(plan.lineups):
                continue
            board.add(meetings)
            meetings.clear()
            if progress and (time.monotonic() >= due or board.deals == count):
                progress(board.report())
                due = time.monotonic() + _PROGRESS_SECONDS
    return board.report()


def _limit(asked: float | None, jobs: int, *, on_dask: bool) -> float:
    if asked is None:
        return DEFAULT_MOVE_SECONDS if jobs > 1 else math.inf
    seconds = unboxed(asked)
    if isinstance(seconds, bool) or not isinstance(seconds, int | float) or not seconds >= 0:
        raise SetupError(f"the time limit must be a number of seconds, or 0 for none, not {quoted(asked)}")
    if on_dask and 0 < seconds < math.inf:
        raise SetupError("a Dask cluster cannot stop a bot, so it keeps no time limit; play on this machine")
    return seconds or math.inf


def _meetings(
    plan: Plan, games: Iterator[PlayedGame], on_forfeit: Callable[[Forfeit], None] | None
) -> Iterator[Meeting]:
    waiting = []
    for game in games:
        if on_forfeit:
            for forfeit in game.forfeits:
                on_forfeit(forfeit)
        waiting.append(game)
        if len(waiting) == len(plan.lineups[0].seatings):
            yield meeting_of(plan, waiting)
            waiting = []
