"""Where ground units can reach an aircraft: within their weapons' range, and not hidden by the hills."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rotorwash.content.missions.cast import Side, Unit
from rotorwash.content.theatres.ground import Ground, height_at, heights_at

_RAYS, _STEPS = 360, 160
_SAME_SITE_M = 120.0
_MOST_THREATS = 120


class Threat(NamedTuple):
    x_m: float
    y_m: float
    eye_m: float
    """Above the ground."""
    range_m: float


def threats_among(units: Iterable[Unit]) -> list[Threat]:
    """The enemy's that can fire at aircraft, where they start. Of neighbours, the longest range counts."""
    sites: dict[tuple[int, int], Threat] = {}
    for unit in units:
        ranges_m = [each.weapon.effective_range_m for each in unit.weapons if "air" in each.weapon.against]
        if unit.vehicle and ranges_m and unit.side == Side.ENEMY:
            site = round(unit.x_m / _SAME_SITE_M), round(unit.y_m / _SAME_SITE_M)
            if site not in sites or sites[site].range_m < max(ranges_m):
                sites[site] = Threat(unit.x_m, unit.y_m, unit.vehicle.height_m, max(ranges_m))
    return sorted(sites.values(), key=lambda each: -each.range_m)[:_MOST_THREATS]


def ceilings_m(
    ground: Ground, threats: Sequence[Threat], xs_m: NDArray[np.float64], ys_m: NDArray[np.float64]
) -> NDArray[np.float64]:
    """By row and column: how high above the ground one stays out of their reach. Infinite beyond them all."""
    lowest_m = np.full((len(ys_m), len(xs_m)), np.inf)
    for threat in threats:
        columns = np.flatnonzero(np.abs(xs_m - threat.x_m) <= threat.range_m)
        rows = np.flatnonzero(np.abs(ys_m - threat.y_m) <= threat.range_m)
        east_m, north_m = np.meshgrid(xs_m[columns] - threat.x_m, ys_m[rows] - threat.y_m)
        share = np.hypot(east_m, north_m) / max(threat.range_m, 1.0)
        ray = np.round(np.arctan2(east_m, north_m) / (2 * np.pi) * _RAYS).astype(int) % _RAYS
        step = np.minimum((share * _STEPS).astype(int), _STEPS - 1)
        masked_m = np.where(share <= 1.0, _shadows_m(ground, threat)[ray, step], np.inf)
        window = np.ix_(rows, columns)
        lowest_m[window] = np.minimum(lowest_m[window], masked_m)
    return lowest_m


def _shadows_m(ground: Ground, threat: Threat) -> NDArray[np.float64]:
    """By ray and step: the height of the threat's horizon above the ground there."""
    bearings = np.arange(_RAYS)[:, None] * (2 * np.pi / _RAYS)
    ranges_m = (np.arange(_STEPS) + 0.5) * (max(threat.range_m, 1.0) / _STEPS)
    land_m = heights_at(
        ground, threat.x_m + np.sin(bearings) * ranges_m, threat.y_m + np.cos(bearings) * ranges_m
    )
    eye_m = height_at(ground, threat.x_m, threat.y_m) + threat.eye_m
    shadows_m: NDArray[np.float64] = (
        eye_m + np.maximum.accumulate((land_m - eye_m) / ranges_m, axis=1) * ranges_m - land_m
    )
    return shadows_m
