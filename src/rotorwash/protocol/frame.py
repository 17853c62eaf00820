"""A frame: the read-only copy of a moment that views, recorders and agents get."""

import math
from dataclasses import dataclass
from enum import IntEnum, IntFlag
from operator import itemgetter
from typing import Any, NamedTuple

from numpy.typing import NDArray

from rotorwash.base.trig import wrap_angle
from rotorwash.base.units import TICKS_PER_SECOND
from rotorwash.base.vector import Quat, Vec3
from rotorwash.protocol.battle import PEACE, Battle
from rotorwash.protocol.commands import PLAYER
from rotorwash.protocol.events import Outcome
from rotorwash.protocol.feel import STILL, Feel
from rotorwash.protocol.objectives import ObjectiveStatus
from rotorwash.protocol.orders import Member
from rotorwash.protocol.scenery import UNTOUCHED, SceneryChanges
from rotorwash.protocol.traffic import NO_TRAFFIC, Traffic
from rotorwash.protocol.work import NO_WORK, Work


class Phase(IntEnum):
    """What an aircraft is doing. `track.csv` has these names in lower case."""

    PARKED = 0
    TAKEOFF = 1
    ENROUTE = 2
    APPROACH = 3
    LANDING = 4
    LANDED = 5
    CRASHED = 6
    AUTOROTATION = 7


class Caution(IntFlag):
    """What the instruments warn of."""

    TERRAIN = 1 << 0
    LOW_ROTOR_SPEED = 1 << 1
    SINK_RATE = 1 << 2
    OVER_TORQUE = 1 << 3
    TOO_STEEP = 1 << 4
    """The trimmed tilt needs more power than there is to hold height."""
    LOW_FUEL = 1 << 5
    OFF_MAP = 1 << 6
    ENGINE_OUT = 1 << 7
    """One or more, but not all."""
    NO_POWER = 1 << 8
    TAIL_ROTOR_LOST = 1 << 9
    VORTEX_RING = 1 << 10
    BLADE_STALL = 1 << 11
    HIGH_ROTOR_SPEED = 1 << 12
    OVERSPEED = 1 << 13
    CANNOT_HOVER = 1 << 14
    """Slowing down, with too little power to hover out of ground effect at this mass, height and heat."""
    ROLLOVER = 1 << 15
    STEEP_SLOPE = 1 << 16
    AVOIDING = 1 << 17
    """Collision avoidance is pulling up."""


class Advisory(IntFlag):
    """What is worth knowing, and is no danger."""

    GROUND_EFFECT = 1 << 0
    TRANSLATIONAL_LIFT = 1 << 1
    """Passing through the airspeeds at which the rotor leaves its own wake, and needs less power."""
    AUTOROTATION = 1 << 2
    RUNNING_LANDING = 1 << 3
    THROTTLE_CLOSED = 1 << 4


class HoverUnmet(IntFlag):
    """The one readiness gate, a stable hover at or below a set height. It is open with none of these."""

    ON_THE_GROUND = 1 << 0
    TOO_HIGH = 1 << 1
    DRIFTING = 1 << 2
    CHANGING_HEIGHT = 1 << 3
    SETTLING = 1 << 4
    OFF_THE_SPOT = 1 << 5
    """Only a job has a spot, so this is in a rig's flags and never in a readout's."""


