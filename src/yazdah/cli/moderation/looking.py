"""`yazdah reports`, `yazdah players` and `yazdah table`: finding what to act on."""

import json
from typing import TYPE_CHECKING, Annotated

import typer

from yazdah.cli.moderation.shared import TableArgument, moderate, when, words
from yazdah.cli.shared.database import Database
from yazdah.core.narration import counted
from yazdah.errors import SetupError
from yazdah.support.text import printable, quoted

if TYPE_CHECKING:
    from yazdah.server.moderation.removing import Moderator
    from yazdah.server.moderation.reports import Report

__all__: list[str] = []

_PLAYERS_LISTED, _TABLES_LISTED = 50, 5


def reports(
    dismiss: Annotated[
        list[str] | None, typer.Option(metavar="REPORT", help="Drop this report, and change nothing else.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="One object a line.")] = False,
    db: Database = None,
) -> None:
    """List the names and messages that players have reported."""
    from yazdah.server.moderation.lookup import typed_id
    from yazdah.server.moderation.reports import Reports

    async def work(moderator: "Moderator") -> None:
        stored = Reports(moderator.hub)
        waiting = await stored.waiting()
        if wanted := sorted({*map(typed_id, dismiss or ())}):
            for unknown in sorted({*wanted} - {report.id for report in waiting}):
                raise SetupError(f"there is no report {quoted(unknown)}")
            await stored.dismiss(wanted)
            print(
                json.dumps({"dismissed": wanted})
                if as_json
                else f"Dismissed {counted(len(wanted), 'report')}."
            )
        elif as_json:
            for report in waiting:
                print(json.dumps(_as_json(report)))
        else:
            print("\n\n".join(map(_described, waiting)) or "There are no reports.")

    moderate(db, work)


def _commands(report: "Report") -> list[str]:
    about = report.about
    return [
        f"yazdah remove message {about.table} {about.line}"
        if about.line
        else f"yazdah remove name {report.id}",
        *([f"yazdah block {about.player}"] if about.player else []),
        f"yazdah reports --dismiss {report.id}",
    ]


def _as_json(report: "Report") -> dict[str, object]:
    about = report.about
    return {
        "report": report.id,
        "kind": "message" if about.line else "name",
        "text": about.text,
        "player": about.player,
        "table": about.table,
        "line": about.line,
        "reporters": report.authors,
        "at": report.at,
        "commands": _commands(report),
    }


def _described(report: "Report") -> str:
    about = report.about
    where = f"at table {about.table}" if about.table else "on a leaderboard"
    who = "1 person" if report.authors == 1 else f"{report.authors} people"
    heading = f"{'A message' if about.line else 'A name'} {where}, reported by {who}, {when(report.at)}"
    return "\n  ".join([heading, words(about.text), *_commands(report)])


def players(
    name: Annotated[str, typer.Argument(metavar="[NAME]", help="A part of the name, or a player's id.")] = "",
    blocked: Annotated[bool, typer.Option("--blocked", help="Only those who are blocked.")] = False,
    db: Database = None,
) -> None:
    """Find players by name, with their ids and latest tables."""
    from yazdah.server.moderation.lookup import find_players
    from yazdah.server.players.history import table_ids

    async def work(moderator: "Moderator") -> None:
        found = await find_players(moderator.hub.store, name, blocked)
        for player in found[:_PLAYERS_LISTED]:
            print(f"{player.id}  {'blocked  ' * player.blocked}{words(player.name)}")
            if tables := await table_ids(moderator.hub.store, player.id):
                print(f"  {counted(len(tables), 'table')}, the latest: {' '.join(tables[:_TABLES_LISTED])}")
        if len(found) > _PLAYERS_LISTED:
            print(f"And {len(found) - _PLAYERS_LISTED} more; give more of the name.")
        elif not found:
            print(f"There is no {'blocked ' * blocked}player{f' named {quoted(name)}' * bool(name)}.")

    moderate(db, work)


def table(code: TableArgument, db: Database = None) -> None:
    """Show who has sat at a table, and all its chat. It shows no cards."""
    from yazdah.server.moderation import lookup
    from yazdah.server.players.rewriting import sound_room

    async def work(moderator: "Moderator") -> None:
        store = moderator.hub.store
        table_id = await lookup.stored_table(store, code)
        log, room = await lookup.log_of(store, table_id), await sound_room(moderator.hub, table_id)
        found = room.table if room else None
        if found:
            print(f"Table {table_id}: {found.match.game}, {found.status}, opened {when(found.opened_at)}")
        else:
            print(f"Table {table_id} is damaged. This is what can still be read.")
        if others := lookup.rematches_of(log):
            print(printable(f"Rematches, before or after it: {' '.join(others)}"))
        print("\nPeople")
        names = {}
        for person in lookup.people_in(log):
            place = found.seat_of(person.key) if found else None
            name = (
                found.seats[place].name if found and place is not None else next(reversed(person.names), None)
            )
            names[person.key] = words(name)
            facts = [
                lookup.person_id(table_id, person.key),
                *(["has left" if place is None else f"seat {place + 1}"] if found else []),
                *([f"player {player}" for player in person.players] or ["no player"]),
                words(name),
                *(f"earlier {words(other)}" for other in dict.fromkeys(person.names) if other != name),
            ]
            print(printable("  " + "  ".join(facts)))
        lines = lookup.lines_in(log)
        print("\nMessages" if lines else "\nThere are no messages.")
        for line in lines:
            print(
                f"  {line.number}  {when(line.at)}  {names.get(line.author, words(None))}: {words(line.text)}"
            )

    moderate(db, work)
