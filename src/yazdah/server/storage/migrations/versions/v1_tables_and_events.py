"""Tables and their events."""

import sqlalchemy as sa
from alembic import op

__all__: list[str] = []

revision = "1"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "tables",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("due_at", sa.Double, index=True),
        sa.Column("expires_at", sa.Double, index=True),
    )
    op.create_table(
        "events",
        sa.Column(
            "table_id", sa.String(32), sa.ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("version", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("body", sa.Text, nullable=False),
        sqlite_with_rowid=False,
    )
