import os
import subprocess
import sys

import numpy as np
import pytest

from yazdah.support.jit import highest_bit, layer, leaf, lowest_bit, popcount

OUTER = """
from inner import inner
from yazdah.support.jit import kernel

@kernel
def outer(number):
    return inner(number)
"""
INNER = """
from yazdah.support.jit import leaf

@leaf
def inner(number):
    return number + {}
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "outer.py").write_text(OUTER)
    (tmp_path / "inner.py").write_text(INNER.format(1))
    return tmp_path


def run(folder, **variables):
    """What the kernel gives in a new process, and whether it came from the cache."""
    environment = {name: value for name, value in os.environ.items() if name != "NUMBA_CACHE_DIR"} | variables
    code = "from outer import outer; print(outer(1), len(outer.stats.cache_hits))"
    printed = subprocess.check_output([sys.executable, "-B", "-c", code], cwd=folder, env=environment)
    return tuple(map(int, printed.split()))


def test_the_cache_is_used_until_any_source_changes_and_survives_damage(folder):
    assert [run(folder), run(folder)] == [(2, 0), (2, 1)]
    (folder / "inner.py").write_text(INNER.format(20))
    assert run(folder) == (21, 0)
    for file in (folder / "__pycache__").iterdir():
        file.write_bytes(b"damaged")
    assert [run(folder), run(folder)] == [(21, 0), (21, 1)]


def test_a_read_only_install_caches_at_home_or_does_without(folder):
    # A file in the folder's place stops even root from writing there.
    (blocked := folder / "__pycache__").touch()
    homes = ("HOME", "XDG_CACHE_HOME", "LOCALAPPDATA")
    assert run(folder, **dict.fromkeys(homes, str(blocked))) == (2, 0)
    writable = dict.fromkeys(homes, str(folder / "home"))
    assert [run(folder, **writable), run(folder, **writable)] == [(2, 0), (2, 1)]


def test_bit_operations():
    @leaf
    def facts(bits):
        return popcount(bits), lowest_bit(bits), highest_bit(bits)

    assert [facts(bits) for bits in (1, 0b101100, 3 << 51)] == [(1, 0, 0), (3, 2, 5), (2, 51, 52)]


def test_a_layer_is_a_rectified_matrix_product():
    @leaf
    def both(weights, rows, inputs, out):
        layer(out[0], weights.matrix, rows, inputs, 3)
        layer(out[1], weights.matrix, None, inputs, 4)

    rng, weights = np.random.default_rng(0), np.zeros(1, [("matrix", "f4", (6, 32))])[0]
    matrix = weights["matrix"] = rng.normal(size=(6, 32))
    rows, inputs, out = np.array([4, 0, 2], "i2"), rng.normal(size=4).astype("f4"), np.empty((2, 32), "f4")
    both(weights, rows, inputs, out)
    sums = np.array([inputs[:3] @ matrix[rows], inputs @ matrix[:4]]) + matrix[-1]
    assert out == pytest.approx(np.maximum(sums, 0), abs=1e-5)
