"""The database's tables. A change here needs a migration."""

import sqlalchemy as sa

__all__: list[str] = []

metadata = sa.MetaData()

tables = sa.Table(
    "tables",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    # Derived from the events, so that a sweep finds its work by index, and a list needs no replay.
    # A clock's `due_at` is up to a few seconds early; see rows.py.
    sa.Column("due_at", sa.Double, index=True),
    sa.Column("expires_at", sa.Double, index=True),
    sa.Column("summary", sa.Text),
    # 0 from the event that decides a rated match until it is rated; before that, when it counts as left.
    sa.Column("rate_at", sa.Double, index=True),
    # Until when one process has that work to itself; see live/leases.py.
    sa.Column("due_lease", sa.Double),
    sa.Column("rate_lease", sa.Double),
)

events = sa.Table(
    "events",
    metadata,
    sa.Column("table_id", sa.String(32), sa.ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    # Unique within a table, so that of two processes that append at once, one wins.
    sa.Column("version", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("body", sa.Text, nullable=False),
    # As JSON, after a move within a round. That leaves the table's summary alone, and this overrides it.
    sa.Column("to_act", sa.Text),
    sqlite_with_rowid=False,
)

reviews = sa.Table(
    "reviews",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("record", sa.Text, nullable=False),
    sa.Column("summary", sa.Text, nullable=False),
    sa.Column("expires_at", sa.Double, index=True),
    sa.Column("lease", sa.Double),
)

reviewed_rounds = sa.Table(
    "reviewed_rounds",
    metadata,
    sa.Column("review_id", sa.String(32), sa.ForeignKey("reviews.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("body", sa.Text, nullable=False),
)

players = sa.Table(
    "players",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    # As JSON, since PostgreSQL's text holds no NUL.
    sa.Column("name", sa.Text),
    sa.Column("recovery_hash", sa.String(64), index=True, unique=True),
    sa.Column("link_hash", sa.String(64), index=True),
    sa.Column("link_expires_at", sa.Double),
    # None once they have played, and 0 once they have deleted themselves.
    sa.Column("expires_at", sa.Double, index=True),
    sa.Column("blocked_at", sa.Double),
)

devices = sa.Table(
    "devices",
    metadata,
    sa.Column("key_hash", sa.String(64), primary_key=True),
    # None once it is signed out, so that it can be told so when it comes again.
    sa.Column("player_id", sa.String(32), sa.ForeignKey("players.id", ondelete="CASCADE"), index=True),
    sa.Column("system", sa.String(16)),
    sa.Column("seen_at", sa.Double, nullable=False),
)

# Derived from the events. A row with no seat marks a table whose log still names the player.
seatings = sa.Table(
    "seatings",
    metadata,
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
    # When to look whether the match can be added to the player's progress. None once it has been.
    sa.Column("tally_at", sa.Double, server_default="0"),
    sa.Index("ix_seatings_newest", "player_id", "part", "opened_at", "table_id"),
    sa.Index("ix_seatings_untallied", "part", "tally_at"),
    sa.Index("ix_seatings_own_untallied", "player_id", "part", "tally_at"),
)

ratings = sa.Table(
    "ratings",
    metadata,
    sa.Column("player_id", sa.String(32), sa.ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("pool", sa.String(64), primary_key=True),
    sa.Column("mu", sa.Double, nullable=False),
    sa.Column("sigma", sa.Double, nullable=False),
    sa.Column("rating", sa.Integer, nullable=False),
    sa.Column("matches", sa.Integer, nullable=False),
    sa.Column("provisional", sa.Boolean, nullable=False),
)

# What one match did to one player's rating. The key keeps it from counting twice.
rated_seats = sa.Table(
    "rated_seats",
    metadata,
    sa.Column("table_id", sa.String(32), sa.ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    sa.Column(
        "player_id",
        sa.String(32),
        sa.ForeignKey("players.id", ondelete="CASCADE"),
        primary_key=True,
        index=True,
    ),
    sa.Column("body", sa.Text, nullable=False),
)

# Those who asked to be on the leaderboard.
listed_players = sa.Table(
    "listed_players",
    metadata,
    sa.Column("player_id", sa.String(32), sa.ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
)

# Open requests for a quick match; see quick/matchmaker.py.
seekers = sa.Table(
    "seekers",
    metadata,
    sa.Column("token_hash", sa.String(64), primary_key=True),
    sa.Column("player_id", sa.String(32), sa.ForeignKey("players.id", ondelete="CASCADE")),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("game", sa.String(64), nullable=False),
    sa.Column("rules", sa.String(64), nullable=False),
    sa.Column("rating", sa.Integer, nullable=False),
    sa.Column("asked_at", sa.Double, nullable=False),
    sa.Column("superseded", sa.Boolean, nullable=False),
    sa.Column("seen_at", sa.Double, nullable=False),
    sa.Column("table_id", sa.String(32)),
)

# One row; see live/outages.py.
uptime = sa.Table(
    "uptime",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("alive_at", sa.Double),
    sa.Column("outage", sa.Double, nullable=False),
)


def _owner() -> sa.Column[str]:
    return sa.Column(
        "player_id", sa.String(32), sa.ForeignKey("players.id", ondelete="CASCADE"), primary_key=True
    )


# One row however long the history is; see progress/totals.py.
progress = sa.Table(
    "progress",
    metadata,
    _owner(),
    sa.Column("game", sa.String(32), primary_key=True),
    sa.Column("tally", sa.Text, nullable=False),
    sa.Column("trend", sa.Text, nullable=False),
)

solvers = sa.Table(
    "solvers",
    metadata,
    _owner(),
    sa.Column("game", sa.String(32), primary_key=True),
    *(sa.Column(name, sa.Double, nullable=False) for name in ("rating", "doubt")),
    *(sa.Column(name, sa.Integer, nullable=False) for name in ("tried", "solved", "streak", "best_streak")),
)

# Only a first answer is kept. `streak` is the one before it.
puzzle_tries = sa.Table(
    "puzzle_tries",
    metadata,
    _owner(),
    sa.Column("puzzle_id", sa.String(32), primary_key=True),
    sa.Column("solved", sa.Boolean, nullable=False),
    *(sa.Column(name, sa.Integer, nullable=False) for name in ("change", "streak")),
    sa.Column("at", sa.Double, nullable=False),
)

puzzle_ratings = sa.Table(
    "puzzle_ratings",
    metadata,
    sa.Column("puzzle_id", sa.String(32), primary_key=True),
    *(sa.Column(name, sa.Double, nullable=False) for name in ("rating", "doubt")),
)

own_mistakes = sa.Table(
    "own_mistakes",
    metadata,
    _owner(),
    sa.Column("id", sa.String(32), primary_key=True),
    *(sa.Column(name, sa.String(32), nullable=False) for name in ("game", "theme")),
    *(sa.Column(name, sa.Text, nullable=False) for name in ("record", "move")),
    *(sa.Column(name, sa.Integer, nullable=False) for name in ("seat", "solves")),
    sa.Column("played_at", sa.Double, nullable=False),
    # None once it is learnt.
    sa.Column("due_at", sa.Double),
)

daily_deals = sa.Table(
    "daily_deals",
    metadata,
    sa.Column("day", sa.String(10), primary_key=True),
    sa.Column("game", sa.String(32), primary_key=True),
    sa.Column("record", sa.Text, nullable=False),
    # The round's points, as JSON, with the strongest bot in the player's seat.
    sa.Column("master", sa.Text, nullable=False),
)

daily_plays = sa.Table(
    "daily_plays",
    metadata,
    _owner(),
    sa.Column("day", sa.String(10), primary_key=True),
    sa.Column("game", sa.String(32), primary_key=True),
    sa.Column("record", sa.Text, nullable=False),
    sa.Column("turn", sa.Integer, nullable=False),
    sa.Column("points", sa.Text),
    sa.ForeignKeyConstraint(["day", "game"], ["daily_deals.day", "daily_deals.game"], ondelete="CASCADE"),
    sa.Index("ix_daily_plays_results", "day", "game", "points"),
)

# The names that the host took from a player, who may not take them again.
removed_names = sa.Table(
    "removed_names",
    metadata,
    _owner(),
    sa.Column("fingerprint", sa.String(16), primary_key=True),
)


def _reference(name: str, target: str) -> sa.Column[str]:
    return sa.Column(name, sa.String(32), sa.ForeignKey(target, ondelete="CASCADE"), index=True)


# One row for each who reported it. A person is the hash of a seat's token.
reports = sa.Table(
    "reports",
    metadata,
    sa.Column("id", sa.String(16), primary_key=True),
    # Their player, or else their person.
    sa.Column("author", sa.String(64), primary_key=True, index=True),
    _reference("author_player", "players.id"),
    _reference("subject_player", "players.id"),
    sa.Column("subject_person", sa.String(64), index=True),
    # None on a leaderboard.
    _reference("table_id", "tables.id"),
    # The number of a line of chat; None for a name.
    sa.Column("line", sa.Integer),
    # As JSON, like a player's name.
    sa.Column("text", sa.Text, nullable=False),
    sa.Column("at", sa.Double, nullable=False, index=True),
)

# What the host's commands have changed, for running servers to read again; see moderation/notices.py.
notices = sa.Table(
    "notices",
    metadata,
    sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("kind", sa.String(8), nullable=False),
    sa.Column("subject", sa.String(32), nullable=False),
    sa.Column("at", sa.Double, nullable=False),
)

# One row, once a server has been closed; see moderation/gate.py.
gate = sa.Table(
    "gate",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("secret", sa.String(32), nullable=False),
    sa.Column("origin", sa.Text, nullable=False),
)
