"""Reading ratings, and who is on the leaderboard. Nothing here walks a player's history."""

import hashlib
import json
from contextlib import suppress

import sqlalchemy as sa

from yazdah.server.limits import LEADERS_LISTED
from yazdah.server.skill.estimates import Skill
from yazdah.server.skill.pools import POOLS, Pool
from yazdah.server.storage.failures import Conflict
from yazdah.server.storage.schema import listed_players, players, rated_seats, ratings
from yazdah.server.storage.store import Store
from yazdah.server.wire.ratings import LeaderboardJson, LeaderJson, RatingChangeJson, RatingJson

__all__: list[str] = []

SKILL_COLUMNS = (ratings.c.mu, ratings.c.sigma, ratings.c.rating, ratings.c.matches)


def rating_of(pool: Pool, skill: Skill) -> RatingJson:
    return RatingJson(
        pool=pool.name,
        game=pool.game,
        seats=pool.seats,
        sides=pool.sides,
        rating=skill.rating,
        matches=skill.matches,
        provisional=skill.provisional,
        level=pool.level_near(skill.rating),
    )


async def ratings_of(store: Store, player: str) -> list[RatingJson]:
    """The most played pool first."""
    query = sa.select(ratings.c.pool, *SKILL_COLUMNS).where(
        ratings.c.player_id == player, ratings.c.matches > 0
    )
    rows = await store.rows(query.order_by(ratings.c.matches.desc(), ratings.c.pool))
    return [rating_of(POOLS[pool], Skill(*skill)) for pool, *skill in rows if pool in POOLS]


async def change_at(store: Store, player: str, table_id: str) -> RatingChangeJson | None:
    own = (rated_seats.c.table_id == table_id, rated_seats.c.player_id == player)
    return next(map(json.loads, await store.read(sa.select(rated_seats.c.body).where(*own))), None)


async def is_listed(store: Store, player: str) -> bool:
    return bool(await store.read(sa.select(listed_players).where(listed_players.c.player_id == player)))


async def set_listed(store: Store, player: str, listed: bool) -> None:
    removal = listed_players.delete().where(listed_players.c.player_id == player)
    with suppress(Conflict):
        await store.write(listed_players.insert().values(player_id=player) if listed else removal)


async def leaderboard(store: Store, pool: Pool, asker: str | None) -> LeaderboardJson:
    found = [LeaderJson({**leader, "own": player == asker}) for player, leader in await leaders(store, pool)]
    return LeaderboardJson(pool=pool.name, players=found, bots=pool.anchors)


async def leaders(store: Store, pool: Pool) -> list[tuple[str, LeaderJson]]:
    """Each with their player, whom the `id` does not give away. Provisional ratings come after the others."""
    query = (
        sa.select(players.c.id, players.c.name, ratings.c.rating, ratings.c.matches, ratings.c.provisional)
        .select_from(listed_players.join(players).join(ratings))
        .where(ratings.c.pool == pool.name, ratings.c.matches > 0)
        .where(players.c.name.is_not(None), players.c.blocked_at.is_(None))
        .order_by(ratings.c.provisional, ratings.c.rating.desc(), ratings.c.matches.desc(), players.c.id)
    )
    return [
        (
            player,
            LeaderJson(
                id=hashlib.sha256(f"{player} {name}".encode()).hexdigest()[:16],
                name=json.loads(name),
                rating=rating,
                matches=matches,
                provisional=unsure,
                own=False,
            ),
        )
        for player, name, rating, matches, unsure in await store.rows(query.limit(LEADERS_LISTED))
    ]
