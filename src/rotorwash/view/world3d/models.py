"""Turns a model into Panda3D's nodes, for a shader that is built on `glsl/surface.glsl`."""

from collections import defaultdict
from functools import cache, lru_cache
from typing import Any

import numpy as np
from panda3d.core import GeomNode, LMatrix4f, NodePath, SamplerState, Texture

from rotorwash.content.models.model import Floats, Material, Model, Picture, Piece
from rotorwash.view.world3d.geometry import fill, indexed_node, vertex_table
from rotorwash.view.world3d.layers import Layer, put_in
from rotorwash.view.world3d.shaders import Shaders

BLENDED = "blended"
"""The name of each node that can be seen through. Its scene says when it is drawn."""

_WRAPS: dict[str, Any] = {
    "repeat": SamplerState.WM_repeat,
    "clamp": SamplerState.WM_clamp,
    "mirror": SamplerState.WM_mirror,
}


def matrix_of(rows: Floats) -> LMatrix4f:
    return LMatrix4f(*rows.ravel().tolist())


@lru_cache(maxsize=32)
def model_node(model: Model) -> "NodePath[Any]":
    """Copy it, and leave this one as it is."""
    root: NodePath[Any] = NodePath("model")
    textures = cache(_texture)
    # What is blended stays apart, to be drawn from far to near.
    groups: dict[tuple[Material, int], list[Piece]] = defaultdict(list)
    for number, piece in enumerate(model.pieces):
        groups[piece.material, number if piece.material.alpha == "BLEND" else -1].append(piece)
    for (material, _), pieces in groups.items():
        path = _joined(pieces)
        path.name = BLENDED if material.alpha == "BLEND" else "opaque"
        path.reparent_to(root)
        if material.two_sided:
            path.set_two_sided(True)
        cutoff = material.cutoff if material.alpha == "MASK" else -1.0
        path.set_shader_inputs(
            base_picture=textures(material.picture),
            glow_picture=textures(material.glow_picture),
            glow=material.glow,
            surface=(cutoff, float(material.alpha == "BLEND"), float(material.unlit)),
        )
    return root


def lit_model(model: Model, parent: "NodePath[Any]", shaders: Shaders) -> "NodePath[Any]":
    """A copy in the world's light."""
    node = model_node(model).copy_to(parent)
    node.set_shader(shaders.load("surface+model"))
    for blended in node.find_all_matches(BLENDED):
        put_in(blended, Layer.TRANSLUCENT)
    return node


def _joined(pieces: list[Piece]) -> "NodePath[GeomNode]":
    table = vertex_table(vertex=3, facing=3, gloss=1, paint=4, uvs=4)
    columns = ((each.places_m, each.normals, each.gloss, each.colours, each.uvs) for each in pieces)
    fill(table, np.concatenate([np.column_stack(each) for each in columns]))
    starts = np.cumsum([0, *(len(each.places_m) for each in pieces[:-1])])
    corners = np.concatenate([each.triangles + start for each, start in zip(pieces, starts, strict=True)])
    return indexed_node(table, corners.astype(np.uint32))


def _texture(picture: Picture | None) -> Texture:
    picture = picture or Picture(np.full((1, 1, 4), 255, np.uint8), ("clamp", "clamp"), True)
    height, width = picture.texels.shape[:2]
    texture = Texture("picture")
    texture.setup_2d_texture(width, height, Texture.T_unsigned_byte, Texture.F_rgba8)
    # OpenGL's first row is at v = 0, which in glTF is the top.
    texture.set_ram_image_as(picture.texels.tobytes(), "RGBA")
    texture.wrap_u, texture.wrap_v = (_WRAPS[each] for each in picture.wraps)
    texture.minfilter = (
        SamplerState.FT_linear_mipmap_linear if width * height > 1 else SamplerState.FT_nearest
    )
    texture.magfilter = SamplerState.FT_nearest if picture.is_blocky else SamplerState.FT_linear
    return texture