class Readout(NamedTuple):
    """One aircraft at one tick. A row of `Frame.aircraft` has these columns."""

    alive: int
    on_ground: int
    autopilot: int
    phase: int
    cautions: int
    advisories: int
    realism: int
    auto_hover: int
    hover_unmet: int
    hover_height_m: float
    """Above the ground: where auto hover is taking the gear."""
    # The origin of the airframe's own axes, which is its usual centre of gravity.
    x_m: float
    y_m: float
    z_m: float
    attitude_w: float
    attitude_x: float
    attitude_y: float
    attitude_z: float
    heading_rad: float
    pitch_rad: float
    roll_rad: float
    # About its own axes: nose up, right side down and nose right.
    pitch_rate_radps: float
    roll_rate_radps: float
    yaw_rate_radps: float
    east_mps: float
    north_mps: float
    climb_mps: float
    ground_speed_mps: float
    # Motion over the ground along and across the heading: the cue for hovering.
    drift_forward_mps: float
    drift_right_mps: float
    airspeed_mps: float
    agl_m: float
    """The lowest gear point above the ground."""
    wind_east_mps: float
    wind_north_mps: float
    steady_wind_east_mps: float
    """Aloft, and without the gusts."""
    steady_wind_north_mps: float
    mass_kg: float
    fuel_kg: float
    power_w: float
    torque: float
    """A share of the transmission's limit."""
    torque_available: float
    """What the engines that are running could give here, in the same measure."""
    rotor_speed: float
    """A share of the governed speed."""
    rotor_angle_rad: float
    """How far the main rotor has turned. It is not wrapped, so geared rotors can be drawn from it."""
    # The main rotor's disc against its shaft.
    disc_forward_rad: float
    disc_right_rad: float
    collective: float
    """Where the lever stands. What collision avoidance adds does not move it."""
    cyclic_forward: float
    cyclic_right: float
    pedal_right: float
    hover_collective: float
    """Where the lever holds a hover out of ground effect, at this mass and height."""
    spare_climb_mps: float
    """The climb that the spare power would give at this airspeed."""
    spare_hover_climb_mps: float
    """The same in a hover out of ground effect. Below 0 it cannot hover there."""
    top_speed_mps: float
    """The fastest level airspeed that leaves a little power in hand."""
    # The attitude trim, measured from the hover attitude.
    trim_pitch_rad: float
    trim_roll_rad: float
    hover_pitch_rad: float
    hover_roll_rad: float
    # The next point of the route. The last one is the pad to land on.
    waypoint: int
    waypoint_bearing_rad: float
    waypoint_range_m: float
    waypoint_below_m: float
    """The gear's height above the ground at the waypoint."""
    clearing_climb_mps: float
    """The climb that just clears the ground ahead, at the present speed over the ground."""


_PLACED = ("x_m", "y_m", "z_m", *(f"attitude_{part}" for part in "wxyz"))
_POSED = itemgetter(*map(Readout._fields.index, (*_PLACED, "rotor_angle_rad", "heading_rad")))


class Pose(NamedTuple):
    position_m: Vec3
    attitude: Quat
    heading_rad: float
    rotor_angle_rad: float


@dataclass(frozen=True, slots=True)
class Frame:
    tick: int
    aircraft: NDArray[Any]
    """A row for each aircraft, the player's first, with the columns of `Readout`."""
    previous: NDArray[Any]
    """The same rows, with the pose that each had one tick before."""
    outcome: Outcome
    reason: str
    """Why the mission ended. It is empty until then."""
    battle: Battle = PEACE
    scenery: SceneryChanges = UNTOUCHED
    flight: tuple[Member, ...] = ()
    objectives: tuple[ObjectiveStatus, ...] = ()
    score: int = 0
    work: Work = NO_WORK
    traffic: Traffic = NO_TRAFFIC
    feel: Feel = STILL

    @property
    def time_s(self) -> float:
        return self.tick / TICKS_PER_SECOND

    def readout(self, aircraft: int = PLAYER) -> Readout:
        return Readout._make(self.aircraft.item(aircraft))

    def pose(self, aircraft: int = PLAYER, blend: float = 1.0) -> Pose:
        """Where to draw an aircraft: a `blend` of 0 is the tick before, and 1 is this tick."""
        before, now = _POSED(self.previous.item(aircraft)), _POSED(self.aircraft.item(aircraft))
        x_m, y_m, z_m, w, x, y, z, rotor_rad, _ = [
            b + (n - b) * blend for b, n in zip(before, now, strict=True)
        ]
        size = math.sqrt(w * w + x * x + y * y + z * z) or 1.0
        return Pose(
            Vec3(x_m, y_m, z_m),
            Quat(w / size, x / size, y / size, z / size),
            before[-1] + wrap_angle(now[-1] - before[-1]) * blend,
            rotor_rad,
        )
