"""What clients may send. Unknown keys are ignored, so that a newer client can talk to an older server."""

from typing import Annotated, Literal, TypeVar, get_args

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from yazdah.server.limits import ADOPTED_AT_ONCE, PRACTICE_ROUNDS
from yazdah.server.wire.refusals import Refusal
from yazdah.support.text import printable

__all__: list[str] = []

Reaction = Literal["hello", "well_played", "oops", "wow", "thanks", "hurry"]
REACTIONS: tuple[str, ...] = get_args(Reaction)
_Parsed = TypeVar("_Parsed")


class _Strict(BaseModel):
    model_config = ConfigDict(strict=True)


class _Rules(_Strict):
    game: str
    rules: str = "basic"
    options: dict[str, object] | None = None


class NewTable(_Rules):
    name: str
    seats: list[str]
    clock: Annotated[int, Field(ge=5, le=86_400)] | None = None


class QuickMatch(_Strict):
    game: str
    rules: str = "basic"
    name: str | None = None


class NewSeat(_Strict):
    name: str
    token: Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{32,128}$")] | None = None


class NewPlayer(_Strict):
    name: str | None = None
    browser: bool = False


class Recover(_Strict):
    recovery: Annotated[str, Field(max_length=200)]
    browser: bool = False


class Rename(_Strict):
    name: str


class HeldSeat(_Strict):
    table: str
    token: str


class Adoption(_Strict):
    seats: Annotated[list[HeldSeat], Field(max_length=ADOPTED_AT_ONCE)]
    share: bool = False


class PracticeRound(_Strict):
    deck: str
    moves: list[str] = []


class Practice(_Rules):
    players: int
    seat: int | None = 0
    rounds: Annotated[list[PracticeRound], Field(max_length=PRACTICE_ROUNDS)]


class Question(_Rules):
    hand: str | list[str]
    players: int | None = None
    details: dict[str, object] = {}
    seed: Annotated[int, Field(ge=0, lt=2**64)] = 0
    keep_rated: bool = False


class Upload(_Strict):
    record: str


class PlayedElsewhere(_Strict):
    id: Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{8,64}$")]
    record: str
    at: Annotated[float, Field(ge=0, allow_inf_nan=False)] | None = None


class Retry(_Strict):
    round: int
    number: int
    move: str | None = None


class TableReport(_Strict):
    seat: int | None = None
    name: str | None = None
    line: int | None = None


class LeaderReport(_Strict):
    id: str


class Entry(_Strict):
    secret: str


class Hello(_Strict):
    type: Literal["hello"]
    token: str | None = None
    away: bool = False


class Ready(_Strict):
    type: Literal["ready"]
    nonce: Annotated[str, Field(pattern=r"^[0-9A-Fa-f]{1,128}$")]


class Move(_Strict):
    type: Literal["move"]
    turn: int
    move: str


class React(_Strict):
    type: Literal["react"]
    reaction: Reaction


class Swap(_Strict):
    type: Literal["swap"]
    seats: tuple[int, int]


class Free(_Strict):
    type: Literal["free"]
    seat: int


class Fill(_Strict):
    type: Literal["fill"]
    seat: int
    bot: str


class Absent(_Strict):
    """About the seat of someone who is away."""

    type: Literal["cover", "relink"]
    seat: int


class Say(_Strict):
    type: Literal["say"]
    text: str
    id: Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{0,32}$")] = ""


class Signal(_Strict):
    """A message that is all in its type."""

    type: Literal["suggest", "hint", "back", "leave", "resign", "rematch", "ping"]


Message = Hello | Ready | Move | React | Swap | Free | Fill | Absent | Say | Signal
MESSAGE: TypeAdapter[Message] = TypeAdapter(Annotated[Message, Field(discriminator="type")])
NEW_TABLE, NEW_SEAT, PRACTICE = TypeAdapter(NewTable), TypeAdapter(NewSeat), TypeAdapter(Practice)
NEW_PLAYER, RECOVER = TypeAdapter(NewPlayer), TypeAdapter(Recover)
RENAME, ADOPTION = TypeAdapter(Rename), TypeAdapter(Adoption)
UPLOAD, RETRY = TypeAdapter(Upload), TypeAdapter(Retry)
PLAYED_ELSEWHERE = TypeAdapter(PlayedElsewhere)
TABLE_REPORT, LEADER_REPORT, ENTRY = TypeAdapter(TableReport), TypeAdapter(LeaderReport), TypeAdapter(Entry)
QUESTION, QUICK_MATCH = TypeAdapter(Question), TypeAdapter(QuickMatch)


def parse(shape: TypeAdapter[_Parsed], data: str | bytes) -> _Parsed:
    try:
        return shape.validate_json(data)
    except ValidationError as error:
        first = error.errors(include_url=False, include_input=False)[0]
        cause = f"{'.'.join(map(str, first['loc']))}: {first['msg']}".removeprefix(": ")
        raise Refusal("bad_request", printable(cause[:240])) from None
