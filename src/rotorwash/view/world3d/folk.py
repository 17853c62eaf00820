"""Draws people, on the ground and on a line, and the smoke of those who wait."""

import math
from collections import defaultdict
from typing import Any

import numpy as np
from panda3d.core import NodePath

from rotorwash.base.vector import Vec3
from rotorwash.content.scenario import Scenario
from rotorwash.content.techref.lifting import PersonLook
from rotorwash.content.theatres.ground import height_at
from rotorwash.protocol.frame import Frame
from rotorwash.protocol.work import PersonSeen
from rotorwash.view.scene.effects.puffs import Effect, emitters
from rotorwash.view.scene.ground.land import Land
from rotorwash.view.scene.optics.viewpoint import Viewpoint
from rotorwash.view.scene.shapes.figures import PLACE, SLOPES, Figure, copies, shadows, slopes_at
from rotorwash.view.scene.shapes.mesh import Floats
from rotorwash.view.scene.shapes.people import HANDS_UP_M, LITTER_BRIDLE_M, PHASES, Posture, person_mesh
from rotorwash.view.world3d.instances import Instances, figure_instances, stain_instances
from rotorwash.view.world3d.shaders import Shaders

# Of a person on the screen, in half its heights.
_SMALLEST, _SMALLEST_MOVING = 0.003, 0.015
_STRIDES_PER_S, _WAVES_PER_S = 1.4, 1.1
_WAVES_WITHIN_M, _WAVES_BEYOND_M = 500.0, 25.0
_SMOKE_ASIDE_M, _SMOKE_SERVES_M = 14.0, 70.0
_SCATTERED_M = (35.0, 90.0)
_ELBOW_ROOM_M = 0.9
_Shape = tuple[PersonLook, Posture, int, bool]


