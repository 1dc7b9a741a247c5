"""`yazdah verify`."""

import json
from collections.abc import Iterator
from typing import Annotated

import typer

from yazdah import verifying
from yazdah.cli.shared.arguments import options_from
from yazdah.cli.shared.console import complain, fail, say
from yazdah.cli.shared.records import AsJson, Files
from yazdah.errors import YazdahError
from yazdah.record import read_record
from yazdah.support.text import listed, printable
from yazdah.verifying import Seen, Verdict

__all__: list[str] = []


def verify(
    files: Files,
    commitment: Annotated[
        str | None, typer.Option(metavar="HEX", help="The commitment that you saw before play began.")
    ] = None,
    nonce: Annotated[
        list[str] | None, typer.Option(metavar="HEX", help="A nonce that you, or another player, sent.")
    ] = None,
    all_nonces: Annotated[bool, typer.Option("--all-nonces", help="Nobody sent any other nonce.")] = False,
    seat: Annotated[
        list[int] | None, typer.Option(metavar="N", help="The seat, from 0, of each --nonce in turn.")
    ] = None,
    seats: Annotated[str | None, typer.Option(metavar="A,B", help="Who sat where, as in human,easy.")] = None,
    game: Annotated[str | None, typer.Option(metavar="NAME", help="The game that you played.")] = None,
    rules: Annotated[str | None, typer.Option(metavar="PRESET", help="The rules that you saw.")] = None,
    option: Annotated[
        list[str] | None,
        typer.Option("--option", "-o", metavar="NAME=VALUE", help="A house rule on top of them."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Check offline that a served match was dealt as promised, and name what was altered.

    A nonce from the page stands for its seat, the seats, the game and the rules as well.
    """
    nonces = [each.strip() for each in nonce or ()]
    if seat and (len(seat) != len(nonces) or len(set(seat)) != len(seat)):
        fail("give one --seat for each --nonce, in the same order, and no seat twice")
    kinds = None if seats is None else [kind.strip() for kind in seats.split(",")]
    seen = Seen(commitment, nonces, seat or (), all_nonces, kinds, game, rules, options_from(option or ()))
    verified = [_report(file, seen, as_json) for file in files]
    if not all(verified):
        raise typer.Exit(1)


def _report(file: str, seen: Seen, as_json: bool) -> bool:
    verdict = None
    try:
        verdict = verifying.verify(read_record(file), seen)
        faults = list(verdict.faults)
    except YazdahError as error:
        faults = [str(error)]
    message = f"{printable(file)}: {'; '.join(faults)}"
    if as_json:
        keys: dict[str, object] = {"file": file, "verified": not faults}
        if verdict:
            keys |= {"commitment": verdict.commitment, "rounds": verdict.rounds}
        if verdict and not faults:
            keys |= {"bound": verdict.bound, "unbound": verdict.unbound}
        print(json.dumps(keys | {"faults": faults} | ({"error": message} if faults else {})))
    elif faults:
        complain(message)
    elif verdict:
        say(*_lines(file, verdict, seen))
    return not faults


def _lines(file: str, verdict: Verdict, seen: Seen) -> Iterator[str]:
    if not verdict.rounds:
        yield f"{file}: verified. The seed gives the commitment, but there is no counted round to check."
    else:
        yield f"{file}: verified. Every deck follows from the seed and the record's nonces."
    if verdict.bound:
        yield f"Bound to what you gave: {listed(verdict.bound)}."
    if not verdict.unbound:
        yield "No other deal could have passed."
        return
    yield f"Not bound, since nobody vouched for it: {listed(verdict.unbound)}."
    yield "The server could have chosen among deals by varying that. `yazdah verify --help` has the flags."
    if seen.commitment is None:
        yield f"Its commitment is {verdict.commitment}: compare it with the one that you saw."
