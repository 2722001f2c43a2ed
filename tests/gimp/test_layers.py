"""Layers as artists have them: groups, text, masks, effects and locks that do not matter."""

import numpy as np
import pytest
from kit import (
    Gimp,
    add_effect,
    add_group,
    add_layer,
    add_mask,
    add_text,
    antialias,
    bounds,
    effects,
    merged,
    new_image,
    outline,
    projection,
    read,
    recolor,
    select,
    shown,
    sprite,
    stored,
)
from pictures import (
    ART,
    FULL,
    GREEN,
    MAGENTA,
    RED,
    RING,
    SHAPE,
    around,
    box,
    distance,
    has_color,
    pad,
    paint,
    ringed,
)

# Where FULL lies on a 40×30 canvas in these tests.
PLACED = box((40, 30), 10, 12, 18, 18)


def placed(parent=None, image=None):
    return add_layer(image or new_image(40, 30), FULL, 10, 12, parent)


def test_each_layer_is_outlined_once():
    image = new_image(40, 30)
    first, second = add_layer(image, ART), add_layer(image, ART[::-1])

    assert outline(first, second, first, grow="none", **RING) == [first, second]

    assert distance(read(first), ringed(SHAPE)) == 0
    assert distance(read(second), ringed(SHAPE[::-1])) == 0


def test_art_off_the_canvas_is_outlined_too():
    layer = add_layer(new_image(20, 20), ART, -25, -15)

    outline(layer, grow="layer", **RING)

    assert bounds(layer) == (-27, -17, 44, 34)
    assert distance(read(layer), ringed(pad(SHAPE, 2))) == 0


@pytest.mark.parametrize("output", ["new-layer", "effect"])
@pytest.mark.parametrize("mode", [Gimp.LayerMode.NORMAL, Gimp.LayerMode.PASS_THROUGH])
def test_a_group_gets_one_outline_around_what_is_visible(output, mode):
    image = new_image(40, 30)
    group = add_group(image)
    group.set_mode(mode)
    child = placed(group, image)
    add_layer(image, FULL, 15, 15, add_group(image, group))
    add_layer(image, FULL, 25, 5, group).set_visible(False)

    assert len(outline(child, group, output=output, **RING)) == 1

    assert distance(shown(image), ringed(PLACED | box((40, 30), 15, 15, 23, 21))) == 0
    assert Gimp.get_images() == [image]


def test_a_pass_through_group_is_outlined_without_its_backdrop():
    image = new_image(40, 30)
    add_layer(image, paint(np.ones((30, 40)), RED))
    group = add_group(image)
    group.set_mode(Gimp.LayerMode.PASS_THROUGH)
    placed(group, image)

    outline(group, output="new-layer", **RING)

    assert np.array_equal(has_color(shown(image), GREEN), around(PLACED, 2))


@pytest.mark.parametrize("name", [" ", "100%s"])
def test_a_layer_may_have_any_name(name):
    layer = sprite(ART)
    layer.set_name(name)

    (ring,) = outline(layer, output="new-layer", **RING)

    assert ring.get_name().strip() == f"{name} outline".strip()
    assert distance(shown(layer.get_image()), ringed(SHAPE)) == 0


def test_an_empty_group_is_empty_art():
    image = new_image(40, 30)

    (result,) = outline(add_group(image), output="new-layer")

    assert not read(result).any()


@pytest.mark.parametrize("output", ["new-layer", "effect"])
def test_text_stays_text(output):
    image = new_image(80, 60)
    text = add_text(image)
    expected = merged(shown(image), width=3.0, color="#00ff00")

    outline(text, output=output, width=3.0, color="#00ff00")

    assert text.is_text_layer()
    assert distance(shown(image), expected) <= 2


@pytest.mark.parametrize("output", ["merge", "new-layer", "effect"])
def test_a_white_mask_does_not_hide_the_outline(output):
    layer = placed()
    add_mask(layer)

    outline(layer, output=output, **RING)

    assert distance(shown(layer.get_image()), ringed(PLACED)) == 0


@pytest.mark.parametrize("output", ["merge", "new-layer", "effect"])
def test_nor_does_a_group_s_white_mask(output):
    image = new_image(40, 30)
    group = add_group(image)
    layer = placed(group, image)
    add_mask(group)

    outline(layer, output=output, **RING)

    # GIMP 3.0 leaks a buffer when it duplicates any effect in a masked group.
    assert distance(projection(image), ringed(PLACED)) == 0


def test_a_disabled_mask_is_kept_and_padded_with_white():
    layer = placed()
    hole = box((8, 6), 1, 1, 3, 3)
    add_mask(layer, ~hole)
    layer.set_apply_mask(False)

    outline(layer, **RING)

    assert distance(shown(layer.get_image()), ringed(PLACED)) == 0
    assert np.array_equal(stored(layer.get_mask())[..., 0], ~pad(hole, 2) * 255)


