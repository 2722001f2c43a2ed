"""Errors in alpha against exact geometry."""

from collections.abc import Iterator

import art
import geometry
import numpy as np
import probe
import ways
from geometry import FAMILIES, Plane
from shapely import Geometry
from table import Row

CELL = 144
CASES = 12
WIDTHS = (1, 3, 8, 32)


def draw(shapes: list[list[Geometry]], width: float = 0) -> Plane:
    """A row of cells for each family."""
    grown = [[geometry.dilate(shape, width) if width else shape for shape in row] for row in shapes]
    return np.block([[geometry.rasterize(shape, CELL) for shape in row] for row in grown])


def random_shapes() -> list[list[Geometry]]:
    random = np.random.default_rng(7)
    return [[geometry.placed(family, CELL, random) for _ in range(CASES)] for family in FAMILIES]


def by_family(plane: Plane) -> list[Plane]:
    return np.vsplit(plane, len(FAMILIES))


def outlines() -> Iterator[Row]:
    shapes = random_shapes()
    picture = geometry.to_pixels(draw(shapes))
    truths = np.hstack([draw(shapes, width) for width in WIDTHS])

    yield ["mean (worst)", *FAMILIES]
    for way in (ways.procedure, ways.grow_and_fill, ways.drop_shadow, ways.gmic, ways.opencv):
        results = np.hstack([way(picture, width).alpha / 255 for width in WIDTHS])
        errors = map(geometry.edge_errors, by_family(results), by_family(truths))
        yield [ways.NAMES[way], *(f"{each.mean():.3f} ({each.max():.2f})" for each in errors)]


def smoothing() -> Iterator[Row]:
    truth = draw(random_shapes())
    hard = art.hardened(geometry.to_pixels(truth))
    before, after = (
        [plane.sum() for plane in by_family(np.abs(picture[..., 3] / 255 - truth))]
        for picture in (hard, probe.smooth(hard))
    )
    yield ["", *FAMILIES]
    yield ["hard edge's error / smoothed edge's", *(f"{r:.1f}" for r in np.divide(before, after))]
