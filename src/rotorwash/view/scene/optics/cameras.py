"""The cameras on board: the pilot's eye, the one that looks down a line, and the sensor."""

import math
from typing import Literal

from rotorwash.base.units import DEGREE
from rotorwash.base.vector import Axes, Vec3, axes_of, length, out_of
from rotorwash.content.techref.aircraft import AircraftSpec
from rotorwash.content.techref.geometry import located
from rotorwash.content.theatres.ground import Ground, height_at
from rotorwash.protocol.battle import Gunnery
from rotorwash.protocol.frame import Pose
from rotorwash.view.scene.optics.axes import all_out_of, axes_at, nested
from rotorwash.view.scene.optics.head import HeadMotion
from rotorwash.view.scene.optics.viewpoint import Viewpoint, focal_length_for
from rotorwash.view.sight import AHEAD, Gaze

CameraName = Literal["cockpit", "chase", "below", "sensor", "flyby", "target"]
ON_BOARD = ("cockpit", "below", "sensor")
"""The cameras that the player's own airframe would blind."""

COCKPIT_LOOK_DOWN_RAD = 7.0 * DEGREE
USUAL_GAZE = axes_at(0.0, -COCKPIT_LOOK_DOWN_RAD)
_COCKPIT_FIELD_RAD = 62.0 * DEGREE
_LEAN_M = 0.2
_SENSOR_FIELD_RAD = 18.0 * DEGREE
# The sensor closes in until its picture is this tall at the target, as far as its zoom goes.
_SENSOR_FRAMES_M = 70.0
_SENSOR_SEARCHES_M = 900.0
CLEARANCE_M = 1.5
"""No camera is nearer the ground."""
_BELOW_FIELD_RAD, _BELOW_DIP_RAD = 66.0 * DEGREE, 84.0 * DEGREE
# Straight down the line, it would be a dot that hid what is on it.
_BELOW_ASIDE_M = Vec3(0.7, -1.6, -0.2)


def seat_of(aircraft: AircraftSpec, pose: Pose) -> tuple[Vec3, Axes]:
    """The place of the pilot's eye while the head is still, and the aircraft's axes."""
    body = axes_of(pose.attitude)
    return pose.position_m + all_out_of(body, located(aircraft, aircraft.fuselage.eye))[0], body


def cockpit_viewpoint(
    aircraft: AircraftSpec,
    seat: tuple[Vec3, Axes],
    aspect: float,
    gaze: Gaze = AHEAD,
    motion: HeadMotion | None = None,
) -> Viewpoint:
    eye_m, head = seat
    if gaze.right_rad:
        # A pilot who looks aside leans that way, to see past the seat, but not into the other pilot's.
        if gaze.right_rad * aircraft.fuselage.eye.buttline_m >= 0.0:
            eye_m += head.right * (math.sin(0.6 * gaze.right_rad) * _LEAN_M)
        head = nested(head, axes_at(gaze.right_rad, 0.0))
    if motion:
        offset_m, *tipped = all_out_of(head, motion.offset_m, *motion.tip)
        eye_m, head = eye_m + offset_m, Axes(*tipped)
    axes = nested(head, axes_at(0.0, gaze.up_rad - COCKPIT_LOOK_DOWN_RAD) if gaze.up_rad else USUAL_GAZE)
    return Viewpoint(eye_m, axes, focal_length_for(_COCKPIT_FIELD_RAD, aspect), aspect)


def below_viewpoint(pose: Pose, hook_m: Vec3, ground: Ground, aspect: float) -> Viewpoint:
    """Down from beside the hook or the hoist, with the nose up the screen whatever the airframe does."""
    x_m, y_m, z_m = hook_m + out_of(axes_at(pose.heading_rad, 0.0), _BELOW_ASIDE_M)
    eye_m = Vec3(x_m, y_m, max(z_m, height_at(ground, x_m, y_m) + CLEARANCE_M))
    axes = axes_at(pose.heading_rad, -_BELOW_DIP_RAD)
    return Viewpoint(eye_m, axes, focal_length_for(_BELOW_FIELD_RAD, aspect), aspect)


def sensor_viewpoint(aircraft: AircraftSpec, pose: Pose, gunnery: Gunnery | None, aspect: float) -> Viewpoint:
    """From the nose to the sight's point. Its horizon stays level, whatever the airframe does."""
    eye_m, _ = seat_of(aircraft, pose)
    bearing_rad, elevation_rad = pose.heading_rad, 0.0
    focal_length = focal_length_for(_SENSOR_FIELD_RAD, aspect)
    if gunnery:
        line_m = Vec3(gunnery.sight_x_m, gunnery.sight_y_m, gunnery.sight_z_m) - eye_m
        bearing_rad = math.atan2(line_m.x, line_m.y)
        elevation_rad = math.atan2(line_m.z, math.hypot(line_m.x, line_m.y))
        if gunnery.target >= 0:
            framing = 2.0 * length(line_m) / _SENSOR_FRAMES_M
            focal_length = max(focal_length, min(framing, focal_length * gunnery.zoom))
    return Viewpoint(eye_m, axes_at(bearing_rad, elevation_rad), focal_length, aspect)


def sensor_focus_m(viewpoint: Viewpoint, gunnery: Gunnery | None) -> Vec3:
    """Where the sensor's picture must be at its truest."""
    if gunnery and gunnery.target >= 0:
        return Vec3(gunnery.sight_x_m, gunnery.sight_y_m, gunnery.sight_z_m)
    _, forward, _ = viewpoint.axes
    return viewpoint.position_m + forward * _SENSOR_SEARCHES_M
