"""The order of drawing. What is solid goes from near to far, so that hidden pixels are never shaded."""

from enum import IntEnum
from typing import Any

from panda3d.core import ColorBlendAttrib, NodePath, TransparencyAttrib


class Layer(IntEnum):
    SOLID = 0
    SHADOWED_TERRAIN = 50
    TERRAIN = 100
    CLOUDS = 190
    SKY = 200
    PAVING = 220
    STAINS = 250
    FIGURES = 280
    """After the roads and the stains, which are drawn nearer than they are."""
    TRANSLUCENT = 300
    LUMINOUS = 400
    """What may add light as well as hide it. Its shaders multiply their colour by their opacity."""


def put_in(path: "NodePath[Any]", layer: Layer, order: int = 0) -> None:
    path.set_bin("fixed", layer + order)
    if layer >= Layer.SKY and layer is not Layer.FIGURES:
        path.set_depth_write(False)
    if layer in (Layer.PAVING, Layer.STAINS, Layer.TRANSLUCENT):
        path.set_transparency(TransparencyAttrib.M_alpha)
    if layer is Layer.LUMINOUS:
        blend = ColorBlendAttrib
        path.set_attrib(blend.make(blend.M_add, blend.O_one, blend.O_one_minus_incoming_alpha))
