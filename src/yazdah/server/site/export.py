"""Writing the page into a folder, for any file host."""

import re
import shutil
from pathlib import Path

from yazdah.errors import YazdahError
from yazdah.server.site.release import FALLBACK_LANGUAGE, Site

__all__: list[str] = []

_VERSION = re.compile("[0-9a-f]{12}")


def export(site: Site, folder: Path) -> list[Path]:
    """Replaces an earlier export, and touches no other file. Gives the files that it wrote."""
    files = {f"{site.root}/{path}": file for path, file in site.files.items()}
    # These name the rest, so they come last: a host that serves the folder meanwhile is never half upgraded.
    files["manifest.webmanifest"] = site.manifests[FALLBACK_LANGUAGE]
    files["index.html"], files["worker.js"] = site.pages["/"][FALLBACK_LANGUAGE], site.worker
    earlier = [path.parents[1] for path in folder.glob("assets/*/web/boot.js")]
    earlier = [path for path in earlier if _VERSION.fullmatch(path.name)]
    if not earlier and (taken := [name for name in files if (folder / name).exists()]):
        raise YazdahError(f"{folder / taken[0]} is there already, and is not Yazdah's: choose another folder")
    try:
        for name, file in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(file.body)
        for path in earlier:
            if path.name != site.version:
                shutil.rmtree(path)
    except OSError as error:
        raise YazdahError(f"cannot write to {folder}: {error.strerror}") from None
    return [folder / name for name in files]
