"""How every kernel is compiled, and the few operations that Numba lacks.

A kernel is a function that Numba compiles. Its state lives in NumPy records, which it changes in place.
This file alone uses Numba's internals, hence the upper bound in pyproject.toml. None has a public equal:

- `_cache`, `FunctionCache` and `_index_key`: `cache=True` would serve stale code once a kernel that is called
  from another file changes, and would raise on a damaged cache.
- `_nrt=False` leaves out reference counting, which costs atomic operations for each array passed.
- `get_call_template` is where a constant argument can be made an ordinary one, to compile a kernel once.
- `cgutils` writes the loop of `layer`, as Numba's guide to extensions does.
"""

# mypy: allow-untyped-calls

import hashlib
import inspect
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, overload

import numpy as np
from llvmlite import ir  # type: ignore[import-untyped]
from numba import njit, types
from numba.core import cgutils
from numba.core.caching import FunctionCache
from numba.extending import intrinsic, is_jitted
from numpy.typing import NDArray

__all__: list[str] = []

# Kernels read a record's fields as attributes, which no Python type describes. Its dtype lists them.
Record = Any
Records = NDArray[np.void]
Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
_F32 = NDArray[np.float32]
_Rows = NDArray[np.int16] | None
_Function = TypeVar("_Function", bound=Callable[..., Any])


@overload
def kernel(function: _Function, /) -> _Function: ...
@overload
def kernel(**options: object) -> Callable[[_Function], _Function]: ...
def kernel(function: Any = None, /, **options: Any) -> Any:
    """Compile on first use, release the GIL, and cache on disk. `options` are those of `numba.njit`."""
    if function is None:
        return partial(kernel, **options)
    compiled = njit(**{"nogil": True, "no_cfunc_wrapper": True, **options})(function)
    # Numba caches beside the source, or else in the user's cache folder. With neither writable it raises,
    # and each process then compiles for itself: a shared temporary folder is no place for code to run.
    with suppress(RuntimeError):
        if is_jitted(compiled):
            compiled._cache = _Cache(function)  # type: ignore[attr-defined]
    return compiled


def leaf(function: _Function, **options: object) -> _Function:
    """A kernel that allocates nothing and never divides by zero, so it needs no counting or checks."""
    compiled: Any = kernel(_nrt=False, error_model="numpy", **options)(function)
    if hasattr(compiled, "get_call_template"):
        # Numba would compile it afresh for each constant that a caller passes.
        resolve = compiled.get_call_template
        compiled.get_call_template = lambda args, named: resolve(tuple(map(types.unliteral, args)), named)
    return compiled  # type: ignore[no-any-return]


def inlined(function: _Function) -> _Function:
    """A leaf that is copied into every caller."""
    return leaf(function, forceinline=True)


def folded(function: _Function) -> _Function:
    """A leaf that is compiled as part of its caller's source. Each kernel is optimised anew with all that
    it calls, so this saves a second for each step on the way down to a network."""
    return leaf(function, inline="always")


