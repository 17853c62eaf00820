"""Draws loads, slings, hoist cables and fast ropes, and has the people drawn."""

from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from panda3d.core import NodePath

from rotorwash.base.vector import Vec3
from rotorwash.content.scenario import Scenario
from rotorwash.protocol.frame import Frame
from rotorwash.view.scene.ground.land import Land
from rotorwash.view.scene.optics.viewpoint import Viewpoint
from rotorwash.view.scene.shapes.cargo import cargo_mesh
from rotorwash.view.scene.shapes.figures import PLACE, SIZE, SLOPES, Figure, copies, shadows, slopes_at
from rotorwash.view.scene.shapes.mesh import Floats, bar, livery, painted
from rotorwash.view.scene.slings import Glide, line_place, load_place_m, point_m, slung
from rotorwash.view.world3d.folk import Folk
from rotorwash.view.world3d.instances import figure_instances, stain_instances
from rotorwash.view.world3d.shaders import Shaders

# On the screen, in half its heights.
_SMALLEST_LOAD, _THINNEST_LINE = 0.0016, 0.003
_MOST_THICKENED = 8.0
_SHADOW_FADES_M = 40.0
_HOOK_M = 0.35


class _Cord(NamedTuple):
    radius_m: float
    red: float
    green: float
    blue: float


_SLING, _LEG = _Cord(0.045, 0.92, 0.85, 0.6), _Cord(0.03, 0.92, 0.85, 0.6)
_LINES = {"hoist": _Cord(0.015, 0.9, 0.9, 0.9), "rope": _Cord(0.04, 0.75, 0.72, 0.55)}
_HOOK = _Cord(0.11, 1.0, 0.8, 0.1)


class Carried:
    def __init__(
        self, parent: "NodePath[Any]", shaders: Shaders, scenario: Scenario, land: Land, toward_light: Vec3
    ) -> None:
        self._cast, self._ground, self._land = scenario.cast, scenario.ground, land
        self._toward_light, self._glide = toward_light, Glide(scenario.cast)
        self._folk = Folk(parent, shaders, scenario, land, toward_light)
        specs = [each.kind for each in scenario.cast.cargo]
        kinds = list(dict.fromkeys(specs))
        self._loads = [figure_instances(parent, shaders, Figure(cargo_mesh(each))) for each in kinds]
        self._kinds = np.array([kinds.index(each) for each in specs])
        self._sizes_m = np.array([(each.width_m, each.length_m, each.height_m) for each in specs])
        self._shadows = stain_instances(parent, shaders)
        rod = painted(bar([(0.0, 0.0, 0.0), (0.0, 1.0, 0.0)], 1.0, 5), livery())
        self._cords = figure_instances(parent, shaders, Figure(None, gun=rod))

    def update(self, frame: Frame, blend: float, time_s: float, viewpoint: Viewpoint) -> list[Floats]:
        """Returns the emitters of marking smoke."""
        if not frame.work.rigs:
            self._folk.hide()
            self._cords.hide()
            return []
        steps, pieces, tops_m = self._glide.at(frame, blend), list[tuple[float, ...]](), {}
        for rig, line_m in zip(frame.work.rigs, steps.lines_m.tolist(), strict=True):
            flyer = self._cast.flyers[rig.aircraft]
            if rig.line and (place := line_place(flyer, rig)):
                top_m = tops_m[rig.aircraft] = point_m(flyer, frame.pose(rig.aircraft, blend), place)
                end_m = top_m - Vec3(0.0, 0.0, max(line_m, _HOOK_M))
                pieces.append((*top_m, *end_m, *_LINES[rig.line]))
                if rig.line == "hoist":
                    pieces.append((*end_m, end_m.x, end_m.y, end_m.z + _HOOK_M, *_HOOK))
        if frame.work.loads:
            pieces += self._show_loads(frame, blend, viewpoint)
        self._show_cords(np.array(pieces), viewpoint)
        return self._folk.update(frame, steps.people_m, tops_m, time_s, viewpoint)

    def _show_loads(self, frame: Frame, blend: float, viewpoint: Viewpoint) -> list[tuple[float, ...]]:
        """Returns the pieces of their slings."""
        loads, pieces = frame.work.loads, list[tuple[float, ...]]()
        places_m = np.array([load_place_m(each, blend) for each in loads])
        damage, agl_m = np.array([(min(each.damage, 1.0), each.agl_m) for each in loads]).T
        rows = copies(
            places_m,
            [each.heading_rad for each in loads],
            self._land.sunlit_at(places_m),
            slopes=slopes_at(self._ground, places_m),
            burnt=0.7 * damage,
            heat=0.3,
        )
        under = rows.copy()
        under[:, PLACE.stop - 1] -= agl_m
        # A ruined load lies crushed.
        rows[damage >= 1.0, SIZE] = 1.15, 1.05, 0.45
        for row, load in zip(rows, loads, strict=True):
            if load.aircraft >= 0 and (hook := (flyer := self._cast.flyers[load.aircraft]).equipment.hook):
                hook_m = point_m(flyer, frame.pose(load.aircraft, blend), hook.place)
                hung = slung(self._cast.cargo[load.load], load, hook_m, self._ground, row[SLOPES], blend)
                row[PLACE], row[SLOPES] = hung.place_m, hung.slopes
                points_m = hung.sling_m.tolist()
                pieces += ((*a, *b, *_SLING) for a, b in pairwise(points_m))
                pieces += ((*points_m[-1], *eye_m, *_LEG) for eye_m in hung.eyes_m.tolist())
        seen = viewpoint.sizes(places_m, self._sizes_m.max(axis=1)) > _SMALLEST_LOAD
        for kind, instances in enumerate(self._loads):
            instances.show(rows[seen & (self._kinds == kind)])
        # Its shadow is all that tells the eye how high a load hangs.
        stains = shadows(under, self._sizes_m, self._toward_light)
        stains[:, -1] *= 1.0 - agl_m / _SHADOW_FADES_M
        self._shadows.show(stains[agl_m < _SHADOW_FADES_M])
        return pieces

    def _show_cords(self, pieces: Floats, viewpoint: Viewpoint) -> None:
        """Each piece is its two ends and a `_Cord`. At its true width a cable would be under a pixel."""
        if not len(pieces):
            self._cords.hide()
            return
        starts_m, ends_m, radii_m = pieces[:, :3], pieces[:, 3:6], pieces[:, 6]
        east_m, north_m, up_m = (ends_m - starts_m).T
        ranges_m = np.linalg.norm(np.array([starts_m, ends_m]) - viewpoint.position_m, axis=2).min(axis=0)
        radii_m = np.clip(
            _THINNEST_LINE * ranges_m / viewpoint.focal_length, radii_m, _MOST_THICKENED * radii_m
        )
        level_m = np.hypot(east_m, north_m)
        self._cords.show(
            copies(
                starts_m,
                np.arctan2(east_m, north_m),
                1.0,
                sizes=np.column_stack([radii_m, np.hypot(level_m, up_m) + 1e-3, radii_m]),
                elevations_rad=np.arctan2(up_m, level_m),
                liveries=pieces[:, 7:],
            )
        )
