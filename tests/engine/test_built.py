"""The shipped modules are those of the source at hand."""

import numpy as np
import pytest

from scripts.engine.manifest import EXPORTS, digest_of, folder_of, manifest_of
from yazdah.games.pasur.bots import stakes
from yazdah.games.pasur.bots.search import reading


@pytest.mark.parametrize("game", EXPORTS)
def test_the_module_and_its_manifest_are_not_stale(game):
    module = (folder_of(game) / "kernels.wasm").read_bytes()
    shipped = (folder_of(game) / "manifest.js").read_text("utf-8")
    assert shipped == manifest_of(game, module), "run: python -m scripts.engine"


@pytest.mark.parametrize(
    ("module", "name", "value"),
    [(reading, "_LATE_DOUBT", 0.31), (stakes, "_SWINGS", np.zeros(13)), (stakes, "_equity", stakes._place)],
)
def test_a_change_deep_inside_a_kernel_would_be_noticed(monkeypatch, module, name, value):
    before = digest_of(EXPORTS["pasur"])
    monkeypatch.setattr(module, name, value)
    assert digest_of(EXPORTS["pasur"]) != before