@pytest.mark.parametrize("has_alpha", [True, False])
def test_a_new_layer_outlines_what_the_mask_shows(has_alpha):
    layer = sprite(paint(np.ones((30, 40))))
    if not has_alpha:
        layer.flatten()
    add_mask(layer, SHAPE)

    outline(layer, output="new-layer", **RING)

    assert distance(shown(layer.get_image()), ringed(SHAPE)) == 0


@pytest.mark.parametrize(
    ("output", "in_group"), [("new-layer", False), ("new-layer", True), ("effect", False)]
)
def test_an_outline_goes_around_earlier_effects(output, in_group):
    image = new_image(40, 30)
    group = add_group(image) if in_group else None
    layer = placed(group, image)
    add_effect(layer, "sprite:outline", **RING | {"color": "#ff0000"})

    outline(group or layer, output=output, **RING)

    second = around(PLACED | around(PLACED, 2), 2)
    assert distance(shown(image), ringed(PLACED, rgb=RED) + paint(second, GREEN)) == 0


@pytest.mark.parametrize("has_selection", [False, True])
def test_a_merge_goes_beneath_the_effects_and_keeps_them(has_selection):
    layer = sprite(FULL)
    image = layer.get_image()
    add_effect(layer, "gegl:invert-gamma")
    if has_selection:
        select(image, 0, 0, 8, 6)

    outline(layer, **RING)

    expected = ringed(pad(np.ones((6, 8), bool), 2))
    assert effects(layer) == ["gegl:invert-gamma"]
    assert distance(read(layer), expected) == 0
    expected[..., :3] = 255 - expected[..., :3]
    assert distance(shown(image), expected) == 0


@pytest.mark.parametrize(
    ("in_group", "call", "arguments"),
    [
        (False, outline, {"width": 12.0}),
        (False, outline, {"position": "inside"}),
        (False, antialias, {"offset_x": -0.5}),
        (False, antialias, {"method": "reduce"}),
        (False, recolor, {"color": "#ff0000"}),
        (True, outline, {"grow": "none"}),
    ],
)
def test_a_merge_does_not_cut_a_shadow_off_at_the_layer(in_group, call, arguments):
    def result(with_shadow_first):
        image = new_image(120, 120)
        add_layer(image, FULL)
        group = add_group(image) if in_group else None
        layer = add_layer(image, ART, 20, 20, group)
        if with_shadow_first:
            add_effect(group or layer, "gegl:dropshadow")
        call(layer, **arguments)
        if not with_shadow_first:
            add_effect(group or layer, "gegl:dropshadow")
        return bounds(layer), stored(layer).tobytes(), projection(image).tobytes()

    assert result(True) == result(False)


def test_a_layer_with_effects_shrinks_while_alpha_is_switched_off():
    layer = sprite(ART)
    add_effect(layer, "gegl:invert-gamma")
    layer.get_image().set_component_active(Gimp.ChannelType.ALPHA, False)

    antialias(layer, method="reduce")

    assert bounds(layer) == (0, 0, 20, 15)


@pytest.mark.parametrize("output", ["new-layer", "effect"])
@pytest.mark.parametrize("operation", ["sprite:antialias", "gegl:color-to-alpha"])
def test_an_effect_gives_an_edge_to_a_layer_without_alpha(operation, output):
    layer = sprite(paint(SHAPE, GREEN) + paint(~SHAPE, MAGENTA)).get_image().flatten()
    if operation == "sprite:antialias":
        add_effect(layer, operation, key="corner", method="none")
    else:
        add_effect(layer, operation, color="#ff00ff")
    assert not layer.has_alpha()

    outline(layer, output=output, **RING)

    assert distance(projection(layer.get_image()), paint(SHAPE | around(SHAPE, 2), GREEN)) == 0


def test_locks_that_are_not_in_the_way():
    layer = sprite(ART)
    layer.set_lock_position(True)
    outline(layer, grow="none", **RING)
    assert distance(read(layer), ringed(SHAPE)) == 0
    assert layer.get_lock_position()

    layer = sprite(ART)
    layer.set_lock_alpha(True)
    outline(layer, position="inside", **RING)
    assert np.array_equal(has_color(read(layer), GREEN), around(~SHAPE, 2))


def test_a_new_layer_needs_no_lock_lifted():
    image = new_image(40, 30)
    group = add_group(image)
    layer = placed(group, image)
    for item in (group, layer):
        item.set_lock_content(True)
        item.set_lock_position(True)
        item.set_lock_alpha(True)

    outline(layer, output="new-layer", **RING)

    assert distance(shown(image), ringed(PLACED)) == 0
