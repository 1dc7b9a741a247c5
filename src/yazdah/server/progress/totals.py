"""One row for each player and game, to which each match is added, so that a long history costs nothing."""

import json
from collections.abc import Sequence

import sqlalchemy as sa

from yazdah.insights.summary import insights_of
from yazdah.insights.tally import Tally
from yazdah.server.storage.schema import progress
from yazdah.server.storage.statements import insert_if_new
from yazdah.server.storage.store import Store
from yazdah.server.wire.progress import GameProgressJson, StretchJson

__all__: list[str] = []

_STRETCHES = 40
_OWN = (progress.c.player_id == sa.bindparam("player"), progress.c.game == sa.bindparam("of_game"))
_LOCK, _UPDATE = sa.select(progress).where(*_OWN).with_for_update(), progress.update().where(*_OWN)


async def progress_of(store: Store, player: str) -> list[GameProgressJson]:
    """The game that is played most comes first."""
    query = sa.select(progress.c.game, progress.c.tally, progress.c.trend)
    games = [
        GameProgressJson(
            **insights_of(game, Tally.from_json(json.loads(tally))).to_json(), trend=json.loads(trend)
        )
        for game, tally, trend in await store.rows(query.where(progress.c.player_id == player))
    ]
    return sorted(games, key=lambda game: (-game["matches"], game["game"]))


def add_match(database: sa.Connection, player: str, game: str, tally: Tally, played_at: float) -> None:
    own = {"player": player, "of_game": game}
    insert_if_new(database, progress, player_id=player, game=game, tally="{}", trend="[]")
    stored = database.execute(_LOCK, own).one()
    total = Tally.from_json(json.loads(stored.tally)) + tally
    latest = StretchJson(at=played_at, matches=1, moves=tally.moves, loss=tally.loss)
    trend = with_stretch(json.loads(stored.trend), latest)
    database.execute(_UPDATE, {**own, "tally": json.dumps(total.to_json()), "trend": json.dumps(trend)})


def with_stretch(trend: Sequence[StretchJson], new: StretchJson) -> list[StretchJson]:
    """In order of time. When there are too many, the two neighbours with the fewest matches become one."""
    stretches = sorted([*trend, new], key=lambda stretch: stretch["at"])
    if len(stretches) > _STRETCHES:
        place = min(
            range(_STRETCHES), key=lambda first: sum(s["matches"] for s in stretches[first : first + 2])
        )
        first, second = stretches[place], stretches.pop(place + 1)
        stretches[place] = StretchJson(
            at=first["at"],
            matches=first["matches"] + second["matches"],
            moves=first["moves"] + second["moves"],
            loss=round(first["loss"] + second["loss"], 3),
        )
    return stretches
