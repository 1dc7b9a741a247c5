"""Installed away from the checkout, the package brings its page and its migrations."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.commands import ROOT
from tests.serving import Server

UV = [sys.executable, "-m", "uv"]


def run(*command, **more):
    return subprocess.run(list(map(str, command)), check=True, capture_output=True, text=True, **more).stdout


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A repository of what git would keep of the checkout."""
    folder = tmp_path_factory.mktemp("source")
    for name in run("git", "ls-files", "-co", "--exclude-standard", "-z", cwd=ROOT).split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    author = ["-c", "user.name=test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    for words in (["init"], ["add", "."], [*author, "commit", "-m", "test"]):
        run("git", *words, cwd=folder)
    return folder


@pytest.fixture(scope="module")
def venv(tmp_path_factory):
    """One for both forms, so that the dependencies are compiled to bytecode once."""
    folder = tmp_path_factory.mktemp("installed") / "venv"
    run(*UV, "venv", "--python", sys.executable, folder)
    return folder


@pytest.mark.parametrize("form", ["wheel", "git"])
def test_an_installed_copy_serves_the_page_and_keeps_a_table(source, venv, tmp_path, form):
    wanted = f"git+{source.as_uri()}"
    if form == "wheel":
        run(*UV, "build", "--out-dir", tmp_path, source)
        (wanted,) = tmp_path.glob("*.whl")
    run(*UV, "pip", "uninstall", "--python", venv, "yazdah")
    run(*UV, "pip", "install", "--python", venv, wanted)
    env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    with Server(tmp_path / "db", command=[venv / "bin/yazdah"], cwd=tmp_path, env=env) as server:
        assert "<html" in server.http.get("/?lang=fa").text
        table = {"game": "pasur", "name": "Sara", "seats": ["human", "easy"]}
        assert server.http.post("/api/tables", json=table).status_code == 201
    (installed,) = venv.glob("lib/*/site-packages/yazdah")
    shipped = source / "src" / "yazdah"
    assert [
        file for file in shipped.rglob("*.*") if not (installed / file.relative_to(shipped)).exists()
    ] == []
