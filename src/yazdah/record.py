"""The TOML record: its shape, read and written. Whether its moves are legal is the match's business."""

import datetime
import os
import re
import tomllib
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

import tomli_w

from yazdah.errors import RecordError
from yazdah.faults import coded
from yazdah.support.dates import read_date
from yazdah.support.pasted import STRINGS_AND_COMMENTS, UnclearQuotes, strict_toml
from yazdah.support.text import UNSAFE, visible_part

__all__: list[str] = []

FORMAT = 2
SIZE_LIMIT = 1024 * 1024
_KEYS = ("format", "game", "rules", "players", "date", "seats", "resigned", "options", "rounds", "fairness")
_ROUND_KEYS = ("leader", "deck", "pool", "shown", "hands", "points", "moves", "covered", "hinted")
_NOT_TOGETHER = (
    *(("points", key) for key in ("deck", "pool", "shown", "hands", "moves")),
    *(("deck", key) for key in ("pool", "shown", "hands")),
    ("shown", "moves"),
)
_DEPTH_LIMIT = 8
_DEEP_KEY = re.compile(rf"(?:\.[^.,=\n]*+){{{_DEPTH_LIMIT}}}")


@dataclass(frozen=True, slots=True)
class RecordedRound:
    """It has a `deck`, or its `points`, or else a real table's notes. `leader` is a seat or a name."""

    deck: str | None
    moves: tuple[str, ...]
    pool: str | None = None
    covered: tuple[int, ...] = ()
    leader: int | str | None = None
    points: tuple[int, ...] | None = None
    shown: tuple[str, ...] | None = None
    hands: tuple[str, ...] | None = None
    hinted: tuple[int, ...] = ()

    @property
    def needs_format_2(self) -> bool:
        is_marked = bool(self.covered or self.hinted)
        return is_marked or {self.leader, self.points, self.shown, self.hands} != {None}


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
    date: datetime.date | None = None


def read_record(path: str | os.PathLike[str]) -> Record:
    try:
        with open(path, "rb") as file:
            data = file.read(SIZE_LIMIT + 1)
    except (OSError, ValueError) as error:
        raise coded(RecordError, "unreadable", detail=getattr(error, "strerror", None) or error) from None
    if len(data) > SIZE_LIMIT:
        raise coded(RecordError, "too_large")
    try:
        return parse_record(data.decode())
    except UnicodeDecodeError as error:
        raise coded(RecordError, "not_utf8", line=data.count(b"\n", 0, error.start) + 1) from None


def parse_record(text: str) -> Record:
    if len(text) > SIZE_LIMIT or len(text.encode(errors="replace")) > SIZE_LIMIT:
        raise coded(RecordError, "too_large")
    try:
        text = strict_toml(text)
    except UnclearQuotes as error:
        raise coded(RecordError, "unclear_quotes", line=error.line) from None
    record = _parse_top(_parse_toml(text))
    if (blank := blank_name(record)) and not _is_laid_out_as_saved(record, text):
        raise blank
    return record


def blank_name(record: Record) -> RecordError | None:
    """To be raised unless the record is just as Yazdah saved it: a program may give a `Match` any names."""
    for entry, name in enumerate(record.players, 1):
        # A letter at a time, since normalising a long run of accents takes quadratic time.
        if not any(map(visible_part, set(name))):
            return coded(RecordError, "blank_name", key="players", entry=entry)
    return None


def _is_laid_out_as_saved(record: Record, text: str) -> bool:
    try:
        return format_record(record).strip() == text.strip()
    except (ValueError, RecursionError):
        return False


def _parse_top(top: Mapping[str, object]) -> Record:
    version = top.get("format")
    if version is None:
        raise coded(RecordError, "format_missing", key="format", written="format = 1")
    if type(version) is not int or version < 1:
        raise coded(RecordError, "format_unknown", key="format", high=FORMAT, given=version)
    if version > FORMAT:
        raise coded(RecordError, "format_newer", high=FORMAT, given=version)
    _check_keys(top, _KEYS)
    rounds = top.get("rounds", [])
    if not isinstance(rounds, list):
        raise coded(RecordError, "rounds_type", key="rounds", written="[[rounds]]", given=rounds)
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
        date=_parse_date(top["date"]) if "date" in top else None,
    )


def format_record(record: Record) -> str:
    # The oldest format that holds it, so that older releases read all that they can.
    is_newer = record.resigned is not None or record.date or any(r.needs_format_2 for r in record.rounds)
    version = 2 if is_newer else 1
    top = {"format": version, "game": record.game, "rules": record.rules, "players": record.players}
    sections = [_lines({**top, "date": record.date, "seats": record.seats, "resigned": record.resigned})]
    if record.options:
        sections.append("[options]\n" + _lines(record.options))
    sections += ["[[rounds]]\n" + _lines(_keys_of(recorded)) for recorded in record.rounds]
    if proof := record.fairness:
        shares = {"commitment": proof.commitment, "seed": proof.seed, "nonces": proof.nonces}
        sections.append("[fairness]\n" + _lines(shares))
        if proof.checksums:
            sections.append("[fairness.checksums]\n" + _lines(proof.checksums))
    return "\n".join(sections)


def _keys_of(recorded: RecordedRound) -> dict[str, object]:
    keys = {key: getattr(recorded, key) for key in _ROUND_KEYS}
    has_moves = recorded.moves or recorded.deck is not None or recorded.pool is not None
    marks = {"covered": recorded.covered or None, "hinted": recorded.hinted or None}
    return {**keys, "moves": recorded.moves if has_moves else None, **marks}


