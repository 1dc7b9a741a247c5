"""`yazdah verify`."""

import json
from typing import Annotated

import typer

from yazdah import fairness
from yazdah.cli.shared.console import complain, say
from yazdah.cli.shared.records import AsJson, Files
from yazdah.errors import RecordError
from yazdah.record import read_record
from yazdah.support.text import printable

__all__: list[str] = []


def verify(
    files: Files,
    commitment: Annotated[
        str | None, typer.Option(metavar="HEX", help="The commitment that you saw before play began.")
    ] = None,
    nonce: Annotated[list[str] | None, typer.Option(metavar="HEX", help="A nonce that you sent.")] = None,
    as_json: AsJson = False,
) -> None:
    """Check offline that a served match was dealt as promised, and name what was altered."""
    failed = False
    for file in files:
        verdict = None
        try:
            verdict = fairness.verify(read_record(file), commitment, nonce or ())
            faults = list(verdict.faults)
        except RecordError as error:
            faults = [str(error)]
        failed |= bool(faults)
        message = f"{printable(file)}: {'; '.join(faults)}"
        if as_json:
            found = {"commitment": verdict.commitment, "rounds": verdict.rounds} if verdict else {}
            error_keys = {"error": message} if faults else {}
            print(json.dumps({"file": file, "verified": not faults, **found, "faults": faults, **error_keys}))
        elif faults:
            complain(message)
        elif verdict:
            say(f"{file}: verified. Every deck follows from the seed and the players' nonces.")
            if commitment is None:
                say(f"Its commitment is {verdict.commitment}: compare it with the one that you saw.")
    if failed:
        raise typer.Exit(1)
