"""`yazdah site`."""

import re

from tests.commands import yazdah


def test_an_export_names_only_its_own_files_and_replaces_only_an_earlier_one(tmp_path):
    earlier, other = (
        tmp_path / "assets" / "0123456789ab" / "web" / "boot.js",
        tmp_path / "assets" / "logo.png",
    )
    earlier.parent.mkdir(parents=True)
    for path in (earlier, other, tmp_path / "index.html"):
        path.write_text("earlier")
    assert yazdah("site", tmp_path).returncode == 0
    assert not earlier.parents[1].exists() and other.read_text() == "earlier"
    texts = "".join(
        (tmp_path / name).read_text() for name in ("index.html", "worker.js", "manifest.webmanifest")
    )
    named = set(re.findall(r'"([^"\s&]*assets/[^"\s&]+\.\w+)"', texts))
    assert len(named) > 200 and all(
        name.startswith("assets/") and (tmp_path / name).is_file() for name in named
    )


def test_a_folder_with_another_site_or_that_is_a_file_gets_one_line(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    for folder in (tmp_path, tmp_path / "index.html"):
        done = yazdah("site", folder)
        assert done.returncode == 1 and str(folder) in done.stderr and done.stderr.count("\n") == 1
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
