"""A departure or an arrival, planned whole: its track, its speeds and heights, and where it may stop."""

import math
from bisect import bisect_right
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rotorwash.base.scalar import blend, ramp, smooth_ramp
from rotorwash.content.airfields.airfield import Airfield
from rotorwash.content.techref.aeroplanes import AeroplaneSpec
from rotorwash.protocol.traffic import TrafficPhase
from rotorwash.sim.airfield.runways import End
from rotorwash.sim.airfield.track import Track

BLOCK_M = 8.0
LEAST_RADIUS_M = 9.0
GENTLY_MPS2 = 0.8

_BLOCKS_A_STRETCH = 3
_SIDEWAYS_MPS2 = 1.6


class Pace(NamedTuple):
    """It holds as far as `to_m`."""

    to_m: float
    limit_mps: float
    gaining_mps2: float = 0.6
    braking_mps2: float = GENTLY_MPS2
    leaving_mps: float = 0.0
    """At `to_m`, so as to keep to all that follow."""


class Stretch(NamedTuple):
    """What one clearance covers. It ends where an aeroplane may wait without being in a runway's way."""

    to_m: float
    phase: TrafficPhase
    """That which is asked for."""
    block: int
    """The last that must be kept for it."""
    runways: int = 0
    """A bit for each that it needs to itself."""
    pause_s: float = 0.0
    """It must first have stood still for so long."""


class Slope(NamedTuple):
    """The straight part of an approach or a climb, and the curve between it and the runway."""

    ground_m: float
    """Along the track, where the wheels leave the runway or meet it."""
    rise: float
    curve_m: float

    def height_m(self, off_m: float) -> float:
        """So far along from that point, on the side that is in the air."""
        if off_m < self.curve_m:
            return 0.5 * self.rise * max(off_m, 0.0) * max(off_m, 0.0) / self.curve_m
        return self.rise * (off_m - 0.5 * self.curve_m)


@dataclass(eq=False)
class Trip:
    kind: AeroplaneSpec
    end: End
    track: Track
    slope: Slope
    is_arrival: bool
    via: list[str]
    first_block_m: float
    """Along the track. Blocks cover all of it that is on the ground or near it."""
    blocks_m: NDArray[np.float64]
    zones: list[int]
    """For each block, a bit for each runway that an aeroplane there would be in the way of."""
    phases: list[tuple[float, TrafficPhase]] = field(default_factory=list)
    """From where each begins."""
    paces: list[Pace] = field(default_factory=list)
    stretches: list[Stretch] = field(default_factory=list)
    times_s: list[float] = field(default_factory=list)
    """At each block, with no waiting."""
    turn_side: float = 1.0
    """Of a go-around: 1 is to the right."""

    @property
    def radius_m(self) -> float:
        return radius_of(self.kind)

    def block_at(self, along_m: float) -> int:
        return min(max(int((along_m - self.first_block_m) / BLOCK_M), 0), len(self.zones) - 1)

    def along_m(self, block: int) -> float:
        return min(self.first_block_m + block * BLOCK_M, self.track.length_m)

    def pace_at(self, along_m: float) -> Pace:
        return self.paces[min(bisect_right(self.paces, (along_m, math.inf)), len(self.paces) - 1)]

    def phase_at(self, along_m: float) -> TrafficPhase:
        return self.phases[max(bisect_right(self.phases, (along_m, 99)) - 1, 0)][1]

    def aloft(self, along_m: float) -> tuple[float, float]:
        """The height above the field, and the pitch."""
        kind, slope = self.kind, self.slope
        off_m = slope.ground_m - along_m if self.is_arrival else along_m - slope.ground_m
        if off_m < -4.0 * kind.approach_mps:
            return 0.0, 0.0
        if not self.is_arrival:
            pitch_rad = (min(slope.rise, 0.25) + 0.06) * smooth_ramp(
                off_m, -1.5 * kind.lift_off_mps, 0.6 * slope.curve_m
            )
        elif off_m < 0.0:
            pitch_rad = kind.flare_pitch_rad * smooth_ramp(off_m, -3.0 * kind.approach_mps, 0.0)
        else:
            pitch_rad = blend(
                kind.flare_pitch_rad, kind.approach_pitch_rad, smooth_ramp(off_m, 0.0, 1.3 * slope.curve_m)
            )
        return slope.height_m(off_m), pitch_rad

    def presence(self, along_m: float) -> float:
        return ramp(
            along_m if self.is_arrival else self.track.length_m - along_m, 0.0, 5.0 * self.kind.approach_mps
        )


