"""Draws rounds in flight, their trails, and everything that is made of puffs."""

from typing import Any

import numpy as np
from panda3d.core import NodePath

from rotorwash.base.vector import Vec3
from rotorwash.content.missions.cast import Cast
from rotorwash.protocol.battle import RoundKind
from rotorwash.view.scene.action import Action
from rotorwash.view.scene.effects.lights import firelight
from rotorwash.view.scene.effects.ordnance import burst_emitters, chaff_emitters, glow_streaks
from rotorwash.view.scene.effects.puffs import (
    EFFECT,
    MISTS,
    REACHES,
    SUNLIT,
    Effect,
    drawn_sizes_m,
    puff_rows,
)
from rotorwash.view.scene.effects.trails import Trails
from rotorwash.view.scene.ground.land import Land
from rotorwash.view.scene.optics.glance import Glance
from rotorwash.view.scene.optics.viewpoint import Viewpoint
from rotorwash.view.scene.shapes.figures import Figure, copies
from rotorwash.view.scene.shapes.mesh import Floats
from rotorwash.view.scene.shapes.stores import missile_mesh, round_length_m
from rotorwash.view.world3d.instances import (
    QUAD,
    Instances,
    figure_instances,
    lamp_instances,
    streak_instances,
)
from rotorwash.view.world3d.layers import Layer, put_in
from rotorwash.view.world3d.shaders import Shaders, Uniform

_WIND_CARRIES_M = 30.0
_MOST_OF_AN_EFFECT = 80
"""The nearest are kept. A gun's hundreds of strikes would only hide each other."""
_SMALLEST_MISSILE = 0.002
_CHANGING = (Effect.CHAFF, Effect.FLASH, *MISTS)
_HAS_A_BODY = np.isin(np.arange(len(RoundKind)), (RoundKind.ROCKET, RoundKind.MISSILE))


