"""A hint to the processor's cache. Where a target has no such instruction, LLVM leaves it out."""

# mypy: allow-untyped-calls

from typing import TYPE_CHECKING

from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numba.extending import intrinsic

__all__: list[str] = []

if TYPE_CHECKING:

    def prefetch(array: object, index: object) -> None:
        """Say that this item will soon be read. Only a kernel can call it."""

else:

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
