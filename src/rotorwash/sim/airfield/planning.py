"""Plans a stand's departure and its arrival."""

import math
from functools import reduce
from operator import or_
from typing import NamedTuple

from rotorwash.base.trig import cos, sin
from rotorwash.base.units import DEGREE
from rotorwash.content.airfields.airfield import Airfield
from rotorwash.content.airfields.flat import Xy, gap_m, toward
from rotorwash.content.airfields.network import Link
from rotorwash.content.airfields.traffic import TrafficSpec
from rotorwash.content.techref.aeroplanes import AeroplaneSpec
from rotorwash.content.theatres.ground import Ground
from rotorwash.protocol.traffic import TrafficPhase as Phase
from rotorwash.sim.airfield import runways
from rotorwash.sim.airfield.routing import Way
from rotorwash.sim.airfield.runways import End, clear_slope, crossed_by
from rotorwash.sim.airfield.track import Segment, Track
from rotorwash.sim.airfield.trips import (
    BLOCK_M,
    Pace,
    Slope,
    Stretch,
    Trip,
    lay_blocks,
    radius_of,
    set_paces,
    taxi_stretches,
    zones_of,
)

LINE_UP_WAIT_S = 3.0
GO_AROUND_TURN_RAD = 25.0 * DEGREE

_PUSHBACK_MPS, _APRON_MPS, _ON_THE_RUNWAY_MPS, _APRON_M = 1.8, 4.0, 15.0, 50.0
_TUG_LEAVES_S, _HOLDS_S = 6.0, 2.0
_APPROACH_S, _DECIDES_S, _FLARE_S, _CLIMB_S, _ROTATES_S = 110.0, 20.0, 4.5, 55.0, 5.0
# Below this it could touch what is on the ground.
_LOW_M = 25.0
# A turn is slow enough that the heading, which lags, stays within 6° of the motion.
_TURNING_RADPS, _LAG_RAD = 20.0 * DEGREE, 5.5 * DEGREE
_WIND_SHARE = 0.3


