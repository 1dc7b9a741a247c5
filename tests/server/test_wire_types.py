from scripts.wire_types import declarations


def test_the_pages_types_are_the_servers():
    stale = [path for path, text in declarations().items() if path.read_text(encoding="utf-8") != text]
    assert not stale, "run python scripts/wire_types.py"
