"""Turns one primitive of a glTF mesh into a piece, still in its node's own axes."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rotorwash.base.errors import quoted
from rotorwash.content.models import schema
from rotorwash.content.models.accessors import Accessors
from rotorwash.content.models.materials import Materials, on_screen
from rotorwash.content.models.model import Floats, Piece, unit_rows
from rotorwash.content.models.source import Source

TRIANGLE_LIMIT = 500_000

_TRIANGLES, _STRIP = 4, 5
_DRACO = "KHR_draco_mesh_compression"


class Primitives:
    def __init__(self, source: Source) -> None:
        self._source, self._accessors = source, Accessors(source)
        self.materials = Materials(source)

    def piece(self, primitive: schema.Primitive, place: str) -> Piece:
        source = self._source
        if primitive.mode < _TRIANGLES:
            raise source.unsupported(place, f"drawing {'lines' if primitive.mode else 'points'}")
        if "POSITION" not in primitive.attributes:
            raise source.error(place, "has no POSITION")
        positions = primitive.attributes["POSITION"]
        has_plain_copy = source.item(source.gltf.accessors, "accessors", positions).buffer_view is not None
        if _DRACO in primitive.extensions and not has_plain_copy:
            raise source.unsupported(place, quoted(_DRACO))
        count = len(self._accessors.rows(positions, "VEC3"))
        triangles = self._triangles(primitive, count, place)
        # A file with no normals asks for flat faces, which cannot share their corners.
        is_flat = "NORMAL" not in primitive.attributes
        if is_flat:
            used, renumbered = triangles.ravel(), np.arange(triangles.size)
        else:
            used, renumbered = np.unique(triangles, return_inverse=True)

        def column(name: str, *types: str) -> Floats:
            if name not in primitive.attributes:
                raise source.error(place, f"has no {name}, which its material's texture needs")
            if len(rows := self._accessors.rows(primitive.attributes[name], *types)) != count:
                raise source.error(place, f"has {count:,} positions, but {len(rows):,} of {name}")
            picked: Floats = rows[used].astype(float)
            return picked

        def uvs(use: schema.TextureUse | None) -> Floats:
            if use is None:
                return np.zeros((len(used), 2))
            change = use.extensions.KHR_texture_transform
            number = use.tex_coord if change.tex_coord is None else change.tex_coord
            sine, cosine = math.sin(change.rotation), math.cos(change.rotation)
            turn = np.array([(cosine, -sine), (sine, cosine)])
            moved: Floats = (column(f"TEXCOORD_{number}", "VEC2") * change.scale) @ turn + change.offset
            return moved

        written, material = self.materials.read(primitive.material)
        surface, places = written.pbr_metallic_roughness, column("POSITION", "VEC3")
        colours = np.tile(surface.base_color_factor, (len(used), 1))
        if "COLOR_0" in primitive.attributes:
            tints = column("COLOR_0", "VEC3", "VEC4")
            colours[:, : tints.shape[1]] *= tints
        colours[:, :3] = on_screen(colours[:, :3])
        roughness = 0.7 if surface.metallic_roughness_texture else surface.roughness_factor
        return Piece(
            places,
            _face_normals(places) if is_flat else unit_rows(column("NORMAL", "VEC3")),
            colours,
            np.full(len(used), (1.0 - roughness) ** 2),
            np.hstack([uvs(surface.base_color_texture), uvs(written.emissive_texture)]),
            renumbered.reshape(-1, 3).astype(np.uint32),
            material,
        )

    def _triangles(self, primitive: schema.Primitive, count: int, place: str) -> NDArray[Any]:
        if primitive.indices is None:
            order = np.arange(count)
        else:
            order = self._accessors.rows(primitive.indices, "SCALAR")[:, 0]
            if order.dtype.kind != "u" or order.max() >= count:
                raise self._source.error(place, f"its indices must be whole numbers below {count:,}")
        if len(order) < 3 or (primitive.mode == _TRIANGLES and len(order) % 3):
            raise self._source.error(place, f"{len(order):,} corners do not make whole triangles")
        if len(order) > (3 * TRIANGLE_LIMIT if primitive.mode == _TRIANGLES else TRIANGLE_LIMIT + 2):
            raise self._source.error(place, f"over the limit of {TRIANGLE_LIMIT:,} triangles")
        if primitive.mode == _TRIANGLES:
            return order.reshape(-1, 3)
        each = np.arange(len(order) - 2)
        if primitive.mode == _STRIP:
            return order[np.column_stack([each, each + 1 + each % 2, each + 2 - each % 2])]
        return order[np.column_stack([each + 1, each + 2, 0 * each])]


def _face_normals(corners: Floats) -> Floats:
    first, second, third = corners[0::3], corners[1::3], corners[2::3]
    return np.repeat(unit_rows(np.cross(second - first, third - first)), 3, axis=0)
