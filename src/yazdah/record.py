"""The TOML record: its shape, read and written. Whether its moves are legal is the match's business."""

import os
import re
import tomllib
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

import tomli_w

from yazdah.errors import RecordError
from yazdah.support.text import UNSAFE, listed, printable, quoted

__all__: list[str] = []

FORMAT = 2
SIZE_LIMIT = 1024 * 1024
_TOO_LARGE = "the record is over the limit of 1 MB"
_KEYS = ("format", "game", "rules", "players", "seats", "resigned", "options", "rounds", "fairness")
_DEPTH_LIMIT = 8
_STRINGS_AND_COMMENTS = re.compile(
    r'"""(?:[^"\\]++|\\.?|"(?!""))*+"{0,5}'
    r"|'''(?:[^']++|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]++|\\.)*+"?'
    r"|'[^'\n]*+'?"
    r"|#[^\n]*+",
    re.DOTALL,
)
_QUOTED_OR_HARD_SPACE = re.compile(f"{_STRINGS_AND_COMMENTS.pattern}|\xa0", re.DOTALL)
_FENCE = re.compile(r"\A```\w*+ *+(?=\n)|(?<=\n)```\s*+\Z")
_DEEP_KEY = re.compile(rf"(?:\.[^.,=\n]*+){{{_DEPTH_LIMIT}}}")


@dataclass(frozen=True, slots=True)
class RecordedRound:
    """One of `deck` and `pool` is given."""

    deck: str | None
    moves: tuple[str, ...]
    pool: str | None = None
    covered: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Fairness:
    """What a server adds so that its deal can be checked; see docs/fairness.md."""

    commitment: str
    nonces: tuple[str, ...]
    seed: str | None = None
    checksums: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Record:
    game: str
    rules: str
    players: tuple[str, ...]
    options: Mapping[str, object]
    rounds: tuple[RecordedRound, ...]
    seats: tuple[str, ...] | None = None
    fairness: Fairness | None = None
    resigned: int | None = None
    rules_assumed: bool = field(default=False, compare=False)


def read_record(path: str | os.PathLike[str]) -> Record:
    try:
        with open(path, "rb") as file:
            data = file.read(SIZE_LIMIT + 1)
    except (OSError, ValueError) as error:
        raise RecordError(f"cannot be read: {getattr(error, 'strerror', None) or error}") from None
    if len(data) > SIZE_LIMIT:
        raise RecordError(_TOO_LARGE)
    try:
        return parse_record(data.decode())
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        cause = "it is UTF-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else f"see line {line}"
        raise RecordError(f"the record is not UTF-8 text ({cause}); save it as UTF-8") from None


def parse_record(text: str) -> Record:
    top = _parse_toml(text)
    version = top.get("format")
    if version is None:
        raise RecordError("format is missing: a record starts with format = 1")
    if type(version) is not int or version < 1:
        raise RecordError(f"format must be 1 or {FORMAT}, not {quoted(version)}")
    if version > FORMAT:
        raise RecordError(f"format {quoted(version)} is newer than format {FORMAT}, which this Yazdah reads")
    _check_keys(top, _KEYS)
    rounds = top.get("rounds", [])
    if not isinstance(rounds, list):
        raise RecordError(f"rounds must be [[rounds]] sections, not {quoted(rounds)}")
    return Record(
        game=_text(top, "game"),
        rules=_text(top, "rules") if "rules" in top else "basic",
        players=_texts(top, "players"),
        seats=_texts(top, "seats") if "seats" in top else None,
        options=_table(top.get("options", {}), "options"),
        rounds=tuple(_parse_round(number, table) for number, table in enumerate(rounds, 1)),
        fairness=_parse_fairness(top["fairness"]) if "fairness" in top else None,
        resigned=_whole(top["resigned"], "resigned") if "resigned" in top else None,
        rules_assumed="rules" not in top,
    )


def format_record(record: Record) -> str:
    # The oldest format that holds it, so that older releases read all that they can.
    version = 2 if record.resigned is not None or any(recorded.covered for recorded in record.rounds) else 1
    top = {"format": version, "game": record.game, "rules": record.rules, "players": record.players}
    sections = [_lines({**top, "seats": record.seats, "resigned": record.resigned})]
    if record.options:
        sections.append("[options]\n" + _lines(record.options))
    sections += [
        "[[rounds]]\n"
        + _lines({"deck": r.deck, "pool": r.pool, "moves": r.moves, "covered": r.covered or None})
        for r in record.rounds
    ]
    if proof := record.fairness:
        shares = {"commitment": proof.commitment, "seed": proof.seed, "nonces": proof.nonces}
        sections.append("[fairness]\n" + _lines(shares))
        if proof.checksums:
            sections.append("[fairness.checksums]\n" + _lines(proof.checksums))
    return "\n".join(sections)


