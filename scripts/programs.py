"""The programs that the tests need besides Python packages: where they are, and how to fetch them."""

import asyncio
import os
import platform
import shutil
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TOOLS = ROOT / ".tools"
_PROXIES = ("nginx", "caddy")


def _find(name: str, *folders: Path) -> str | None:
    places = [os.environ.get("PATH", ""), *map(str, folders)]
    return shutil.which(name, path=os.pathsep.join(places))


def system_chromium() -> str | None:
    """The headless shell first: it draws no toolbar, and tests take a quarter less of the processor."""
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(_find, names)), None)


def program(name: str) -> str | None:
    """On the PATH, or fetched from conda-forge."""
    return _find(name, TOOLS / name / "bin")


def proxy_program(name: str) -> str | None:
    """nginx or caddy: the system's, or Debian's unpacked, or conda-forge's."""
    return _find(
        name, Path("/usr/sbin"), *(TOOLS / name / each for each in ("usr/sbin", "usr/bin", "sbin", "bin"))
    )


def node_program() -> str | None:
    return _find("node", TOOLS / "nodejs" / "bin")


def postgres_program(name: str) -> str | None:
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    # Client packages put psql on PATH without a server, so all come from the folder that has one.
    server = _find("initdb", *debian, TOOLS / "postgresql" / "bin")
    return server and str(Path(server).resolve().with_name(name))


def _from_conda_forge(package: str) -> None:
    from rattler import VirtualPackage, install, solve

    async def fetch() -> None:
        records = await solve(["conda-forge"], [package], virtual_packages=VirtualPackage.detect())
        await install(records, TOOLS / package, show_progress=False)

    print(f"Fetching {package} from conda-forge.", flush=True)
    asyncio.run(fetch())


def _apt(*words: str, folder: Path | str = ROOT) -> bool:
    quiet = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
    return not subprocess.run(
        ["apt-get", "-qq", *words], env=quiet, cwd=folder, stdout=subprocess.DEVNULL
    ).returncode


@cache
def _can_use_apt() -> bool:
    """Only as root: a test script should not ask for a password."""
    try:
        return platform.freedesktop_os_release()["ID"] == "debian" and os.geteuid() == 0 and _apt("update")
    except OSError:
        return False


def _from_debian(*packages: str) -> bool:
    """Not for a server, which Debian would start, now and at every boot."""
    if not _can_use_apt():
        return False
    print(f"Installing {', '.join(packages)} from Debian.", flush=True)
    return _apt("install", "--yes", "--no-install-recommends", *packages)


def _unpacked_from_debian(package: str) -> bool:
    """None of the package's scripts is run, so no service comes of it."""
    if not _can_use_apt():
        return False
    print(f"Unpacking {package} from Debian.", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        if not _apt("download", "-o", "APT::Sandbox::User=root", package, folder=folder):
            return False
        TOOLS.mkdir(exist_ok=True)
        return not subprocess.run(
            ["dpkg-deb", "--extract", *Path(folder).glob("*.deb"), TOOLS / package]
        ).returncode


def fetch_other_browsers() -> None:
    """Playwright drives only its own builds of these, so Selenium drives the system's."""
    packages = ("firefox-esr", "webkit2gtk-driver", "xvfb")
    if not all(map(_find, ("firefox", "WebKitWebDriver", "Xvfb"))) and not _from_debian(*packages):
        sys.exit(f"Install Firefox, WebKitGTK's driver and Xvfb. Debian has them as {', '.join(packages)}.")
    if not program("geckodriver"):
        _from_conda_forge("geckodriver")


def fetch_from_debian() -> None:
    """This alone needs no Python package."""
    # Layouts are measured in Noto Sans, which is about as wide as a phone's font. DejaVu is far wider.
    if not (_find("chromium-headless-shell") and Path("/usr/share/fonts/truetype/noto").is_dir()):
        _from_debian("chromium-headless-shell", "fonts-noto-core")
    for proxy in _PROXIES:
        if not proxy_program(proxy):
            _unpacked_from_debian(proxy)


def fetch_the_rest() -> None:
    if not system_chromium():
        subprocess.run([sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"], check=True)
    if not postgres_program("initdb"):
        _from_conda_forge("postgresql")
    for proxy in _PROXIES:
        if not proxy_program(proxy):
            _from_conda_forge(proxy)
    # Debian's is too old for compose.yaml.
    if not program("docker-compose"):
        _from_conda_forge("docker-compose")
    node_folder = TOOLS / "nodejs" / "bin"
    if not _find("npm", node_folder):
        _from_conda_forge("nodejs")
    os.environ["PATH"] += f"{os.pathsep}{node_folder}"
    npm_flags = ["--no-package-lock", "--no-audit", "--no-fund", "--loglevel=error"]
    subprocess.run([str(_find("npm")), "install", *npm_flags], cwd=ROOT, check=True)


if __name__ == "__main__":
    try:
        fetch_the_rest()
        if "--other-browsers" in sys.argv:
            fetch_other_browsers()
    except subprocess.CalledProcessError as error:
        sys.exit(f"{' '.join(error.cmd)} failed.")
