"""Ratings, and those who wait for a quick match."""

import sqlalchemy as sa
from alembic import op

__all__: list[str] = []

revision = "4"
down_revision = "3"


def upgrade() -> None:
    op.add_column("tables", sa.Column("rate_at", sa.Double))
    op.create_index("ix_tables_rate_at", "tables", ["rate_at"])
    op.create_table(
        "ratings",
        sa.Column("player_id", sa.String(32), _player(), primary_key=True),
        sa.Column("pool", sa.String(64), primary_key=True),
        sa.Column("mu", sa.Double, nullable=False),
        sa.Column("sigma", sa.Double, nullable=False),
        sa.Column("rating", sa.Integer, nullable=False),
        sa.Column("matches", sa.Integer, nullable=False),
        sa.Column("provisional", sa.Boolean, nullable=False),
    )
    op.create_table(
        "rated_seats",
        sa.Column(
            "table_id", sa.String(32), sa.ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("player_id", sa.String(32), _player(), primary_key=True, index=True),
        sa.Column("body", sa.Text, nullable=False),
    )
    op.create_table("listed_players", sa.Column("player_id", sa.String(32), _player(), primary_key=True))
    op.create_table(
        "seekers",
        sa.Column("token_hash", sa.String(64), primary_key=True),
        sa.Column("player_id", sa.String(32), _player()),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("game", sa.String(64), nullable=False),
        sa.Column("rules", sa.String(64), nullable=False),
        sa.Column("rating", sa.Integer, nullable=False),
        sa.Column("asked_at", sa.Double, nullable=False),
        sa.Column("superseded", sa.Boolean, nullable=False),
        sa.Column("seen_at", sa.Double, nullable=False),
        sa.Column("table_id", sa.String(32)),
    )


def _player() -> sa.ForeignKey:
    return sa.ForeignKey("players.id", ondelete="CASCADE")