def _lines(values: Mapping[str, object]) -> str:
    """One line a key. Left alone, tomli-w gives each move a line, and direction controls no escape."""
    written = (tomli_w.dumps({key: value}, indent=0) for key, value in values.items() if value is not None)
    joined = (text.replace(",\n]", "]").replace(",\n", ", ").replace("\n", "") for text in written)
    return "".join(UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", line) + "\n" for line in joined)


def _parse_toml(text: str) -> dict[str, object]:
    try:
        # tomllib takes quadratic time over a key of many parts, where deep brackets only exhaust its stack.
        if _DEEP_KEY.search(STRINGS_AND_COMMENTS.sub("", text)):
            raise RecursionError
        return tomllib.loads(text)
    except RecursionError:
        raise coded(RecordError, "too_deep") from None
    except tomllib.TOMLDecodeError as error:
        detail, _, place = str(error).rpartition(" (at ")
        if found := re.match(r"line (\d+), column (\d+)", place):
            line, column = map(int, found.groups())
            raise coded(RecordError, "syntax", detail=detail[:100], line=line, column=column) from None
        raise coded(RecordError, "syntax_at_end", detail=detail[:100]) from None
    except ValueError:
        raise coded(RecordError, "huge_number") from None


def _parse_round(number: int, value: object) -> RecordedRound:
    try:
        if not isinstance(table := value, dict):
            raise coded(RecordError, "round_type", given=value)
        _check_keys(table, _ROUND_KEYS)
        # An empty list of moves says nothing.
        given = {key for key in table if table[key] != [] or key != "moves"}
        for key, other_key in _NOT_TOGETHER:
            if {key, other_key} <= given:
                raise coded(RecordError, "deck_and_pool", key=key, other_key=other_key)
        moves = _texts(table, "moves") if "moves" in table else ()
        shown = _texts(table, "shown") if "shown" in table else None
        laid = sum(bool(text.strip()) for text in shown or ())
        leader = table.get("leader")
        return RecordedRound(
            deck=None if given & {"pool", "points", "shown", "hands"} else _text(table, "deck"),
            moves=moves,
            pool=_text(table, "pool") if "pool" in table else None,
            covered=_parse_marks(table, "covered", len(moves)),
            hinted=_parse_marks(table, "hinted", len(moves) + laid),
            leader=leader if leader is None or isinstance(leader, str) else _whole(leader, "leader"),
            points=_parse_points(table["points"]) if "points" in table else None,
            shown=shown,
            hands=_texts(table, "hands") if "hands" in table else None,
        )
    except RecordError as error:
        raise coded(RecordError, "in_round", round=number, cause=error) from None


def _parse_points(value: object) -> tuple[int, ...]:
    if not isinstance(value, list):
        raise coded(RecordError, "not_a_list", key="points", given=value)
    for number in value:
        if type(number) is not int:
            raise coded(RecordError, "covered_entry", key="points", given=number)
    return tuple(value)


def _parse_date(value: object) -> datetime.date:
    if not isinstance(value, str | datetime.date) or not (day := read_date(str(value))):
        raise coded(RecordError, "not_a_date", key="date", given=value, examples=("2026-03-21", "1405/01/01"))
    return day


def _parse_marks(table: Mapping[str, object], key: str, moves: int) -> tuple[int, ...]:
    if not isinstance(value := table.get(key, []), list):
        raise coded(RecordError, "covered_type", key=key, given=value)
    for number in value:
        if type(number) is not int:
            raise coded(RecordError, "covered_entry", key=key, given=number)
    numbers = sorted(set(value))
    if wrong := [number for number in numbers if not 1 <= number <= moves]:
        raise coded(RecordError, "covered_range", key=key, given=wrong[0], high=moves)
    return tuple(numbers)


def _parse_fairness(value: object) -> Fairness:
    table = _table(value, "fairness")
    try:
        _check_keys(table, ("commitment", "seed", "nonces", "checksums"))
        checksums = _table(table.get("checksums", {}), "checksums")
        texts = {name: checksum for name, checksum in checksums.items() if isinstance(checksum, str)}
        if texts != checksums:
            raise coded(RecordError, "checksum_type")
        seed = _text(table, "seed") if "seed" in table else None
        return Fairness(_text(table, "commitment"), _texts(table, "nonces"), seed, texts)
    except RecordError as error:
        raise coded(RecordError, "in_key", key="fairness", cause=error) from None


def _check_keys(table: Mapping[str, object], known: Collection[str]) -> None:
    for key in table:
        if key not in known:
            raise coded(RecordError, "unknown_key", given=key, keys=known)


def _table(value: object, name: str) -> dict[str, object]:
    if not isinstance(value, dict):
        raise coded(RecordError, "not_a_table", key=name, given=value)
    return value


def _given(table: Mapping[str, object], key: str) -> object:
    if key not in table:
        raise coded(RecordError, "key_missing", key=key)
    return table[key]


def _whole(value: object, name: str) -> int:
    if type(value) is not int:
        raise coded(RecordError, "not_whole", key=name, given=value)
    return value


def _text(table: Mapping[str, object], key: str) -> str:
    value = _given(table, key)
    if not isinstance(value, str):
        raise coded(RecordError, "not_text", key=key, given=value)
    return value


def _texts(table: Mapping[str, object], key: str) -> tuple[str, ...]:
    values = _given(table, key)
    if not isinstance(values, list):
        raise coded(RecordError, "not_a_list", key=key, given=values)
    for number, value in enumerate(values, 1):
        if not isinstance(value, str):
            if key == "moves":
                raise coded(RecordError, "move_not_text", move=number, given=value)
            raise coded(RecordError, "entry_not_text", key=key, entry=number, given=value)
    return tuple(values)
