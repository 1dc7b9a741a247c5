"""Puzzles, the daily deal, and each player's progress, to which their earlier matches are added too."""

from typing import Any

import sqlalchemy as sa
from alembic import op

__all__: list[str] = []

revision = "5"
down_revision = "4"


def _owner() -> sa.Column[str]:
    return sa.Column(
        "player_id", sa.String(32), sa.ForeignKey("players.id", ondelete="CASCADE"), primary_key=True
    )


def _key(name: str, length: int = 32) -> sa.Column[str]:
    return sa.Column(name, sa.String(length), primary_key=True)


def _filled(kind: sa.types.TypeEngine[Any], *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name in names]


def upgrade() -> None:
    text, whole, real = sa.Text(), sa.Integer(), sa.Double[float]()
    op.add_column("seatings", sa.Column("tally_at", sa.Double, server_default="0"))
    op.create_index("ix_seatings_untallied", "seatings", ["part", "tally_at"])
    op.create_index("ix_seatings_own_untallied", "seatings", ["player_id", "part", "tally_at"])
    op.create_table("progress", _owner(), _key("game"), *_filled(text, "tally", "trend"))
    op.create_table(
        "solvers",
        _owner(),
        _key("game"),
        *_filled(real, "rating", "doubt"),
        *_filled(whole, "tried", "solved", "streak", "best_streak"),
    )
    op.create_table(
        "puzzle_tries",
        _owner(),
        _key("puzzle_id"),
        *_filled(sa.Boolean(), "solved"),
        *_filled(whole, "change", "streak"),
        *_filled(real, "at"),
    )
    op.create_table("puzzle_ratings", _key("puzzle_id"), *_filled(real, "rating", "doubt"))
    op.create_table(
        "own_mistakes",
        _owner(),
        _key("id"),
        *_filled(sa.String(32), "game", "theme"),
        *_filled(text, "record", "move"),
        *_filled(whole, "seat", "solves"),
        *_filled(real, "played_at"),
        sa.Column("due_at", sa.Double),
    )
    op.create_table("daily_deals", _key("day", 10), _key("game"), *_filled(text, "record", "master"))
    op.create_table(
        "daily_plays",
        _owner(),
        _key("day", 10),
        _key("game"),
        *_filled(text, "record"),
        *_filled(whole, "turn"),
        sa.Column("points", sa.Text),
        sa.ForeignKeyConstraint(["day", "game"], ["daily_deals.day", "daily_deals.game"], ondelete="CASCADE"),
        sa.Index("ix_daily_plays_results", "day", "game", "points"),
    )
