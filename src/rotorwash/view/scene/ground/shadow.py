"""Finds where on the screen an aircraft's shadow can fall, so that other pixels need not look for it."""

import math
from itertools import product
from typing import NamedTuple

import numpy as np

from rotorwash.base.vector import Vec3, into
from rotorwash.content.theatres.ground import Ground, height_at, heights_at
from rotorwash.view.scene.optics.viewpoint import Viewpoint

SHADOW_RANGE_M = 700.0
"""From the eye. The shadow has faded away by then."""

_CORNERS = np.array(list(product((-1.0, 1.0), repeat=2)))
_NEAREST_M = 0.01
_STEEPEST, _STRIDES = 1.25, 6


class Patch(NamedTuple):
    """From 0 at the left and the bottom of the screen to 1."""

    left: float
    right: float
    bottom: float
    top: float


def shadow_patch(
    ground: Ground, caster_m: Vec3, radius_m: float, toward_light: Vec3, viewpoint: Viewpoint
) -> Patch | None:
    """For a ball of this radius. It errs on the large side, and is None if no shadow can be seen."""
    reach_m = SHADOW_RANGE_M + math.dist(caster_m, viewpoint.position_m)
    if _lands_out_of_view(ground, caster_m, radius_m, toward_light, reach_m, viewpoint):
        return None
    # A row of boxes holds the shaft of shadow, and the ground is sought in each.
    middles_m = np.array(caster_m) - np.arange(0.0, reach_m + radius_m, radius_m)[:, None] * toward_light
    half_m = radius_m * np.hypot(0.5, 1.0)
    plan_m = middles_m[:, None, :2] + half_m * _CORNERS
    heights_m = heights_at(ground, plan_m[..., 0], plan_m[..., 1])
    # A crest or a gully may lie between a box's corners.
    lowest_m, highest_m = heights_m.min(axis=1) - 0.3 * half_m, heights_m.max(axis=1) + 0.3 * half_m
    floors_m, roofs_m = middles_m[:, 2] - half_m, middles_m[:, 2] + half_m
    touching = (floors_m <= highest_m) & (roofs_m >= lowest_m)
    levels_m = np.stack([np.maximum(floors_m, lowest_m), np.minimum(roofs_m, highest_m)], axis=1)[touching]
    boxes_m = np.dstack([np.tile(plan_m[touching], (1, 2, 1)), np.repeat(levels_m, 4, axis=1)])

    seen_m = (boxes_m - viewpoint.position_m) @ np.array(viewpoint.axes).T
    seen_m = seen_m[seen_m[..., 1].max(axis=1) > 0.0]
    across_m, ahead_m = seen_m[..., ::2], seen_m[..., 1:2]
    scale = 0.5 * viewpoint.focal_length / np.array([viewpoint.aspect, 1.0])
    # A box that reaches behind the eye is cut off there, and runs off the screen on its own side.
    places = 0.5 + scale * across_m / np.maximum(ahead_m, _NEAREST_M)
    cut = ahead_m.min(axis=1) < _NEAREST_M
    least = np.where(cut & (across_m.min(axis=1) < 0.0), 0.0, places.min(axis=1))
    most = np.where(cut & (across_m.max(axis=1) > 0.0), 1.0, places.max(axis=1))
    on_screen = ((least < 1.0) & (most > 0.0)).all(axis=1)
    if not on_screen.any():
        return None
    left, bottom = np.maximum(least[on_screen].min(axis=0), 0.0).tolist()
    right, top = np.minimum(most[on_screen].max(axis=0), 1.0).tolist()
    return Patch(left, right, bottom, top)


def _lands_out_of_view(
    ground: Ground, caster_m: Vec3, radius_m: float, toward_light: Vec3, reach_m: float, viewpoint: Viewpoint
) -> bool:
    """A quick test, which often spares the search. It strides down the shaft as far as no hill can rise."""
    (x_m, y_m, z_m), (east, north, up), clear_m = caster_m, toward_light, 0.0
    closing = up + _STEEPEST * math.hypot(east, north)
    for _ in range(_STRIDES):
        over_m = z_m - clear_m * up - height_at(ground, x_m - clear_m * east, y_m - clear_m * north)
        clear_m += max(over_m - radius_m * math.hypot(1.0, _STEEPEST), 0.0) / closing
    if clear_m > reach_m:
        return True
    first, last = (
        into(viewpoint.axes, caster_m - toward_light * along_m - viewpoint.position_m)
        for along_m in (clear_m, reach_m)
    )
    for axis, half in ((0, viewpoint.aspect / viewpoint.focal_length), (2, 1.0 / viewpoint.focal_length)):
        for side in (-1.0, 1.0):
            beyond_m = min(side * first[axis] - half * first.y, side * last[axis] - half * last.y)
            if beyond_m > radius_m * math.hypot(1.0, half):
                return True
    return False