class Folk:
    def __init__(
        self, parent: "NodePath[Any]", shaders: Shaders, scenario: Scenario, land: Land, toward_light: Vec3
    ) -> None:
        self._parent, self._shaders, self._land, self._toward_light = parent, shaders, land, toward_light
        self._cast, self._ground = scenario.cast, scenario.ground
        self._shapes: dict[_Shape, Instances] = {}
        self._shadows = stain_instances(parent, shaders)
        self._smokes_m: list[Vec3] = []

    def update(
        self, frame: Frame, steps_m: Floats, tops_m: dict[int, Vec3], time_s: float, viewpoint: Viewpoint
    ) -> list[Floats]:
        """`tops_m` are where the aircraft's lines hang from. Returns the emitters of their smoke."""
        out = [n for n, each in enumerate(frame.work.people) if _is_out(each)]
        people, places_m = [frame.work.people[n] for n in out], steps_m[out]
        for row, each in enumerate(people):
            if each.aircraft in tops_m:
                places_m[row] = self._on_the_line_m(each, tops_m[each.aircraft], places_m[row, 2])
        sizes = viewpoint.sizes(places_m, 2.0).tolist() if people else []
        seen = [row for row, size in enumerate(sizes) if size > _SMALLEST]
        self._show(frame, [(people[row], sizes[row]) for row in seen], places_m[seen], time_s)
        return self._smoke(frame, time_s)

    def _on_the_line_m(self, one: PersonSeen, top_m: Vec3, down_m: float) -> Vec3:
        """The frame has its feet at the hook, which at the top would put it through the rotor."""
        held_m = LITTER_BRIDLE_M if one.is_lying else HANDS_UP_M
        floor_m = height_at(self._ground, top_m.x, top_m.y)
        return Vec3(top_m.x, top_m.y, max(top_m.z - max(down_m, held_m), floor_m))

    def _show(
        self, frame: Frame, seen: list[tuple[PersonSeen, float]], places_m: Floats, time_s: float
    ) -> None:
        rows_of: dict[_Shape, list[int]] = defaultdict(list)
        headings_rad, now, taken = [], frame.readout(), set()
        for row, (one, size) in enumerate(seen):
            east_m, north_m = now.x_m - one.x_m, now.y_m - one.y_m
            posture = _posture(one, math.hypot(east_m, north_m))
            rate_per_s = {"walking": _STRIDES_PER_S, "borne": 1.0, "waving": _WAVES_PER_S}.get(posture, 0.0)
            is_lively = rate_per_s and size > _SMALLEST_MOVING
            phase = int(PHASES * (rate_per_s * time_s + 0.37 * one.person)) % PHASES if is_lively else 0
            rows_of[self._cast.people[one.person].kind.look, posture, phase, one.health == "killed"].append(
                row
            )
            if one.aircraft >= 0:
                headings_rad.append(frame.readout(one.aircraft).heading_rad)
            elif posture in ("walking", "borne"):
                headings_rad.append(math.atan2(one.east_mps, one.north_mps))
            else:
                is_upright = posture != "litter" and math.hypot(east_m, north_m) > 3.0
                headings_rad.append(math.atan2(east_m, north_m) if is_upright else 0.3 * one.person)
                # Those who are called to a door or a cable all go to the one point.
                if (one.x_m, one.y_m) in taken:
                    out_m, way_rad = _ELBOW_ROOM_M * math.sqrt(1 + one.person % 12), 2.4 * one.person
                    places_m[row, :2] += out_m * math.sin(way_rad), out_m * math.cos(way_rad)
                    places_m[row, 2] = height_at(self._ground, *places_m[row, :2].tolist())
                taken.add((one.x_m, one.y_m))
        rows = copies(places_m, headings_rad, self._land.sunlit_at(places_m) if seen else 0.0, heat=1.0)
        for shape in rows_of.keys() - self._shapes.keys():
            self._shapes[shape] = figure_instances(self._parent, self._shaders, Figure(person_mesh(*shape)))
        if not seen:
            self.hide()
            return
        afoot = np.array([one.aircraft < 0 for one, _ in seen])
        lying = afoot & np.array([one.is_lying for one, _ in seen])
        slopes = slopes_at(self._ground, rows[:, PLACE])
        rows[lying, SLOPES] = slopes[lying]
        for shape, instances in self._shapes.items():
            instances.show(rows[rows_of[shape]]) if shape in rows_of else instances.hide()
        rows[:, SLOPES] = slopes
        sizes_m = np.where(lying[:, None], (0.8, 2.2, 0.4), (0.3, 0.3, 1.2))
        self._shadows.show(shadows(rows[afoot], sizes_m[afoot], self._toward_light))

    def hide(self) -> None:
        for instances in (*self._shapes.values(), self._shadows):
            instances.hide()

    def _smoke(self, frame: Frame, time_s: float) -> list[Floats]:
        """One serves all who are near. It lies downwind so as not to hide them, and stays as they walk."""
        now, smokes_m = frame.readout(), list[Vec3]()
        way_rad = math.atan2(now.steady_wind_east_mps, now.steady_wind_north_mps)
        for one in (each for each in frame.work.people if each.is_waiting and each.is_known):
            burning = (*smokes_m, *self._smokes_m)
            place_m = next(
                (at for at in burning if math.dist(at[:2], (one.x_m, one.y_m)) < _SMOKE_SERVES_M), None
            )
            if not place_m:
                x_m = one.x_m + _SMOKE_ASIDE_M * math.sin(way_rad)
                y_m = one.y_m + _SMOKE_ASIDE_M * math.cos(way_rad)
                place_m = Vec3(x_m, y_m, height_at(self._ground, x_m, y_m))
            if place_m not in smokes_m:
                smokes_m.append(place_m)
        self._smokes_m = smokes_m
        if not smokes_m:
            return []
        places_m = np.array(smokes_m)
        # The downwash scatters it. A pilot hovers into wind, which would blow it over the chase camera.
        ranges_m = np.linalg.norm(places_m - (now.x_m, now.y_m, now.z_m), axis=1)
        strengths = np.interp(ranges_m, _SCATTERED_M, (0.0, 1.0))
        seeds = places_m[:, 0].round()
        return [emitters(Effect.SIGNAL, places_m, 1.0, time_s + 100.0, seeds, strengths=strengths)]


def _is_out(one: PersonSeen) -> bool:
    """The safe are indoors once they have got there."""
    return one.where != "aboard" and (one.where != "safe" or bool(one.east_mps or one.north_mps))


def _posture(one: PersonSeen, range_m: float) -> Posture:
    if one.aircraft >= 0:
        return "hoisted" if one.is_lying else "hanging"
    if one.east_mps or one.north_mps:
        return "borne" if one.is_lying else "walking"
    if one.is_lying:
        return "litter"
    return "waving" if one.is_waiting and _WAVES_BEYOND_M < range_m < _WAVES_WITHIN_M else "standing"
