"""Writes `kernels.wasm` and `manifest.js` in each game's web/engine folder."""

import os
import sys
import tempfile
import warnings

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as empty:
        # Numba keeps no LLVM for what it finds in its cache, and must leave the optimising to `lowering`.
        os.environ.update(NUMBA_CACHE_DIR=empty, NUMBA_CPU_NAME="generic", NUMBA_OPT="0")
        warnings.filterwarnings("ignore", "Cannot cache")
        from scripts.engine.lowering import module_of
        from scripts.engine.manifest import EXPORTS, folder_of, manifest_of

        for game in sys.argv[1:] or EXPORTS:
            module = module_of(EXPORTS[game])
            (folder_of(game) / "kernels.wasm").write_bytes(module)
            (folder_of(game) / "manifest.js").write_text(manifest_of(game, module), "utf-8", newline="\n")
            print(f"{game}: {len(module):,} bytes")
