"""The core, called directly."""

import ctypes
import os
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]

SHAPES = ["round", "diamond", "square"]
POSITIONS = ["outside", "inside", "center"]

_library = ctypes.CDLL(str(Path(os.environ["SPRITE_OUTLINE_BUILD"], "bench", "libprobe.so")))
for _function in (_library.probe_use_kernels, _library.probe_outline, _library.probe_smooth):
    _function.restype = ctypes.c_bool


def _address(pixels: Pixels | None) -> ctypes.c_void_p:
    return ctypes.c_void_p(None if pixels is None else pixels.ctypes.data)


def use_kernels(name: str) -> bool:
    return _library.probe_use_kernels(name.encode())


def outline(
    art: Pixels,
    width: float,
    result: Pixels | None = None,
    shape: str = "round",
    position: str = "outside",
    cell: int = 0,
) -> None:
    """Without a result, runs all stages but the colour."""
    options = ctypes.c_float(width), SHAPES.index(shape), POSITIONS.index(position), cell
    if not _library.probe_outline(_address(art), *art.shape[1::-1], *options, _address(result)):
        raise MemoryError


def smooth(art: Pixels) -> Pixels:
    result = np.zeros_like(art)
    if not _library.probe_smooth(_address(art), *art.shape[1::-1], _address(result)):
        raise MemoryError
    return result
