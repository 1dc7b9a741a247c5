"""`yazdah site`."""

from pathlib import Path
from typing import Annotated

import typer

from yazdah.support.text import printable

__all__: list[str] = []


def site(
    folder: Annotated[
        Path,
        typer.Argument(metavar="FOLDER", help="It is made if need be. An earlier export there is replaced."),
    ],
) -> None:
    """Write the page as static files, which play without any server."""
    from yazdah.server.api.catalogue import catalogue
    from yazdah.server.site.export import export
    from yazdah.server.site.files import PACKAGE
    from yazdah.server.site.release import Site

    written = export(Site(PACKAGE, catalogue()), folder)
    megabytes = sum(path.stat().st_size for path in written) / 1e6
    print(printable(f"Wrote {len(written)} files, {megabytes:.1f} MB, to {folder}"))
