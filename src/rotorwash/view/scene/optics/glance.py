"""Lets what stands still be culled once for several frames, by taking in a little more than is in view."""

import math

import numpy as np
from numpy.typing import ArrayLike

from rotorwash.view.scene.optics.viewpoint import Viewpoint
from rotorwash.view.scene.shapes.mesh import Floats

_TURN = 0.07
"""How far the view may swing, in half heights of the screen."""
_ZOOM, _EARLY = 0.01, 0.7


class Glance:
    """Whatever is in view of a viewpoint that it `holds_for` was in its own view."""

    def __init__(self, viewpoint: Viewpoint, slack_m: float, swing: float = 1.0) -> None:
        """A greater `swing` lets the view turn that many times further."""
        self.viewpoint, self.slack_m = viewpoint, slack_m
        self._slack_rad = swing * min(_TURN / viewpoint.focal_length, 0.05)
        tall, wide = (
            math.tan(
                min(math.atan((1.0 + _ZOOM) * half / viewpoint.focal_length) + 2.0 * self._slack_rad, 1.55)
            )
            for half in (1.0, viewpoint.aspect)
        )
        self.widened = viewpoint._replace(focal_length=1.0 / tall, aspect=wide / tall)

    def holds_for(self, viewpoint: Viewpoint, is_idle: bool = False) -> bool:
        """In a frame that `is_idle` it is given up early, so that it seldom runs out in a busy one."""
        own = self.viewpoint
        return (
            math.dist(own.position_m, viewpoint.position_m) <= self.slack_m * (_EARLY if is_idle else 1.0)
            and max(map(math.dist, own.axes, viewpoint.axes)) <= self._slack_rad
            and abs(viewpoint.focal_length / own.focal_length - 1.0) <= _ZOOM
            and viewpoint.aspect == own.aspect
        )

    def sizes(self, centres_m: ArrayLike, radii_m: Floats | float) -> Floats:
        """As `Viewpoint.sizes`."""
        padded_m = np.add(radii_m, self.slack_m)
        scale = self.viewpoint.focal_length / self.widened.focal_length
        sizes: Floats = self.widened.sizes(centres_m, padded_m) * (scale * radii_m / padded_m)
        return sizes
