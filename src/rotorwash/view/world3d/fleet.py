"""Draws every aircraft of the cast, each as its own type and with its own stores."""

import logging
from collections.abc import Mapping
from functools import reduce
from operator import itemgetter
from typing import Any

import numpy as np
from panda3d.core import NodePath

from rotorwash.base.errors import InputError, quoted
from rotorwash.base.vector import Vec3, axes_of, into, out_of
from rotorwash.content.models.rigging import Rig, rig_of
from rotorwash.content.scenario import Scenario
from rotorwash.content.techref.aircraft import AircraftSpec
from rotorwash.content.techref.catalogue import Catalogue
from rotorwash.protocol.battle import Gunner, Station
from rotorwash.protocol.commands import PLAYER
from rotorwash.protocol.frame import Frame, Pose, Readout
from rotorwash.view.knowledge import stations_of
from rotorwash.view.scene.action import Action, Motion, Onsets, directions, places_of
from rotorwash.view.scene.daylight import daylight_of
from rotorwash.view.scene.effects.puffs import Effect, emitters, kill_emitters
from rotorwash.view.scene.ground.land import Land
from rotorwash.view.scene.optics.glance import Glance
from rotorwash.view.scene.optics.viewpoint import Viewpoint
from rotorwash.view.scene.shapes.mesh import Floats
from rotorwash.view.scene.shapes.vehicles import LIVERIES
from rotorwash.view.world3d.helicopter import Helicopter
from rotorwash.view.world3d.shaders import Shaders

_log = logging.getLogger("rotorwash.view")

_RADIUS_M = 16.0
# Of that ball on the screen, in half its heights.
_SMALLEST, _SMALLEST_IN_DETAIL = 0.003, 0.12
_FLIES_M = 20.0
"""Between two surveys, so one that is this far out of view may come into it."""
_FLASH_S = 0.15
_SMOKES_FROM = 0.15
"""The damage to an engine, the transmission, the tanks or the airframe at which an aircraft trails smoke."""


_MOTION = itemgetter(
    *map(Readout._fields.index, ("x_m", "y_m", "z_m", "east_mps", "north_mps", "climb_mps")),
    *(Readout._fields.index(f"attitude_{part}") for part in "wxyz"),
)


