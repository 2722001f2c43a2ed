"""The operations live as long as GIMP does, so they may neither leak nor die for lack of memory."""

import ctypes
import gc
import re
import resource
from pathlib import Path

import numpy as np
import pytest
from graph import Graph
from kit import Gegl
from pictures import ART, RING, SHAPE, distance, ringed


class MallocInfo(ctypes.Structure):
    """glibc's mallinfo2."""

    _fields_ = [("counts", ctypes.c_size_t * 10)]


def allocated_bytes():
    gc.collect()
    query = ctypes.CDLL(None).mallinfo2
    query.restype = MallocInfo
    counts = query().counts
    mapped, in_heaps = counts[4], counts[7]
    return mapped + in_heaps


@pytest.mark.parametrize(
    ("operation", "setting"), [("sprite:outline", "gap"), ("sprite:antialias", "key_tolerance")]
)
def test_a_thousand_renders_leak_nothing(operation, setting):
    def render(times):
        for _ in range(times // 4):
            graph = Graph(operation, ART)
            for value in (0.0, 0.5, 1.0, 0.25):
                graph.set(**{setting: value})
                graph.draw(ART[8:12, 8:12], 3, 3)
                graph.render()
        return allocated_bytes()

    warm = render(200)

    assert render(1000) - warm < 100_000


def test_without_memory_the_art_passes_through_and_the_outline_comes_back():
    graph = Graph("sprite:outline", ART, contour="outer", **RING)
    graph.render()
    vast = Gegl.Buffer.new("R'G'B'A u8", 0, 0, 30_000, 30_000)
    graph.buffer = vast
    graph.draw(ART, 0, 0)
    graph.source.set_property("buffer", vast)
    used = int(re.search(r"VmData:\s*(\d+)", Path("/proc/self/status").read_text())[1]) * 1024
    limits = resource.getrlimit(resource.RLIMIT_DATA)

    resource.setrlimit(resource.RLIMIT_DATA, (used + (500 << 20), limits[1]))
    try:
        starved = graph.render(0, 0, 40, 30)
    finally:
        resource.setrlimit(resource.RLIMIT_DATA, limits)

    assert np.array_equal(starved, ART)
    graph.replace(ART)
    assert distance(graph.render(0, 0, 40, 30), ringed(SHAPE)) == 0
