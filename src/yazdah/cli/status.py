"""`yazdah status`."""

import json
from collections.abc import Iterator
from typing import Annotated, Any

import typer

from yazdah.cli.shared.database import Database
from yazdah.core.narration import counted
from yazdah.support.text import printable

__all__: list[str] = []

_BACKLOG = {
    "bot_moves": "Bots' moves that are due",
    "ratings": "Matches to rate",
    "reviews": "Reviews with missing rounds",
    "progress": "Matches to add to progress",
    "erasures": "Players to erase",
}


def status(
    db: Database = None,
    check: Annotated[
        bool, typer.Option("--check", help="Replay every table, and name the damaged ones.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Show what the server's database holds, and the work that waits. It changes nothing."""
    report = _report(db, check)
    print(json.dumps(report) if as_json else "\n".join(map(printable, _lines(report))))
    if report["faults"] or report.get("damaged"):
        raise typer.Exit(1)


def _report(db: str | None, with_check: bool) -> dict[str, Any]:
    from yazdah.server.storage.census import Census
    from yazdah.server.storage.checking import Check
    from yazdah.server.storage.database import newest_revision
    from yazdah.server.storage.location import sqlite_path
    from yazdah.server.storage.reading import reading

    path = sqlite_path(db)
    with reading(db) as (database, revision):
        census, check = Census(database), Check(database)
        report = {
            "database": str(path or "PostgreSQL"),
            "bytes": census.size(path),
            "revision": revision,
            "newest_revision": newest_revision(),
            "tables": census.tables(),
            "players": census.players(),
            "backlog": census.backlog(),
        }
        if with_check:
            check.replay_tables()
            if path:
                check.check_file()
            report |= {"checked": check.tables, "damaged": check.damaged}
    return report | {"faults": census.faults + check.faults}


def _lines(report: dict[str, Any]) -> Iterator[str]:
    revision, newest = report["revision"], report["newest_revision"]
    older = f", which the server will migrate to {newest}" * (revision != newest)
    yield f"{report['database']}: {report['bytes'] / 1e6:,.1f} MB, revision {revision}{older}"
    counts = {f"Tables {state}": count for state, count in report["tables"].items()}
    counts["Players"] = report["players"]
    counts |= {_BACKLOG[work]: count for work, count in report["backlog"].items()}
    for label, count in counts.items():
        yield f"{label:28}{'-' if count is None else f'{count:,}':>9}"
    if "checked" in report:
        yield f"Checked {counted(report['checked'], 'table')}: {len(report['damaged']) or 'none'} damaged."
        for table, cause in report["damaged"].items():
            yield f"Table {table} is damaged: {cause}"
    for fault in report["faults"]:
        yield f"Fault: {fault}"