class Planner(NamedTuple):
    field: Airfield
    skyline: Ground
    settings: TrafficSpec

    def departure(self, kind: AeroplaneSpec, link: Link, way: Way, end: End) -> Trip | None:
        """None if it would have to wait somewhere that is in a runway's way."""
        stand, radius_m, heading_rad = link.stand, kind.turn_radius_m, end.way.heading_rad
        lift_off_mps = _over_the_ground_mps(kind.lift_off_mps, end)
        gaining_mps2 = 0.5 * kind.lift_off_mps * kind.lift_off_mps / kind.take_off_run_m
        run_m = 0.5 * lift_off_mps * lift_off_mps / gaining_mps2
        is_turning_back = (way.points[-1] - way.points[-2]).unit.dot(end.way) < -0.6
        lined_up_m = way.along_m + (5.0 if is_turning_back else 2.0) * radius_m + 8.0
        run_m = min(run_m, max(end.runway.length_m - lined_up_m, 0.5 * run_m))
        lift_off, curve_m = end.point(lined_up_m + run_m), _ROTATES_S * lift_off_mps
        rise, climb_m = clear_slope(
            self.field,
            self.skyline,
            lift_off + end.way * (0.5 * curve_m),
            end.way,
            _CLIMB_S * kind.climb_speed_mps,
            runways.STEEPEST_CLIMB,
        )
        pushed_to = link.lead - toward(stand.heading_rad) * radius_m
        route = [
            Segment(pushed_to, Phase.PUSHBACK, stand.heading_rad),
            *(Segment(each, Phase.TAXI) for each in (link.lead, *way.points)),
            Segment(end.point(lined_up_m), Phase.LINEUP_AND_WAIT, heading_rad),
            Segment(lift_off + end.way * climb_m, Phase.CLIMB_OUT),
        ]
        track = Track(stand.at, route, radius_m, self.settings.turn_from)
        slope = Slope(track.length_m - climb_m, max(rise, runways.slope_of(kind.climb_angle_rad)), curve_m)
        rolls_from_m = slope.ground_m - run_m
        trip = self._trip(
            kind,
            end,
            track,
            slope,
            way,
            0.0,
            min(slope.ground_m + 0.5 * curve_m + _LOW_M / slope.rise, track.length_m),
        )
        zones, last = trip.zones, len(trip.zones) - 1
        for block in range(lined_up := trip.block_at(rolls_from_m), last + 1):
            zones[block] |= crossed_by(self.field, end.index)
        hold = max((each for each in range(lined_up) if not zones[each]), default=-1)
        pushed = math.ceil(track.stops_m[0] / BLOCK_M)
        if hold <= pushed or any(zones[: pushed + 1]):
            return None
        taxiing, needed = taxi_stretches(trip, pushed, hold, Phase.TAXI), reduce(or_, zones[hold:], 0)
        trip.stretches = [
            Stretch(track.stops_m[0], Phase.PUSHBACK, pushed),
            taxiing[0]._replace(pause_s=_TUG_LEAVES_S),
            *taxiing[1:],
            Stretch(rolls_from_m, Phase.LINEUP_AND_WAIT, last, needed, _HOLDS_S),
            Stretch(track.length_m, Phase.TAKEOFF_ROLL, last, needed, LINE_UP_WAIT_S),
        ]
        trip.phases = [
            (0.0, Phase.PUSHBACK),
            (track.stops_m[0] + 1e-6, Phase.TAXI),
            (rolls_from_m + 1e-6, Phase.TAKEOFF_ROLL),
            (slope.ground_m, Phase.CLIMB_OUT),
        ]
        paces = [
            Pace(track.stops_m[0], _PUSHBACK_MPS, 0.3),
            Pace(trip.along_m(hold), kind.taxi_mps),
            Pace(rolls_from_m, _ON_THE_RUNWAY_MPS if is_turning_back else kind.taxi_mps, 0.9),
            Pace(slope.ground_m, 2.0 * lift_off_mps, gaining_mps2),
            Pace(track.length_m, _over_the_ground_mps(kind.climb_speed_mps, end), 0.5),
        ]
        set_paces(trip, paces, self._turning_radps)
        return trip

    def arrival(self, kind: AeroplaneSpec, link: Link, way: Way, end: End, other: End) -> Trip | None:
        """A go-around turns away from the `other` runway, or else toward the lower ground."""
        speed_mps, touchdown_m = _over_the_ground_mps(kind.approach_mps, end), end.touchdown_m(kind)
        curve_m = min(_FLARE_S * speed_mps, 1.2 * (touchdown_m - end.threshold_m))
        aim = end.point(touchdown_m - 0.5 * curve_m)
        rise, final_m = clear_slope(
            self.field, self.skyline, aim, end.way * -1.0, _APPROACH_S * speed_mps, runways.STEEPEST_GLIDE
        )
        route = [
            Segment(end.point(touchdown_m), Phase.APPROACH),
            *(Segment(each, Phase.TAXI_TO_STAND) for each in (*way.points, link.lead)),
            Segment(link.stand.at, Phase.TAXI_TO_STAND, link.stand.heading_rad),
        ]
        track = Track(aim - end.way * final_m, route, kind.turn_radius_m, self.settings.turn_from)
        slope = Slope(final_m + 0.5 * curve_m, max(rise, runways.GLIDE_SLOPE), curve_m)
        decides_m = max(slope.ground_m - _DECIDES_S * speed_mps, 0.3 * slope.ground_m)
        trip = self._trip(
            kind,
            end,
            track,
            slope,
            way,
            max(final_m - _LOW_M / slope.rise, decides_m),
            track.length_m,
            is_arrival=True,
        )
        turns_off_m = next(
            (each.from_m for each in track.pieces if abs(each.bend_per_m) > 1e-5), track.length_m
        )
        zones, last = trip.zones, len(trip.zones) - 1
        for block in range((turns_off := trip.block_at(turns_off_m)) + 1):
            zones[block] |= crossed_by(self.field, end.index)
        if zones[last] or turns_off_m < slope.ground_m + 0.5 * kind.landing_run_m:
            return None
        vacated = zones.index(0, turns_off)
        trip.stretches = [
            Stretch(decides_m, Phase.APPROACH, vacated),
            Stretch(trip.along_m(vacated), Phase.TOUCHDOWN, vacated, reduce(or_, zones[:vacated], 0)),
            *taxi_stretches(trip, vacated, last, Phase.TAXI_TO_STAND),
        ]
        trip.phases = [
            (0.0, Phase.APPROACH),
            (slope.ground_m, Phase.TOUCHDOWN),
            (turns_off_m, Phase.RUNWAY_EXIT),
            (trip.along_m(vacated), Phase.TAXI_TO_STAND),
        ]
        run_m = min(kind.landing_run_m, 0.9 * (turns_off_m - slope.ground_m))
        braking_mps2 = 0.5 * max(speed_mps, kind.approach_mps) * max(speed_mps, kind.approach_mps) / run_m
        paces = [
            Pace(slope.ground_m, speed_mps),
            Pace(slope.ground_m + run_m, speed_mps, 0.0, braking_mps2),
            Pace(turns_off_m, _ON_THE_RUNWAY_MPS, braking_mps2=1.2),
            Pace(trip.along_m(vacated), _ON_THE_RUNWAY_MPS, braking_mps2=1.2),
            Pace(max(track.length_m - _APRON_M, trip.along_m(vacated)), kind.taxi_mps),
            Pace(track.length_m, _APRON_MPS, braking_mps2=0.4),
        ]
        set_paces(trip, paces, self._turning_radps)
        trip.turn_side = min((1.0, -1.0), key=lambda side: self._cost_of_turning(end, other, side))
        return trip

    @property
    def _turning_radps(self) -> float:
        return min(_TURNING_RADPS, _LAG_RAD * self.settings.easing)

    def _trip(
        self,
        kind: AeroplaneSpec,
        end: End,
        track: Track,
        slope: Slope,
        way: Way,
        from_m: float,
        to_m: float,
        is_arrival: bool = False,
    ) -> Trip:
        blocks_m = lay_blocks(track, from_m, to_m)
        return Trip(
            kind,
            end,
            track,
            slope,
            is_arrival,
            way.names,
            from_m,
            blocks_m,
            zones_of(self.field, blocks_m, radius_of(kind)),
        )

    def _cost_of_turning(self, end: End, other: End, side: float) -> tuple[bool, float]:
        way: Xy = end.way * cos(GO_AROUND_TURN_RAD) + end.way.right * (side * sin(GO_AROUND_TURN_RAD))
        climb = other.point(other.runway.length_m), other.point(other.runway.length_m + 4000.0)
        is_toward_it = other != end and gap_m(*climb, end.start + way * 2500.0) < gap_m(
            *climb, end.point(2500.0)
        )
        return is_toward_it, round(
            clear_slope(self.field, self.skyline, end.start, way, 3000.0, math.inf)[0], 2
        )


def _over_the_ground_mps(airspeed_mps: float, end: End) -> float:
    return airspeed_mps - min(max(end.headwind_mps, -0.1 * airspeed_mps), _WIND_SHARE * airspeed_mps)
