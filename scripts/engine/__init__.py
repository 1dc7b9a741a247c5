"""Compiles each game's kernels to WebAssembly: python -m scripts.engine [GAME...]"""
