"""A model as it is drawn: triangles in the project's axes, with all of its file's hierarchy applied."""

from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Wrap = Literal["repeat", "clamp", "mirror"]
Alpha = Literal["OPAQUE", "MASK", "BLEND"]


@dataclass(frozen=True, eq=False)
class Picture:
    texels: NDArray[np.uint8]
    """Rows from the top, of red, green, blue and alpha."""
    wraps: tuple[Wrap, Wrap]
    is_blocky: bool


class Material(NamedTuple):
    picture: Picture | None = None
    glow: tuple[float, ...] = (0.0, 0.0, 0.0)
    """The light that it gives. As with every colour here, these are levels on a screen."""
    glow_picture: Picture | None = None
    alpha: Alpha = "OPAQUE"
    cutoff: float = 0.5
    two_sided: bool = False
    unlit: bool = False


@dataclass(frozen=True, eq=False)
class Piece:
    """Triangles of one material. Their corners go anticlockwise as seen from the front."""

    places_m: Floats
    normals: Floats
    colours: Floats
    """With alpha."""
    gloss: Floats
    uvs: Floats
    """Each corner's place in the picture, then in the glow's picture."""
    triangles: NDArray[np.uint32]
    material: Material
    names: tuple[str, ...] = ()
    """Those of its node, and of every node above that."""

    def placed(self, matrix: Floats) -> "Piece":
        """By a 4 × 4 matrix for row vectors. A mirror image keeps its front outward."""
        right, forward, up = linear = matrix[:3, :3]
        # Unlike an inverse, the cofactors survive a scale of zero.
        cofactors = np.cross([forward, up, right], [up, right, forward])
        is_mirrored = right @ cofactors[0] < 0.0
        return replace(
            self,
            places_m=self.places_m @ linear + matrix[3, :3],
            normals=unit_rows(self.normals @ (-cofactors if is_mirrored else cofactors)),
            triangles=self.triangles[:, ::-1] if is_mirrored else self.triangles,
        )


@dataclass(frozen=True, eq=False)
class Model:
    pieces: tuple[Piece, ...]
    left_out: tuple[str, ...] = ()
    """What its file holds that changes neither its shape nor its colours, and is not shown."""

    @property
    def triangles(self) -> int:
        return sum(len(piece.triangles) for piece in self.pieces)

    def places_m(self) -> Floats:
        return np.concatenate([piece.places_m for piece in self.pieces])

    def bounds_m(self) -> tuple[Floats, Floats]:
        places_m = self.places_m()
        return places_m.min(axis=0), places_m.max(axis=0)

    def names(self) -> list[str]:
        """Of the nodes that have something to draw."""
        return sorted({name for piece in self.pieces for name in piece.names})

    def placed(self, matrix: Floats) -> "Model":
        return replace(self, pieces=tuple(piece.placed(matrix) for piece in self.pieces))


def unit_rows(vectors: Floats) -> Floats:
    lengths: Floats = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return vectors / np.maximum(lengths, 1e-300)
