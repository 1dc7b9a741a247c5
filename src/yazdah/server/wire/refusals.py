"""The wire's errors."""

from starlette.responses import JSONResponse

from yazdah.errors import AmbiguousMoveError, IllegalMoveError, MalformedMoveError, RecordError, YazdahError
from yazdah.faults import fault_of
from yazdah.server.wire.answers import FaultJson, WireErrorJson

__all__: list[str] = []

_STATUS = {
    "no_key": 401,
    **dict.fromkeys(
        ("bad_token", "bad_key", "bad_code", "signed_out", "bad_origin", "not_seated", "not_host"), 403
    ),
    **dict.fromkeys(("blocked", "closed", "name_removed"), 403),
    **dict.fromkeys(("no_table", "no_review", "no_puzzle", "not_found"), 404),
    **dict.fromkeys(
        ("table_full", "wrong_turn", "not_now", "chat_full", "live_hand", "rated_hand", "day_over"), 409
    ),
    "too_large": 413,
    "damaged": 500,
    **dict.fromkeys(("too_fast", "too_many"), 429),
    **dict.fromkeys(("storage", "busy", "no_analysis"), 503),
}
_CODES: dict[type, str] = {
    MalformedMoveError: "malformed_move",
    IllegalMoveError: "illegal_move",
    AmbiguousMoveError: "ambiguous_move",
    RecordError: "bad_record",
}


class Refusal(Exception):
    """A request or a message was refused, and nothing changed."""

    def __init__(self, code: str, message: str, fault: FaultJson | None = None) -> None:
        super().__init__(message)
        self.code, self.fault = code, fault

    def __reduce__(self) -> tuple[object, ...]:
        """So that a child process can raise it."""
        return Refusal, (self.code, str(self), self.fault)

    @staticmethod
    def of(error: "Refusal | YazdahError") -> "Refusal":
        if isinstance(error, Refusal):
            return error
        return Refusal(
            _CODES.get(type(error), "bad_setup"), str(error), fault_of(error) if error.code else None
        )

    def body(self) -> WireErrorJson:
        body: WireErrorJson = {"type": "error", "code": self.code, "message": str(self)}
        if self.fault:
            body["fault"] = self.fault
        return body

    def response(self) -> JSONResponse:
        return JSONResponse(self.body(), _STATUS.get(self.code, 400))


def no_table() -> Refusal:
    return Refusal("no_table", "there is no such table, or it has expired")


def signed_out() -> Refusal:
    return Refusal("signed_out", "this key was signed out, or its player was deleted")


def blocked() -> Refusal:
    return Refusal("blocked", "whoever runs this server has blocked this player")


def closed() -> Refusal:
    return Refusal("closed", "this server is closed to all but those with its link, which may have changed")


def bad_token() -> Refusal:
    return Refusal("bad_token", "no seat at this table has this token")
