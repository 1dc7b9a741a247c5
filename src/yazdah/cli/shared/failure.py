"""How a command gives up: one line, and exit status 1."""

import sys
from typing import NoReturn

import typer

from yazdah.support.text import printable

__all__: list[str] = []


def fail(message: object) -> NoReturn:
    print(f"yazdah: {printable(str(message))}", file=sys.stderr)
    raise typer.Exit(1)
