"""Tables whose match was played on a device. No SQL changes: an older release could not read their events."""

__all__: list[str] = []

revision = "6"
down_revision = "5"


def upgrade() -> None:
    pass
