"""From Numba's LLVM to a WebAssembly module. The object file loads as it is, so no linker is needed."""

import re

import llvmlite.binding as llvm

from scripts.engine.exports import Exports, Kernel

_TRIPLE = "wasm32-unknown-unknown"
# Safari 16.4, the first with vectors, has all of these.
_FEATURES = "+simd128,+bulk-memory,+bulk-memory-opt,+sign-ext,+nontrapping-fptoint,+mutable-globals"
_CUSTOM_SECTION = 0


def module_of(exports: Exports) -> bytes:
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    machine = llvm.Target.from_triple(_TRIPLE).create_target_machine("mvp", _FEATURES, 3, "static", "default")
    whole, names = llvm.parse_assembly(""), {}
    whole.triple, whole.data_layout = _TRIPLE, str(machine.target_data)
    for kernel, arguments in exports.kernels.items():
        kernel.compile(tuple(arguments))
        compiled = kernel.overloads[tuple(arguments)]
        part = llvm.parse_assembly(_retargeted(compiled.library.get_llvm_str(), exports))
        part.triple, part.data_layout = whole.triple, whole.data_layout
        for defined in (*part.functions, *part.global_variables):
            if not defined.is_declaration and defined.linkage.name not in ("internal", "private"):
                defined.linkage = "internal"
        # Its callers have their own copies, which they may inline.
        entry = part.get_function(compiled.fndesc.mangled_name)
        entry.name = names[kernel] = kernel.__name__
        entry.linkage = "external"
        whole.link_in(part)

    builder = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=3))
    builder.getModulePassManager().run(whole, builder)
    text = str(whole)
    for name in names.values():
        text = re.sub(rf"^(define .*@{name}\(.*)\{{$", rf'\1"wasm-export-name"="{name}" {{', text, flags=re.M)
    return _without_linking(machine.emit_object(llvm.parse_assembly(text)))


def _retargeted(text: str, exports: Exports) -> str:
    for kernel in exports.imports:
        text = _imported(text, kernel)
    return text


def _imported(text: str, kernel: Kernel) -> str:
    for compiled in kernel.overloads.values():
        symbol = compiled.fndesc.mangled_name
        declared = f"declare i32 @{kernel.__name__}(ptr, ptr, i64)"
        text = re.sub(rf"^define [^\n]*@{symbol}\(.*?^}}", declared, text, flags=re.M | re.S)
        text = text.replace(f"@{symbol}(", f"@{kernel.__name__}(")
    return text


def _without_linking(module: bytes) -> bytes:
    """Symbols and relocations are in custom sections, which only a linker would read."""
    kept, at = module[:8], 8
    while at < len(module):
        start, size, shift = at, 0, 0
        while True:
            at += 1
            size, shift = size | (module[at] & 127) << shift, shift + 7
            if module[at] < 128:
                break
        at += 1 + size
        kept += module[start:at] if module[start] != _CUSTOM_SECTION else b""
    return kept
