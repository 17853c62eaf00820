"""Draws the scenery's structures as they now stand, with their scars, their rubble and the craters."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray
from panda3d.core import NodePath

from rotorwash.content.scenario import Scenario
from rotorwash.content.scenery.survey import Building, buildings_of
from rotorwash.content.theatres.ground import heights_at
from rotorwash.protocol.scenery import Mark, SceneryChanges
from rotorwash.view.scene.action import Onsets, directions, places_of
from rotorwash.view.scene.daylight import Daylight
from rotorwash.view.scene.effects import lights
from rotorwash.view.scene.effects.puffs import LIVES_S, Effect, emitters, kill_emitters
from rotorwash.view.scene.ground.land import Land
from rotorwash.view.scene.optics.glance import Glance
from rotorwash.view.scene.optics.viewpoint import Viewpoint
from rotorwash.view.scene.shapes import buildings
from rotorwash.view.scene.shapes.figures import BURNT, PLACE, SIZE, copies, shadows, slopes_at, stains
from rotorwash.view.scene.shapes.mesh import Floats
from rotorwash.view.world3d.instances import Instances, figure_instances, lamp_instances, stain_instances
from rotorwash.view.world3d.shaders import Shaders

# Radii on the screen, in half its heights.
_SMALLEST, _SMALLEST_IN_DETAIL = 0.003, 0.022
_HOLED_FROM = 0.35
_LARGEST_SCAR_M = 1.5
_SLACK_M = 40.0
_WARM = 0.45
_PORCH_HALO_M = 2.2
_FIRES_M = (2.0, 5.0)


class Structures:
    def __init__(
        self, parent: "NodePath[Any]", shaders: Shaders, scenario: Scenario, land: Land, daylight: Daylight
    ) -> None:
        self._parent, self._shaders, self._ground, self._land = parent, shaders, scenario.ground, land
        self._all = every = buildings_of(scenario.scenery, scenario.catalogue)
        self._specs = list({each.type: each.spec for each in every}.values())
        self._types = np.array([self._specs.index(each.spec) for each in every], int)
        self._is_gabled = np.array([each.spec.look in buildings.EAVES for each in every], bool)
        figures = np.array([_figures_of(each) for each in every]).reshape(-1, 14)
        places_m, headings_rad, self._sizes_m = figures[:, :3], figures[:, 3], figures[:, 4:7]
        self._radii_m = 0.5 * np.linalg.norm(self._sizes_m * (1.0, 1.0, 2.0), axis=1)
        sunlit = land.sunlit_at(np.add(places_m, (0.0, 0.0, 3.0)))
        self._standing = copies(places_m, headings_rad, sunlit, liveries=figures[:, 8:11], heat=_WARM)
        feet_m = np.column_stack([places_m[:, :2], heights_at(self._ground, places_m[:, 0], places_m[:, 1])])
        self._fallen = copies(
            feet_m,
            headings_rad,
            sunlit,
            sizes=np.column_stack([self._sizes_m[:, :2], np.maximum(figures[:, 7] - feet_m[:, 2], 0.3)]),
            slopes=slopes_at(self._ground, feet_m),
            liveries=figures[:, 11:],
            heat=_WARM,
        )
        self._shade = shadows(self._fallen, self._sizes_m, daylight.toward_light)

        self._near: dict[int, Instances] = {}
        self._far, self._rubble, self._scars, self._craters = (
            figure_instances(parent, shaders, figure())
            for figure in (
                buildings.distant_figure,
                buildings.rubble_figure,
                buildings.scar_figure,
                buildings.crater_figure,
            )
        )
        self._stains = stain_instances(parent, shaders)
        doors_m = (
            feet_m - directions(headings_rad, 0.0) * (0.5 * self._sizes_m[:, 1:2] + 0.6) + (0.0, 0.0, 2.4)
        )
        self._porches = lights.lamps(doors_m, _PORCH_HALO_M, lights.WARM, 0.8)
        self._has_porch = np.array([each.spec.look in ("house", "church") for each in every], bool)
        self._lamps = [lamp_instances(parent, shaders, *each) for each in ((), ["POOL"]) if daylight.darkness]
        self._collapses = Onsets(len(every))
        self._targets = np.array([each.structure for each in scenario.cast.units if each.structure >= 0], int)
        self._revision = -1
        self._glance: Glance | None = None

    def update(self, changes: SceneryChanges, viewpoint: Viewpoint, is_idle: bool = False) -> None:
        if changes.revision != self._revision:
            self._take(changes)
        if not (self._glance and self._glance.holds_for(viewpoint, is_idle)):
            self._glance = Glance(viewpoint, _SLACK_M)
            self._show(self._glance, has_marks=len(changes.marks) > 0)

    def emitters(self, time_s: float) -> list[Floats]:
        """Of the dust of collapses, and of the fires of those that were targets."""
        ages_s = self._collapses.ages_s(self._collapsed, time_s)
        found = []
        if len(ids := np.flatnonzero(self._collapsed & (ages_s < LIVES_S[Effect.COLLAPSE]))):
            places_m = self._fallen[ids, PLACE]
            found.append(emitters(Effect.COLLAPSE, places_m, 0.7 * self._radii_m[ids], ages_s[ids], ids))
        if len(ids := self._targets[self._collapsed[self._targets]]):
            sizes_m = np.clip(0.5 * self._radii_m[ids], *_FIRES_M)
            found += kill_emitters(self._fallen[ids, PLACE] + (0.0, 0.0, 1.5), sizes_m, ages_s[ids], ids)
        return found

    def _show(self, glance: Glance, *, has_marks: bool) -> None:
        seen = glance.sizes(self._standing[:, PLACE], self._radii_m)
        shown = np.flatnonzero(seen > _SMALLEST)
        down = self._collapsed[shown]
        self._rubble.show(self._fallen[shown[down]])
        standing = shown[~down]
        far = (seen[standing] < _SMALLEST_IN_DETAIL) & self._is_gabled[standing]
        rows = self._standing[standing[far]]
        rows[:, SIZE] = self._sizes_m[standing[far]]
        self._far.show(rows)
        near = standing[~far]
        self._show_near(near)

        scorches = self._scorches
        if has_marks:
            self._scars.show(self._scar_rows[_large_enough(self._scar_rows, glance)])
            craters = _large_enough(self._crater_rows, glance)
            self._craters.show(self._crater_rows[craters])
            scorches = scorches[craters]
        shaded = np.concatenate([near[self._is_gabled[near]], shown[down]])
        self._stains.show(np.concatenate([self._shade[shaded], scorches]))

    def _show_near(self, near: NDArray[np.intp]) -> None:
        variants = 2 * self._types[near] + self._holed[near]
        wanted = set(variants.tolist())
        for variant in wanted - self._near.keys():
            figure = buildings.structure_figure(self._specs[variant // 2], holed=bool(variant % 2))
            self._near[variant] = figure_instances(self._parent, self._shaders, figure)
        for variant, instances in self._near.items():
            if variant in wanted:
                instances.show(self._standing[near[variants == variant]])
            else:
                instances.hide()

    def _take(self, changes: SceneryChanges) -> None:
        self._revision, damaged = changes.revision, changes.structures
        damage, self._collapsed = np.zeros(len(self._all)), np.zeros(len(self._all), bool)
        damage[damaged["structure"]] = damaged["damage"]
        self._collapsed[damaged["structure"]] = damaged["collapsed"] > 0
        self._glance = None
        self._holed = damage >= _HOLED_FROM
        self._standing[:, BURNT] = 0.5 * damage
        for lamps in self._lamps:
            lamps.show(self._porches[self._has_porch & (damage == 0.0) & ~self._collapsed])

        craters = changes.marks[changes.marks["structure"] < 0]
        places_m, radii_m = places_of(craters), craters["radius_m"][:, None]
        turns_rad, slopes = 9.0 * places_m[:, 0] % math.tau, slopes_at(self._ground, places_m)
        sunlit = self._land.sunlit_at(places_m)
        self._crater_rows = copies(places_m, turns_rad, sunlit, sizes=radii_m, slopes=slopes)
        self._scorches = stains(places_m, turns_rad, 2.4 * radii_m, slopes, (0.14, 0.11, 0.08, 0.7))

        marks = map(Mark._make, changes.marks[changes.marks["structure"] >= 0].tolist())
        scars = [
            _scar(self._all[each.structure], each) for each in marks if not self._collapsed[each.structure]
        ]
        rows = np.array([each for each in scars if each]).reshape(-1, 9)
        self._scar_rows = copies(
            rows[:, :3], rows[:, 3], 0.5, elevations_rad=rows[:, 4], sizes=rows[:, 5:6], liveries=rows[:, 6:]
        )
        self._scars.hide()
        self._craters.hide()


def _large_enough(rows: Floats, glance: Glance) -> NDArray[np.bool]:
    return glance.sizes(rows[:, PLACE], 2.0 * rows[:, SIZE.start]) > _SMALLEST


def _figures_of(building: Building) -> tuple[float, ...]:
    spec, finish = building.spec, buildings.finish_of(building.spec)
    return (
        *(building.x_m, building.y_m, building.top_m - spec.height_m, building.heading_rad),
        *(spec.width_m, spec.length_m, spec.height_m, building.rubble_top_m),
        *finish.roofs[building.id * 7 // 3 % len(finish.roofs)],
        *finish.walls,
    )


def _scar(building: Building, mark: Mark) -> tuple[float, ...] | None:
    """Moves a mark from the structure's box onto the wall or the roof that is drawn. Open work shows none."""
    spec, floor_m = building.spec, building.top_m - building.spec.height_m
    if spec.look in ("tower", "tank", "fence", "bank"):
        return None
    sine, cosine = math.sin(building.heading_rad), math.cos(building.heading_rad)
    east_m, north_m, up_m = mark.x_m - building.x_m, mark.y_m - building.y_m, mark.z_m - floor_m
    across_m, along_m = east_m * cosine - north_m * sine, east_m * sine + north_m * cosine
    x, y = 0.5 * spec.width_m, 0.5 * spec.length_m
    eave_m, ridge_m = buildings.roof_height_m(spec, x), buildings.roof_height_m(spec, 0.0)
    radius_m = min(max(mark.radius_m, 0.25), _LARGEST_SCAR_M, 0.45 * eave_m)

    def within(value_m: float, half_m: float) -> float:
        return math.copysign(min(abs(value_m), max(half_m - radius_m, 0.0)), value_m)

    turn_rad, tilt_rad = math.copysign(0.5 * math.pi, across_m), 0.0
    if up_m > eave_m - 0.05:
        across_m, along_m = within(across_m, x), within(along_m, y)
        up_m, tilt_rad = buildings.roof_height_m(spec, across_m), math.atan2(x, ridge_m - eave_m)
    else:
        up_m = min(up_m, eave_m - radius_m)
        if x - abs(across_m) < y - abs(along_m):
            across_m, along_m = math.copysign(x, across_m), within(along_m, y)
        else:
            across_m, along_m, turn_rad = (
                within(across_m, x),
                math.copysign(y, along_m),
                math.pi * (along_m < 0),
            )
    return (
        building.x_m + across_m * cosine + along_m * sine,
        building.y_m - across_m * sine + along_m * cosine,
        *(floor_m + up_m, building.heading_rad + turn_rad, tilt_rad, radius_m),
        *buildings.finish_of(spec).walls,
    )
