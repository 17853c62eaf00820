"""Draws every aircraft of the cast, each as its own type and with its own stores."""

from collections import defaultdict
from typing import Any

import numpy as np
from panda3d.core import NodePath

from rotorwash.base.vector import Vec3, axes_of, out_of
from rotorwash.content.missions.cast import Cast
from rotorwash.protocol.battle import Gunner, Station
from rotorwash.protocol.commands import PLAYER
from rotorwash.protocol.frame import Frame
from rotorwash.view.scene.action import Action, Motion, Onsets, directions, places_of
from rotorwash.view.scene.cameras import Viewpoint
from rotorwash.view.scene.land import Land
from rotorwash.view.scene.mesh import Floats
from rotorwash.view.scene.puffs import Effect, emitters, kill_emitters
from rotorwash.view.scene.vehicles import LIVERIES
from rotorwash.view.world3d.helicopter import Helicopter
from rotorwash.view.world3d.shaders import Shaders

_RADIUS_M = 16.0
# Of that ball on the screen, in half its heights.
_SMALLEST, _SMALLEST_IN_DETAIL = 0.003, 0.12
_FLASH_S = 0.15
_SMOKES_FROM = 0.15
"""The damage to an engine, the transmission, the tanks or the airframe at which an aircraft trails smoke."""


class Fleet:
    def __init__(self, parent: "NodePath[Any]", shaders: Shaders, cast: Cast, land: Land) -> None:
        self._land, self._flyers = land, cast.flyers
        self.helicopters = [
            Helicopter(
                parent,
                shaders,
                flyer.aircraft,
                flyer.shape,
                flyer.profile.stores,
                LIVERIES[flyer.side] if flyer.role == "opfor" else None,
            )
            for flyer in cast.flyers
        ]
        self._stations = b""
        self._door_guns: dict[tuple[int, int], tuple[int, float]] = {}
        """The rounds that each has, and when it last spent one."""
        self._deaths = Onsets(len(cast.flyers))

    def update(
        self, frame: Frame, action: Action, blend: float, elapsed_s: float, viewpoint: Viewpoint, inside: bool
    ) -> list[Floats]:
        """Returns the emitters of their smoke and muzzle flashes. `inside` is for the player's alone."""
        self._arm(frame.battle.stations, action.time_s)
        count = len(frame.aircraft)
        motion = Motion(*(each[:count] for each in action.entities))
        places_m = motion.places_m if len(motion.places_m) else places_of(frame.aircraft)
        sizes = viewpoint.sizes(places_m, _RADIUS_M).tolist()
        sunlit = self._land.sunlit_at(places_m).tolist()
        for row, helicopter in enumerate(self.helicopters):
            if row != PLAYER and (row >= count or sizes[row] < _SMALLEST):
                helicopter.hide()
                continue
            helicopter.set_detailed(row == PLAYER or sizes[row] > _SMALLEST_IN_DETAIL)
            pose, readout = frame.pose(row, blend), frame.readout(row)
            helicopter.update(
                pose, readout, viewpoint.position_m, sunlit[row], elapsed_s, inside and row == PLAYER
            )
        found = self._wrecks(frame, action.time_s, places_m) + self._door_flashes(frame, blend, action.time_s)
        return found + self._fighting(action, motion) if len(motion.places_m) else found

    def _arm(self, stations: Any, time_s: float) -> None:
        if self._stations == (packed := stations.tobytes()):
            return
        self._stations = packed
        loads = defaultdict(list)
        for station in map(Station._make, stations.tolist()):
            loads[station.aircraft].append(station)
            if station.gunner:
                gun = station.aircraft, station.store
                rounds, fired_s = self._door_guns.get(gun, (station.rounds, -np.inf))
                has_fired = station.rounds < rounds and station.gunner == Gunner.FIRING
                self._door_guns[gun] = station.rounds, time_s if has_fired else fired_s
        for row, load in loads.items():
            self.helicopters[row].arm(load)

    def _door_flashes(self, frame: Frame, blend: float, time_s: float) -> list[Floats]:
        places_m = []
        for (row, index), (_, fired_s) in self._door_guns.items():
            if 0.0 <= time_s - fired_s < _FLASH_S:
                store, pose = self._flyers[row].profile.stores[index], frame.pose(row, blend)
                muzzle_m = store.place_m + Vec3(*directions(store.facing_rad, 0.0)[0].tolist())
                places_m.append(pose.position_m + out_of(axes_of(pose.attitude), muzzle_m))
        return [emitters(Effect.FLASH, np.array(places_m), 0.35, time_s + 100.0, 0)] if places_m else []

    def _wrecks(self, frame: Frame, time_s: float, places_m: Floats) -> list[Floats]:
        dead = np.zeros(len(self._flyers), bool)
        dead[: len(frame.aircraft)] = frame.aircraft["alive"] == 0
        dead_s = self._deaths.ages_s(dead, time_s)
        if not len(rows := np.flatnonzero(dead)):
            return []
        return kill_emitters(places_m[rows], 2.2, dead_s[rows], rows)

    def _fighting(self, action: Action, motion: Motion) -> list[Floats]:
        gunnery = action.battle.gunnery
        table = action.battle.entities[: len(gunnery)]
        clock_s, alive = action.time_s + 100.0, table["alive"] > 0
        harm = np.max([gunnery[name] for name in ("engines", "transmission", "fuel", "airframe")], axis=0)
        found = []
        if len(rows := np.flatnonzero(alive & (harm > _SMOKES_FROM))):
            exhausts_m = motion.places_m[rows] - 2.0 * directions(table["heading_rad"][rows], -0.4)
            strengths = 0.3 + 0.7 * harm[rows]
            found.append(
                emitters(
                    Effect.DAMAGE, exhausts_m, 1.0, clock_s, rows, motion.velocities_mps[rows], strengths
                )
            )
        for row in np.flatnonzero(alive & (table["firing"] > 0)).tolist():
            weapon = gunnery["weapon"][row]
            aim = directions(table["aim_bearing_rad"][row], table["aim_elevation_rad"][row])[0]
            if muzzles_m := self.helicopters[row].muzzles_m(weapon):
                places_m = motion.places_m[row] + np.array(muzzles_m) + 1.7 * aim
                found.append(emitters(Effect.FLASH, places_m, 0.4, clock_s, row))
        return found
