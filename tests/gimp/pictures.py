"""Art for the tests, and the outlines that it should get."""

import numpy as np
from scipy import ndimage

TEAL, GREEN, RED, MAGENTA = (20, 130, 170), (0, 255, 0), (255, 0, 0), (255, 0, 255)

# Arguments whose result ringed() predicts.
RING = {"width": 2.0, "color": "#00ff00", "antialias": "none"}


def box(side, left, top, right, bottom):
    """A boolean picture. `side` is one number, or the width and the height."""
    width, height = np.broadcast_to(side, 2)
    y, x = np.indices((height, width))
    return (left <= x) & (x < right) & (top <= y) & (y < bottom)


def disc(side, radius, samples=1):
    """The part of each pixel that a centred disc covers."""
    y, x = (np.indices((side * samples,) * 2) + 0.5) / samples - side / 2
    return (np.hypot(x, y) <= radius).reshape(side, samples, side, samples).mean(axis=(1, 3))


def paint(cover, rgb=TEAL):
    alpha = np.rint(np.asarray(cover, float) * 255)[..., None]
    return np.dstack([np.where(alpha > 0, rgb, 0), alpha]).astype(np.uint8)


def on_magenta(mask):
    return paint(mask) + paint(~mask, MAGENTA)


def pad(picture, margin):
    return np.pad(picture, [(margin, margin)] * 2 + [(0, 0)] * (picture.ndim - 2))


def around(mask, width):
    return (ndimage.distance_transform_edt(~mask) <= width) & ~mask


def ringed(mask, width=2, rgb=GREEN):
    return paint(mask) + paint(around(mask, width), rgb)


def has_color(picture, rgb):
    return (picture == (*rgb, 255)).all(axis=-1)


def distances(a, b):
    """Each pixel's largest difference in 8-bit levels, with colour weighted by alpha."""
    assert a.shape == b.shape

    def weighted(picture):
        alpha = picture[..., 3:].astype(float)
        return np.dstack([picture[..., :3] * alpha / 255, alpha])

    return np.abs(weighted(a) - weighted(b)).max(axis=-1)


def distance(a, b):
    return distances(a, b).max()


def scatter(rng, width, height, soft=True):
    """Blobs of random colours, with holes, specks and, if soft, glass and smooth edges."""
    field = ndimage.gaussian_filter(rng.normal(size=(height, width)), rng.uniform(1.5, 7))
    cover = np.clip((field / field.std() - rng.uniform(0, 1.2)) * 6, 0, 1)
    cover[rng.random(cover.shape) < 0.001] = 1
    if soft:
        cover[: height // 3] *= rng.choice([0.4, 1])
    picture = paint(cover if soft else cover > 0.5)
    colors = rng.integers(0, 256, (height, width, 3), np.uint8)
    picture[..., :3] = np.where(picture[..., 3:] > 0, colors, 0)
    return picture


SHAPE = box((40, 30), 10, 8, 24, 20) | box((40, 30), 20, 14, 31, 23)
ART = paint(SHAPE)
FULL = paint(np.ones((6, 8)))
