"""The one transaction that rates a match."""

import json
from collections.abc import Mapping, Sequence

import sqlalchemy as sa

from yazdah.server.ratings.standings import SKILL_COLUMNS, rating_of
from yazdah.server.skill.estimates import Company, Skill, after_match, after_rounds, anchored
from yazdah.server.skill.pools import Pool
from yazdah.server.storage.schema import players, rated_seats, ratings, tables
from yazdah.server.tables.stakes import Stake
from yazdah.server.tables.table import Table
from yazdah.server.wire.ratings import RatingChangeJson

__all__: list[str] = []

# Before this, one lucky match would send a newcomer to a level that is too hard.
_MATCHES_TO_SUGGEST = 3
_CLAIM = (
    tables.update().where(tables.c.id == sa.bindparam("table"), tables.c.rate_at == 0).values(rate_at=None)
)
_LOCK_PLAYERS = (
    sa.select(players.c.id)
    .where(players.c.id.in_(sa.bindparam("players")), players.c.name.is_not(None))
    .order_by(players.c.id)
    .with_for_update(key_share=True)
)
_SKILLS = sa.select(ratings.c.player_id, *SKILL_COLUMNS).where(
    ratings.c.player_id.in_(sa.bindparam("players")), ratings.c.pool == sa.bindparam("pool")
)
_UPDATE_RATING = ratings.update().where(
    ratings.c.player_id == sa.bindparam("player"), ratings.c.pool == sa.bindparam("in_pool")
)
_ADD_RATING, _ADD_CHANGE = ratings.insert(), rated_seats.insert()


def enter(
    pool: Pool, table: Table, results: Sequence[tuple[Stake, Sequence[float]]], database: sa.Connection
) -> None:
    """`results` hold each stake's margins. Only whoever clears the table's `rate_at` goes on."""
    if not database.execute(_CLAIM, {"table": table.id}).rowcount:
        return
    skills = _locked_skills(pool, table, database)
    for stake, margins in results:
        if (before := skills.get(stake.player)) is None:
            continue
        company = _company(pool, table, stake, skills)
        if table.unrated:
            _store(pool, stake.player, after_rounds(pool, before, company, margins), database)
        elif margins or stake.ending in ("gave_up", "walkover"):
            after = after_match(pool, before, company, margins, stake.ending)
            change = RatingChangeJson(
                **rating_of(pool, after),
                change=after.rating - before.rating,
                gave_up=stake.ending == "gave_up",
                next_level=_next_level(pool, table, stake, after),
            )
            _store(pool, stake.player, after, database)
            database.execute(
                _ADD_CHANGE, {"table_id": table.id, "player_id": stake.player, "body": json.dumps(change)}
            )


def _locked_skills(pool: Pool, table: Table, database: sa.Connection) -> dict[str, Skill]:
    """The players are locked, in one order, so that two matches of one of them are rated in turn."""
    found = database.scalars(_LOCK_PLAYERS, {"players": [seat.rated_for for seat in table.seats]}).all()
    stored = database.execute(_SKILLS, {"players": found, "pool": pool.name})
    return dict.fromkeys(found, Skill()) | {player: Skill(*skill) for player, *skill in stored}


def _company(pool: Pool, table: Table, stake: Stake, skills: Mapping[str, Skill]) -> Company:
    """A person with no key counts as a newcomer."""

    def others_on(side: int) -> list[Skill]:
        return [
            anchored(pool, seat.bot) if seat.bot else skills.get(seat.rated_for or "", Skill())
            for place, seat in enumerate(table.seats)
            if table.match.sides[place] == side and place != stake.place
        ]

    return Company(others_on(table.match.sides[stake.place]), [others_on(side) for side in stake.rivals])


def _next_level(pool: Pool, table: Table, stake: Stake, skill: Skill) -> str | None:
    if table.in_company or stake.ending != "won" or skill.matches < _MATCHES_TO_SUGGEST:
        return None
    faced = max((seat.bot for seat in table.seats if seat.bot), key=pool.anchors.__getitem__)
    return pool.level_after(faced, min(skill.rating, skill.mu))


def _store(pool: Pool, player: str, skill: Skill, database: sa.Connection) -> None:
    row = {column.name: getattr(skill, column.name) for column in (*SKILL_COLUMNS, ratings.c.provisional)}
    if not database.execute(_UPDATE_RATING, {"player": player, "in_pool": pool.name, **row}).rowcount:
        database.execute(_ADD_RATING, {"player_id": player, "pool": pool.name, **row})
