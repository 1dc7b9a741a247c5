"""`yazdah`, on a time that a test moves on: the file that YAZDAH_SKIPPED names holds the seconds to add."""

import os
import time
from functools import partial
from pathlib import Path

if __name__ == "__main__":
    from yazdah.cli import main
    from yazdah.server import running

    skipped = Path(os.environ["YAZDAH_SKIPPED"])
    running.create_app = partial(running.create_app, now=lambda: time.time() + float(skipped.read_text()))
    main()
