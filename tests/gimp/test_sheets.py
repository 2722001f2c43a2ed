"""Sprite sheets: each frame is outlined as if it were alone."""

import numpy as np
import pytest
from kit import add_layer, add_mask, bounds, new_image, outline, read, select, shown, size, sprite
from pictures import RING, distance, pad, paint, ringed

GRID = {"cell_width": 7, "cell_height": 6, "cell_spacing": 1, "cell_margin": 2}
FRAMES = np.random.default_rng(3).random((2, 3, 6, 7)) < 0.12


def assemble(draw):
    """The sheet whose cells hold draw(frame)."""
    cells = [[draw(frame) for frame in row] for row in FRAMES]
    spaced = [np.hstack([np.pad(c, [(0, 1), (0, 1), (0, 0)]) for c in row]) for row in cells]
    return pad(np.vstack(spaced)[:-1, :-1], 2)


SHEET, CUT = assemble(paint), assemble(ringed)
ROOMY = assemble(lambda frame: ringed(pad(frame, 2)))


@pytest.mark.parametrize("output", ["merge", "new-layer", "effect"])
@pytest.mark.parametrize("grow", ["auto", "layer", "none"])
def test_the_outline_is_cut_at_each_cell(output, grow):
    image = new_image(40, 30)
    layer = add_layer(image, SHEET, 5, 3)

    (result,) = outline(layer, output=output, grow=grow, **GRID, **RING)

    assert bounds(result) == (5, 3, 27, 17)
    assert size(image) == (40, 30)
    assert distance(shown(image)[3:20, 5:32], CUT) == 0


def test_growing_the_canvas_repacks_the_cells():
    layer = sprite(SHEET)
    add_mask(layer)

    outline(layer, grow="canvas", **GRID, **RING)

    assert bounds(layer) == (0, 0, 39, 25)
    assert distance(shown(layer.get_image()), ROOMY) == 0


def test_layers_of_one_sheet_are_repacked_alike():
    image = new_image(27, 17)
    layers = [add_layer(image, SHEET) for _ in range(2)]

    outline(*layers, grow="canvas", **GRID, **RING)

    assert size(image) == (39, 25)
    assert all(distance(read(layer), ROOMY) == 0 for layer in layers)


def test_a_selection_is_repacked_with_the_art():
    layer = sprite(SHEET)
    select(layer.get_image(), 0, 9, 27, 8)

    outline(layer, grow="canvas", **GRID, **RING)

    plain = assemble(lambda frame: paint(pad(frame, 2)))
    assert distance(read(layer), np.vstack([plain[:13], ROOMY[13:]])) == 0


def test_a_second_outline_finds_the_same_cells():
    layer = sprite(SHEET)

    for _ in range(2):
        outline(layer, **GRID, **RING | {"width": 1.0, "shape": "diamond"})

    once = sprite(SHEET)
    outline(once, **GRID, **RING | {"shape": "diamond"})
    assert np.array_equal(read(layer), read(once))
