"""What the host's commands have in common."""

from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Annotated

import typer

from yazdah.support.text import printable

if TYPE_CHECKING:
    from yazdah.server.moderation.removing import Moderator

__all__: list[str] = []

TableArgument = Annotated[str, typer.Argument(metavar="TABLE", help="Its code, or its link.")]


def moderate(db: str | None, work: Callable[["Moderator"], Awaitable[None]]) -> None:
    import asyncio

    from yazdah.server.moderation.removing import moderating

    async def run() -> None:
        async with moderating(db) as moderator:
            await work(moderator)

    asyncio.run(run())


def words(text: str | None) -> str:
    """Someone's own, which cannot close their quotes and pass for ours."""
    return '"{}"'.format(printable(text.replace("\\", "\\\\").replace('"', '\\"'))) if text else "(no name)"


def when(moment: float) -> str:
    return f"{datetime.fromtimestamp(moment, UTC):%Y-%m-%d %H:%M} UTC"
