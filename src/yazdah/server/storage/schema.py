"""The database's tables. A change here needs a migration."""

import sqlalchemy as sa

__all__: list[str] = []

metadata = sa.MetaData()

tables = sa.Table(
    "tables",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    # Seconds since 1970, both derived from the events: they let a sweep find its work by index.
    sa.Column("due_at", sa.Double, index=True),
    sa.Column("expires_at", sa.Double, index=True),
)

events = sa.Table(
    "events",
    metadata,
    sa.Column("table_id", sa.String(32), sa.ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    # Unique within a table, so that of two processes that append at once, one wins.
    sa.Column("version", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("body", sa.Text, nullable=False),
    sqlite_with_rowid=False,
)

reviews = sa.Table(
    "reviews",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("record", sa.Text, nullable=False),
    sa.Column("summary", sa.Text, nullable=False),
    sa.Column("expires_at", sa.Double, index=True),
)

reviewed_rounds = sa.Table(
    "reviewed_rounds",
    metadata,
    sa.Column("review_id", sa.String(32), sa.ForeignKey("reviews.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("body", sa.Text, nullable=False),
)
