"""One Undo restores all that a call changed, and one Redo brings it back."""

import os
import shutil
import subprocess
from pathlib import Path


def test_undo_and_redo(tmp_path):
    profile = shutil.copytree(os.environ["GIMP3_DIRECTORY"], tmp_path / "profile")
    environment = {**os.environ, "GIMP3_DIRECTORY": str(profile), "GDK_BACKEND": "x11"}
    environment |= {"PYTHONPATH": str(Path(__file__).parent), "NO_AT_BRIDGE": "1"}
    command = ["xvfb-run", "--auto-servernum", "gimp", "--new-instance", "--no-splash"]
    command += ["--console-messages", "--quit", "--batch-interpreter", "python-fu-eval"]
    command += ["--batch", "import undo_cases; undo_cases.main()"]

    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=600)

    assert "all restored" in done.stdout, done.stdout + done.stderr
