"""Moves one aeroplane along its trip, as far as it has been cleared. It knows nothing of any other."""

import math
from typing import NamedTuple

from rotorwash.base.scalar import ramp, toward, within
from rotorwash.base.trig import compass_angle, cos, sin, wrap_angle
from rotorwash.base.units import (
    DECISION_S,
    DEGREE,
    GRAVITY_MPS2,
    TICK_S,
    TICKS_PER_DECISION,
    TICKS_PER_SECOND,
)
from rotorwash.content.theatres.ground import Ground, height_at
from rotorwash.protocol.traffic import TrafficPhase as Phase
from rotorwash.sim.airfield.clearances import Clearances
from rotorwash.sim.airfield.planning import GO_AROUND_TURN_RAD
from rotorwash.sim.airfield.runways import slope_of
from rotorwash.sim.airfield.trips import Trip, fastest_mps
from rotorwash.sim.state.traffic import Aeroplane, Pose

FASTEST_TURN_RADPS = 30.0 * DEGREE
GO_AROUND_S = 50.0

_CREEPING_MPS = 0.05
_ASKS_AHEAD_M = 12.0
# Lower than this it is too late to go around.
_COMMITTED_M = 4.0
_PULLS_UP_MPS2, _BANKS_RADPS, _BANK_RAD, _TURNS_FROM_M = 2.5, 8.0 * DEGREE, 18.0 * DEGREE, 30.0
_LOOKS_AHEAD_S, _CLEARS_M = (3.0, 6.0, 10.0, 16.0), 45.0