def _lines(values: Mapping[str, object]) -> str:
    """One line a key. Left alone, tomli-w gives each move a line, and direction controls no escape."""
    written = (tomli_w.dumps({key: value}, indent=0) for key, value in values.items() if value is not None)
    joined = (text.replace(",\n]", "]").replace(",\n", ", ").replace("\n", "") for text in written)
    return "".join(UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", line) + "\n" for line in joined)


def _parse_toml(text: str) -> dict[str, object]:
    if len(text) > SIZE_LIMIT or len(text.encode(errors="replace")) > SIZE_LIMIT:
        raise RecordError(_TOO_LARGE)
    text = _as_typed(text)
    try:
        # tomllib takes quadratic time over a key of many parts, where deep brackets only exhaust its stack.
        if _DEEP_KEY.search(_STRINGS_AND_COMMENTS.sub("", text)):
            raise RecursionError
        return tomllib.loads(text)
    except RecursionError:
        raise RecordError("not a record: it is nested too deeply") from None
    except tomllib.TOMLDecodeError as error:
        cause, _, place = str(error).rpartition(" (at ")
        raise RecordError(f"not valid TOML: {printable(cause[:100])} (at {place}") from None
    except ValueError:
        raise RecordError("not a record: it holds a huge number") from None


def _as_typed(text: str) -> str:
    """Without what editors and chat apps add. Line numbers stay as they were, and so does text in quotes."""
    text = _FENCE.sub("", re.sub("\r\n?", "\n", text.removeprefix("\ufeff")))
    if "\xa0" not in text:
        return text
    return _QUOTED_OR_HARD_SPACE.sub(lambda found: " " if found[0] == "\xa0" else found[0], text)


def _parse_round(number: int, value: object) -> RecordedRound:
    try:
        table = _table(value, "a round")
        _check_keys(table, ("deck", "pool", "moves", "covered"))
        if "deck" in table and "pool" in table:
            raise RecordError("give the deck or the pool, not both")
        moves = _texts(table, "moves", "move") if "moves" in table else ()
        covered = _parse_covered(table.get("covered", []), len(moves))
        if "pool" in table:
            return RecordedRound(None, moves, _text(table, "pool"), covered)
        return RecordedRound(_text(table, "deck"), moves, covered=covered)
    except RecordError as error:
        raise RecordError(f"round {number}: {error}") from None


def _parse_covered(value: object, moves: int) -> tuple[int, ...]:
    if not isinstance(value, list):
        raise RecordError(f"covered must be a list of moves' numbers, not {quoted(value)}")
    numbers = sorted({_whole(number, "each entry of covered") for number in value})
    if wrong := [number for number in numbers if not 1 <= number <= moves]:
        raise RecordError(f"covered names move {quoted(wrong[0])}, but moves run from 1 to {moves}")
    return tuple(numbers)


def _parse_fairness(value: object) -> Fairness:
    try:
        table = _table(value, "it")
        _check_keys(table, ("commitment", "seed", "nonces", "checksums"))
        checksums = _table(table.get("checksums", {}), "checksums")
        texts = {name: checksum for name, checksum in checksums.items() if isinstance(checksum, str)}
        if texts != checksums:
            raise RecordError("each checksum must be text in quotes")
        seed = _text(table, "seed") if "seed" in table else None
        return Fairness(_text(table, "commitment"), _texts(table, "nonces"), seed, texts)
    except RecordError as error:
        raise RecordError(f"fairness: {error}") from None


def _check_keys(table: Mapping[str, object], known: Collection[str]) -> None:
    for key in table:
        if key not in known:
            raise RecordError(f"unknown key {quoted(key)}; the keys here are {listed(known)}")


def _table(value: object, name: str) -> dict[str, object]:
    if not isinstance(value, dict):
        raise RecordError(f"{name} must be a table, not {quoted(value)}")
    return value


def _given(table: Mapping[str, object], key: str) -> object:
    if key not in table:
        raise RecordError(f"{key} is missing")
    return table[key]


def _whole(value: object, name: str) -> int:
    if type(value) is not int:
        raise RecordError(f"{name} must be a whole number, not {quoted(value)}")
    return value


def _text(table: Mapping[str, object], key: str) -> str:
    value = _given(table, key)
    if not isinstance(value, str):
        raise RecordError(f"{key} must be text in quotes, not {quoted(value)}")
    return value


def _texts(table: Mapping[str, object], key: str, item: str | None = None) -> tuple[str, ...]:
    values = _given(table, key)
    if not isinstance(values, list):
        raise RecordError(f"{key} must be a list, not {quoted(values)}")
    for number, value in enumerate(values, 1):
        if not isinstance(value, str):
            raise RecordError(
                f"{item or f'{key}: entry'} {number} must be text in quotes, not {quoted(value)}"
            )
    return tuple(values)
