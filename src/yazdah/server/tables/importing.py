"""A match that was played on a device, as a finished table in its player's history."""

from random import Random

from yazdah.core import HUMAN
from yazdah.errors import SetupError
from yazdah.faults import coded
from yazdah.games import find_game, find_occupant
from yazdah.match import Match, hinted_in, record_of
from yazdah.server.limits import NAME_LENGTH
from yazdah.server.tables.events import Event, Opening, PlayedRound, StoredSeat
from yazdah.server.tables.names import checked_name
from yazdah.server.tables.seating import new_table_id, opening_of
from yazdah.server.wire.refusals import Refusal

__all__: list[str] = []


def table_id_for(player: str, match_id: str) -> str:
    """The same whenever it is sent, so that a match is stored once."""
    return new_table_id(Random(f"{player} {match_id}"))


def events_of(record: str, player: str, at: float, rng: Random) -> tuple[Opening, Event]:
    """The player has the first human seat. No token opens any, and other people's seats count as left."""
    match: Match = Match.loads(record)
    if not match.over or not all(each.deck and each.leader is None for each in record_of(match).rounds):
        raise Refusal("bad_record", "the match must be over, with each round's deck and its usual leader")
    kinds = [
        find_occupant(find_game(match.game), kind) for kind in match.seats or [HUMAN] * len(match.players)
    ]
    if HUMAN not in kinds:
        raise coded(SetupError, "no_human")
    seats = [
        StoredSeat(name=checked_name(name[:NAME_LENGTH]), key=f"{rng.getrandbits(128):x}", bot=None)
        if kind == HUMAN
        else StoredSeat(name=None, key=None, bot=kind)
        for name, kind in zip(match.players, kinds, strict=True)
    ]
    own = seats[kinds.index(HUMAN)]
    own["players"] = [player]
    opening = opening_of(match, seats, own["key"] or "", None, at, rng)
    rounds = [
        PlayedRound(
            deck=" ".join(map(str, logged.deck)),
            moves=list(map(str, logged.moves)),
            hinted=hinted_in(match, number),
        )
        for number, logged in enumerate(match.log, 1)
    ]
    played = Event(kind="played", at=opening["at"], rounds=rounds)
    if match.resigned is not None:
        played["seat"] = match.resigned
    return {**opening, "seed": "", "on_device": True}, played
