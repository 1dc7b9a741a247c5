import sys
from types import ModuleType

from yazdah.support.compiling import compiled_share, on_compiling

KERNELS = """
from numba import njit

@njit
def inner():
    return 4

@njit
def outer():
    return inner() + 7

@njit
def apart():
    return 0
"""


def test_progress_follows_the_kernels_as_they_compile_and_weighs_a_caller_with_what_it_calls(monkeypatch):
    module, shares = ModuleType("counted.kernels"), []
    monkeypatch.setitem(sys.modules, module.__name__, module)
    exec(KERNELS, vars(module))
    with on_compiling(lambda: shares.append(compiled_share(("counted.",)))):
        for kernel in (module.outer, module.outer, module.apart):
            kernel()
    assert shares == [0, 0, 11 / 34, 23 / 34, 23 / 34, 1]
