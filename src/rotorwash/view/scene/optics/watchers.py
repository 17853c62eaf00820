"""Cameras that watch from outside: the chase, one that is flown past, and one that faces the target."""

import math

from rotorwash.base.scalar import clamp
from rotorwash.base.trig import wrap_angle
from rotorwash.base.units import DEGREE, TICK_S
from rotorwash.base.vector import Vec3, length, out_of
from rotorwash.content.techref.aircraft import AircraftSpec
from rotorwash.content.techref.geometry import rotor_mounts
from rotorwash.content.theatres.ground import Ground, height_at
from rotorwash.protocol.frame import Pose, Readout
from rotorwash.view.knowledge import Knowledge
from rotorwash.view.scene.action import LONGEST_STEP_S, follows_on
from rotorwash.view.scene.optics.axes import axes_at
from rotorwash.view.scene.optics.cameras import CLEARANCE_M
from rotorwash.view.scene.optics.viewpoint import Viewpoint, focal_length_for
from rotorwash.view.sight import AHEAD, Gaze

_WAITS_S = 3.0
_WIDEST_RAD, _NARROWEST_RAD = 50.0 * DEGREE, 9.0 * DEGREE
_TARGET_FIELD_RAD = 30.0 * DEGREE


_ORBIT_RAD = (-40.0 * DEGREE, 80.0 * DEGREE)
_CHASE_FIELD_RAD = 46.0 * DEGREE
_CHASE_ABOVE_RAD = 9.06 * DEGREE
_CHASE_LAG_S = 0.6
_CHASE_WIDENS_S = 1.2


class ChaseCamera:
    """Follows from behind and to the right, with a level horizon. It lags in heading and in distance."""

    def __init__(self, aircraft: AircraftSpec, ground: Ground) -> None:
        self._ground = ground
        self._size_m = framed_size_m(aircraft)
        self._heading_rad = self._below_m = self._rise_m = 0.0
        self._time_s = -math.inf

    def follow(
        self,
        pose: Pose,
        time_s: float,
        aspect: float,
        below_m: float = 0.0,
        rise_m: float = 0.0,
        gaze: Gaze = AHEAD,
    ) -> Viewpoint:
        """`time_s` is the simulation's, so the lag is the same at any frame rate or time compression.

        It stands back to take in what is `below_m` under the aircraft, and rises by `rise_m`. The `gaze`
        takes it round the aircraft.
        """
        step_s, self._time_s = time_s - self._time_s, time_s
        lag = math.exp(-max(step_s, 0.0) / _CHASE_LAG_S) if abs(step_s) < LONGEST_STEP_S else 0.0
        self._heading_rad = pose.heading_rad + lag * wrap_angle(self._heading_rad - pose.heading_rad)
        lag **= _CHASE_LAG_S / _CHASE_WIDENS_S
        self._below_m = below_m = below_m + (self._below_m - below_m) * lag
        self._rise_m = rise_m + (self._rise_m - rise_m) * lag

        heading_rad = self._heading_rad + gaze.right_rad
        level = axes_at(heading_rad, 0.0)
        middle_m = pose.position_m - Vec3(0.0, 0.0, 0.5 * below_m)
        size_m = max(self._size_m, 0.35 * self._size_m + 0.72 * below_m)
        above_rad = clamp(_CHASE_ABOVE_RAD - gaze.up_rad, *_ORBIT_RAD)
        aside = Vec3(0.79, -2.147, 0.0) * math.cos(above_rad) + Vec3(0.0, 0.0, 2.287 * math.sin(above_rad))
        offset_m = out_of(level, aside * size_m) + Vec3(0.0, 0.0, self._rise_m)
        lift_m = lift_to_see_m(self._ground, middle_m, offset_m)
        distance_m = math.hypot(offset_m.x, offset_m.y)
        # As the ground pushes the camera up, it looks down by as much, to keep the aircraft in its place.
        dip_rad = math.atan2(offset_m.z + lift_m, distance_m) - 2.5 * DEGREE
        axes = axes_at(heading_rad - 16.5 * DEGREE, -dip_rad)
        position_m = middle_m + offset_m + Vec3(0.0, 0.0, lift_m)
        return Viewpoint(position_m, axes, focal_length_for(_CHASE_FIELD_RAD, aspect), aspect)


