"""An input folder and an output folder, and the batch procedure between them."""

import kit
import numpy as np
import png_bytes
import pytest
from PIL import Image

OPAQUE_GREEN = (0, 255, 0, 255)
OPAQUE_RED = (255, 0, 0, 255)


def square(size=12):
    """An orange square with two transparent pixels around it."""
    art = np.zeros((size, size, 4), np.uint8)
    art[2:-2, 2:-2] = (240, 130, 20, 255)
    return art


def contents(folder):
    """Of the regular files only, and without following links to folders."""
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


class Folders:
    def __init__(self, parent):
        self.source = parent / "in"
        self.target = parent / "out"
        self.report = None
        self.source.mkdir()

    def save(self, name, size=12):
        (self.source / name).parent.mkdir(parents=True, exist_ok=True)
        Image.fromarray(square(size)).save(self.source / name)

    def run(self, **arguments):
        """Returns (written, skipped, failed). Every run is checked to leave the inputs alone."""
        before = self.inputs()
        result = kit.run(
            kit.BATCH, input_folder=self.source, output_folder=self.target, **arguments
        )
        assert self.inputs() == before
        self.report = result.index(4) or ""
        return tuple(result.index(i) for i in (1, 2, 3))

    def inputs(self):
        nested = self.source in self.target.parents
        files = contents(self.source).items()
        return {path: data for path, data in files if not (nested and self.target in path.parents)}

    def outputs(self):
        return sorted(str(path.relative_to(self.target)) for path in contents(self.target))

    def failures(self):
        return [line.split(": ")[0] for line in self.report.splitlines()]

    def pixels(self, name):
        return png_bytes.decode((self.target / name).read_bytes())


@pytest.fixture
def folders(tmp_path):
    return Folders(tmp_path)
