"""Programs keep working: a name or a flag may join these lists, but never leave them."""

import importlib
import inspect

import pytest
import typer.main

from yazdah.cli import app

PROMISED = {
    "yazdah": """DECK Card Bot Match LoggedRound bot solve Solution review ReviewedRound ReviewedMove
        MoveValue Reason YazdahError SetupError DealError RecordError MoveError MalformedMoveError
        IllegalMoveError AmbiguousMoveError""",
    "yazdah.games.pasur": "Count PasurMove PasurOptions PasurRound PasurView Play",
    "yazdah.games.chorvoli": """Arrangement ChorVoliOptions ChorVoliRound ChorVoliView FourOfAKind Kind
        Showdown kind_of strength""",
}
FLAGS = {
    "serve": """--host --port --db --no-browser --no-warm-up --public-url --trust-proxy --max-tables
        --max-sockets --max-requests""",
    "replay": "--json --hands",
    "hint": "--json --bot --seed",
    "solve": "--json",
    "review": "--json --seed --all",
    "verify": "--json --commitment --nonce",
    "backup": "--db",
}


@pytest.mark.parametrize("name", PROMISED)
def test_a_package_exports_just_what_was_promised(name):
    package = importlib.import_module(name)
    assert sorted(package.__all__) == sorted(PROMISED[name].split())
    assert set(package.__all__) <= dict(inspect.getmembers(package)).keys()


@pytest.mark.parametrize("name", FLAGS)
def test_a_command_keeps_its_flags(name):
    command = typer.main.get_command(app).commands[name]
    flags = {flag for parameter in command.params for flag in (*parameter.opts, *parameter.secondary_opts)}
    assert set(FLAGS[name].split()) <= flags
