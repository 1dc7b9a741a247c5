"""What a run writes as it goes: records, and each deal's result as a line of JSON."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from yazdah.arena.entrants import name_of
from yazdah.arena.plan import Plan
from yazdah.arena.playing import PlayedGame
from yazdah.arena.scoreboard import Meeting
from yazdah.errors import SetupError
from yazdah.support.files import replacing
from yazdah.support.text import printable, quoted

__all__: list[str] = []


def prepared_folder(folder: Path, seed: int) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    if any(folder.glob(f"seed{seed}-deal*.toml")):
        raise SetupError(f"{printable(str(folder))} holds records of seed {seed} already; use another folder")
    return folder


def save_record(folder: Path, plan: Plan, game: PlayedGame, digits: int) -> None:
    name = f"seed{plan.seed}-deal{game.fixture.deal:0{digits}}-{_seating_number(plan, game)}.toml"
    with replacing(folder / name) as scratch:
        scratch.write_bytes((game.record or "").encode())


@contextmanager
def opened_lines(target: str | os.PathLike[str] | TextIO | None) -> Iterator[TextIO | None]:
    """A file that holds something is never replaced. A stream stays open."""
    if not isinstance(target, str | os.PathLike):
        if target is not None and not hasattr(target, "write"):
            raise SetupError(f"jsonl must be a path or an open text file, not {quoted(target)}")
        yield target
        return
    path = Path(target)
    if path.is_file() and path.stat().st_size:
        raise SetupError(f"{printable(str(path))} exists already; write the JSON lines to another file")
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a", encoding="utf-8", newline="\n") as stream:
        yield stream


def write_line(stream: TextIO, plan: Plan, meeting: Meeting) -> None:
    deal, lineup, _ = meeting.games[0].fixture
    names = plan.lineups[lineup].contenders
    results = [
        {
            "bot": name,
            "points": result.points,
            "margin": result.margin,
            "wins": result.wins,
            "margin_without_luck": result.margin_without_luck if plan.luck else None,
            "forfeits": forfeited,
        }
        for name, result, forfeited in zip(names, meeting.results, meeting.forfeited, strict=True)
    ]
    games = [
        {
            "seating": _seating_number(plan, game),
            "seats": [name_of(plan.entrants[place]) for place in plan.seated(game.fixture)],
            "scores": game.scores,
            "winners": game.winners,
            "luck": game.luck if plan.luck else None,
            "forfeited": game.out,
        }
        for game in meeting.games
    ]
    stream.write(json.dumps({"seed": plan.seed, "deal": deal, "results": results, "games": games}) + "\n")
    stream.flush()


def _seating_number(plan: Plan, game: PlayedGame) -> int:
    """From 1 within a deal, on through a round robin's pairs."""
    return game.fixture.lineup * len(plan.lineups[0].seatings) + game.fixture.seating + 1
