"""Usage: build-aux/dev run python3 bench/preview.py

Times the outline dialog's preview in a real GIMP. It needs a desktop, so it stands apart from
main.py, which runs inside a headless one.
"""

import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import art
import numpy as np
from probe import Pixels
from table import Row, print_table

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from dialog.desktop import private_desktop  # noqa: E402
from dialog.session import OUTLINE, Session, start_gimp  # noqa: E402

# The two presets differ in color alone.
CHANGES: dict[str, list[tuple[str, float | str]]] = {
    "width, 1 to 16": [("Width", 1 + step / 2) for step in range(31)],
    "width, 17 to 64": [("Width", 17 + step * 47 / 30) for step in range(31)],
    "color": [("Preset", "Blocked"), ("Preset", "Selected")] * 15,
}


def sprite(side: int) -> Pixels:
    robot = art.robot(side)[:, :side]
    return np.pad(robot, ((0, 0), (0, side - robot.shape[1]), (0, 0)))


def processor_ms(process: int) -> float:
    threads = Path(f"/proc/{process}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e6


def updates(gimp: Session) -> Iterator[Row]:
    """Times run from the change to the finished picture. The processor's also has GTK's drawing."""
    yield ["art", "change", "median, ms", "slowest, ms", "processor time an update, ms"]
    for name, pixels in [("512x512 sprite", sprite(512)), ("4096x4096 scene", art.scene(4096))]:
        gimp.new_image(pixels)
        dialog = gimp.open(OUTLINE)
        dialog.window.wait_for_label("%")
        plug_in = gimp.plug_in_id()
        for kind, (first, *changes) in CHANGES.items():
            dialog.update(*first)
            start, times = processor_ms(plug_in), []
            for change in changes:
                times.append(dialog.update(*change) / 1000)
                # Lets the screen catch up, as it does between the steps of a drag.
                time.sleep(0.03)
            used = (processor_ms(plug_in) - start) / len(changes)
            yield [name, kind, float(np.median(times)), max(times), used]
        dialog.close_with("Cancel")


with tempfile.TemporaryDirectory() as folder, private_desktop(), start_gimp(Path(folder)) as gimp:
    print_table("preview", updates(gimp))
