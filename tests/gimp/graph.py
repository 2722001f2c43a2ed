"""The operations in a plain GEGL graph, with no GIMP around them."""

import numpy as np
from kit import Gegl, babl_format, configure


def pass_on_or_not(buffer, _area, hushed):
    if hushed[0]:
        buffer.stop_emission_by_name("changed")


class Graph:
    """A picture, placed at `x`, `y`, that feeds one operation."""

    def __init__(self, operation, picture, x=0, y=0, **arguments):
        self.dtype = picture.dtype
        self.hushed = [False]
        self.root = Gegl.Node()
        self.source = self.root.create_child("gegl:buffer-source")
        self.node = self.root.create_child(operation)
        self.source.link(self.node)
        self.replace(picture, x, y)
        self.set(**arguments)

    def set(self, **arguments):
        """Choices are given by name."""
        operation = self.node.get_gegl_operation()
        for key, value in arguments.items():
            if isinstance(value, str) and not key.endswith("color"):
                choices = type(operation.get_property(key)).__enum_values__.values()
                value = next(choice for choice in choices if choice.value_nick == value)
            configure(operation, **{key: value})

    def replace(self, picture, x=0, y=0):
        height, width = picture.shape[:2]
        self.buffer = Gegl.Buffer.new(babl_format(self.dtype), x, y, width, height)
        self.buffer.connect("changed", pass_on_or_not, self.hushed)
        self.draw(picture, x, y)
        self.source.set_property("buffer", self.buffer)

    def draw(self, picture, x, y, unnoticed=False):
        self.hushed[0] = unnoticed
        rect = Gegl.Rectangle.new(x, y, *picture.shape[1::-1])
        self.buffer.set(rect, babl_format(self.dtype), picture.tobytes())

    def bounds(self):
        box = self.node.get_bounding_box()
        return box.x, box.y, box.width, box.height

    def render(self, *area):
        area = area or self.bounds()
        rect, encoding = Gegl.Rectangle.new(*area), babl_format(self.dtype)
        target = Gegl.Buffer.new(encoding, *area)
        self.node.blit_buffer(target, rect, 0, Gegl.AbyssPolicy.NONE)
        data = target.get(rect, 1.0, encoding, Gegl.AbyssPolicy.NONE)
        return np.frombuffer(data, self.dtype).reshape(area[3], area[2], 4)
