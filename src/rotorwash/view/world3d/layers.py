"""The order of drawing. What is solid goes from near to far, so that hidden pixels are never shaded."""

from enum import IntEnum
from typing import Any

from panda3d.core import NodePath, TransparencyAttrib


class Layer(IntEnum):
    SOLID = 0
    SHADOWED_TERRAIN = 50
    TERRAIN = 100
    SKY = 200
    TRANSLUCENT = 300


def put_in(path: "NodePath[Any]", layer: Layer, order: int = 0) -> None:
    path.set_bin("fixed", layer + order)
    if layer >= Layer.SKY:
        path.set_depth_write(False)
    if layer is Layer.TRANSLUCENT:
        path.set_transparency(TransparencyAttrib.M_alpha)
