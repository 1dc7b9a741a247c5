"""`yazdah link`."""

from typing import TYPE_CHECKING, Annotated

import typer

from yazdah.cli.moderation.shared import moderate
from yazdah.cli.shared.database import Database
from yazdah.errors import SetupError

if TYPE_CHECKING:
    from yazdah.server.moderation.removing import Moderator

__all__: list[str] = []


def link(
    renew: Annotated[
        bool, typer.Option("--renew", help="Make a new one. Everyone is shut out until they open it.")
    ] = False,
    db: Database = None,
) -> None:
    """Print the link that lets people into a closed server."""

    async def work(moderator: "Moderator") -> None:
        if not (found := await moderator.link(renew)):
            raise SetupError("this server has never been closed; start it with `yazdah serve --closed`")
        print(found)

    moderate(db, work)
