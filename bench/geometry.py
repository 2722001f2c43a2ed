"""Shapes whose outlines are known exactly, and the score of an edge against them."""

from collections.abc import Callable

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import Geometry, affinity

Plane = NDArray[np.float64]
Random = np.random.Generator


def star(points: int, outer: float, inner: float) -> Geometry:
    angles = np.arange(2 * points) * np.pi / points
    radii = np.tile([outer, inner], points)
    return shapely.Polygon(np.column_stack([radii * np.cos(angles), radii * np.sin(angles)]))


def turned(shape: Geometry, random: Random) -> Geometry:
    return affinity.rotate(shape, random.uniform(0, 360), origin=(0, 0))


def disc(radius: float) -> Geometry:
    return shapely.Point(0, 0).buffer(radius, quad_segs=64)


def glyph(random: Random) -> Geometry:
    """A capital of a 16 px sans-serif face, with stems of about 2 px."""
    bowl = [(4 * np.cos(a), 5 * np.sin(a)) for a in np.linspace(0.7, 2 * np.pi - 0.7, 60)]
    letters = [
        [[(3, -5), (-3, -5), (-3, 5), (3, 5)], [(-3, 0), (2.5, 0)]],
        [[(-4.5, -5), (4.5, -5)], [(0, -5), (0, 6)]],
        [[(-4.5, 6), (0, -6), (4.5, 6)], [(-3, 2), (3, 2)]],
        [[(-3, -6), (-3, 6)], [(4, -6), (-3, 1)], [(-1, -1), (4, 6)]],
        [bowl],
    ]
    strokes = shapely.MultiLineString(letters[random.integers(len(letters))])
    solid = strokes.buffer(random.uniform(0.8, 1.2), cap_style="flat", join_style="mitre")
    return solid & shapely.box(-9, -6, 9, 6)


def hairline(random: Random) -> Geometry:
    half = random.uniform(0.3, 0.75)
    return turned(shapely.box(-25, -half, 25, half), random)


def cross(random: Random) -> Geometry:
    arm = random.uniform(4, 8)
    return turned(shapely.box(-28, -arm, 28, arm) | shapely.box(-arm, -28, arm, 28), random)


FAMILIES: dict[str, Callable[[Random], Geometry]] = {
    "discs": lambda random: disc(random.uniform(4, 30)),
    "squares": lambda random: turned(star(2, *[random.uniform(10, 30)] * 2), random),
    "upright boxes": lambda random: shapely.box(
        *-random.uniform(3, 20, 2), *random.uniform(3, 20, 2)
    ),
    "sharp tips": lambda random: turned(star(5, 30, random.uniform(11, 16)), random),
    "concave corners": cross,
    "hairlines": hairline,
    "16 px glyphs": glyph,
}


def placed(family: str, size: int, random: Random) -> Geometry:
    """One of a family, at a random fraction of a pixel from the middle."""
    return affinity.translate(FAMILIES[family](random), *size / 2 + random.uniform(-0.5, 0.5, 2))


def dilate(shape: Geometry, width: float) -> Geometry:
    return shape.buffer(width, quad_segs=96)


def cut_at_pixel_borders(ring: Geometry) -> Plane:
    """The ring's points, with more added so that each segment lies within one pixel."""
    points = shapely.get_coordinates(shapely.segmentize(ring, 0.9))
    start, run = points[:-1], np.diff(points, axis=0)
    to_border = np.floor(np.maximum(start, points[1:])) - start
    crossings = np.divide(to_border, run, out=np.zeros_like(run), where=run != 0).clip(0, 1)
    shares = np.sort(np.column_stack([np.zeros(len(run)), crossings]))
    return np.vstack([*(start[:, None] + shares[..., None] * run[:, None]), points[-1]])


def rasterize(shape: Geometry, size: int) -> Plane:
    """The area of each pixel that a shape covers: the integral of its rings' heights."""
    steps = np.zeros((size + 1, size))
    for polygon in shapely.get_parts(shape):
        for ring in shapely.get_rings(shapely.geometry.polygon.orient(polygon)):
            points = cut_at_pixel_borders(ring)
            x, y = ((points[1:] + points[:-1]) / 2).T
            run = np.diff(points[:, 0])
            column, row = x.astype(int), y.astype(int)
            np.add.at(steps, (row, column), run * (row + 1 - y))
            np.add.at(steps, (row + 1, column), run * (y - row))
    return np.clip(np.cumsum(steps, axis=0)[:-1], 0, 1).round(9)


def edge_errors(result: Plane, truth: Plane) -> Plane:
    """The error in alpha of each pixel that is partly covered in either, or plainly wrong."""
    errors = np.abs(result - truth)
    partial = (np.abs(truth - 0.5) < 0.498) | (np.abs(result - 0.5) < 0.5)
    return errors[partial | (errors > 0.5)]


def to_pixels(alpha: Plane) -> NDArray[np.uint8]:
    pixels = np.zeros((*alpha.shape, 4), np.uint8)
    pixels[..., 3] = np.rint(alpha * 255)
    pixels[pixels[..., 3] > 0, :3] = 70, 130, 220
    return pixels
