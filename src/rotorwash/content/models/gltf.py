"""Reads a `.gltf` or `.glb` file into a model, or refuses it and names what is wrong or unsupported."""

import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from rotorwash.base.errors import quoted
from rotorwash.base.reading import legible
from rotorwash.base.vector import Quat, axes_of
from rotorwash.content.models import schema
from rotorwash.content.models.model import Floats, Model, Piece
from rotorwash.content.models.primitives import TRIANGLE_LIMIT, Primitives
from rotorwash.content.models.source import EXTENSIONS, Source
from rotorwash.content.schema import NAME_LIMIT

DEPTH_LIMIT = 100
PIECE_LIMIT = 5000
REACH_LIMIT_M = 1e7

# glTF has +Y up, its front at +Z and its right at −X.
_TO_OUR_AXES = np.array([(-1.0, 0, 0, 0), (0, 0, 1, 0), (0, 1, 0, 0), (0, 0, 0, 1)])
# Without these, there would be too few copies of a mesh, or too many.
_REFUSED = ("EXT_mesh_gpu_instancing", "KHR_node_visibility")


def is_gltf(path: str | Path) -> bool:
    return os.fspath(path).casefold().endswith((".gltf", ".glb"))


def read_model(path: Path) -> Model:
    source = Source(path)
    primitives = Primitives(source)
    # What overflows is caught below, as a place that is not finite.
    with np.errstate(all="ignore"):
        model = Model(tuple(_pieces(source, primitives)))
    if not model.pieces:
        raise source.error("", "its scene holds no triangles")
    if not np.abs(model.places_m()).max() <= REACH_LIMIT_M:
        raise source.error("", f"it reaches over {REACH_LIMIT_M:,.0f} m from its origin")
    if np.ptp(model.places_m(), axis=0).max() < 1e-9:
        raise source.error("", "it has no size: all of its corners are at one place")
    left_out = ["animations"] * bool(source.gltf.animations) + sorted(primitives.materials.left_out)
    left_out += (quoted(name) for name in source.gltf.extensions_used[:20] if name not in EXTENSIONS)
    return replace(model, left_out=tuple(left_out))


def _pieces(source: Source, primitives: Primitives) -> Iterator[Piece]:
    made: dict[str, Piece] = {}
    triangles = pieces = 0
    for place, node, matrix, names in _nodes(source):
        if refused := [name for name in _REFUSED if name in node.extensions]:
            raise source.unsupported(place, quoted(refused[0]))
        if node.mesh is None:
            continue
        mesh = source.item(source.gltf.meshes, "meshes", node.mesh)
        if node.skin is not None:
            raise source.unsupported(place, "skinning", "apply the armature before exporting")
        if any(mesh.weights if node.weights is None else node.weights):
            raise source.unsupported(place, "a morph target with a weight", "apply it before exporting")
        for number, primitive in enumerate(mesh.primitives):
            if (key := f"meshes[{node.mesh}].primitives[{number}]") not in made:
                made[key] = primitives.piece(primitive, key)
            triangles, pieces = triangles + len(made[key].triangles), pieces + 1
            if triangles > TRIANGLE_LIMIT or pieces > PIECE_LIMIT:
                limit = f"{TRIANGLE_LIMIT:,} triangles or {PIECE_LIMIT:,} primitives"
                raise source.error(place, f"the scene is over the limit of {limit}")
            yield replace(made[key].placed(matrix), names=names)


def _nodes(source: Source) -> Iterator[tuple[str, schema.Node, Floats, tuple[str, ...]]]:
    """Each with its matrix into the project's axes, and the names from its root down to it."""
    gltf = source.gltf
    if gltf.scenes:
        roots = source.item(gltf.scenes, "scenes", gltf.scene).nodes
    else:
        children = {child for node in gltf.nodes for child in node.children}
        roots = [index for index in range(len(gltf.nodes)) if index not in children]
    seen: set[int] = set()

    def walk(
        index: int, above: Floats, names: tuple[str, ...], depth: int
    ) -> Iterator[tuple[str, schema.Node, Floats, tuple[str, ...]]]:
        node, place = source.item(gltf.nodes, "nodes", index), f"nodes[{index}]"
        if index in seen:
            raise source.error(place, "is its own ancestor, or has two parents; nodes must make a tree")
        if depth > DEPTH_LIMIT:
            raise source.error(place, f"nested deeper than the limit of {DEPTH_LIMIT}")
        seen.add(index)
        matrix = _local_matrix(source, place, node) @ above
        # Names are printed, and are typed into a shape, which takes none that is longer.
        names = (*names, legible(node.name, NAME_LIMIT)) if node.name else names
        yield place, node, matrix, names
        for child in node.children:
            yield from walk(child, matrix, names, depth + 1)

    for root in roots:
        yield from walk(root, _TO_OUR_AXES, (), 1)


def _local_matrix(source: Source, place: str, node: schema.Node) -> Floats:
    """For row vectors, which is how glTF's columns read when they are taken as rows."""
    if node.matrix:
        matrix = np.reshape(node.matrix, (4, 4))
        if not np.allclose(matrix[:, 3], (0.0, 0.0, 0.0, 1.0), atol=1e-4):
            raise source.unsupported(place, "a matrix with perspective", "it may be written by rows")
        return matrix
    if not 0.5 < (size := np.linalg.norm(node.rotation)) < 2.0:
        raise source.error(place, "its rotation is not a unit quaternion")
    x, y, z, w = np.divide(node.rotation, size).tolist()
    matrix = np.eye(4)
    matrix[:3, :3] = np.array(axes_of(Quat(w, x, y, z))) * np.array(node.scale)[:, None]
    matrix[3, :3] = node.translation
    return matrix
