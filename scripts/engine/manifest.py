"""All that JavaScript must know to call a module, and a digest by which a stale module is found."""

import hashlib
import inspect
import json
from collections.abc import Iterator, Mapping
from pathlib import Path

import numpy as np
from numba import types
from numba.extending import is_jitted

from scripts.engine import chorvoli, lowering, pasur
from scripts.engine.exports import Exports, Kernel, constants_in
from yazdah import coaching
from yazdah.core import STAND_IN, positions
from yazdah.games import GAMES
from yazdah.support import jit

EXPORTS = {"pasur": pasur.EXPORTS, "chorvoli": chorvoli.EXPORTS}
_HEADING = "// Written by `python -m scripts.engine`: change the Python, and run that.\n\n"
_RETURNED = {"bool": "?", "int": "i8", "tuple[int, int]": "i8", "float": "f8", "None": None}


def folder_of(game: str) -> Path:
    return Path(jit.__file__).parents[1] / "games" / game / "web" / "engine"


def manifest_of(game: str, module: bytes) -> str:
    exports, analyst = EXPORTS[game], GAMES[game].analyst()
    parts = {
        "built": {"from": digest_of(exports), "to": hashlib.sha256(module).hexdigest()},
        "signatures": {
            kernel.__name__: [_returned(kernel), *map(_passed, arguments)]
            for kernel, arguments in exports.kernels.items()
        },
        "layouts": {name: _layout(kind, exports.records) for name, kind in exports.records.items()},
        "presets": {name: options.as_dict() for name, options in GAMES[game].presets.items()},
        "judging": {
            "engine": analyst.engine,
            "leastMistake": analyst.least_mistake,
            "plainLevel": STAND_IN,
            "strongestLevel": GAMES[game].levels[-1],
            **constants_in(coaching, positions),
        },
        "constants": exports.constants,
    }
    return _HEADING + "\n".join(map(_declared, parts, parts.values()))


def _declared(name: str, entries: Mapping[str, object]) -> str:
    lines = "".join(f"  {key}: {json.dumps(value)},\n" for key, value in entries.items())
    return f"export const {name} = {{\n{lines}}};\n"


def _returned(kernel: Kernel) -> str | None:
    return _RETURNED[inspect.formatannotation(inspect.signature(kernel.py_func).return_annotation)]


def _passed(kind: types.Type) -> str:
    named = {types.Record: "record", types.Array: "array", types.UniTuple: "tuple"}
    return next((name for base, name in named.items() if isinstance(kind, base)), str(kind))


def _layout(kind: np.dtype, named: Mapping[str, np.dtype]) -> dict[str, object]:
    """Each field's offset and type, and its length if it is an array. Records with no name are left out."""
    fields = {}
    for name, (field, offset) in kind.fields.items():
        names = (key for key, other in named.items() if other == field.base)
        if code := next(names, None) if field.base.fields else field.base.str[1:].replace("b1", "?"):
            fields[name] = [offset, code, *([int(np.prod(field.shape))] if field.shape else [])]
    return {"size": kind.itemsize, "fields": fields}


def digest_of(exports: Exports) -> str:
    """Of all that the compiler reads. It does not depend on the compiler's own version."""
    reached: dict[str, str] = {}
    waiting = list(exports.kernels)
    while waiting:
        kernel = waiting.pop()
        if (name := f"{kernel.__module__}.{kernel.__name__}") not in reached:
            used = dict(_globals_of(kernel))
            waiting += filter(is_jitted, used.values())
            reached[name] = inspect.getsource(kernel.py_func) + "".join(map(_described, used.values()))
    signatures = [str(tuple(arguments)) for arguments in exports.kernels.values()]
    whole = [sorted(reached.items()), signatures, *map(inspect.getsource, (jit, lowering))]
    return hashlib.sha256(json.dumps(whole).encode()).hexdigest()


def _globals_of(kernel: Kernel) -> Iterator[tuple[str, object]]:
    function = kernel.py_func
    for name in sorted({*function.__code__.co_names} & function.__globals__.keys()):
        yield name, function.__globals__[name]


def _described(value: object) -> str:
    if isinstance(value, type) and issubclass(value, tuple):
        return str(value._fields)
    if not isinstance(value, int | float | tuple | np.generic | np.ndarray):
        return ""
    # Processors may differ in a float's last digit.
    return " ".join(f"{n:.12g}" if isinstance(n, float) else str(n) for n in np.ravel(value).tolist())
