"""An airfield's paving as rows of vertices: x and y, a stripe's edge, and the paint."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from rotorwash.content.airfields.airfield import Airfield
from rotorwash.content.airfields.parts import Helipad
from rotorwash.content.airfields.spec import HARD_SURFACES
from rotorwash.content.scenario import Scenario
from rotorwash.maps.markings import Stripe
from rotorwash.maps.paving import Area
from rotorwash.view.scene.shapes.mesh import Floats

_LONGEST_M = 160.0
"""Haze is worked out at the corners, so no side may be very long."""
_LAMP_EVERY_M = 60.0
_EDGE_LAMP, _THRESHOLD_LAMP, _TAXI_LAMP = (1.0, 0.93, 0.75), (0.3, 1.0, 0.45), (0.3, 0.45, 1.0)


def drawn_airfields(scenario: Scenario) -> list[Airfield]:
    """Without the helipads that the mission's own pads stand on, whose markings would clash."""

    def is_free(helipad: Helipad) -> bool:
        return all(math.dist(helipad.at, (each.x_m, each.y_m)) > each.radius_m for each in scenario.plan.pads)

    fields = ((each, tuple(filter(is_free, each.helipads))) for each in scenario.theatre.airfields)
    return [each if free == each.helipads else replace(each, helipads=free) for each, free in fields]


def area_rows(areas: Iterable[Area]) -> Floats:
    parts = [np.empty((0, 8))]
    for triangles_m, ink in areas:
        corners_m = _halved(triangles_m).reshape(-1, 2)
        parts.append(np.hstack([corners_m, np.tile((0.0, 0.0, 0.0, *ink), (len(corners_m), 1))]))
    return np.concatenate(parts)


def stripe_rows(stripes: Sequence[Stripe]) -> Floats:
    """A vertex is on the centreline, with the way to its right and its signed distance that way."""
    table = np.array([(*each.start, *each.end, each.width_m, *each.ink) for each in stripes]).reshape(-1, 8)
    lines_m = table[:, 2:4] - table[:, :2]
    lengths_m = np.maximum(np.linalg.norm(lines_m, axis=1), 1e-9)
    counts = np.ceil(lengths_m / _LONGEST_M).astype(int)
    of = np.repeat(np.arange(len(table)), counts)
    pieces = np.arange(len(of)) - (counts.cumsum() - counts)[of]
    shares = (pieces[:, None] + np.array((0, 0, 1, 0, 1, 1))) / counts[of, None]
    rows = np.empty((len(of), 6, 8))
    rows[..., :2] = table[of, None, :2] + shares[..., None] * lines_m[of, None]
    rows[..., 2:4] = (lines_m[:, ::-1] * (1.0, -1.0) / lengths_m[:, None])[of, None]
    rows[..., 4] = table[of, 4, None] * np.array((-0.5, 0.5, 0.5, -0.5, 0.5, -0.5))
    rows[..., 5:] = table[of, None, 5:]
    return rows.reshape(-1, 8)


def lamps_of(field: Airfield) -> Floats:
    """Each is x, y and a colour."""
    lamps: list[tuple[float, ...]] = []
    for runway in field.runways:
        if runway.surface not in HARD_SURFACES:
            continue
        aside, count = (
            runway.way.right * (0.5 * runway.width_m + 1.5),
            int(runway.length_m / _LAMP_EVERY_M) + 1,
        )
        for step in range(count + 1):
            middle = runway.ends[0] + runway.way * (runway.length_m * step / count)
            lamps += ((*(middle + aside * side), *_EDGE_LAMP) for side in (-1.0, 1.0))
        for end, side, displaced_m in zip(runway.ends, (1.0, -1.0), runway.displaced_m, strict=True):
            middle = end + runway.way * (side * displaced_m)
            lamps += ((*(middle + aside * (step / 4.5)), *_THRESHOLD_LAMP) for step in range(-4, 5))
    for at, way, _ in field.network.holds:
        lamps += ((*(at + way.right * side_m), *_TAXI_LAMP) for side_m in (-12.0, 12.0))
    for pad in field.helipads:
        reach_m = 0.5 * pad.size_m
        turns_rad = pad.heading_rad + np.pi * (0.25 + 0.5 * np.arange(4))
        lamps += (
            (
                pad.at.x + 1.41 * reach_m * np.sin(each),
                pad.at.y + 1.41 * reach_m * np.cos(each),
                *_THRESHOLD_LAMP,
            )
            for each in turns_rad
        )
    return np.array(lamps).reshape(-1, 5)


def _halved(triangles_m: Floats) -> Floats:
    """Long sides are cut in the middle. Neighbours cut the side that they share alike, so no crack opens."""
    done = [triangles_m[:0]]
    while len(triangles_m):
        sides_m = np.linalg.norm(np.roll(triangles_m, -1, axis=1) - triangles_m, axis=2)
        is_long = sides_m.max(axis=1) > _LONGEST_M
        done.append(triangles_m[~is_long])
        order = (sides_m[is_long].argmax(axis=1)[:, None] + np.arange(3)) % 3
        first, second, third = np.take_along_axis(triangles_m[is_long], order[..., None], 1).transpose(
            1, 0, 2
        )
        middle = 0.5 * (first + second)
        triangles_m = np.concatenate(
            [np.stack([first, middle, third], 1), np.stack([middle, second, third], 1)]
        )
    return np.concatenate(done)
