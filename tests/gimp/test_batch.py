"""A batch gives the pixels that the procedures give, one after the other, on an open image."""

import kit
import numpy as np
import png_bytes
import pytest
from kit import Gimp, Refused
from pictures import ART, SHAPE, distance, on_magenta, scatter
from PIL import Image

pytest_plugins = ["batch_kit"]

SHEET = {"cell_width": 16, "cell_height": 12, "cell_spacing": 2, "cell_margin": 1}
COLORS = {"on": "#00ff00", "off": "#c02040"}


def by_procedures(picture, color, edges, outline, bleed):
    deep = picture.dtype == np.uint16
    precision = Gimp.Precision.U16_NON_LINEAR if deep else Gimp.Precision.U8_NON_LINEAR
    layer = kit.sprite(picture, precision)
    (layer,) = kit.antialias(layer, **({"method": "none"} | edges))
    (layer,) = kit.outline(layer, color=color, **({"grow": "canvas"} | outline))
    (layer,) = kit.antialias(layer, method="none", bleed=bleed)
    return kit.read(layer, picture.dtype)


def assert_as_by_procedures(folders, picture, edges, outline, bleed=0):
    depth = 8 * picture.itemsize
    if depth == 8:
        Image.fromarray(picture).save(folders.source / "a.png")
    else:
        (folders.source / "a.png").write_bytes(png_bytes.encode(picture, depth))
    colors = ", ".join(f"{name}={color}" for name, color in COLORS.items())

    assert folders.run(colors=colors, bleed=bleed, **edges, **outline) == (2, 0, 0)

    for name, color in COLORS.items():
        expected = by_procedures(picture, color, edges, outline, bleed)
        assert np.array_equal(folders.pixels(f"a-{name}.png"), expected)


@pytest.mark.parametrize(
    "outline",
    [
        {},
        {"width": 5.5, "filter_size": 4, "shape": "diamond", "filter_edges": "both"},
        {"position": "inside", "color_source": "art"},
        {"position": "center", "outline_only": True, "side_top": False},
        {"contour": "outer", "gap": 4.0, "threshold": 0.5, "antialias": "coverage"},
        {"grow": "none"},
        {"grow": "layer"},
        SHEET,
        SHEET | {"grow": "layer"},
        SHEET | {"grow": "auto"},
    ],
    ids=str,
)
def test_outline(folders, outline):
    assert_as_by_procedures(folders, scatter(np.random.default_rng(1), 54, 42), {}, outline)


@pytest.mark.parametrize(
    "edges",
    [
        {"key": "color"},
        {"key": "corner", "method": "smooth"},
        {"key": "color", "method": "reduce", "factor": 3},
    ],
    ids=str,
)
def test_key_then_method_then_outline_then_bleed(folders, edges):
    assert_as_by_procedures(folders, on_magenta(SHAPE), edges, {"width": 2.0}, bleed=3)


def test_16_bits(folders):
    picture = scatter(np.random.default_rng(2), 40, 30).astype(np.uint16) * 257
    picture[..., :3] -= picture[..., :3] // 300

    assert_as_by_procedures(folders, picture, {}, {})


def test_a_picture_large_enough_for_threads_of_its_own(folders):
    picture = scatter(np.random.default_rng(3), 700, 500)

    assert_as_by_procedures(folders, picture, {"method": "smooth"}, {"width": 6.0}, bleed=2)


def test_color_is_used_if_there_are_no_variants(folders):
    Image.fromarray(ART).save(folders.source / "a.png")

    folders.run(color="#ff000080", grow="none")

    assert distance(folders.pixels("a.png"), kit.merged(ART, color="#ff000080")) <= 1


def test_variants_replace_even_a_transparent_color(folders):
    folders.save("a.png")

    assert folders.run(color="#ff000000", colors="on=lime") == (1, 0, 0)


def test_a_transparent_corner_keys_nothing(folders):
    black = ART * np.array([0, 0, 0, 1], np.uint8)
    Image.fromarray(black).save(folders.source / "a.png")

    folders.run(width=0.0, key="corner")

    assert np.array_equal(folders.pixels("a.png"), black)


def test_a_picture_smaller_than_a_cell_fails_alone(folders):
    folders.save("icon.png", size=12)
    folders.save("sheet.png", size=32)

    assert folders.run(cell_width=16, cell_height=16) == (1, 0, 1)
    assert folders.failures() == ["icon.png"] and "too small for one cell" in folders.report


def test_a_result_past_the_limit_fails_at_once(folders):
    folders.save("sheet.png", size=64)

    assert folders.run(cell_width=1, cell_height=1, width=1024.0) == (0, 0, 1)
    assert "too large" in folders.report


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"cell_width": 16}, "cell height"),
        ({"colors": "a=red, b=rgba(0, 0, 0, 0)"}, r"“rgba\(0, 0, 0, 0\)”.*transparent"),
        ({"width": 0.5, "antialias": "none"}, "draws nothing"),
    ],
)
def test_settings_that_fit_no_picture_are_refused(folders, arguments, cause):
    with pytest.raises(Refused, match=cause):
        folders.run(**arguments)


def test_both_folders_are_needed(folders):
    with pytest.raises(Refused, match="input folder"):
        kit.run(kit.BATCH, output_folder=folders.target)
    with pytest.raises(Refused, match="output folder"):
        kit.run(kit.BATCH, input_folder=folders.source)
