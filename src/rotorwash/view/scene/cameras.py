"""Where the cameras stand, and how the world falls on the screen."""

import math
from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from rotorwash.base.scalar import clamp
from rotorwash.base.trig import wrap_angle
from rotorwash.base.units import DEGREE
from rotorwash.base.vector import Axes, Vec3, attitude_from, axes_of, length, out_of
from rotorwash.content.techref.aircraft import AircraftSpec
from rotorwash.content.techref.geometry import located, rotor_mounts
from rotorwash.content.theatres.ground import Ground, height_at
from rotorwash.protocol.battle import Gunnery
from rotorwash.protocol.frame import Pose
from rotorwash.view.scene.action import LONGEST_STEP_S
from rotorwash.view.scene.head import HeadMotion
from rotorwash.view.scene.mesh import Floats
from rotorwash.view.sight import AHEAD, Gaze

Triple = tuple[float, float, float]
CameraName = Literal["cockpit", "chase", "below", "sensor", "flyby", "target"]
ON_BOARD = ("cockpit", "below", "sensor")
"""The cameras that the player's own airframe would blind."""

COCKPIT_LOOK_DOWN_RAD = 7.0 * DEGREE
_COCKPIT_FIELD_RAD = 62.0 * DEGREE
_LEAN_M = 0.2
_ORBIT_RAD = (-40.0 * DEGREE, 80.0 * DEGREE)
_CHASE_FIELD_RAD = 46.0 * DEGREE
_SENSOR_FIELD_RAD = 18.0 * DEGREE
# The sensor closes in until its picture is this tall at the target, as far as its zoom goes.
_SENSOR_FRAMES_M = 70.0
_SENSOR_SEARCHES_M = 900.0
_CHASE_ABOVE_RAD = 9.06 * DEGREE
_CHASE_LAG_S = 0.6
_CHASE_CLEARANCE_M = 1.5
_CHASE_WIDENS_S = 1.2
_BELOW_FIELD_RAD, _BELOW_DIP_RAD = 66.0 * DEGREE, 84.0 * DEGREE
# Straight down the line, it would be a dot that hid what is on it.
_BELOW_ASIDE_M = Vec3(0.7, -1.6, -0.2)


class Viewpoint(NamedTuple):
    """A camera. On its screen the centre is (0, 0), the top edge is y = 1 and the right edge x = `aspect`."""

    position_m: Vec3
    axes: Axes
    focal_length: float
    """In half heights of the screen: one over the tangent of half the field of view from top to bottom."""
    aspect: float

    def project(self, point_m: Triple) -> tuple[float, float] | None:
        """Where a point of the world falls, perhaps off the screen. None if it is behind the camera."""
        (x_m, y_m, z_m), (east_m, north_m, up_m) = point_m, self.position_m
        return self.project_direction((x_m - east_m, y_m - north_m, z_m - up_m))

    def project_direction(self, direction: Triple) -> tuple[float, float] | None:
        """The same for something infinitely far away, such as a point of the horizon."""
        (x, y, z), ((rx, ry, rz), (fx, fy, fz), (ux, uy, uz)) = direction, self.axes
        if (ahead := fx * x + fy * y + fz * z) <= 1e-6 * math.hypot(x, y, z):
            return None
        scale = self.focal_length / ahead
        return scale * (rx * x + ry * y + rz * z), scale * (ux * x + uy * y + uz * z)

    def sizes(self, centres_m: ArrayLike, radii_m: Floats | float) -> Floats:
        """The radius on the screen of each of many balls. It is 0 for those that are off it."""
        right, ahead, up = np.array(self.axes) @ (np.asarray(centres_m) - self.position_m).T
        tall, wide = 1.0 / self.focal_length, self.aspect / self.focal_length
        seen = np.abs(right) - wide * ahead < radii_m * math.hypot(1.0, wide)
        seen &= np.abs(up) - tall * ahead < radii_m * math.hypot(1.0, tall)
        sizes: Floats = seen * self.focal_length * radii_m / np.maximum(ahead, radii_m)
        return sizes


def cockpit_viewpoint(
    aircraft: AircraftSpec, pose: Pose, aspect: float, gaze: Gaze = AHEAD, motion: HeadMotion | None = None
) -> Viewpoint:
    body = axes_of(pose.attitude)
    # A pilot who looks aside leans that way, to see past the seat, but not into the other pilot's.
    is_inboard = gaze.right_rad * aircraft.fuselage.eye.buttline_m < 0.0
    lean_m = Vec3(0.0 if is_inboard else math.sin(0.6 * gaze.right_rad) * _LEAN_M, 0.0, 0.0)
    eye_m = pose.position_m + out_of(body, located(aircraft, aircraft.fuselage.eye) + lean_m)
    head = nested(body, _turn(gaze.right_rad, 0.0)) if gaze.right_rad else body
    if motion:
        eye_m, head = eye_m + out_of(head, motion.offset_m), nested(head, motion.tip)
    axes = nested(head, _turn(0.0, gaze.up_rad - COCKPIT_LOOK_DOWN_RAD))
    return Viewpoint(eye_m, axes, focal_length_for(_COCKPIT_FIELD_RAD, aspect), aspect)


def nested(outer: Axes, inner: Axes) -> Axes:
    """Axes that are given within others, as the parent of those sees them."""
    return Axes(*all_out_of(outer, *inner))


