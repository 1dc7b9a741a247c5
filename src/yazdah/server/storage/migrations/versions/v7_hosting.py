"""Leases on due work."""

import sqlalchemy as sa
from alembic import op

__all__: list[str] = []

revision = "7"
down_revision = "6"


def upgrade() -> None:
    op.add_column("tables", sa.Column("due_lease", sa.Double))
    op.add_column("tables", sa.Column("rate_lease", sa.Double))
    op.add_column("reviews", sa.Column("lease", sa.Double))
