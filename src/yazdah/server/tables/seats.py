"""A seat, and what an event does to the one that it names."""

from collections.abc import Set
from typing import Literal, NamedTuple

from yazdah.core import HUMAN
from yazdah.server.tables.events import Event, StoredSeat

__all__: list[str] = []

Cover = Literal["late", "late_once", "returning", "away", "left"]
"""Why a bot plays for a person.

A seat whose clock ran out is `late`, and `late_once` after the bot's first move. If that move ends the round,
it is `returning`: it has its time again before the bot goes on. Otherwise it is `away`, or has `left`.
"""


class Seat(NamedTuple):
    """A person's, a bot's, or free. A person is known at the table by their `token_hash`."""

    number: int = 0
    """Stays with the occupant when seats are swapped."""
    name: str | None = None
    token_hash: str | None = None
    bot: str | None = None
    players: tuple[str, ...] = ()
    """Those whose seat it is: a second one after a lost device."""
    link_hash: str | None = None
    """Of the token in a fresh link, which opens the seat too."""
    linked_by: str | None = None
    named_in: int = 0
    """The table's version when the name was given: of two alike, the later gets a number."""
    nonce: str = ""
    cover: Cover | None = None
    turn: int = 0
    hinted: bool = False
    """Whether it has had a hint since its last move."""
    own_moves: int = 0
    covered_in: int = 0
    """The table's version when a bot last took over."""
    resigned: bool = False
    rated_for: str | None = None
    """The player who had it before its first move, so that nobody adopts only the matches that they win."""

    @staticmethod
    def restored(place: int, stored: StoredSeat) -> "Seat":
        players = tuple(stored.get("players", ()))
        number = stored.get("number", place)
        return Seat(
            number,
            stored["name"],
            stored["key"],
            stored["bot"],
            players,
            stored.get("link"),
            stored.get("linked_by"),
            rated_for=players[0] if players else None,
        )

    @property
    def kind(self) -> str:
        return self.bot or HUMAN

    @property
    def free(self) -> bool:
        return not (self.token_hash or self.bot)

    @property
    def ready(self) -> bool:
        return bool(self.bot or self.nonce or self.cover)

    @property
    def playing(self) -> bool:
        """Whether a person makes this seat's moves."""
        return bool(self.token_hash) and not self.cover

    @property
    def awaited(self) -> bool:
        """Whether the table waits for a person's move here."""
        return self.playing or self.cover == "returning"

    @property
    def staying(self) -> bool:
        """Whether it is a person's who plays, or may be expected back."""
        return bool(self.token_hash) and self.cover != "left"

    def opens_to(self, proofs: Set[str | None]) -> bool:
        """`proofs` are the hash of the token that a client gave, and the player whose key it has."""
        return not proofs.isdisjoint(filter(None, (self.token_hash, self.link_hash, *self.players)))

    def after(self, event: Event, version: int, over: bool) -> "Seat":
        seat = self._changed(event, version)
        if seat.cover and not self.cover:
            return seat._replace(covered_in=version)
        if seat.players == self.players or seat.rated_for in seat.players:
            return seat
        untouched = seat.players and not (seat.turn or over)
        return seat._replace(rated_for=seat.players[0] if untouched else None)

    def _changed(self, event: Event, version: int) -> "Seat":
        players = (event["player"],) if "player" in event else ()
        match event["kind"]:
            case "move":
                cover = self._cover_after_move(event)
                own_moves = self.own_moves + (not cover)
                return self._replace(turn=self.turn + 1, own_moves=own_moves, cover=cover, hinted=False)
            case "hint":
                return self._replace(hinted=True)
            case "join":
                return Seat(self.number, event.get("name"), event["key"], players=players, named_in=version)
            case "free" | "fill":
                return Seat(self.number, bot=event.get("bot"))
            case "ready":
                return self._replace(nonce=event["nonce"])
            case "cover":
                return self._replace(cover="away" if "by" in event or self.cover else "late")
            case "back":
                return self._replace(cover=None, resigned=False)
            case "leave":
                return self._replace(cover="left", resigned=event.get("resigned", False))
            case "adopt":
                link_hash = None if "link" in event else self.link_hash
                return self._replace(
                    players=tuple(dict.fromkeys(self.players + players)), link_hash=link_hash
                )
            case "relink":
                return self._replace(link_hash=event.get("link"), linked_by=event.get("by", self.linked_by))
            case "rename":
                return self._replace(name=event.get("name"), named_in=version)
            case "forget":
                return self._replace(
                    name=None, players=tuple(each for each in self.players if each not in players)
                )
        raise ValueError(f"an event of the unknown kind {event['kind']!r}")

    def _cover_after_move(self, move: Event) -> Cover | None:
        if not move.get("covered"):
            return None
        return "late_once" if self.cover == "late" else "left" if self.cover == "left" else "away"