class _Cache(FunctionCache):
    """`cache=True`, but it notices a change in another file's kernels, and a bad disk only costs time."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        files = sorted(_sources(function.__globals__, {__file__}))
        self._digests = tuple(map(_digest, files))

    def _index_key(self, sig: object, codegen: object) -> tuple[object, ...]:
        return (*super()._index_key(sig, codegen), self._digests)

    def load_overload(self, sig: object, target_context: object) -> object:
        try:
            return super().load_overload(sig, target_context)
        except Exception:
            # Unpickling a damaged file can raise anything. Start the index afresh.
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, sig: object, data: object) -> None:
        with suppress(Exception):
            super().save_overload(sig, data)


def _sources(namespace: dict[str, Any], found: set[str]) -> set[str]:
    """The files of the kernels that a module imports by name, and of theirs in turn."""
    for value in list(namespace.values()):
        if is_jitted(value) and (file := inspect.getfile(value.py_func)) not in found:
            found.add(file)
            if value.py_func.__globals__ is not namespace:
                _sources(value.py_func.__globals__, found)
    return found


@cache
def _digest(file: str) -> str:
    try:
        return hashlib.sha256(Path(file).read_bytes()).hexdigest()
    except OSError:
        return file


# Only kernels can call these. First as a type checker sees them, then as the LLVM that Numba puts in place.
if TYPE_CHECKING:

    def popcount(bits: int) -> int:
        """How many bits are set."""

    def lowest_bit(bits: int) -> int:
        """The place of the lowest bit that is set."""

    def highest_bit(bits: int) -> int:
        """The place of the highest bit that is set."""

    def prefetch(array: object, index: object) -> None:
        """Say that this item will soon be read. Where a processor has no such hint, LLVM leaves it out."""

    def layer(out: _F32, matrix: _F32, rows: _Rows, inputs: _F32, count: int) -> None:
        """`out = max(0, matrix[-1] + inputs[:count] @ matrix[rows[:count]])`; with no `rows`, the first ones.

        The sums stay in registers, and their order is fixed. `matrix` is a field of a record, so that the
        compiler knows its width.
        """

else:

    @intrinsic
    def popcount(_, bits):
        return types.int64(types.int64), lambda _, builder, __, args: builder.ctpop(args[0])

    @intrinsic
    def lowest_bit(_, bits):
        def emit(context, builder, _, args):
            return builder.cttz(args[0], context.get_constant(types.boolean, False))

        return types.int64(types.int64), emit

    @intrinsic
    def highest_bit(_, bits):
        def emit(context, builder, _, args):
            zeros = builder.ctlz(args[0], context.get_constant(types.boolean, False))
            return builder.sub(context.get_constant(types.int64, 63), zeros)

        return types.int64(types.int64), emit

    @intrinsic
    def prefetch(_, array, index):
        def emit(context, builder, _, args):
            item = builder.gep(context.make_array(array)(context, builder, args[0]).data, [args[1]])
            number, address = ir.IntType(32), ir.IntType(8).as_pointer()
            shape = ir.FunctionType(ir.VoidType(), [address, number, number, number])
            hint = builder.module.declare_intrinsic("llvm.prefetch.p0", fnty=shape)
            # For reading, into every level of the cache, as data.
            builder.call(hint, [builder.bitcast(item, address), number(0), number(3), number(1)])
            return context.get_dummy_value()

        return types.none(array, index), emit

    @intrinsic
    def layer(_, out, matrix, rows, inputs, count):
        height, width = matrix.shape
        vector, lane = ir.VectorType(ir.FloatType(), width), ir.IntType(32)

        def emit(context, builder, signature, args):
            def item(argument, index):
                array = context.make_array(signature.args[argument])(context, builder, args[argument])
                return builder.gep(array.data, [index])

            def whole(argument, index):
                return builder.bitcast(item(argument, index), vector.as_pointer())

            start, zeros = cgutils.intp_t(0), ir.Constant(vector, None)
            sums = cgutils.alloca_once_value(
                builder, builder.load(whole(1, cgutils.intp_t((height - 1) * width)), align=4)
            )
            with cgutils.for_range(builder, args[4]) as loop:
                row = loop.index
                if rows is not types.none:
                    row = builder.sext(builder.load(item(2, row)), cgutils.intp_t)
                weights = builder.load(whole(1, builder.mul(row, cgutils.intp_t(width))), align=4)
                first = builder.insert_element(zeros, builder.load(item(3, loop.index)), lane(0))
                spread = builder.shuffle_vector(first, zeros, ir.Constant(ir.VectorType(lane, width), None))
                builder.store(builder.fadd(builder.load(sums), builder.fmul(spread, weights)), sums)
            total = builder.load(sums)
            positive = builder.select(builder.fcmp_ordered(">", total, zeros), total, zeros)
            builder.store(positive, whole(0, start), align=4)
            return context.get_dummy_value()

        return types.none(out, matrix, rows, inputs, types.intp), emit