def radius_of(kind: AeroplaneSpec) -> float:
    """Of a disc that holds it whichever way it faces."""
    return max(0.5 * max(kind.span_m, kind.length_m) + 1.0, LEAST_RADIUS_M)


def lay_blocks(track: Track, from_m: float, to_m: float) -> NDArray[np.float64]:
    count = math.ceil((to_m - from_m) / BLOCK_M) + 1
    return np.array([track.at(min(from_m + each * BLOCK_M, track.length_m))[:2] for each in range(count)])


def zones_of(airfield: Airfield, blocks_m: NDArray[np.float64], radius_m: float) -> list[int]:
    zones = np.zeros(len(blocks_m), np.int64)
    for index, runway in enumerate(airfield.runways):
        (east, north) = runway.way
        x_m = blocks_m[:, 0] - runway.ends[0].x
        y_m = blocks_m[:, 1] - runway.ends[0].y
        along_m = x_m * east + y_m * north
        aside_m = x_m * north - y_m * east
        reach_m = runway.hold_m + radius_m
        past_m = along_m - np.clip(along_m, 0.0, runway.length_m)
        zones |= (past_m * past_m + aside_m * aside_m < reach_m * reach_m).astype(np.int64) << index
    listed: list[int] = zones.tolist()
    return listed


def taxi_stretches(trip: Trip, first: int, last: int, phase: TrafficPhase) -> list[Stretch]:
    """Between two blocks where it may stop. A runway is crossed in one."""
    zones, stretches, at = trip.zones, list[Stretch](), first
    while at < last:
        to, runways = at + 1, 0
        while to < last and (
            zones[to] if zones[at + 1] else to < at + _BLOCKS_A_STRETCH and not zones[to + 1]
        ):
            to, runways = to + 1, runways | zones[to]
        stretches.append(Stretch(trip.along_m(to), phase, to, runways))
        at = to
    return stretches


def set_paces(trip: Trip, plain: list[Pace], turning_radps: float) -> None:
    """Slower in the turns, and slowing for each in time."""
    track, paces = trip.track, list[Pace]()
    cuts_m = sorted(
        {
            *(each.from_m for each in track.pieces),
            *(min(each.to_m, track.length_m) for each in plain),
            track.length_m,
        }
    )
    starts_m = [each.from_m for each in track.pieces]
    for from_m, to_m in pairwise(cuts_m):
        pace = next((each for each in plain if each.to_m > from_m), plain[-1])
        limit_mps = pace.limit_mps
        if bend_per_m := abs(track.pieces[bisect_right(starts_m, from_m) - 1].bend_per_m):
            limit_mps = min(limit_mps, turning_radps / bend_per_m, math.sqrt(_SIDEWAYS_MPS2 / bend_per_m))
        paces.append(pace._replace(to_m=to_m, limit_mps=limit_mps))
    leaving_mps = 0.0 if trip.is_arrival else paces[-1].limit_mps
    for index in range(len(paces) - 1, -1, -1):
        pace = paces[index] = paces[index]._replace(leaving_mps=leaving_mps)
        leaving_mps = fastest_mps(pace, cuts_m[index])
    trip.paces = paces
    trip.times_s = _times_s(trip)


def fastest_mps(pace: Pace, along_m: float) -> float:
    slowing_m2ps2 = 2.0 * pace.braking_mps2 * max(pace.to_m - along_m, 0.0)
    return min(pace.limit_mps, math.sqrt(pace.leaving_mps * pace.leaving_mps + slowing_m2ps2))


def _times_s(trip: Trip) -> list[float]:
    """Roughly. It counts each pause, with the stop and the start."""
    pauses_s = {
        trip.block_at(before.to_m): each.pause_s + 4.0
        for before, each in pairwise(trip.stretches)
        if each.pause_s
    }
    speed_mps, steps_s = trip.paces[0].limit_mps if trip.is_arrival else 0.0, [0.0]
    for block in range(len(trip.zones) - 1):
        pace = trip.pace_at(middle_m := trip.along_m(block) + 0.5 * BLOCK_M)
        before_mps = 0.0 if block in pauses_s else speed_mps
        speed_mps = min(
            fastest_mps(pace, middle_m),
            math.sqrt(before_mps * before_mps + 2.0 * pace.gaining_mps2 * BLOCK_M),
        )
        steps_s.append(2.0 * BLOCK_M / max(before_mps + speed_mps, 1.0) + pauses_s.get(block, 0.0))
    return list(accumulate(steps_s))
