"""Draws the simulation's own trees and bushes near the eye. A narrow view affords them further out.

Beyond that they sink into a canopy, which the terrain raises on its own mesh.
"""

import math
from typing import Any

import numpy as np
from panda3d.core import NodePath

from rotorwash.content.scenario import Scenario
from rotorwash.content.scenery.plants import SMALLEST
from rotorwash.content.scenery.survey import foliage_of
from rotorwash.content.techref.works import FoliageSpec
from rotorwash.protocol.scenery import SceneryChanges
from rotorwash.view.scene.ground.land import Land
from rotorwash.view.scene.ground.patterns import Texels
from rotorwash.view.scene.ground.trees import Forest, Stand, crown_of, felled_figure
from rotorwash.view.scene.optics.glance import Glance
from rotorwash.view.scene.optics.viewpoint import Viewpoint
from rotorwash.view.scene.presets import Preset
from rotorwash.view.scene.shapes.figures import copies, slopes_at
from rotorwash.view.world3d.instances import Instances, figure_instances, quad_instances
from rotorwash.view.world3d.layers import Layer, put_in
from rotorwash.view.world3d.shaders import Shaders, Uniform

_CANOPY_SHARE = 0.8
"""Of the trees' mean height. Sight passes between their tips."""
_SMALLEST_IN_DETAIL = 0.11
_MOST_IN_DETAIL = 150
_WIDE_FOCAL_LENGTH = 2.4
_ZOOM_AFFORDS = 1.6
"""A narrow view also cuts off most of its wedge, above and below."""
_FARTHEST_M = 9000.0
_SLACK_M = 20.0


class Woods:
    def __init__(
        self,
        scene: "NodePath[Any]",
        shaders: Shaders,
        scenario: Scenario,
        cover: Texels,
        land: Land,
        preset: Preset,
    ) -> None:
        self._ground, self._range_m = scenario.ground, preset.tree_range_m
        self._detail = preset.tree_detail
        foliage = foliage_of(scenario.catalogue)
        heights_m = [each.height_m for each in foliage if each.look != "bush"]
        canopy_m = _CANOPY_SHARE * 0.5 * (1.0 + SMALLEST) * float(np.mean(heights_m or [0.0]))
        scene.set_shader_input("canopy_m", canopy_m)
        self._range = Uniform(scene, "tree_range_m")
        self._forest = Forest(scenario.scenery, cover, land)
        self._stand: Stand | None = None
        self._down = np.empty(0, bool)
        self._crowns = [_crowns(scene, shaders, each, near) for near in (True, False) for each in foliage]
        self._is_tree = np.array([each.look != "bush" for each in foliage])
        self._felled = figure_instances(scene, shaders, felled_figure())
        self._shadows = preset.tree_shadows and quad_instances(
            scene, shaders.load("tree_shadow"), Layer.STAINS, 1, ("place", "size")
        )
        self._felled_ids, self._reach_m = b"", 0.0
        self._glance: Glance | None = None

    def update(self, changes: SceneryChanges, viewpoint: Viewpoint, reach_m: float, is_idle: bool) -> None:
        is_unchanged = (felled := changes.felled.tobytes(), reach_m) == (self._felled_ids, self._reach_m)
        if is_unchanged and self._glance and self._glance.holds_for(viewpoint, is_idle):
            return
        self._glance, self._reach_m = (glance := Glance(viewpoint, _SLACK_M)), reach_m
        # The wedge of ground in view then has about the same area at any zoom.
        range_m = self._range_m * math.sqrt(max(1.0, viewpoint.focal_length / _WIDE_FOCAL_LENGTH))
        range_m = min(
            range_m * (_ZOOM_AFFORDS if range_m > self._range_m else 1.0), _FARTHEST_M, 1.25 * reach_m
        )
        self._range.set((range_m, 0.0, 0.0, 0.0))
        range_m += _SLACK_M
        stand = self._forest.in_view(glance.widened, range_m)
        if stand is not self._stand or felled != self._felled_ids:
            self._stand, self._felled_ids = stand, felled
            self._down = np.isin(stand.ids, changes.felled, kind="sort")
        radii_m = np.maximum(stand.rows[:, 4], stand.rows[:, 5])
        sizes = glance.sizes(stand.rows[:, :3], radii_m)
        seen = np.flatnonzero(sizes * range_m > radii_m * viewpoint.focal_length)
        ranges_m = np.linalg.norm(stand.rows[seen, :3] - viewpoint.position_m, axis=1)
        seen = seen[np.argsort(ranges_m)[: np.count_nonzero(ranges_m < range_m)]]
        rows, species, down, sizes = stand.rows[seen], stand.species[seen], self._down[seen], sizes[seen]

        near = sizes > _SMALLEST_IN_DETAIL / self._detail
        near &= np.cumsum(near) <= _MOST_IN_DETAIL * self._detail**2
        batches = np.where(down, -1, species + len(self._is_tree) * ~near)
        for index, crowns in enumerate(self._crowns):
            crowns.show(rows[batches == index])
        if self._shadows:
            self._shadows.show(rows[~down])
        if len(logs := rows[down & self._is_tree[species]].astype(float)):
            slopes = slopes_at(self._ground, logs[:, :3])
            self._felled.show(copies(logs[:, :3], logs[:, 3], logs[:, 7], sizes=logs[:, 5:6], slopes=slopes))
        else:
            self._felled.hide()


def _crowns(scene: "NodePath[Any]", shaders: Shaders, spec: FoliageSpec, near: bool) -> Instances:
    vertices, triangles = crown_of(spec.look, near=near)
    vertices[:, 2] = spec.crown_base + (1.0 - spec.crown_base) * vertices[:, 2]
    shader = shaders.load("tree", f"IS_{spec.look.upper()}")
    crowns = Instances(scene, shader, {"vertex": 3, "facing": 4}, vertices, triangles, ("place", "size"))
    crowns.path.set_two_sided(False)
    put_in(crowns.path, Layer.SOLID, 2 if near else 3)
    return crowns
