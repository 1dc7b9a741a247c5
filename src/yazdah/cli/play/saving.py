"""Where a terminal match is kept. It never replaces anything but its own last record."""

import itertools
import os
import tempfile
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from yazdah.errors import RecordError
from yazdah.match import Match
from yazdah.support.files import replacing

__all__: list[str] = []


def matches_folder() -> Path:
    from platformdirs import user_data_path

    return user_data_path("yazdah", appauthor=False) / "matches"


def saved_matches() -> list[Path]:
    """The latest first."""
    return sorted(matches_folder().glob("*.toml"), key=modified, reverse=True)


def latest_unfinished() -> Path | None:
    for path in saved_matches():
        with suppress(RecordError):
            if not Match.load(path).over:
                return path
    return None


def modified(path: Path) -> float:
    return path.stat().st_mtime if path.exists() else 0


class SaveFile:
    """`path` is where the match is, or is to be. `known` is what it may hold and still be replaced."""

    def __init__(self, path: Path | None = None, known: str | None = None) -> None:
        self.path = path
        self._known = {known.encode()} if known else set()

    def claim(self, path: Path) -> None:
        """Take a name that no file has. Raises OSError."""
        path.touch(exist_ok=False)
        self.path, self._known = path, {b""}

    def write(self, match: Match) -> None:
        """Save, under a new name if the file is another's or cannot be written. OSError if nothing works."""
        record = match.dumps().encode()
        with suppress(OSError):
            if self.path and self._known and self.path.read_bytes() in self._known:
                return self._replace(self.path, record)
        for folder in (matches_folder, Path.cwd):
            with suppress(OSError):
                return self._write_new(folder(), match.game, record)
        return self._write_new(Path(tempfile.gettempdir()), match.game, record)

    def _write_new(self, folder: Path, game: str, record: bytes) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        stem = f"{game}-{datetime.now():%Y%m%d-%H%M%S}"
        for number in itertools.count(1):
            path = folder / (f"{stem}.toml" if number == 1 else f"{stem}-{number}.toml")
            with suppress(FileExistsError):
                self.claim(path)
                break
        try:
            self._replace(path, record)
        except OSError:
            os.unlink(path)
            raise

    def _replace(self, path: Path, record: bytes) -> None:
        # Ctrl-C may fall on either side of the swap.
        self._known.add(record)
        with replacing(path) as scratch:
            scratch.write_bytes(record)
        self._known = {record}