class FlybyCamera:
    """Stands beside the aircraft's path, and moves on ahead once it has been left behind."""

    def __init__(self, aircraft: AircraftSpec, ground: Ground) -> None:
        self._ground, self._size_m = ground, framed_size_m(aircraft)
        self._stand_m, self._farthest_m, self._side = Vec3(0.0, 0.0, 0.0), 0.0, -1.0
        self._time_s = -math.inf

    def follow(self, pose: Pose, velocity_mps: Vec3, time_s: float, aspect: float) -> Viewpoint:
        place_m, is_jump = pose.position_m, not follows_on(self._time_s, time_s)
        self._time_s, line_m = time_s, self._stand_m - place_m
        if is_jump or length(line_m) > self._farthest_m or self._is_hidden(place_m, line_m):
            self._side = -self._side
            level = axes_at(pose.heading_rad, 0.0)
            line_m = velocity_mps * _WAITS_S + out_of(level, Vec3(1.7 * self._side, 1.9, 0.15) * self._size_m)
            line_m += Vec3(0.0, 0.0, lift_to_see_m(self._ground, place_m, line_m))
            self._stand_m, self._farthest_m = place_m + line_m, length(line_m) + 3.0 * self._size_m
        field_rad = clamp(2.0 * math.atan2(0.95 * self._size_m, length(line_m)), _NARROWEST_RAD, _WIDEST_RAD)
        return _facing(self._stand_m, place_m, field_rad, aspect)

    def _is_hidden(self, place_m: Vec3, line_m: Vec3) -> bool:
        x_m, y_m, z_m = place_m + line_m * 0.5
        return height_at(self._ground, x_m, y_m) > z_m


def watched_m(known: Knowledge, led: Readout, blend: float) -> Vec3:
    """The target, where the player's side last saw it, or with none the place that the HUD leads to."""
    if known and (target := known.target):
        return target.place_m - Vec3(*target.velocity_mps, 0.0) * (target.in_sight * (1.0 - blend) * TICK_S)
    way = Vec3(math.sin(led.waypoint_bearing_rad), math.cos(led.waypoint_bearing_rad), 0.0)
    return known.here_m + way * led.waypoint_range_m - Vec3(0.0, 0.0, led.waypoint_below_m)


def target_viewpoint(pose: Pose, target_m: Vec3, size_m: float, ground: Ground, aspect: float) -> Viewpoint:
    """Over the aircraft's shoulder. It stays by the aircraft, so it cannot see behind a hill."""
    place_m = pose.position_m
    line_m = target_m - place_m
    dip_rad = clamp(math.atan2(line_m.z, math.hypot(line_m.x, line_m.y)), -1.2, 1.2)
    along = axes_at(math.atan2(line_m.x, line_m.y), dip_rad)
    offset_m = out_of(along, Vec3(0.85, -3.9, 0.55) * size_m)
    offset_m += Vec3(0.0, 0.0, lift_to_see_m(ground, place_m, offset_m))
    eye_m = place_m + offset_m
    # Between the two, and nearer the target, so that both stay in the picture however close it is.
    between = (target_m - eye_m) * (0.7 / max(length(target_m - eye_m), 1.0)) - offset_m * (
        0.3 / length(offset_m)
    )
    return _facing(eye_m, eye_m + between, _TARGET_FIELD_RAD, aspect)


def _facing(eye_m: Vec3, point_m: Vec3, field_rad: float, aspect: float) -> Viewpoint:
    x_m, y_m, z_m = point_m - eye_m
    axes = axes_at(math.atan2(x_m, y_m), math.atan2(z_m, math.hypot(x_m, y_m)))
    return Viewpoint(eye_m, axes, focal_length_for(field_rad, aspect), aspect)


def framed_size_m(aircraft: AircraftSpec) -> float:
    """Less than the farthest blade tip, which would leave a tandem's airframe small on the screen."""
    return 1.14 * max(math.hypot(*mount.hub_m, mount.rotor.radius_m) for mount in rotor_mounts(aircraft))


def lift_to_see_m(ground: Ground, aircraft_m: Vec3, offset_m: Vec3) -> float:
    """How far a camera must rise to be clear of the ground, and to see the aircraft over it."""
    lift_m = 0.0
    for share in (0.5, 0.75, 1.0):
        x_m, y_m, z_m = aircraft_m + offset_m * share
        lift_m = max(lift_m, (height_at(ground, x_m, y_m) - z_m) / share + CLEARANCE_M)
    return lift_m
