"""Where people, loads and lines are at the moment that is drawn."""

import math
from typing import NamedTuple

import numpy as np

from rotorwash.base.scalar import ramp
from rotorwash.base.units import TICK_S, TICKS_PER_DECISION
from rotorwash.base.vector import Vec3, axes_of, out_of
from rotorwash.content.missions.cast import Cargo, Cast, Flyer
from rotorwash.content.techref.aircraft import Place
from rotorwash.content.techref.geometry import located
from rotorwash.content.theatres.ground import Ground, heights_at
from rotorwash.protocol.frame import Frame, Pose
from rotorwash.protocol.messages import PLAYER
from rotorwash.protocol.work import LoadSeen, RigSeen
from rotorwash.view.chore import is_hovered
from rotorwash.view.scene.shapes.cargo import eyes_m
from rotorwash.view.scene.shapes.mesh import Floats

_TRAVELLING_MPS, _CREEPING_MPS = 8.0, 2.5
_SLACK_PIECES = 12
_ON_THE_GROUND_M = 0.06


def line_place(flyer: Flyer, rig: RigSeen) -> Place | None:
    """Where the job in hand, or else the one on offer, hangs from the aircraft."""
    fitted = flyer.equipment
    job = rig.job or rig.offer
    gear = fitted.hoist if job == "hoist" else fitted.fast_rope if job == "rope_down" else fitted.hook
    return gear.place if gear else None


def point_m(flyer: Flyer, pose: Pose, place: Place) -> Vec3:
    return pose.position_m + out_of(axes_of(pose.attitude), located(flyer.aircraft, place))


def load_place_m(load: LoadSeen, blend: float) -> Vec3:
    velocity_mps = Vec3(load.east_mps, load.north_mps, load.climb_mps)
    return Vec3(load.x_m, load.y_m, load.z_m) - velocity_mps * ((1.0 - blend) * TICK_S)


class Steps(NamedTuple):
    people_m: Floats
    """A row for each of the frame's people: its place, or on a line (0, 0, how far it is down)."""
    lines_m: Floats


class Glide:
    """People and lines move ten times a second. This draws them between their last two places."""

    def __init__(self, cast: Cast) -> None:
        self._cast, self._decision = cast, -2
        self._wheres: list[tuple[int, str]] = []
        self._before = self._now = Steps(np.zeros((0, 3)), np.zeros(0))

    def at(self, frame: Frame, blend: float) -> Steps:
        decision, ticks = divmod(frame.tick, TICKS_PER_DECISION)
        wheres: list[tuple[int, str]] = [(each.person, each.where) for each in frame.work.people]
        if decision != self._decision or wheres != self._wheres:
            before, self._now = self._now, self._read(frame)
            self._before = self._now
            if decision == self._decision + 1 and len(wheres) == len(self._wheres) and len(before.lines_m):
                is_same = np.array([a == b for a, b in zip(wheres, self._wheres, strict=True)], bool)
                people_m = np.where(is_same[:, None], before.people_m, self._now.people_m)
                self._before = Steps(people_m, before.lines_m)
            self._decision, self._wheres = decision, wheres
        share = (ticks + blend) / TICKS_PER_DECISION
        return Steps(*(a + (b - a) * share for a, b in zip(self._before, self._now, strict=True)))

    def _read(self, frame: Frame) -> Steps:
        rows = []
        for each in frame.work.people:
            rows.append((each.x_m, each.y_m, each.z_m))
            if each.where in ("hoist", "rope"):
                flyer = self._cast.flyers[each.aircraft]
                if place := line_place(flyer, frame.work.rigs[each.aircraft]):
                    rows[-1] = 0.0, 0.0, point_m(flyer, frame.pose(each.aircraft), place).z - each.z_m
        return Steps(np.array(rows).reshape(-1, 3), np.array([each.line_m for each in frame.work.rigs]))


class Slung(NamedTuple):
    place_m: Floats
    slopes: Floats
    """Of its underside."""
    sling_m: Floats
    """Points from the hook to where the legs meet."""
    eyes_m: Floats


def slung(cargo: Cargo, load: LoadSeen, hook_m: Vec3, ground: Ground, slopes: Floats, blend: float) -> Slung:
    """In the air it hangs in line with the sling. `slopes` are the ground's."""
    height_m, place_m = cargo.kind.height_m, np.array(load_place_m(load, blend))
    top_m = place_m + np.array((0.0, 0.0, height_m))
    chord_m = np.array(hook_m) - top_m
    aloft = min(load.agl_m, 1.0)
    slopes = (1.0 - aloft) * slopes - aloft * chord_m[:2] / max(chord_m[2], 0.5 * cargo.sling_m)
    axes = _axes(load.heading_rad, slopes)
    place_m = place_m + aloft * (top_m - height_m * axes[2] - place_m)

    span_m = max(float(np.linalg.norm(chord_m)), 0.1)
    legs_m = min(0.45 * cargo.kind.length_m + 0.6, 0.4 * span_m)
    ring_m = top_m + chord_m * (legs_m / span_m)
    spare_m = 0.0 if load.tension_n else max(cargo.sling_m - span_m, 0.0)
    sling_m = _hung(np.array(hook_m), ring_m, spare_m, axes[0], ground)
    return Slung(place_m, slopes, sling_m, place_m + eyes_m(cargo.kind) @ axes)


def _hung(top_m: Floats, foot_m: Floats, spare_m: float, aside: Floats, ground: Ground) -> Floats:
    """A slack rope falls from the hook and loops beside its foot, no lower than the ground."""
    if spare_m < 0.01:
        return np.array([top_m, foot_m])
    shares = np.linspace(0.0, 1.0, _SLACK_PIECES + 1)[:, None]
    belly = 4.0 * shares * shares * (1.0 - shares * shares)
    loop_m = aside * min(0.7 * math.sqrt(spare_m), 1.6) - np.array((0.0, 0.0, 0.75 * spare_m))
    points_m: Floats = top_m + (foot_m - top_m) * shares + belly * loop_m
    floor_m = heights_at(ground, points_m[:, 0], points_m[:, 1]) + _ON_THE_GROUND_M
    points_m[:, 2] = np.maximum(points_m[:, 2], floor_m)
    return points_m


def _axes(heading_rad: float, slopes: Floats) -> Floats:
    """Right, forward and up, as the shader `figure` makes them."""
    east, north = math.sin(heading_rad), math.cos(heading_rad)
    up = np.array([-slopes[0], -slopes[1], 1.0])
    forward = np.array([east, north, east * slopes[0] + north * slopes[1]])
    axes = np.array([np.cross(forward, up), forward, up])
    unit: Floats = axes / np.linalg.norm(axes, axis=1, keepdims=True)
    return unit


def chase_room_m(frame: Frame) -> tuple[float, float]:
    """How far under the player there is something to watch, and how far to rise to see it over trees.

    With a load in forward flight the camera stays low, since the pilot needs the horizon.
    """
    if not frame.work.rigs:
        return 0.0, 0.0
    rig, now = frame.work.rigs[PLAYER], frame.readout()
    share = ramp(now.ground_speed_mps, _TRAVELLING_MPS, _CREEPING_MPS) if is_hovered(rig) else 0.0
    below_m = share * (min(now.agl_m, 1.5 * rig.gate_m) + 2.0)
    if rig.load >= 0:
        below_m = now.z_m - frame.work.loads[rig.load].z_m
    return below_m, 0.9 * share * below_m
