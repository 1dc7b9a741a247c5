"""Whether a player asks about the hand with which they are playing other people."""

from collections.abc import Collection, Iterable

from yazdah.cards import Card
from yazdah.server.live.hub import Hub
from yazdah.server.players.history import listed_tables

__all__: list[str] = []

_MOST_OF = 0.75


async def holds_in_company(hub: Hub, player: str, game: str, hands: Collection[Iterable[Card]]) -> bool:
    for listed in (await listed_tables(hub.store, player, "current"))["tables"]:
        if listed["game"] == game and sum(seat["bot"] is None for seat in listed["seats"]) > 1:
            table = (await hub.room(listed["table"])).table
            seats = (place for place, seat in enumerate(table.seats) if seat.opens_to({player}))
            for place in seats if table.status == "playing" else ():
                if any(stands_for({*hand}, {*table.match.view(place).hand}) for hand in hands):
                    return True
    return False


def stands_for(asked: set[Card], held: set[Card]) -> bool:
    """Leaving cards out or changing one does not disguise a hand. One card in common is only chance."""
    return asked <= held or len(asked & held) >= max(2, _MOST_OF * len(held))
