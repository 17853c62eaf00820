"""Cameras that watch from outside: one that the aircraft flies past, and one that faces its target."""

import math

from rotorwash.base.scalar import clamp
from rotorwash.base.units import DEGREE, TICK_S
from rotorwash.base.vector import Vec3, attitude_from, axes_of, length, out_of
from rotorwash.content.techref.aircraft import AircraftSpec
from rotorwash.content.theatres.ground import Ground, height_at
from rotorwash.protocol.frame import Pose, Readout
from rotorwash.view.knowledge import Knowledge
from rotorwash.view.scene.action import follows_on
from rotorwash.view.scene.cameras import Viewpoint, focal_length_for, framed_size_m, lift_to_see_m

_WAITS_S = 3.0
_WIDEST_RAD, _NARROWEST_RAD = 50.0 * DEGREE, 9.0 * DEGREE
_TARGET_FIELD_RAD = 30.0 * DEGREE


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
            level = axes_of(attitude_from(pose.heading_rad, 0.0, 0.0))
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
    along = axes_of(attitude_from(math.atan2(line_m.x, line_m.y), dip_rad, 0.0))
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
    axes = axes_of(attitude_from(math.atan2(x_m, y_m), math.atan2(z_m, math.hypot(x_m, y_m)), 0.0))
    return Viewpoint(eye_m, axes, focal_length_for(field_rad, aspect), aspect)
