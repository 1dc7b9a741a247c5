import re

import pytest
import typer.main
from typer.testing import CliRunner

from yazdah.cli import app


def paths(command, *words):
    yield words
    for word, below in getattr(command, "commands", {}).items():
        yield from paths(below, *words, word)


@pytest.mark.parametrize("words", list(paths(typer.main.get_command(app))), ids=" ".join)
def test_help_at_80_columns_is_whole_and_names_no_python_type(words):
    done = CliRunner().invoke(app, [*words, "--help"], terminal_width=80)
    assert done.exit_code == 0 and "Options:" in done.stdout
    assert max(map(len, done.stdout.splitlines())) <= 80
    assert re.findall(r"[a-z,]\.\.\.|<[a-z].*>|[{}]|\[\[", done.stdout) == []
