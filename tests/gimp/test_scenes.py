"""Random scenes: a call either shows the whole outline, or is refused and changes nothing."""

import numpy as np
import pytest
from kit import (
    Gimp,
    Refused,
    add_group,
    add_layer,
    add_mask,
    bounds,
    make_indexed,
    new_image,
    outline,
    projection,
    recolor,
    size,
    snapshot,
)
from pictures import GREEN, RED, RING, TEAL, around, box, has_color, pad

PRECISIONS = [
    Gimp.Precision.U8_NON_LINEAR,
    Gimp.Precision.U16_LINEAR,
    Gimp.Precision.HALF_NON_LINEAR,
    Gimp.Precision.FLOAT_LINEAR,
]


def random_scene(rng):
    """Returns the layers or groups to outline, and the layers that hold their art."""
    is_indexed = rng.random() < 0.25
    image = new_image(48, 14, PRECISIONS[0 if is_indexed else rng.integers(len(PRECISIONS))])
    chosen, leaves, items = [], [], []
    for x in (0, 20, 40)[: rng.integers(1, 4)]:
        line = []
        for _ in range(rng.integers(3)):
            line.append(add_group(image, line[-1] if line else None))
        block = np.full((6, 8, 4), (*TEAL, 255), np.uint8)
        line.append(add_layer(image, block, x, int(rng.integers(9)), line[-1] if line else None))
        chosen.append(line[-1] if rng.random() < 0.7 else line[0])
        leaves.append(line[-1])
        items += line

    if is_indexed:
        make_indexed(image)
    for item in reversed(items):
        if rng.random() < 0.2:
            add_mask(item)
        if item.is_group() and rng.random() < 0.2:
            item.set_mode(Gimp.LayerMode.PASS_THROUGH)
    for item in items:
        if rng.random() < 0.1:
            getattr(item, f"set_lock_{rng.choice(['content', 'alpha', 'position'])}")(True)
    if rng.random() < 0.2:
        Gimp.Selection.all(image)
    return chosen, leaves


def check_scene(seed):
    rng = np.random.default_rng(seed)
    chosen, leaves = random_scene(rng)
    image = chosen[0].get_image()
    output = str(rng.choice(["merge", "new-layer", "effect"]))
    art = np.zeros((14, 48), bool)
    for x, y, width, height in map(bounds, leaves):
        art |= box((48, 14), x, y, x + width, y + height)
    before = snapshot(image)
    guides = image.add_vguide(0), image.add_hguide(0)

    try:
        results = outline(*chosen, output=output, grow="canvas", **RING)
    except Refused:
        assert snapshot(image) == before
        return False

    left, top = map(image.get_guide_position, guides)
    width, height = size(image)
    ring = around(pad(art, 2), 2)
    expected = ring[2 - top : 2 - top + height, 2 - left : 2 - left + width]
    assert expected.sum() == ring.sum()
    assert np.array_equal(has_color(projection(image), GREEN), expected)

    # Recoloring duplicates the image, and GIMP 3.0 then logs errors for effects in masked groups.
    if output != "merge" and not any(map(is_locked_or_masked, [*results, *leaves])):
        recolor(*results, color="#ff0000")
        assert np.array_equal(has_color(projection(image), RED), expected)
    return True


def is_locked_or_masked(item):
    return bool(item) and (
        item.get_lock_content()
        or (item.is_group() and item.get_mask())
        or is_locked_or_masked(item.get_parent())
    )


@pytest.mark.parametrize("first_seed", range(0, 60, 10))
def test_scenes(first_seed):
    n_outlined = sum(map(check_scene, range(first_seed, first_seed + 10)))

    assert n_outlined > 0
