"""What the server sends. `scripts/wire_types.py` writes the page's types from these."""

from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired, TypedDict

from pydantic_core import to_json

from yazdah.core.options import OptionValue
from yazdah.core.wire import MoveValueJson, ReasonJson, ReviewedMoveJson, RoundJson, SeatViewJson
from yazdah.server.wire.ratings import RatingJson, Unrated

__all__: list[str] = []

Status = Literal["waiting", "playing", "finished"]
Part = Literal["current", "past"]
OptionsJson = Mapping[str, OptionValue]


class OptionInfoJson(TypedDict):
    name: str
    type: Literal["bool", "int", "choice"]
    label: str
    min: NotRequired[int]
    max: NotRequired[int]
    choices: NotRequired[Sequence[str]]


class GameInfoJson(TypedDict):
    name: str
    title: str
    seats: Sequence[int]
    bots: Sequence[str]
    presets: Mapping[str, OptionsJson]
    options: Sequence[OptionInfoJson]
    rated: bool


class CatalogueJson(TypedDict):
    games: Sequence[GameInfoJson]
    bots: Sequence[str]
    reactions: Sequence[str]
    name_length: int
    chat_length: int


class TakenSeatJson(TypedDict):
    seat: int
    token: str | None


class OpenedTableJson(TypedDict):
    table: str
    seat: int
    token: str


class ImportedMatchJson(TypedDict):
    table: str


class InviteJson(TypedDict):
    url: str
    qr: Sequence[str]


class OccupantJson(TypedDict):
    name: str | None
    bot: str | None


class SitterJson(OccupantJson):
    number: int
    forgotten: NotRequired[bool]
    unnamed: NotRequired[bool]


class SeatJson(SitterJson):
    ready: bool
    connected: bool
    covered: bool
    left: NotRequired[bool]
    time_left: NotRequired[float]
    may_cover: NotRequired[bool]
    may_relink: NotRequired[bool]
    linked_by: NotRequired[int | None]


class MatchJson(TypedDict):
    game: str
    rules: str
    options: OptionsJson
    sides: Sequence[int]
    scores: Sequence[int]
    winners: Sequence[int]


class SteadyState(MatchJson):
    """What no move changes, but one that ends a round."""

    type: Literal["state"]
    table: str
    status: Status
    host: int | None
    rounds: Sequence[Sequence[int]]
    previous: Sequence[RoundJson]
    clock: int | None
    commitment: str
    nonces: Sequence[str]
    seed: str | None
    resigned: int | None
    rematch: str | None
    follows: str | None
    unrated: Unrated | None
    strangers: bool


class SharedState(TypedDict):
    version: int
    seats: Sequence[SeatJson]
    to_act: Sequence[int]
    time_left: float | None
    warming_up: bool


class RoundState(TypedDict):
    round: RoundJson | None


class OwnState(TypedDict):
    seat: int | None
    turn: int


class StateJson(SteadyState, SharedState, RoundState, OwnState, SeatViewJson):
    """Never built whole: `tables/states.py` encodes each part only as often as it changes."""


class HintJson(TypedDict):
    type: Literal["hint"]
    turn: int
    move: str
    reason: ReasonJson | None


class WarmingJson(TypedDict):
    type: Literal["warming"]
    progress: float


class SuggestionJson(TypedDict):
    type: Literal["suggestion"]
    turn: int
    move: str


class ReactionJson(TypedDict):
    type: Literal["reaction"]
    seat: int
    reaction: str


class ChatLineJson(TypedDict):
    number: int
    seat: int
    text: str
    id: str


class ChatJson(TypedDict):
    type: Literal["chat"]
    lines: Sequence[ChatLineJson]


class FreshLinkJson(TypedDict):
    type: Literal["link"]
    seat: int
    token: str


class PongJson(TypedDict):
    type: Literal["pong"]


class FaultJson(TypedDict):
    code: str
    values: Mapping[str, object]


class WireErrorJson(TypedDict):
    type: Literal["error"]
    code: str
    message: str
    fault: NotRequired[FaultJson]


ServerMessage = (
    StateJson
    | HintJson
    | WarmingJson
    | SuggestionJson
    | ReactionJson
    | ChatJson
    | FreshLinkJson
    | PongJson
    | WireErrorJson
)


class OpenedReviewJson(TypedDict):
    review: str


class ReviewedMatchJson(MatchJson):
    """The part of a review's summary that is stored."""

    seats: Sequence[OccupantJson]
    round_count: int
    date: NotRequired[str]


class ReviewSummaryJson(ReviewedMatchJson, OpenedReviewJson):
    url: str


class ReviewedRoundJson(TypedDict):
    round: RoundJson
    hands: Sequence[Sequence[str]]
    moves: Sequence[ReviewedMoveJson]
    deal_values: Sequence[int]
    engine: str
    # A stored review may lack these.
    win_chances: NotRequired[Sequence[float]]
    final_value: NotRequired[int | None]
    stopped_early: NotRequired[bool]


class RejudgedJson(MoveValueJson):
    cost: NotRequired[float]
    cost_error: NotRequired[float]


class RetriedMoveJson(ReviewedMoveJson):
    """If another engine reviewed the round: the one that judged this, and its value of the match's move."""

    engine: NotRequired[str]
    played: NotRequired[RejudgedJson]


class NotReadyJson(TypedDict):
    waiting: Literal[True]
    warm_up: NotRequired[float]


class SignedInJson(TypedDict):
    """A browser gets its key in a cookie alone."""

    player: str
    key: NotRequired[str]
    recovery: NotRequired[str]


class TableSummaryJson(MatchJson):
    table: str
    status: Status
    opened_at: float
    seats: Sequence[SitterJson]
    to_act: Sequence[int]


class MyTableJson(TableSummaryJson):
    seat: int
    part: Part


class TableListJson(TypedDict):
    tables: Sequence[MyTableJson]
    more: bool


class MeJson(TypedDict):
    player: str
    name: str | None
    has_recovery: bool
    tables: Sequence[MyTableJson]
    more_current: bool
    more_past: bool
    ratings: Sequence[RatingJson]
    listed: bool


class VisitJson(TypedDict):
    me: MeJson | None
    signed_out: bool
    blocked: NotRequired[bool]


class AdoptedJson(TypedDict):
    tables: Sequence[str]


class RecoveryJson(TypedDict):
    recovery: str


class DeviceJson(TypedDict):
    device: str
    system: str | None
    seen_at: float
    current: bool


class DeviceListJson(TypedDict):
    devices: Sequence[DeviceJson]


def encode(answer: Mapping[str, object]) -> str:
    return to_json(answer).decode()
