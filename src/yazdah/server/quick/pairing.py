"""Who sits with whom. Pure: the matchmaker brings those who wait, and the time."""

import math
from collections.abc import Iterable, Iterator, Sequence
from random import Random
from statistics import fmean
from typing import NamedTuple

from yazdah.games import GAMES
from yazdah.match import Match
from yazdah.server.limits import QUICK_CLOCK_SECONDS, QUICK_WAIT_SECONDS
from yazdah.server.skill.pools import POOLS, Pool, pool_name
from yazdah.server.tables.events import Opening, StoredSeat
from yazdah.server.tables.seating import opening_of

__all__: list[str] = []

# Without a pause, the first two to ask would always meet, whatever their ratings.
_GATHER_SECONDS = 2
_REACH, _REACH_A_SECOND = 100, 50


class Seeker(NamedTuple):
    """One request for a quick match."""

    token_hash: str
    player_id: str | None
    name: str
    game: str
    rules: str
    rating: int
    asked_at: float
    seen_at: float
    """When its process last vouched for it."""
    superseded: bool = False
    """Its player has asked again. It gets bots, so that nobody meets themselves or waits at two tables."""


def quick_pool(game: str) -> Pool | None:
    """A quick match has the game's smallest table."""
    return POOLS.get(pool_name(Match(game)))


def parties(seekers: Iterable[Seeker], now: float) -> Iterator[list[Seeker]]:
    """Those to seat now. Whoever has waited longest picks the nearest ratings, from ever further off."""
    free = sorted(seekers, key=lambda seeker: seeker.asked_at)
    while free and (waited := now - free[0].asked_at) >= _GATHER_SECONDS:
        party = [first := free.pop(0)]
        seats, is_due = GAMES[first.game].seat_counts[0], waited >= QUICK_WAIT_SECONDS
        reach = math.inf if is_due else _REACH + _REACH_A_SECOND * waited
        for other in sorted(free, key=lambda other: abs(other.rating - first.rating)):
            if len(party) == seats or abs(other.rating - first.rating) > reach:
                break
            if all(_may_meet(member, other) for member in party):
                party.append(other)
        if len(party) == seats or is_due:
            free = [seeker for seeker in free if seeker not in party]
            yield party


def _may_meet(one: Seeker, other: Seeker) -> bool:
    """Each was still there after the other came, so a process that has just died seats nobody."""
    return (
        one.game == other.game
        and not (one.superseded or other.superseded)
        and min(one.seen_at, other.seen_at) >= max(one.asked_at, other.asked_at)
    )


def open_quick_table(party: Sequence[Seeker], now: float, rng: Random) -> Opening:
    """Under the preset that all of them asked for, or else the default one."""
    game, wishes = GAMES[party[0].game], {seeker.rules for seeker in party}
    match: Match = Match(game.name, rules=wishes.pop() if len(wishes) == 1 else "basic")
    pool = quick_pool(game.name)
    level = pool.level_near(fmean(seeker.rating for seeker in party)) if pool else game.levels[-1]
    seats = [
        StoredSeat(name=name, key=token_hash, bot=None, players=[player] if player else [])
        for token_hash, player, name, *_ in party
    ]
    seats += [StoredSeat(name=None, key=None, bot=level)] * (len(match.players) - len(party))
    opening = opening_of(match, seats, party[0].token_hash, QUICK_CLOCK_SECONDS, now, rng)
    return {**opening, "strangers": True, "stand_in": level} if len(party) > 1 else opening
