"""The `yazdah` command, with each commit 10 ms longer."""

import time

import sqlalchemy as sa

from yazdah.cli import main

if __name__ == "__main__":
    sa.event.listen(sa.Engine, "commit", lambda _connection: time.sleep(0.01))
    main()