class Effects:
    def __init__(
        self,
        parent: "NodePath[Any]",
        shaders: Shaders,
        cast: Cast,
        land: Land,
        is_dim: bool,
        mist_share: float,
    ) -> None:
        self._land, self._trails = land, Trails()
        self._updated_s, self._has_missiles = 0.0, False
        self.are_changing = False
        """Whether any in view needs its emitter placed often, as the shader cannot carry it on."""
        root = parent.attach_new_node("effects")
        self._wind = Uniform(root, "wind_mps")
        # The last is for decoys, whose weapon is −1.
        self._lengths_m = np.array([*(round_length_m(chain.round) for chain in cast.weapons), 0.0])
        self._missiles = figure_instances(root, shaders, Figure(None, gun=missile_mesh()))
        self._smoke = streak_instances(root, shaders)
        self._puffs = [_puffs(root, shaders, effect, mist_share) for effect in Effect]
        self._glows = streak_instances(root, shaders)
        put_in(self._glows.path, Layer.LUMINOUS, 1 + len(Effect))
        self._firelight = [lamp_instances(root, shaders, *each) for each in (["FIRE"], ["POOL"]) if is_dim]

    def survey(self, action: Action, glance: Glance, wind_mps: Vec3, emitters: list[Floats]) -> None:
        """`emitters` are the smoke and dust of everything else."""
        self._updated_s = action.time_s
        self._show_missiles(action, glance.viewpoint)
        self._show_rounds(action, wind_mps, with_trails=True)
        kinds = action.battle.rounds["kind"].tolist()
        if RoundKind.CHAFF in kinds:
            emitters = [*emitters, chaff_emitters(action)]
        if len(action.battle.bursts):
            emitters = [*emitters, *burst_emitters(action)]
        shown = self._show_puffs(np.concatenate([np.empty((0, 12)), *emitters]), glance)
        self.are_changing = RoundKind.FLARE in kinds or not shown.isdisjoint(_CHANGING)

    def follow(self, action: Action, viewpoint: Viewpoint, wind_mps: Vec3, is_due: bool) -> None:
        """Between surveys the rounds move, and their trails if it `is_due`. The shader carries the puffs."""
        if self._has_missiles:
            self._show_missiles(action, viewpoint)
        is_laying = is_due and any(action.battle.rounds["burning"].tolist())
        self._show_rounds(action, wind_mps, with_trails=self._has_missiles or is_laying)

    def lay_trails(self, action: Action) -> None:
        self._trails.follow(action, Vec3(0.0, 0.0, 0.0))

    def _show_rounds(self, action: Action, wind_mps: Vec3, *, with_trails: bool) -> None:
        self._wind.set((*wind_mps, action.time_s - self._updated_s))
        if with_trails:
            self._smoke.show(self._trails.follow(action, wind_mps))
        if len(action.battle.rounds):
            self._glows.show(glow_streaks(action, self._lengths_m))
        else:
            self._glows.hide()

    def _show_missiles(self, action: Action, viewpoint: Viewpoint) -> None:
        near = _HAS_A_BODY[action.battle.rounds["kind"]]
        lengths_m = self._lengths_m[action.battle.rounds["weapon"]]
        if near.any():
            near &= viewpoint.sizes(action.rounds.places_m, lengths_m + 1e-6) > _SMALLEST_MISSILE
        self._has_missiles = bool(near.any())
        if not self._has_missiles:
            self._missiles.hide()
            return
        east, north, up = action.rounds.velocities_mps[near].T
        self._missiles.show(
            copies(
                action.rounds.places_m[near],
                np.arctan2(east, north),
                1.0,
                sizes=lengths_m[near, None],
                elevations_rad=np.arctan2(up, np.hypot(east, north)),
                heat=0.8,
            )
        )

    def _show_puffs(self, rows: Floats, glance: Glance) -> set[int]:
        """Returns the effects that are in view."""
        viewpoint = glance.viewpoint
        if len(rows):
            ranges_m = np.linalg.norm(rows[:, :3] - viewpoint.position_m, axis=1)
            rows[:, 3] = drawn_sizes_m(rows, ranges_m / viewpoint.focal_length)
            reaches_m = rows[:, 3] * REACHES[rows[:, EFFECT].astype(int)] + _WIND_CARRIES_M
            seen = glance.widened.sizes(rows[:, :3], reaches_m + 2.0 * np.abs(rows[:, 4:7]).sum(axis=1)) > 0.0
            rows, ranges_m = rows[seen], ranges_m[seen]
            rows[:, SUNLIT] = self._land.sunlit_at(rows[:, :3] + (0.0, 0.0, 5.0))
            rows = rows[np.lexsort((-ranges_m, rows[:, EFFECT]))]
        if self._firelight:
            lights = firelight(rows)[-_MOST_OF_AN_EFFECT:]
            for instances in self._firelight:
                instances.show(lights)
        ends = np.searchsorted(rows[:, EFFECT], np.arange(len(Effect) + 1)).tolist()
        for puffs, start, end in zip(self._puffs, ends, ends[1:], strict=False):
            puffs.show(rows[max(start, end - _MOST_OF_AN_EFFECT) : end])
        return set(rows[:, EFFECT].tolist())


def _puffs(parent: "NodePath[Any]", shaders: Shaders, effect: Effect, mist_share: float) -> Instances:
    rows = puff_rows(effect, mist_share if effect in MISTS else 1.0)
    corners = np.tile(
        [(-1.0, -1.0, 0.0), (1.0, -1.0, 0.0), (-1.0, 1.0, 0.0), (1.0, 1.0, 0.0)], (len(rows), 1)
    )
    puffs = Instances(
        parent,
        shaders.load("puff", *["MIST"] * (effect in MISTS)),
        {"vertex": 3} | dict.fromkeys(("timing", "thrown", "growth", "young", "old"), 4),
        np.hstack([corners, np.repeat(rows, 4, axis=0)]),
        4 * np.arange(len(rows))[:, None] + QUAD,
        ("place", "motion", "state"),
    )
    put_in(puffs.path, Layer.LUMINOUS, 1 + effect)
    return puffs
