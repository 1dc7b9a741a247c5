"""The page's files, read from the package and made ready to send."""

import gzip
import hashlib
import json
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

__all__: list[str] = []

PACKAGE = Path(__file__).parents[2]
SHELL = "web"
MEDIA_TYPES = {
    ".bin": "application/octet-stream",
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
    ".wasm": "application/wasm",
}
_COMMENT = re.compile(rb"^ *//[^\n]*| */\*\*.*?\*/", re.MULTILINE | re.DOTALL)
_INDENT = re.compile(rb"^ +", re.MULTILINE)


@dataclass(frozen=True)
class Resource:
    body: bytes
    media_type: str

    @cached_property
    def compressed(self) -> bytes:
        return gzip.compress(self.body, mtime=0)

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.body).hexdigest()[:16]

    @property
    def etag(self) -> str:
        return f'W/"{self.digest}"'


def files_in(package: Path) -> dict[str, Resource]:
    return dict(_read_files(package)) | dict(_engine_data(package))


def _read_files(package: Path) -> Iterator[tuple[str, Resource]]:
    for folder in [package / SHELL, *sorted(package.glob("games/*/web"))]:
        for path in sorted(folder.rglob("*")):
            if media_type := MEDIA_TYPES.get(path.suffix):
                body = _without_comments(path.read_bytes()) if path.suffix == ".js" else path.read_bytes()
                if path.suffix in (".js", ".css"):
                    body = _INDENT.sub(b"", body)
                yield path.relative_to(package).as_posix(), Resource(body, media_type)


def _engine_data(package: Path) -> Iterator[tuple[str, Resource]]:
    """The very files that the native kernels and the library read, unpacked, as `data.json` names them."""
    for listing in sorted(package.glob("games/*/web/engine/data.json")):
        folder = listing.parent.relative_to(package).as_posix()
        for name, source in json.loads(listing.read_bytes()).items():
            path = listing.parents[2] / source
            if path.suffix == ".gz":
                yield (
                    f"{folder}/{name}.txt",
                    Resource(gzip.decompress(path.read_bytes()), MEDIA_TYPES[".txt"]),
                )
            elif path.suffix == ".json":
                yield f"{folder}/{name}.json", Resource(path.read_bytes(), MEDIA_TYPES[".json"])
            else:
                yield from _arrays(path, f"{folder}/{name}")


def _arrays(path: Path, folder: str) -> Iterator[tuple[str, Resource]]:
    with zipfile.ZipFile(path) as arrays:
        for member in sorted({*arrays.namelist()} - {"commands.npy", "version.npy"}):
            name = member.removesuffix(".npy").replace(" ", "-")
            yield f"{folder}/{name}.bin", Resource(arrays.read(member), MEDIA_TYPES[".bin"])


def _without_comments(script: bytes) -> bytes:
    """They hold the types, and are a fifth of the download. Lines keep their numbers, for a stack trace."""
    return _COMMENT.sub(lambda comment: b"\n" * comment[0].count(b"\n"), script)
