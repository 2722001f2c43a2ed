"""Runs in a GIMP that lacks the module and gives the plug-in little memory. See test_limited.py."""

import pytest
from kit import (
    Gimp,
    Refused,
    add_layer,
    antialias,
    bounds,
    new_image,
    outline,
    read,
    recolor,
    refusal,
    shown,
    size,
    sprite,
)
from pictures import ART, RED, RING, SHAPE, distance, ringed


def test_all_but_effects_works_without_the_module():
    layer = sprite(ART)

    (ring,) = outline(layer, output="new-layer", **RING)
    recolor(ring, color="#ff0000")
    antialias(layer, method="none", bleed=2)

    assert distance(shown(layer.get_image()), ringed(SHAPE, rgb=RED)) == 0


@pytest.mark.parametrize("call", [outline, antialias])
def test_asking_for_an_effect_says_how_to_get_the_module(call):
    message = refusal(call, sprite(ART), output="effect")

    assert "module" in message and "install" in message and "gegl-0.4/plug-ins" in message


@pytest.mark.parametrize(
    ("side", "call", "arguments"),
    [
        # The art does not fit.
        (20_000, outline, {}),
        (20_000, antialias, {}),
        # The art fits, but what is made from it does not.
        (6_000, outline, {"cell_width": 16, "cell_height": 16, "grow": "canvas", "width": 20.0}),
        (7_000, antialias, {"bleed": 1024}),
    ],
)
def test_a_job_too_large_for_memory_changes_nothing(side, call, arguments):
    image = new_image(side, side)
    kind = Gimp.ImageType.RGBA_IMAGE
    large = Gimp.Layer.new(image, "large", side, side, kind, 100, Gimp.LayerMode.NORMAL)
    image.insert_layer(large, None, 0)
    small = add_layer(image, ART)
    image.clean_all()

    with pytest.raises(Refused, match="not enough memory"):
        call(small, large, **arguments)

    assert not image.is_dirty()
    assert (size(image), bounds(large)) == ((side, side), (0, 0, side, side))
    assert distance(read(small), ART) == 0
