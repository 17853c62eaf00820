"""Which way each runway is used, and how steeply the terrain makes an aeroplane come and go."""

import math
from typing import NamedTuple

from rotorwash.base.trig import cos, sin
from rotorwash.content.airfields.airfield import Airfield
from rotorwash.content.airfields.flat import Xy, crossing, gap_m
from rotorwash.content.airfields.parts import Runway
from rotorwash.content.airfields.spec import HARD_SURFACES
from rotorwash.content.techref.aeroplanes import AeroplaneSpec
from rotorwash.content.theatres.ground import Ground, height_at

GLIDE_SLOPE, STEEPEST_GLIDE, STEEPEST_CLIMB = 0.0524, 0.13, 0.3
_SPARE_RUNWAY = 1.15

_SOUNDING_M, _CORRIDOR_M = 50.0, 40.0
_CLEARANCE_SLOPE, _MOST_CLEARANCE_M = 0.02, 40.0
_SURVEYED_M = 3500.0
# What a runway end is worth, in metres a second of headwind.
_FOR_PAVEMENT, _FOR_A_KILOMETRE, _AGAINST_A_WALL = 3.0, 1.5, 5.0
_AS_GOOD = 4.0
_AIR_REACH_M, _AIR_GAP_M = 9000.0, 350.0


class End(NamedTuple):
    """A runway, in one direction."""

    index: int  # type: ignore[assignment]
    runway: Runway
    is_reversed: bool
    headwind_mps: float

    @property
    def name(self) -> str:
        return self.runway.names[self.is_reversed]

    @property
    def start(self) -> Xy:
        return self.runway.ends[self.is_reversed]

    @property
    def way(self) -> Xy:
        return self.runway.way * (-1.0 if self.is_reversed else 1.0)

    @property
    def threshold_m(self) -> float:
        return self.runway.displaced_m[self.is_reversed]

    def point(self, along_m: float) -> Xy:
        return self.start + self.way * along_m

    def touchdown_m(self, kind: AeroplaneSpec) -> float:
        return self.threshold_m + min(
            6.0 * kind.approach_mps, 0.2 * (self.runway.length_m - self.threshold_m)
        )

    def slowed_m(self, kind: AeroplaneSpec) -> float:
        """How far along it an arrival can count on turning off."""
        return self.touchdown_m(kind) + _SPARE_RUNWAY * kind.landing_run_m

    def takes(self, kind: AeroplaneSpec) -> bool:
        runway = self.runway
        is_firm = runway.surface in HARD_SURFACES or not kind.needs_pavement
        needed_m = max(take_off_room_m(kind), self.slowed_m(kind))
        return is_firm and runway.width_m >= kind.runway_width_m and runway.length_m >= needed_m


def take_off_room_m(kind: AeroplaneSpec) -> float:
    """The runway that it needs, to line up and to leave."""
    return _SPARE_RUNWAY * kind.take_off_run_m + 4.0 * kind.turn_radius_m


def ends_by_merit(field: Airfield, skyline: Ground, wind_mps: Xy) -> list[End]:
    """The best first: into the wind, long, paved, and with no hill in the way."""

    def merit(end: End) -> float:
        length_m = end.runway.length_m
        glide, _ = clear_slope(
            field, skyline, end.point(end.threshold_m), end.way * -1.0, _SURVEYED_M, math.inf, 15.0
        )
        climb, _ = clear_slope(field, skyline, end.point(0.7 * length_m), end.way, _SURVEYED_M, math.inf)
        walls = (glide > STEEPEST_GLIDE) + (climb > STEEPEST_CLIMB)
        is_paved = end.runway.surface in HARD_SURFACES
        return (
            end.headwind_mps
            + _FOR_PAVEMENT * is_paved
            + _FOR_A_KILOMETRE * length_m / 1000.0
            - _AGAINST_A_WALL * walls
        )

    ends = [
        End(index, runway, is_reversed, wind_mps.dot(runway.way) * (1.0 if is_reversed else -1.0))
        for index, runway in enumerate(field.runways)
        for is_reversed in (False, True)
    ]
    merits = {each: merit(each) for each in ends}
    return sorted(ends, key=lambda each: -merits[each])


def second_end(landing: End, ends: list[End]) -> End | None:
    """One to depart from, whose climb keeps clear of the approach and of a go-around."""
    line = landing.point(-_AIR_REACH_M), landing.point(_AIR_REACH_M)
    for end in ends:
        airborne, far = end.point(end.runway.length_m), end.point(_AIR_REACH_M)
        is_clear = (
            not crossing(airborne, far, *line) and min(gap_m(*line, airborne), gap_m(*line, far)) > _AIR_GAP_M
        )
        is_apart = is_clear and end.index != landing.index
        if (
            is_apart
            and end.headwind_mps > max(landing.headwind_mps - _AS_GOOD, -1.0)
            and end.runway.surface == landing.runway.surface
        ):
            return end
    return None


def crossed_by(field: Airfield, index: int) -> int:
    """A bit for that runway, and for each that crosses it."""
    own = field.runways[index]
    return sum(
        1 << n for n, each in enumerate(field.runways) if n == index or crossing(*own.ends, *each.ends)
    )


def clear_slope(
    field: Airfield,
    skyline: Ground,
    start: Xy,
    way: Xy,
    reach_m: float,
    steepest: float,
    start_m: float = 0.0,
) -> tuple[float, float]:
    """The least slope from a point that clears the terrain, and how far it gets if it may be no steeper."""
    slope = 0.0
    for step in range(2, int(reach_m / _SOUNDING_M) + 2):
        middle = start + way * (out_m := step * _SOUNDING_M)
        top_m = max(
            height_at(skyline, *(middle + way.right * each)) for each in (-_CORRIDOR_M, 0.0, _CORRIDOR_M)
        )
        needed = (top_m - field.level_m - start_m + min(_CLEARANCE_SLOPE * out_m, _MOST_CLEARANCE_M)) / out_m
        if needed > steepest and step > 20:
            return slope, out_m - 4.0 * _SOUNDING_M
        slope = max(slope, needed)
    return slope, reach_m


def slope_of(angle_rad: float) -> float:
    return sin(angle_rad) / cos(angle_rad)
