"""Builds PNG files chunk by chunk, for the kinds and faults that Pillow does not write."""

import io
import struct
import subprocess
import zlib

import numpy as np
from PIL import Image

GREY, RGB, INDEXED, GREY_ALPHA, RGBA = 0, 2, 3, 4, 6
SIGNATURE = b"\x89PNG\r\n\x1a\n"

# Each pass's first column and row, and its steps.
ADAM7 = [
    (0, 0, 8, 8),
    (4, 0, 8, 8),
    (0, 4, 4, 8),
    (2, 0, 4, 4),
    (0, 2, 2, 4),
    (1, 0, 2, 2),
    (0, 1, 1, 2),
]


def chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def header(width, height, depth=8, color_type=RGBA, interlaced=False):
    fields = struct.pack(">IIBBBBB", width, height, depth, color_type, 0, 0, interlaced)
    return SIGNATURE + chunk(b"IHDR", fields)


def profile_chunk(profile):
    return chunk(b"iCCP", b"profile\0\0" + zlib.compress(profile))


def packed(row, depth):
    bits = (row.reshape(-1, 1).astype(int) >> np.arange(depth)[::-1]) & 1
    return np.packbits(bits).tobytes()


def encode(samples, depth=8, color_type=RGBA, extra=b"", interlaced=False):
    """`extra` holds the chunks that go before the pixels."""
    passes = [samples[y::dy, x::dx] for x, y, dx, dy in ADAM7] if interlaced else [samples]
    rows = b"".join(b"\0" + packed(row, depth) for part in passes if part.size for row in part)
    start = header(samples.shape[1], samples.shape[0], depth, color_type, interlaced)
    return start + extra + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")


def chunks(data):
    """The first chunk of each kind."""
    found, at = {}, len(SIGNATURE)
    while at < len(data):
        length, kind = struct.unpack_from(">I4s", data, at)
        found.setdefault(kind, data[at + 8 : at + 8 + length])
        at += 12 + length
    return found


def decode(data):
    """An RGBA file's stored values. Pillow would cut 16 bits to 8."""
    width, height, depth, color_type = struct.unpack_from(">IIBB", chunks(data)[b"IHDR"])
    assert color_type == RGBA
    if depth == 8:
        return np.array(Image.open(io.BytesIO(data)))

    command = ["magick", "png:-", "-endian", "MSB", "rgba:-"]
    raw = subprocess.run(command, input=data, capture_output=True, check=True).stdout
    return np.frombuffer(raw, ">u2").astype(np.uint16).reshape(height, width, 4)