class Fleet:
    def __init__(self, parent: "NodePath[Any]", shaders: Shaders, scenario: Scenario, land: Land) -> None:
        self._land, self._flyers = land, scenario.cast.flyers
        is_dusk = daylight_of(scenario).darkness > 0.0
        types = dict.fromkeys(flyer.aircraft for flyer in self._flyers)
        rigs = {aircraft: _rig_if_sound(scenario.catalogue, aircraft) for aircraft in types}
        self.helicopters = [
            Helicopter(
                parent,
                shaders,
                flyer.aircraft,
                flyer.shape,
                flyer.profile.stores,
                LIVERIES[flyer.side] if flyer.role == "opfor" else None,
                rigs[flyer.aircraft],
                has_lamps=is_dusk and flyer.role != "opfor",
            )
            for flyer in self._flyers
        ]
        self._stations: Mapping[int, list[Station]] = {}
        self._door_guns: dict[tuple[int, int], tuple[int, float]] = {}
        """The rounds that each has, and when it last spent one."""
        self._swinging: dict[tuple[int, int], int] = {}
        """The target of each door gun that is not at rest. It is negative on the way back."""
        self._deaths = Onsets(len(self._flyers))
        self._sunlit: dict[int, float] = {}
        """Of each that is drawn."""
        self._is_surveyed = False

    def survey(self, frame: Frame, glance: Glance) -> None:
        """Choose which are drawn, and how finely, until the next survey."""
        places_m = places_of(frame.aircraft)
        sizes = (glance.sizes(places_m, _RADIUS_M + _FLIES_M) * (_RADIUS_M / (_RADIUS_M + _FLIES_M))).tolist()
        sunlit = self._land.sunlit_at(places_m).tolist()
        self._sunlit, self._is_surveyed = {}, True
        for row, helicopter in enumerate(self.helicopters):
            if row != PLAYER and (row >= len(sizes) or sizes[row] < _SMALLEST):
                helicopter.hide()
            else:
                helicopter.set_detailed(row == PLAYER or sizes[row] > _SMALLEST_IN_DETAIL)
                self._sunlit[row] = sunlit[row]

    def update(
        self,
        frame: Frame,
        action: Action,
        blend: float,
        elapsed_s: float,
        viewpoint: Viewpoint,
        inside: bool,
        own: tuple[Pose, Readout],
    ) -> None:
        """`inside` and `own` are the player's. Between surveys, those far off only move and turn."""
        self._arm(stations_of(frame.battle), action.time_s)

        for row, sunlit in self._sunlit.items():
            helicopter = self.helicopters[row]
            if not (self._is_surveyed or helicopter.is_detailed):
                x_m, y_m, z_m, east_mps, north_mps, up_mps, *attitude = _MOTION(frame.aircraft.item(row))
                place_m = (
                    x_m - east_mps * action.lag_s,
                    y_m - north_mps * action.lag_s,
                    z_m - up_mps * action.lag_s,
                )
                helicopter.move(place_m, attitude, viewpoint.position_m)
                continue
            pose, readout = own if row == PLAYER else (frame.pose(row, blend), frame.readout(row))
            helicopter.update(
                pose, readout, viewpoint.position_m, sunlit, elapsed_s, inside and row == PLAYER
            )
            if helicopter.lamps:
                helicopter.lamps.set_lit(readout.alive > 0)
        for row in self._sunlit:
            if lamps := self.helicopters[row].lamps:
                # No two aircraft flash together.
                lamps.flash(action.time_s + 0.37 * row)
        self._is_surveyed = False
        self._swing_door_guns(frame, action, blend, elapsed_s)

    def emitters(self, frame: Frame, action: Action, blend: float) -> list[Floats]:
        """Of their smoke and muzzle flashes."""
        motion = Motion(*(each[: len(frame.aircraft)] for each in action.entities))
        places_m = motion.places_m if len(motion.places_m) else places_of(frame.aircraft)
        found = self._wrecks(frame, action.time_s, places_m) + self._door_flashes(frame, blend, action.time_s)
        return found + self._fighting(frame, blend, action, motion) if len(motion.places_m) else found

    def is_firing_near(self, action: Action) -> bool:
        """Whether a muzzle flash may show on an aircraft that is close enough for it to be seen to lag."""
        firing = action.battle.entities["firing"][: len(self.helicopters)].tolist()
        rows = [row for row, is_firing in enumerate(firing) if is_firing]
        rows += [row for (row, _), (_, at_s) in self._door_guns.items() if action.time_s - at_s < _FLASH_S]
        return any(self.helicopters[row].is_detailed for row in rows)

    def _arm(self, stations: Mapping[int, list[Station]], time_s: float) -> None:
        if stations is self._stations:
            return
        before, self._stations = self._stations, stations
        for row, load in stations.items():
            if load == before.get(row):
                continue
            self.helicopters[row].armament.arm(load)
            for station in (each for each in load if each.gunner):
                gun = row, station.store
                rounds, fired_s = self._door_guns.get(gun, (station.rounds, -np.inf))
                has_fired = station.rounds < rounds and station.gunner == Gunner.FIRING
                self._door_guns[gun] = station.rounds, time_s if has_fired else fired_s
                if station.target >= 0 or gun in self._swinging:
                    self._swinging[gun] = station.target

    def _swing_door_guns(self, frame: Frame, action: Action, blend: float, elapsed_s: float) -> None:
        for (row, index), target in list(self._swinging.items()):
            target_m = None
            if 0 <= target < len(action.entities.places_m):
                pose = frame.pose(row, blend)
                apart_m = Vec3(*action.entities.places_m[target].tolist()) - pose.position_m
                target_m = into(axes_of(pose.attitude), apart_m)
            if self.helicopters[row].armament.swing(index, target_m, elapsed_s):
                del self._swinging[row, index]

    def _door_flashes(self, frame: Frame, blend: float, time_s: float) -> list[Floats]:
        places_m = []
        for (row, index), (_, fired_s) in self._door_guns.items():
            if 0.0 <= time_s - fired_s < _FLASH_S:
                muzzle_m, pose = self.helicopters[row].armament.door_muzzle_m(index), frame.pose(row, blend)
                places_m.append(pose.position_m + out_of(axes_of(pose.attitude), muzzle_m))
        return [emitters(Effect.FLASH, np.array(places_m), 0.35, time_s + 100.0, 0)] if places_m else []

    def _wrecks(self, frame: Frame, time_s: float, places_m: Floats) -> list[Floats]:
        dead = np.zeros(len(self._flyers), bool)
        dead[: len(frame.aircraft)] = frame.aircraft["alive"] == 0
        dead_s = self._deaths.ages_s(dead, time_s)
        if not len(rows := np.flatnonzero(dead)):
            return []
        return kill_emitters(places_m[rows], 2.2, dead_s[rows], rows)

    def _fighting(self, frame: Frame, blend: float, action: Action, motion: Motion) -> list[Floats]:
        gunnery = action.battle.gunnery
        table = action.battle.entities[: len(gunnery)]
        clock_s, alive = action.time_s + 100.0, table["alive"] > 0
        harm = reduce(np.maximum, (gunnery[name] for name in ("engines", "transmission", "fuel", "airframe")))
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
            if guns_m := self.helicopters[row].armament.guns_m(weapon):
                axes = axes_of(frame.pose(row, blend).attitude)
                muzzles_m = [out_of(axes, place_m) for place_m in guns_m]
                places_m = motion.places_m[row] + np.array(muzzles_m) + 1.7 * aim
                found.append(emitters(Effect.FLASH, places_m, 0.4, clock_s, row))
        return found


def _rig_if_sound(catalogue: Catalogue, aircraft: AircraftSpec) -> Rig | None:
    """A missing or a bad model keeps nobody from flying or watching."""
    try:
        return rig_of(catalogue, aircraft)
    except InputError as error:
        _log.warning("%s is drawn from its shape, and not its model: %s", quoted(aircraft.name), error)
        return None
