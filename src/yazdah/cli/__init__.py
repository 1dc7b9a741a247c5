"""The `yazdah` command. Each command's module loads what is slow only when it runs."""

import typer

from yazdah.cli.serve import serve

__all__ = ["main"]

app = typer.Typer(help="Play and study Pasur and Chor Voli.", no_args_is_help=True, add_completion=False)
app.command()(serve)


@app.callback()
def _root() -> None:
    pass


def main() -> None:
    app(prog_name="yazdah")
