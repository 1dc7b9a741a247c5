"""`yazdah remove`, `yazdah block` and `yazdah unblock`."""

from typing import TYPE_CHECKING, Annotated

import typer

from yazdah.cli.moderation.shared import TableArgument, moderate, words
from yazdah.cli.shared.database import Database
from yazdah.cli.shared.help import Command
from yazdah.core.narration import counted
from yazdah.errors import SetupError
from yazdah.support.text import printable, quoted

if TYPE_CHECKING:
    from yazdah.server.moderation.removing import Holder, Moderator

__all__: list[str] = []

_PlayerArgument = Annotated[str, typer.Argument(metavar="PLAYER", help="An id, from `yazdah players`.")]

remove = typer.Typer(help="Remove a name, a message, a table, a review or a player.", no_args_is_help=True)


@remove.command("name", cls=Command)
def remove_name(
    whose: Annotated[
        str,
        typer.Argument(
            metavar="WHOSE", help="The id of a report, a player, or a person from `yazdah table`."
        ),
    ],
    db: Database = None,
) -> None:
    """Remove a name wherever its holder has used it."""

    async def work(moderator: "Moderator") -> None:
        name, holder = await _name_meant(moderator, whose)
        tables = await moderator.remove_name(name, holder)
        if not (name or tables):
            raise SetupError(
                "they have no name to remove; for one that they used at a table, see `yazdah table`"
            )
        barred = " Its player cannot take it again." * bool(holder.players)
        what = f"the name {words(name)}" if name else "the name"
        print(f"Removed {what} from {counted(tables, 'table')}.{barred}")
        _mention_damage(moderator)

    moderate(db, work)


async def _name_meant(moderator: "Moderator", typed: str) -> tuple[str | None, "Holder"]:
    from yazdah.server.moderation import lookup
    from yazdah.server.moderation.removing import Holder
    from yazdah.server.moderation.reports import Reports

    store, wanted = moderator.hub.store, lookup.typed_id(typed)
    if lookup.PLAYER_ID.fullmatch(wanted):
        player = await lookup.stored_player(store, wanted)
        return player.name, Holder([player.id])
    about = next((each.about for each in await Reports(moderator.hub).waiting() if each.id == wanted), None)
    if about and about.line:
        raise SetupError(f"that report is of a message: yazdah remove message {about.table} {about.line}")
    if about and not (about.table and about.person):
        return about.text, Holder([about.player] if about.player else [])
    if about:
        wanted = lookup.person_id(about.table or "", about.person or "")
    elif wanted.count("/") != 1:
        raise SetupError(
            f"{quoted(typed.partition('#')[0])} is not the id of a report, a player or a person; "
            "`yazdah players NAME` and `yazdah table TABLE` show ids"
        )
    table_id = await lookup.stored_table(store, wanted.partition("/")[0])
    for person in lookup.people_in(await lookup.log_of(store, table_id)):
        if lookup.person_id(table_id, person.key) == wanted:
            name = about.text if about else next(reversed(person.names), None)
            return name, Holder(person.players, table_id, person.key)
    raise SetupError(f"nobody at that table is {quoted(wanted)}; `yazdah table {table_id}` lists them")


@remove.command("message", cls=Command)
def remove_message(
    code: TableArgument,
    typed: Annotated[list[str], typer.Argument(metavar="NUMBER...", help="As `yazdah table` shows them.")],
    db: Database = None,
) -> None:
    """Remove lines from a table's chat."""
    from yazdah.server.moderation import lookup

    async def work(moderator: "Moderator") -> None:
        table_id = await lookup.stored_table(moderator.hub.store, code)
        said = {
            str(line.number): line.text
            for line in lookup.lines_in(await lookup.log_of(moderator.hub.store, table_id))
        }
        numbers = {*map(lookup.typed_id, typed)}
        for unknown in sorted(numbers - said.keys()):
            raise SetupError(f"table {table_id} has no message {quoted(unknown)}, so nothing was removed")
        for number in sorted(numbers, key=int):
            await moderator.remove_line(table_id, int(number))
            print(f"Removed message {number}: {words(said[number])}")

    moderate(db, work)


@remove.command("table", cls=Command)
def remove_table(code: TableArgument, db: Database = None) -> None:
    """Remove a table, with its moves, chat and review."""
    from yazdah.server.moderation import lookup

    async def work(moderator: "Moderator") -> None:
        table_id = await lookup.stored_table(moderator.hub.store, code)
        others = lookup.rematches_of(await lookup.log_of(moderator.hub.store, table_id))
        await moderator.remove_table(table_id)
        print(f"Removed table {table_id}.")
        if others:
            print(printable(f"Its rematches are other tables, and were left as they are: {' '.join(others)}"))

    moderate(db, work)


@remove.command("review", cls=Command)
def remove_review(
    link: Annotated[str, typer.Argument(metavar="REVIEW", help="Its link, or the id in that.")],
    db: Database = None,
) -> None:
    """Remove a review, with the record that was uploaded for it."""
    from yazdah.server.moderation.lookup import stored_review

    async def work(moderator: "Moderator") -> None:
        review_id = await stored_review(moderator.hub.store, link)
        of_table = await moderator.remove_review(review_id)
        print(f"Removed review {review_id}.")
        if of_table:
            print("Its table is left, and whoever has that link can ask for the review again.")

    moderate(db, work)


@remove.command("player", cls=Command)
def remove_player(player: _PlayerArgument, db: Database = None) -> None:
    """Delete a player, with their names, chat and ratings."""
    from yazdah.server.moderation.lookup import stored_player

    async def work(moderator: "Moderator") -> None:
        found = await stored_player(moderator.hub.store, player)
        tables = await moderator.remove_player(found.id)
        who = f"{found.id} {words(found.name)}"
        print(f"Removed player {who}, and their name and chat from {counted(tables, 'table')}.")
        _mention_damage(moderator)

    moderate(db, work)


def _mention_damage(moderator: "Moderator") -> None:
    for table_id in sorted(moderator.hub.store.health.set_aside):
        print(f"Table {table_id} is damaged, so some of it may be left: yazdah remove table {table_id}")


def block(player: _PlayerArgument, db: Database = None) -> None:
    """Stop a player's keys, seats and recovery code."""
    _set_blocked(player, True, db)


def unblock(player: _PlayerArgument, db: Database = None) -> None:
    """Let a blocked player back in, with all that they had."""
    _set_blocked(player, False, db)


def _set_blocked(player: str, blocked: bool, db: str | None) -> None:
    from yazdah.server.moderation.lookup import stored_player

    async def work(moderator: "Moderator") -> None:
        found = await stored_player(moderator.hub.store, player)
        who = f"{found.id} {words(found.name)}"
        if found.blocked == blocked:
            print(f"Player {who} {'is blocked already' if blocked else 'is not blocked'}.")
            return
        await moderator.set_blocked(found.id, blocked)
        print(
            f"Blocked player {who}. To undo it: yazdah unblock {found.id}"
            if blocked
            else f"Unblocked player {who}."
        )

    moderate(db, work)
