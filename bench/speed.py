"""Times on one large layer."""

from collections.abc import Iterator
from functools import partial

import art
import probe
import ways
from graph import Graph
from kit import Gegl
from table import Row
from ways import best_time, seconds_for

SIDE = 4096
WIDTHS = (2, 8, 32, 128)


def rivals() -> Iterator[Row]:
    picture = art.scene(SIDE)
    yield ["seconds at width", *WIDTHS]
    for way, name in ways.NAMES.items():
        # Drop Shadow slows with the square of the width.
        widths = WIDTHS[:2] if way is ways.drop_shadow else WIDTHS
        times = [best_time(way, picture, width) for width in widths]
        yield [name, *times, *["not run"] * (len(WIDTHS) - len(widths))]


def kinds_of_art() -> Iterator[Row]:
    yield ["seconds at width", *WIDTHS]
    for draw in (art.scene, art.sheet, art.checkerboard, art.hairlines, art.noise, art.specks):
        picture = draw(SIDE)
        yield [draw.__name__, *(best_time(ways.procedure, picture, width, 2) for width in WIDTHS)]


def options() -> Iterator[Row]:
    scene, sheet = art.scene(SIDE), art.sheet(SIDE)
    with_cells = ways.procedure_with(cell_width=16, cell_height=16)
    yield ["at width 2", "seconds"]
    for name, way, picture in [
        ("scene", ways.procedure, scene),
        ("scene, 16 px cells", with_cells, scene),
        ("sheet", ways.procedure, sheet),
        ("sheet, 16 px cells", with_cells, sheet),
        ("scene, outer contour", ways.procedure_with(contour="outer"), scene),
        ("scene, outer contour, gap 16", ways.procedure_with(contour="outer", gap=16), scene),
        ("scene, color from the art", ways.procedure_with(color_source="art"), scene),
        ("hard scene", ways.procedure, art.hardened(scene)),
        ("hard scene, smoothed instead of outlined", ways.smooth, art.hardened(scene)),
    ]:
        yield [name, best_time(way, picture, 2)]


def kernels() -> Iterator[Row]:
    picture = art.scene(SIDE)
    yield ["seconds at width", *WIDTHS]
    for name in ("scalar", "baseline", "avx2"):
        if probe.use_kernels(name):
            yield [name, *(best_time(ways.core, picture, width) for width in WIDTHS)]


def time_a_live_outline(picture: probe.Pixels) -> list[float]:
    live = Graph("sprite:outline", picture, width=8.0)
    target = Gegl.Buffer.new("R'G'B'A u8", *live.bounds())

    def render(*area: int) -> float:
        rect = Gegl.Rectangle.new(*area)
        return seconds_for(partial(live.node.blit_buffer, target, rect, 0, Gegl.AbyssPolicy.NONE))

    first = render(*live.bounds())
    live.set(color="#ff0000")
    recolored = render(*live.bounds())
    live.draw(art.robot(64), 700, 800)
    return [first, recolored, render(680, 780, 104, 104)]


def threads() -> Iterator[Row]:
    picture = art.scene(SIDE)
    config = Gegl.config().props
    yield ["seconds at width 8", "whole layer", "a new color", "a 64 px stroke"]
    for count in sorted({1, config.threads}):
        config.threads = count
        runs = [time_a_live_outline(picture) for _ in range(3)]
        yield [f"threads: {count}", *map(min, zip(*runs, strict=True))]
