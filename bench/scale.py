"""Time and memory as pictures grow, and as they multiply."""

import contextlib
import os
import re
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import art
import kit
import ways
from kit import Gimp
from PIL import Image
from table import Row


def plug_in_peak_bytes() -> int:
    """Of the plug-in that this GIMP is running, or 0."""
    gimp = os.getppid()
    with contextlib.suppress(OSError):
        for child in Path(f"/proc/{gimp}/task/{gimp}/children").read_text().split():
            status = Path(f"/proc/{child}/status").read_text()
            if peak := re.match(r"Name:\tsprite-outline\n.*VmHWM:\s*(\d+) kB", status, re.DOTALL):
                return int(peak[1]) * 1024
    return 0


def peak_bytes_during(work: Callable[[], object]) -> int:
    peak = 0
    with ThreadPoolExecutor() as pool:
        working = pool.submit(work)
        while not working.done():
            peak = max(peak, plug_in_peak_bytes())
            time.sleep(0.002)
        working.result()
    return peak


def sizes() -> Iterator[Row]:
    yield ["at width 8", "seconds", "plug-in's peak, bytes a pixel"]
    # The first has a tenth of the pixels of the second.
    for draw, side in [(art.scene, 2590), (art.scene, 8192), (art.sheet, 8192)]:
        picture = draw(side)
        yield [
            f"{draw.__name__}, {side} px",
            ways.best_time(ways.procedure, picture, 8),
            peak_bytes_during(partial(ways.procedure, picture, 8)) / side**2,
        ]


def outline_by_script(source: Path, target: Path) -> None:
    image = Gimp.file_load(Gimp.RunMode.NONINTERACTIVE, kit.gio_file(source))
    ways.grow_selection_and_fill(image.get_layers()[0], 3)
    Gimp.file_save(Gimp.RunMode.NONINTERACTIVE, image, kit.gio_file(target), None)
    image.delete()


def folder() -> Iterator[Row]:
    yield ["", "files written", "milliseconds a file"]
    with tempfile.TemporaryDirectory() as source, tempfile.TemporaryDirectory() as target:
        for number in range(1000):
            Image.fromarray(art.robot(32 + number % 10 * 24)).save(Path(source, f"{number}.png"))

        folders = {"input_folder": Path(source), "output_folder": Path(target)}
        seconds = ways.seconds_for(partial(kit.run, kit.BATCH, colors="a=lime, b=red", **folders))
        written = len(list(Path(target).iterdir()))
        yield ["the batch procedure", written, seconds / written * 1000]

        names = [f"{number}.png" for number in range(20)]
        seconds = sum(
            ways.seconds_for(partial(outline_by_script, Path(source, name), Path(target, name)))
            for name in names
        )
        yield ["a script: load, grow and fill, export", len(names), seconds / len(names) * 1000]
