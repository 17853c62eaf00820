"""Turns NumPy arrays into Panda3D's geometry and textures."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray
from panda3d.core import (
    Geom,
    GeomNode,
    GeomTriangles,
    GeomVertexArrayFormat,
    GeomVertexData,
    GeomVertexFormat,
    NodePath,
    OmniBoundingVolume,
    SamplerState,
    Texture,
)

from rotorwash.view.scene.ground.patterns import Texels
from rotorwash.view.scene.shapes.mesh import Floats, Mesh


def vertex_table(**widths: int) -> GeomVertexData:
    """An empty table with these columns of floats. Shaders know the column `vertex` as `p3d_Vertex`."""
    return GeomVertexData("vertices", GeomVertexFormat.register_format(layout_of(widths)), Geom.UH_static)


def layout_of(widths: Mapping[str, int]) -> GeomVertexArrayFormat:
    layout = GeomVertexArrayFormat()
    for name, width in widths.items():
        layout.add_column(name, width, Geom.NT_float32, Geom.C_point if name == "vertex" else Geom.C_other)
    return layout


def fill(table: GeomVertexData, rows: NDArray[np.floating], array: int = 0) -> None:
    table.modify_array_handle(array).copy_data_from(np.ascontiguousarray(rows, np.float32).tobytes())


def indexed_node(table: GeomVertexData, triangles: NDArray[np.uint16 | np.uint32]) -> "NodePath[GeomNode]":
    primitive = GeomTriangles(Geom.UH_static)
    primitive.set_index_type(Geom.NT_uint16 if triangles.dtype == np.uint16 else Geom.NT_uint32)
    primitive.modify_vertices().modify_handle().copy_data_from(triangles.tobytes())
    return _node(table, primitive)


def set_triangles(path: "NodePath[GeomNode]", triangles: NDArray[np.uint32]) -> None:
    """Of an `indexed_node` that was made with the same type."""
    primitive = path.node().modify_geom(0).modify_primitive(0)
    primitive.modify_vertices().modify_handle().copy_data_from(triangles.tobytes())


def triangles_node(triangles: Floats) -> "NodePath[GeomNode]":
    return _unindexed_node(vertex_table(vertex=3), triangles.reshape(-1, 3))


def mesh_node(mesh: Mesh) -> "NodePath[GeomNode]":
    """For the shader `solid`."""
    return _unindexed_node(vertex_table(vertex=3, facing=3, paint=4), mesh_rows(mesh))


def mesh_rows(mesh: Mesh) -> Floats:
    """For each corner its place, the way that its triangle faces, and its paint."""
    of_faces = np.repeat(np.hstack([mesh.normals(), mesh.paints]), 3, axis=0)
    return np.hstack([mesh.triangles.reshape(-1, 3), of_faces])


def never_cull(path: "NodePath[GeomNode]") -> None:
    """For geometry that its shader puts in place."""
    path.node().set_bounds(OmniBoundingVolume())
    path.node().set_final(True)


def filtering_for(*, blends: bool, in_software: bool) -> SamplerState:
    filtering = SamplerState()
    filtering.minfilter = (
        SamplerState.FT_linear_mipmap_linear if blends else SamplerState.FT_linear_mipmap_nearest
    )
    # Mesa's software renderer can take many minutes over one frame with anisotropic filtering.
    filtering.anisotropic_degree = 1 if in_software else 8
    filtering.lod_bias = -0.8 if in_software else 0.0
    return filtering


def between_mipmaps() -> SamplerState:
    """For a look-up at a level that changes smoothly."""
    filtering = SamplerState()
    filtering.minfilter = SamplerState.FT_linear_mipmap_linear
    filtering.wrap_u = filtering.wrap_v = SamplerState.WM_clamp
    return filtering


def without_mipmaps() -> SamplerState:
    """For a texture that is never much reduced. It saves software OpenGL a third of each look-up."""
    filtering = SamplerState()
    filtering.minfilter = SamplerState.FT_linear
    return filtering


def texture_of(texels: Texels, *, tiles: bool, filtering: SamplerState) -> Texture:
    texture = Texture("texels")
    texture.setup_2d_texture(texels.shape[1], texels.shape[0], Texture.T_unsigned_byte, Texture.F_rgba8)
    # Panda3D keeps blue first, and its own reordering is several times slower.
    reordered = texels.copy()
    reordered[..., 0], reordered[..., 2] = texels[..., 2], texels[..., 0]
    texture.set_ram_image(reordered.tobytes())
    texture.default_sampler = filtering
    texture.wrap_u = texture.wrap_v = SamplerState.WM_repeat if tiles else SamplerState.WM_clamp
    return texture


def _unindexed_node(table: GeomVertexData, rows: Floats) -> "NodePath[GeomNode]":
    fill(table, rows)
    primitive = GeomTriangles(Geom.UH_static)
    primitive.add_next_vertices(len(rows))
    path = _node(table, primitive)
    path.set_two_sided(True)
    return path


def _node(table: GeomVertexData, primitive: GeomTriangles) -> "NodePath[GeomNode]":
    geom = Geom(table)
    geom.add_primitive(primitive)
    node = GeomNode("triangles")
    node.add_geom(geom)
    return NodePath(node)