def all_out_of(axes: Axes, *vectors: Vec3) -> list[Vec3]:
    """As `out_of`, which in plain Python takes eleven calls for each."""
    (rx, ry, rz), (fx, fy, fz), (ux, uy, uz) = axes
    return [
        Vec3(rx * x + fx * y + ux * z, ry * x + fy * y + uy * z, rz * x + fz * y + uz * z)
        for x, y, z in vectors
    ]


@lru_cache(maxsize=2)
def _turn(right_rad: float, up_rad: float) -> Axes:
    """The head is still in most frames."""
    return axes_of(attitude_from(right_rad, up_rad, 0.0))


def below_viewpoint(pose: Pose, hook_m: Vec3, ground: Ground, aspect: float) -> Viewpoint:
    """Down from beside the hook or the hoist, with the nose up the screen whatever the airframe does."""
    x_m, y_m, z_m = hook_m + out_of(axes_of(attitude_from(pose.heading_rad, 0.0, 0.0)), _BELOW_ASIDE_M)
    eye_m = Vec3(x_m, y_m, max(z_m, height_at(ground, x_m, y_m) + _CHASE_CLEARANCE_M))
    axes = axes_of(attitude_from(pose.heading_rad, -_BELOW_DIP_RAD, 0.0))
    return Viewpoint(eye_m, axes, focal_length_for(_BELOW_FIELD_RAD, aspect), aspect)


def sensor_viewpoint(aircraft: AircraftSpec, pose: Pose, gunnery: Gunnery | None, aspect: float) -> Viewpoint:
    """From the nose to the sight's point. Its horizon stays level, whatever the airframe does."""
    eye_m = pose.position_m + out_of(axes_of(pose.attitude), located(aircraft, aircraft.fuselage.eye))
    bearing_rad, elevation_rad = pose.heading_rad, 0.0
    focal_length = focal_length_for(_SENSOR_FIELD_RAD, aspect)
    if gunnery:
        line_m = Vec3(gunnery.sight_x_m, gunnery.sight_y_m, gunnery.sight_z_m) - eye_m
        bearing_rad = math.atan2(line_m.x, line_m.y)
        elevation_rad = math.atan2(line_m.z, math.hypot(line_m.x, line_m.y))
        if gunnery.target >= 0:
            framing = 2.0 * length(line_m) / _SENSOR_FRAMES_M
            focal_length = max(focal_length, min(framing, focal_length * gunnery.zoom))
    return Viewpoint(eye_m, axes_of(attitude_from(bearing_rad, elevation_rad, 0.0)), focal_length, aspect)


def sensor_focus_m(viewpoint: Viewpoint, gunnery: Gunnery | None) -> Vec3:
    """Where the sensor's picture must be at its truest."""
    if gunnery and gunnery.target >= 0:
        return Vec3(gunnery.sight_x_m, gunnery.sight_y_m, gunnery.sight_z_m)
    _, forward, _ = viewpoint.axes
    return viewpoint.position_m + forward * _SENSOR_SEARCHES_M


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
        level = axes_of(attitude_from(heading_rad, 0.0, 0.0))
        middle_m = pose.position_m - Vec3(0.0, 0.0, 0.5 * below_m)
        size_m = max(self._size_m, 0.35 * self._size_m + 0.72 * below_m)
        above_rad = clamp(_CHASE_ABOVE_RAD - gaze.up_rad, *_ORBIT_RAD)
        aside = Vec3(0.79, -2.147, 0.0) * math.cos(above_rad) + Vec3(0.0, 0.0, 2.287 * math.sin(above_rad))
        offset_m = out_of(level, aside * size_m) + Vec3(0.0, 0.0, self._rise_m)
        lift_m = lift_to_see_m(self._ground, middle_m, offset_m)
        distance_m = math.hypot(offset_m.x, offset_m.y)
        # As the ground pushes the camera up, it looks down by as much, to keep the aircraft in its place.
        dip_rad = math.atan2(offset_m.z + lift_m, distance_m) - 2.5 * DEGREE
        axes = axes_of(attitude_from(heading_rad - 16.5 * DEGREE, -dip_rad, 0.0))
        position_m = middle_m + offset_m + Vec3(0.0, 0.0, lift_m)
        return Viewpoint(position_m, axes, focal_length_for(_CHASE_FIELD_RAD, aspect), aspect)


def framed_size_m(aircraft: AircraftSpec) -> float:
    """Less than the farthest blade tip, which would leave a tandem's airframe small on the screen."""
    return 1.14 * max(math.hypot(*mount.hub_m, mount.rotor.radius_m) for mount in rotor_mounts(aircraft))


def lift_to_see_m(ground: Ground, aircraft_m: Vec3, offset_m: Vec3) -> float:
    """How far a camera must rise to be clear of the ground, and to see the aircraft over it."""
    lift_m = 0.0
    for share in (0.5, 0.75, 1.0):
        x_m, y_m, z_m = aircraft_m + offset_m * share
        lift_m = max(lift_m, (height_at(ground, x_m, y_m) - z_m) / share + _CHASE_CLEARANCE_M)
    return lift_m


def focal_length_for(field_rad: float, aspect: float) -> float:
    """A narrow window sees more above and below, and never less to the sides than a 4:3 one."""
    return min(1.0, 0.75 * aspect) / math.tan(0.5 * field_rad)
