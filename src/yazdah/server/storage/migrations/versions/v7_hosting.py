"""Leases on due work; reports, blocks and removed names; and the secret of a closed server."""

import sqlalchemy as sa
from alembic import op

__all__: list[str] = []

revision = "7"
down_revision = "6"


def upgrade() -> None:
    op.add_column("tables", sa.Column("due_lease", sa.Double))
    op.add_column("tables", sa.Column("rate_lease", sa.Double))
    op.add_column("reviews", sa.Column("lease", sa.Double))
    op.add_column("players", sa.Column("blocked_at", sa.Double))
    op.create_table(
        "removed_names",
        sa.Column(
            "player_id", sa.String(32), sa.ForeignKey("players.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("fingerprint", sa.String(16), primary_key=True),
    )
    op.create_table(
        "reports",
        sa.Column("id", sa.String(16), primary_key=True),
        sa.Column("author", sa.String(64), primary_key=True, index=True),
        _reference("author_player", "players.id"),
        _reference("subject_player", "players.id"),
        sa.Column("subject_person", sa.String(64), index=True),
        _reference("table_id", "tables.id"),
        sa.Column("line", sa.Integer),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("at", sa.Double, nullable=False, index=True),
    )
    op.create_table(
        "notices",
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("kind", sa.String(8), nullable=False),
        sa.Column("subject", sa.String(32), nullable=False),
        sa.Column("at", sa.Double, nullable=False),
    )
    op.create_table(
        "gate",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("secret", sa.String(32), nullable=False),
        sa.Column("origin", sa.Text, nullable=False),
    )


def _reference(name: str, target: str) -> sa.Column[str]:
    return sa.Column(name, sa.String(32), sa.ForeignKey(target, ondelete="CASCADE"), index=True)
