"""The option that names a server's database."""

from typing import Annotated

import typer

__all__: list[str] = []

Database = Annotated[
    str | None,
    typer.Option(
        "--db",
        metavar="DATABASE",
        envvar="YAZDAH_DB",
        help="A SQLite file or a postgresql:// URL.",
        show_default="your data folder",
    ),
]
