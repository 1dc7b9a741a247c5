"""Whether a player asks for advice on a hand with which they are playing."""

from collections.abc import Collection, Iterable
from functools import partial

from yazdah.cards import Card
from yazdah.server.live.hub import Hub
from yazdah.server.players.history import listed_tables
from yazdah.server.players.rewriting import sound_room
from yazdah.server.tables import actions
from yazdah.server.wire.refusals import Refusal

__all__: list[str] = []

_MOST_OF = 0.75


async def allow_advice(
    hub: Hub, player: str, game: str, hands: Collection[Iterable[Card]], keep_rated: bool
) -> None:
    """Among people it is refused. Against bots it is a hint, which `keep_rated` refuses where that costs."""
    hints = []
    for listed in (await listed_tables(hub.store, player, "current"))["tables"]:
        if listed["game"] != game or listed["status"] != "playing":
            continue
        if not (room := await sound_room(hub, listed["table"])):
            continue
        table = room.table
        for place, seat in enumerate(table.seats):
            if table.status != "playing" or not seat.opens_to({player}):
                continue
            held = {*table.match.view(place).hand}
            if table.in_company and any(stands_for({*hand}, held) for hand in hands):
                raise Refusal("live_hand", "you hold this hand at a table with other people")
            if not table.in_company and any(_is_most_of({*hand}, held) for hand in hands):
                if keep_rated and not table.unrated:
                    raise Refusal("rated_hand", "you hold this hand in a rated match; ask for a hint there")
                hints.append((room, partial(actions.hint, place=place, turn=seat.turn)))
    for room, hint in hints:
        await hub.change(room, hint)


def stands_for(asked: set[Card], held: set[Card]) -> bool:
    """Leaving cards out or changing one does not disguise a hand."""
    return asked <= held or _is_most_of(asked, held)


def _is_most_of(asked: set[Card], held: set[Card]) -> bool:
    """One card in common is only chance."""
    return len(asked & held) >= max(2, _MOST_OF * len(held))