class Mover(NamedTuple):
    clearances: Clearances
    easing_per_s: float
    skyline: Ground
    level_m: float

    def begin(self, number: int, plane: Aeroplane, trip: Trip, tick: int) -> None:
        """If it is cleared to: from its stand, or from the start of the approach."""
        if not self._asks(number, plane, trip, tick):
            return
        plane.along_m, plane.stopped_ticks = 0.0, 0
        if trip.is_arrival:
            x_m, y_m, heading_rad = trip.track.at(0.0)
            height_m, pitch_rad = trip.aloft(0.0)
            plane.next_pose = Pose(
                Phase.APPROACH, x_m, y_m, height_m, heading_rad, pitch_rad, 0.0, trip.paces[0].limit_mps, 0.0
            )

    def move(self, number: int, plane: Aeroplane, trip: Trip, tick: int) -> bool:
        """One step. Returns whether its trip, or its go-around, is over."""
        pose = plane.pose
        assert pose
        if (
            pose.phase == Phase.APPROACH
            and plane.along_m >= trip.stretches[0].to_m
            and pose.height_m > _COMMITTED_M
        ):
            plane.stretches = 1
            plane.going_around_ticks = int(not self.clearances.is_cleared(number, Phase.TOUCHDOWN, tick))
            plane.stretches = 1 if plane.going_around_ticks else 2
        if plane.going_around_ticks:
            return self._go_around(plane, trip, pose)

        along_m, pace = plane.along_m, trip.pace_at(plane.along_m)
        is_aloft = pose.phase in (Phase.APPROACH, Phase.TAKEOFF_ROLL, Phase.CLIMB_OUT)
        stopping_m = (
            0.5 * pose.speed_mps * pose.speed_mps / pace.braking_mps2 + _ASKS_AHEAD_M + pose.speed_mps
        )
        while not is_aloft and trip.stretches[plane.stretches - 1].to_m - along_m < stopping_m:
            if not self._asks(number, plane, trip, tick):
                break
        speed_mps = min(
            pose.speed_mps + pace.gaining_mps2 * DECISION_S,
            fastest_mps(pace, along_m + pose.speed_mps * DECISION_S),
        )
        speed_mps = max(speed_mps, _CREEPING_MPS)
        limit_m = trip.track.length_m if is_aloft else trip.stretches[plane.stretches - 1].to_m
        if not is_aloft:
            speed_mps = min(speed_mps, math.sqrt(2.0 * pace.braking_mps2 * max(limit_m - along_m, 0.0)))
        plane.along_m = along_m = min(along_m + speed_mps * DECISION_S, limit_m)
        if along_m >= trip.track.length_m and not trip.is_arrival:
            return True
        plane.stopped_ticks = 0 if speed_mps else plane.stopped_ticks + TICKS_PER_DECISION
        plane.next_pose = self._pose(plane, trip, pose, speed_mps)
        return along_m >= trip.track.length_m and not speed_mps

    def _asks(self, number: int, plane: Aeroplane, trip: Trip, tick: int) -> bool:
        if plane.stretches == len(trip.stretches) or tick < plane.asks_tick:
            return False
        stretch = trip.stretches[plane.stretches]
        if plane.stopped_ticks < stretch.pause_s * TICKS_PER_SECOND:
            return False
        if self.clearances.is_cleared(number, stretch.phase, tick):
            plane.stretches, plane.stopped_ticks = plane.stretches + 1, 0
            return True
        plane.asks_tick = tick + TICKS_PER_SECOND
        return False

    def _pose(self, plane: Aeroplane, trip: Trip, before: Pose, speed_mps: float) -> Pose:
        phase = _phase(plane, trip, speed_mps)
        if not speed_mps:
            # While it waits, its heading is frozen.
            return (
                before
                if not before.speed_mps and before.phase == phase
                else Pose(phase, before.x_m, before.y_m, 0.0, before.heading_rad)
            )
        x_m, y_m, target_rad = trip.track.at(plane.along_m - 1e-9)
        turn_rad = (
            within(wrap_angle(target_rad - before.heading_rad) * self.easing_per_s, FASTEST_TURN_RADPS)
            * DECISION_S
        )
        height_m, pitch_rad = trip.aloft(plane.along_m)
        plane.climb_mps = (height_m - before.height_m) / DECISION_S
        presence = trip.presence(plane.along_m) if height_m else 1.0
        return Pose(
            phase,
            x_m,
            y_m,
            height_m,
            compass_angle(before.heading_rad + turn_rad),
            pitch_rad,
            0.0,
            speed_mps,
            presence,
        )

    def _go_around(self, plane: Aeroplane, trip: Trip, pose: Pose) -> bool:
        """It climbs away to one side of the runway, over the terrain."""
        kind, speed_mps, east, north = trip.kind, pose.speed_mps, sin(pose.heading_rad), cos(pose.heading_rad)
        tops_m = (
            height_at(self.skyline, pose.x_m + east * speed_mps * each, pose.y_m + north * speed_mps * each)
            for each in _LOOKS_AHEAD_S
        )
        lacks_mps = (
            (top_m - self.level_m + _CLEARS_M - pose.height_m) / each
            for top_m, each in zip(tops_m, _LOOKS_AHEAD_S, strict=True)
            if top_m > self.level_m
        )
        wanted_mps = max(speed_mps * slope_of(kind.climb_angle_rad), *lacks_mps, 0.0)
        plane.climb_mps = toward(plane.climb_mps, wanted_mps, _PULLS_UP_MPS2 * DECISION_S)
        off_rad = wrap_angle(
            trip.end.way.heading_rad + trip.turn_side * GO_AROUND_TURN_RAD - pose.heading_rad
        )
        roll_rad = toward(
            pose.roll_rad,
            within(2.0 * off_rad, _BANK_RAD) * (pose.height_m > _TURNS_FROM_M),
            _BANKS_RADPS * DECISION_S,
        )
        plane.going_around_ticks += TICKS_PER_DECISION
        left_s = GO_AROUND_S - plane.going_around_ticks * TICK_S
        plane.next_pose = Pose(
            Phase.GO_AROUND,
            pose.x_m + east * speed_mps * DECISION_S,
            pose.y_m + north * speed_mps * DECISION_S,
            max(pose.height_m + plane.climb_mps * DECISION_S, 0.2),
            compass_angle(pose.heading_rad + GRAVITY_MPS2 * slope_of(roll_rad) / speed_mps * DECISION_S),
            toward(pose.pitch_rad, min(plane.climb_mps / speed_mps, 0.3) + 0.06, 3.0 * DEGREE * DECISION_S),
            roll_rad,
            toward(speed_mps, kind.climb_speed_mps, 0.5 * DECISION_S),
            ramp(left_s, 0.0, 5.0),
        )
        return left_s <= 0.0


def _phase(plane: Aeroplane, trip: Trip, speed_mps: float) -> Phase:
    """A departure is lining up from the hold until it rolls."""
    left = len(trip.stretches) - plane.stretches
    phase = trip.phase_at(plane.along_m)
    if phase != Phase.TAXI:
        return phase
    if left < 2:
        return Phase.LINEUP_AND_WAIT
    return Phase.HOLDING_SHORT if not speed_mps and trip.stretches[plane.stretches].runways else phase
