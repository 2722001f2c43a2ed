"""Starts a GIMP without the operations' module, in which the plug-in has a memory cap."""

import os
import shutil

from kit import TOP, in_another_gimp

CAPPED = """#!/bin/sh
ulimit -d 300000
exec "$(dirname "$0")/../../uncapped" "$@"
"""


def test_without_the_module_and_with_little_memory(tmp_path):
    profile = shutil.copytree(os.environ["GIMP3_DIRECTORY"], tmp_path / "profile")
    executable = profile / "plug-ins/sprite-outline/sprite-outline"
    shutil.copy(executable, profile / "uncapped")
    executable.write_text(CAPPED)

    output = in_another_gimp(
        TOP / "tests/run_pytest.py",
        TOP / "tests/gimp/limited_checks.py",
        GIMP3_DIRECTORY=profile,
        XDG_DATA_HOME=tmp_path,
        # Each thread's stack counts toward the cap.
        GEGL_THREADS=2,
    )

    assert "7 passed" in output
