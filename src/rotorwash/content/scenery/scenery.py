"""The ground with everything on it."""

from typing import NamedTuple

from rotorwash.content.theatres.ground import Ground


class Scenery(NamedTuple):
    """Kernels take this whole, so it holds only arrays, numbers and tuples of those."""

    ground: Ground
    skyline: Ground
    """The ground, raised to clear every tree and structure. It is the ground itself in the open."""
