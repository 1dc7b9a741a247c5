"""Players, their devices and their seats; and the server's outages."""

import sqlalchemy as sa
from alembic import op

__all__: list[str] = []

revision = "3"
down_revision = "2"


def upgrade() -> None:
    op.add_column("tables", sa.Column("summary", sa.Text))
    op.create_table(
        "players",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("name", sa.Text),
        sa.Column("recovery_hash", sa.String(64), index=True, unique=True),
        sa.Column("link_hash", sa.String(64), index=True),
        sa.Column("link_expires_at", sa.Double),
        sa.Column("expires_at", sa.Double, index=True),
    )
    op.create_table(
        "devices",
        sa.Column("key_hash", sa.String(64), primary_key=True),
        sa.Column("player_id", sa.String(32), sa.ForeignKey("players.id", ondelete="CASCADE"), index=True),
        sa.Column("system", sa.String(16)),
        sa.Column("seen_at", sa.Double, nullable=False),
    )
    op.create_table(
        "seatings",
        sa.Column("player_id", sa.String(32), primary_key=True),
        sa.Column(
            "table_id",
            sa.String(32),
            sa.ForeignKey("tables.id", ondelete="CASCADE"),
            primary_key=True,
            index=True,
        ),
        sa.Column("seat", sa.Integer),
        sa.Column("part", sa.String(8)),
        sa.Column("opened_at", sa.Double, nullable=False),
        sa.Index("ix_seatings_newest", "player_id", "part", "opened_at", "table_id"),
    )
    uptime = op.create_table(
        "uptime",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("alive_at", sa.Double),
        sa.Column("outage", sa.Double, nullable=False),
    )
    op.bulk_insert(uptime, [{"id": 1, "outage": 0}])
