"""`--help` in a user's words. Typer would cut a summary short, and name an argument's Python type."""

from typing import TYPE_CHECKING

from typer.core import TyperArgument, TyperCommand

if TYPE_CHECKING:
    from typer._click import Context, HelpFormatter

__all__: list[str] = []


class Command(TyperCommand):
    """Each argument is shown as its `metavar`."""

    def get_short_help_str(self, limit: int = 0) -> str:
        return self.help or ""

    def collect_usage_pieces(self, ctx: "Context") -> list[str]:
        return ["[OPTIONS]", *(name for name, _ in self._arguments())]

    def format_options(self, ctx: "Context", formatter: "HelpFormatter") -> None:
        flags = (
            each.get_help_record(ctx) for each in self.get_params(ctx) if not isinstance(each, TyperArgument)
        )
        for title, rows in (("Arguments", self._arguments()), ("Options", [row for row in flags if row])):
            if rows:
                with formatter.section(title):
                    formatter.write_dl(rows)

    def _arguments(self) -> list[tuple[str, str]]:
        return [
            (each.metavar or "", each.help or "") for each in self.params if isinstance(each, TyperArgument)
        ]
