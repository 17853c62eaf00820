"""Draws the ground units."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from panda3d.core import NodePath

from rotorwash.base.vector import Vec3
from rotorwash.content.scenario import Scenario
from rotorwash.view.scene.action import Action, Onsets, directions, moved_back
from rotorwash.view.scene.effects.puffs import Effect, emitters, kill_emitters
from rotorwash.view.scene.ground.land import Land
from rotorwash.view.scene.optics.glance import Glance
from rotorwash.view.scene.shapes.figures import (
    ELEVATION,
    HEADING,
    PLACE,
    SIZE,
    SLOPES,
    TRAVERSE,
    copies,
    shadows,
    slopes_at,
)
from rotorwash.view.scene.shapes.mesh import Floats
from rotorwash.view.scene.shapes.vehicles import LIVERIES, distant_figure, vehicle_figure
from rotorwash.view.world3d.instances import Instances, figure_instances, stain_instances
from rotorwash.view.world3d.shaders import Shaders

# Lengths on the screen, in half its heights.
_SMALLEST, _SMALLEST_IN_DETAIL = 0.0016, 0.02
_SEEN_TO_JUMP = 0.05
_SEEN_TO_MOVE = 0.009
"""In a second. That is about a pixel from one survey to the next."""
_RADAR_RADPS = 1.3
_DUSTY_MPS = 8.0
_WRECK_TRAVERSE_RAD, _WRECK_ELEVATION_RAD = 0.5, -0.14


class Units:
    """A unit that is a structure is left to the scenery."""

    def __init__(
        self, parent: "NodePath[Any]", shaders: Shaders, scenario: Scenario, land: Land, toward_light: Vec3
    ) -> None:
        self._ground, self._land, self._toward_light = scenario.ground, land, toward_light
        cast = scenario.cast
        numbered = enumerate(cast.units, len(cast.flyers))
        units = [(entity, unit, unit.vehicle) for entity, unit in numbered if unit.vehicle]
        figures = {spec: vehicle_figure(spec) for spec in dict.fromkeys(spec for *_, spec in units)}
        self._batches = [
            figure_instances(parent, shaders, each) for each in (*figures.values(), distant_figure())
        ]
        """One for each type, and the last for all that are far off."""
        self._shadows = stain_instances(parent, shaders)

        self._entities = np.array([entity for entity, *_ in units], int)
        self._liveries = np.array([LIVERIES[unit.side] for _, unit, _ in units])
        specs = [spec for *_, spec in units]
        self._types = np.array([list(figures).index(spec) for spec in specs])
        self._sizes_m = np.array([(spec.width_m, spec.length_m, spec.height_m) for spec in specs])
        self._on_foot = np.array([spec.is_on_foot for spec in specs])
        self._sweeps = np.array([spec.look == "radar" for spec in specs])
        self._muzzles_m = np.array([(*figures[spec].pivot_m[1:], figures[spec].muzzle_m) for spec in specs])
        self._longest_m = np.array([max(each) for each in self._sizes_m])
        # People are too thin to stand in for with a box of the ground that they cover.
        self._boxes_m = np.where(self._on_foot[:, None], (1.2, 1.2, 1.7), self._sizes_m.reshape(-1, 3))
        self._fallen_heights = np.where(self._on_foot, 0.15, 0.85)
        self._deaths = Onsets(len(units))
        self._is_lively = self._is_moving = False
        self._spans: list[tuple[Instances, slice]] = []

    def survey(self, action: Action, glance: Glance) -> None:
        """Choose which are drawn, and how they look, until the next survey."""
        if not (len(self._entities) and len(action.battle.entities)):
            return
        table, places_m = self._read(action)
        sizes = glance.sizes(places_m, self._longest_m)
        seen = ((table["present"] > 0) & (sizes > _SMALLEST)).nonzero()[0]
        batches = np.where(sizes[seen] >= _SMALLEST_IN_DETAIL, self._types[seen], len(self._batches) - 1)
        order = batches.argsort()
        seen = seen[order]
        ends = batches[order].searchsorted(np.arange(len(self._batches) + 1)).tolist()
        self._spans = []
        for instances, start, end in zip(self._batches, ends, ends[1:], strict=False):
            self._spans.append((instances, slice(start, end))) if start < end else instances.hide()
        table, sizes, self._near = table.take(seen), sizes[seen], ends[-2]
        self._shown, self._is_lively = self._entities[seen], bool((sizes > _SEEN_TO_JUMP).any())
        paces = np.hypot(table["east_mps"], table["north_mps"]) * sizes / self._longest_m[seen]
        self._is_moving = bool((paces > _SEEN_TO_MOVE).any())
        self._dress(seen, table, places_m[seen], self._near)
        self._place(action)

    def follow(self, action: Action, is_due: bool) -> None:
        """Between surveys they only move and aim, and only when that `is_due` unless one is close."""
        if (self._is_lively or (is_due and self._is_moving)) and len(action.battle.entities):
            self._place(action)

    def _dress(self, units: NDArray[np.intp], table: Any, places_m: Floats, near: int) -> None:
        """The first of them, as far as `near`, are drawn in detail."""
        dead = table["alive"] == 0
        self._rows = rows = copies(
            places_m,
            0.0,
            self._land.sunlit_at(places_m),
            liveries=self._liveries[units],
            burnt=np.where(dead, 1.0, 0.5 * (1.0 - table["health"])),
            heat=1.0 - 0.7 * dead,
        )
        # A wreck settles on its axles, and the fallen lie low.
        rows[:, SIZE.stop - 1] = np.where(dead, self._fallen_heights[units], 1.0)
        rows[near:, SIZE] *= self._boxes_m[units[near:]]
        self._dead, self._sweeping = dead.nonzero()[0], (self._sweeps[units] & ~dead).nonzero()[0]
        self._driven = driven = (~self._on_foot[units[:near]]).nonzero()[0]
        if near:
            rows[:near, SLOPES] = slopes_at(self._ground, places_m[:near])
            self._stains = shadows(rows[driven], self._sizes_m[units[driven]], self._toward_light)
            self._stain_shifts_m = self._stains[:, PLACE] - places_m[driven]

    def _place(self, action: Action) -> None:
        rows, table = self._rows, action.battle.entities.take(self._shown)
        rows[:, PLACE], rows[:, HEADING] = moved_back(table, action.lag_s).places_m, table["heading_rad"]
        if self._near:
            rows[:, TRAVERSE] = table["aim_bearing_rad"] - table["heading_rad"]
            rows[:, ELEVATION] = table["aim_elevation_rad"]
            rows[self._sweeping, TRAVERSE] = _RADAR_RADPS * action.time_s
            if len(self._dead):
                rows[self._dead, TRAVERSE] += _WRECK_TRAVERSE_RAD
                rows[self._dead, ELEVATION] = _WRECK_ELEVATION_RAD
        for instances, span in self._spans:
            instances.show(rows[span])
        if len(self._driven):
            stains, driven = self._stains, rows[self._driven]
            stains[:, PLACE], stains[:, HEADING] = driven[:, PLACE] + self._stain_shifts_m, driven[:, HEADING]
            self._shadows.show(stains)
        else:
            self._shadows.hide()

    def emitters(self, action: Action) -> list[Floats]:
        """Of their dust, smoke and muzzle flashes."""
        if not (len(self._entities) and len(action.battle.entities)):
            return []
        table, places_m = self._read(action)
        dead_s = self._deaths.ages_s((table["present"] > 0) & (table["alive"] == 0), action.time_s)
        return self._emitters(action, table, places_m, dead_s)

    def _read(self, action: Action) -> tuple[Any, Floats]:
        return action.battle.entities.take(self._entities), action.entities.places_m[self._entities]

    def _emitters(self, action: Action, table: Any, places_m: Floats, dead_s: Floats) -> list[Floats]:
        ids, (widths_m, _, heights_m) = self._entities, self._sizes_m.T
        velocities_mps = action.entities.velocities_mps[ids]
        speeds_mps = np.linalg.norm(velocities_mps, axis=1)
        working = (table["present"] > 0) & (table["alive"] > 0)
        clock_s = action.time_s + 100.0 + 0.37 * ids
        tops_m = places_m + np.outer(heights_m, (0.0, 0.0, 0.6))

        found = []
        if (each := working & ~self._on_foot & (speeds_mps > 1.0)).any():
            behind_m = (
                places_m[each] - velocities_mps[each] * (2.5 / speeds_mps[each, None]) + (0.0, 0.0, 0.5)
            )
            strengths = np.minimum(speeds_mps[each] / _DUSTY_MPS, 1.0)
            found.append(
                emitters(
                    Effect.DUST,
                    behind_m,
                    widths_m[each],
                    clock_s[each],
                    ids[each],
                    velocities_mps[each],
                    strengths,
                )
            )
        if (each := ~self._on_foot & (dead_s >= 0.0)).any():
            found += kill_emitters(tops_m[each], widths_m[each], dead_s[each], ids[each])
        if (each := working & (table["firing"] > 0)).any():
            along_m, up_m, barrels_m = self._muzzles_m[each].T
            muzzles_m = places_m[each] + np.outer(up_m, (0.0, 0.0, 1.0))
            muzzles_m += along_m[:, None] * directions(table["heading_rad"][each], 0.0 * up_m)
            aims = directions(table["aim_bearing_rad"][each], table["aim_elevation_rad"][each])
            sizes_m = 0.4 + 0.16 * barrels_m
            muzzles_m += (barrels_m + 0.5 * sizes_m)[:, None] * aims
            found.append(emitters(Effect.FLASH, muzzles_m, sizes_m, clock_s[each], ids[each]))
        return found
