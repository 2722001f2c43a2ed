"""The example scripts, each in Script-Fu and in Python-Fu."""

import runpy

import kit
import numpy as np
import pytest
from batch_kit import OPAQUE_GREEN, OPAQUE_RED, square
from kit import Gimp

pytest_plugins = ["batch_kit"]

EXAMPLES = kit.TOP / "data/examples"


def python_fu(example, function, *arguments):
    functions = runpy.run_path(str(EXAMPLES / f"{example.replace('-', '_')}.py"))
    functions[function.replace("-", "_")](*arguments)


def script_fu(example, function, *arguments):
    words = [str(a.get_id()) if isinstance(a, Gimp.Image) else f'"{a}"' for a in arguments]
    script = f'(load "{EXAMPLES / example}.scm") ({function} {" ".join(words)})'
    kit.run("plug-in-script-fu-eval", script=script)


@pytest.fixture(params=[python_fu, script_fu])
def call(request):
    return request.param


def test_one_image(call, folders):
    folders.save("hero.png")
    folders.target.mkdir()

    paths = str(folders.source / "hero.png"), str(folders.target / "hero.png")
    call("outline-image", "outline-image", *paths)

    result = folders.pixels("hero.png")
    assert np.array_equal(result[5:-5, 5:-5], square()[2:-2, 2:-2])
    assert tuple(result[8, 2]) == OPAQUE_GREEN
    assert Gimp.get_images() == []


def test_a_folder(call, folders):
    folders.save("hero.png")
    arguments = "outline-folder", "outline-folder", str(folders.source), str(folders.target)

    call(*arguments)

    assert tuple(folders.pixels("hero-selected.png")[8, 2]) == OPAQUE_GREEN
    assert tuple(folders.pixels("hero-blocked.png")[8, 2]) == OPAQUE_RED

    (folders.source / "broken.png").touch()
    with pytest.raises((RuntimeError, kit.Refused), match="broken.png"):
        call(*arguments)


def test_a_live_outline_is_recolored(call):
    image = kit.new_image(20, 20)
    layer = kit.add_layer(image, square(), 4, 4)

    call("live-outline", "add-live-outline", image, "#00ff00")
    assert tuple(kit.shown(image)[10, 4]) == OPAQUE_GREEN

    call("live-outline", "recolor-outline", image, "red")
    assert tuple(kit.shown(image)[10, 4]) == OPAQUE_RED
    assert kit.effects(layer) == ["sprite:outline"]
