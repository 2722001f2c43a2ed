"""The progress bar fills steadily.

GIMP 3.0 shows a script no other plug-in's progress, so a library that prints it is preloaded.
"""

import re
import subprocess

import numpy as np
from kit import add_layer, antialias, in_another_gimp, new_image, outline
from pictures import ART

PRINTER = r"""
#include <stdio.h>
int gimp_progress_update (double value) { return dprintf (1, "progress %f\n", value) > 0; }
"""


def test_progress(tmp_path):
    library = tmp_path / "printer.so"
    compiler = ["cc", "-shared", "-fPIC", "-o", library, "-x", "c", "-"]
    subprocess.run(compiler, input=PRINTER, text=True, check=True)

    calls = in_another_gimp(__file__, LD_PRELOAD=library).split("next call")[1:]

    assert len(calls) == 2
    for printed in calls:
        values = [float(value) for value in re.findall(r"progress (\S+)", printed)]
        assert values == sorted(values)
        assert 0 < values[0] < values[-1] == 1


if __name__ == "__main__":
    for call in (outline, antialias):
        image = new_image(1200, 1200)
        print("next call")
        call(*(add_layer(image, np.tile(ART, (40, 30, 1))) for _ in range(3)))
        image.delete()
