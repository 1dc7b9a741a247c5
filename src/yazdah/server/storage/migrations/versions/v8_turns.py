"""Whose turn it is, beside each move, which then need not write its table's row."""

import sqlalchemy as sa
from alembic import op

__all__: list[str] = []

revision = "8"
down_revision = "7"


def upgrade() -> None:
    op.add_column("events", sa.Column("to_act", sa.Text))
