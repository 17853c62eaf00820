"""Draws the theatre's airfields: their paving, their buildings, and their lamps when it is dark."""

import math
from collections.abc import Sequence
from itertools import groupby
from typing import Any

import numpy as np
from panda3d.core import BoundingBox, NodePath

from rotorwash.base.vector import Vec3
from rotorwash.content.airfields.airfield import Airfield
from rotorwash.maps.paving import paving_of
from rotorwash.view.scene.action import directions
from rotorwash.view.scene.daylight import Daylight
from rotorwash.view.scene.effects import lights
from rotorwash.view.scene.ground.land import Land
from rotorwash.view.scene.ground.paving import area_rows, lamps_of, stripe_rows
from rotorwash.view.scene.ground.terminals import Disc, Site, sites_on
from rotorwash.view.scene.optics.glance import Glance
from rotorwash.view.scene.shapes.figures import copies, shadows
from rotorwash.view.scene.shapes.mesh import Floats
from rotorwash.view.world3d.geometry import fill, indexed_node, vertex_table
from rotorwash.view.world3d.instances import figure_instances, lamp_instances, stain_instances
from rotorwash.view.world3d.layers import Layer, put_in
from rotorwash.view.world3d.shaders import Shaders

_PROUD_M = 0.01
_FLOOD_M = 16.0
_ROOF, _WARM = (0.42, 0.5, 0.56), 0.45
_BATCH = 3 * 600
_HALO_M, _LAMP_HEIGHT_M = 1.6, 0.5
# From the edge of the field, for a lens whose focal length is 1.
_GUIDES_WITHIN_M, _MARKINGS_WITHIN_M = 500.0, 2500.0


class DrawnAirfield:
    def __init__(
        self,
        fixed: "NodePath[Any]",
        shaders: Shaders,
        field: Airfield,
        land: Land,
        daylight: Daylight,
        clear: Sequence[Disc],
    ) -> None:
        west_m, south_m, east_m, north_m = field.bounds_m
        self._middle_m = Vec3(0.5 * (west_m + east_m), 0.5 * (south_m + north_m), field.level_m + _PROUD_M)
        self._radius_m = 0.5 * math.hypot(east_m - west_m, north_m - south_m)
        self._path = fixed.attach_new_node("airfield")
        self._path.set_pos(*self._middle_m)
        self._path.set_shader(shaders.load("paving"))
        self._path.set_shader_input("sunlit", (land.sunlit(self._middle_m), 0.0, 0.0, 0.0))
        paving = paving_of(field)
        self._lay(np.concatenate([stripe_rows(paving.ways), area_rows(paving.areas)]), 0)
        self._guides = self._lay(stripe_rows(paving.guides), 1)
        self._lay(stripe_rows(paving.runways), 2)
        self._markings = self._lay(stripe_rows(paving.markings), 3)
        self._build(shaders, sites_on(field, paving, clear), field.level_m, land, daylight)
        if daylight.darkness:
            lamps = lamps_of(field)
            places_m = np.column_stack([lamps[:, :2], np.full(len(lamps), field.level_m + _LAMP_HEIGHT_M)])
            lamp_instances(self._path, shaders).show(lights.lamps(places_m, _HALO_M, lamps[:, 2:]))

    def update(self, glance: Glance, reach_m: float) -> None:
        viewpoint = glance.viewpoint
        away_m = math.dist(viewpoint.position_m, self._middle_m) - self._radius_m
        is_seen = away_m < 0.0 or (
            away_m < reach_m and glance.widened.sizes([self._middle_m], self._radius_m)[0] > 0.0
        )
        for path, is_shown in (
            (self._path, is_seen),
            (self._guides, away_m < _GUIDES_WITHIN_M * viewpoint.focal_length),
            (self._markings, away_m < _MARKINGS_WITHIN_M * viewpoint.focal_length),
        ):
            (path.show if is_shown else path.hide)()

    def _build(
        self, shaders: Shaders, sites: list[Site], level_m: float, land: Land, daylight: Daylight
    ) -> None:
        for _, alike in groupby(sites, key=lambda each: each.size_m):
            figures, places, headings_rad, sizes_m = zip(*alike, strict=True)
            places_m = np.array([(*each, level_m) for each in places])
            rows = copies(places_m, headings_rad, land.sunlit_at(places_m), liveries=_ROOF, heat=_WARM)
            figure_instances(self._path, shaders, figures[0]).show(rows)
            stain_instances(self._path, shaders).show(shadows(rows, np.array(sizes_m), daylight.toward_light))
            if daylight.darkness:
                fronts_m = places_m - directions(headings_rad, np.zeros(len(rows))) * (
                    0.5 * sizes_m[0][1] + 1.0
                )
                heads = lights.lamps(np.add(fronts_m, (0.0, 0.0, 0.7 * sizes_m[0][2])), _HALO_M, lights.WARM)
                lamp_instances(self._path, shaders).show(heads)
                lamp_instances(self._path, shaders, "POOL").show(
                    lights.lamps(fronts_m, _FLOOD_M, lights.WARM, 0.7)
                )

    def _lay(self, rows: Floats, order: int) -> "NodePath[Any]":
        """In batches, which are culled one by one. Triangles that follow each other lie near each other."""
        layer = self._path.attach_new_node("layer")
        layer.set_two_sided(True)
        put_in(layer, Layer.PAVING, order)
        rows[:, :2] -= self._middle_m[:2]
        for first in range(0, len(rows), _BATCH):
            vertices, corners = np.unique(rows[first : first + _BATCH], axis=0, return_inverse=True)
            fill(table := vertex_table(vertex=2, edge=3, paint=3), vertices)
            path = indexed_node(table, corners.astype(np.uint16))
            margin_m = np.abs(vertices[:, 4]).max() + 1.0
            low_m, high_m = vertices[:, :2].min(axis=0) - margin_m, vertices[:, :2].max(axis=0) + margin_m
            path.node().modify_geom(0).set_bounds(
                BoundingBox((low_m[0], low_m[1], -1.0), (high_m[0], high_m[1], 1.0))
            )
            path.node().set_bounds_type(BoundingBox.BT_box)
            path.node().set_final(True)
            path.reparent_to(layer)
        return layer
