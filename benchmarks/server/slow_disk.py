"""The `yazdah` command, with each commit to SQLite 10 ms longer."""

import sqlite3
import time

import sqlalchemy as sa

from yazdah.cli import main


def slow_down(connection: sqlite3.Connection, _record: object) -> None:
    connection.set_trace_callback(lambda statement: time.sleep(0.01) if statement == "COMMIT" else None)


if __name__ == "__main__":
    sa.event.listen(sa.Pool, "connect", slow_down)
    main()
