"""A user with an empty home folder, and the zip that such a user downloads."""

import os
import subprocess
from pathlib import Path

import pytest
from user import User


@pytest.fixture
def user(tmp_path):
    return User(tmp_path / "a user's hôme")


@pytest.fixture(scope="session")
def archive():
    build = Path(os.environ["SPRITE_OUTLINE_BUILD"])
    subprocess.run(["flock", build / "lock", "meson", "compile", "-C", build, "zip"], check=True)
    return max(build.glob("sprite-outline-*-linux-*.zip"), key=lambda path: path.stat().st_mtime)
