"""A bar for what someone waits for. It is shown on stderr, and only if that is a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from functools import cache
from typing import TYPE_CHECKING

from yazdah.core import Game
from yazdah.warmup import watching

if TYPE_CHECKING:
    from rich.progress import Progress

__all__: list[str] = []

GETTING_READY = "Getting ready (first time only)"
Show = Callable[[str, float], None]


@contextmanager
def progress_bar() -> Iterator[Show]:
    """Nothing appears until the first `show(label, share)`, and nothing stays."""
    with ExitStack() as stack:

        @cache
        def bar() -> "Progress":
            from rich.console import Console
            from rich.progress import BarColumn, Progress, TaskProgressColumn

            columns = ("{task.description}", BarColumn(), TaskProgressColumn())
            made = Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
            made.add_task("", total=1)
            return stack.enter_context(made)

        def show(label: str, share: float) -> None:
            if sys.stderr is not None and sys.stderr.isatty():
                bar().update(bar().task_ids[0], description=label, completed=share)

        yield show


def getting_ready(game: Game, show: Show, *, review: bool = False) -> AbstractContextManager[None]:
    """Show how far any compiling in this block is, of the game's bots or of its review."""
    return watching(game, lambda progress: show(GETTING_READY, progress.review if review else progress.bots))
