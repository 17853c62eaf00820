"""The ground controller and the tower: who may push back, taxi, cross, line up, take off and land."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from rotorwash.base.units import TICKS_PER_SECOND
from rotorwash.content.airfields.airfield import Airfield
from rotorwash.content.airfields.flat import Xy, gap_m
from rotorwash.protocol.traffic import TrafficEvent
from rotorwash.protocol.traffic import TrafficPhase as Phase
from rotorwash.sim.airfield.calls import Answer, radio
from rotorwash.sim.airfield.reservations import Reservations
from rotorwash.sim.airfield.schedule import Flight
from rotorwash.sim.airfield.trips import Stretch, Trip
from rotorwash.sim.state.traffic import NEVER, TrafficState

_MOST_TAXIING_OUT = 5
# Once one has waited so long, nothing new is let in until it has got through.
_PATIENCE_TICKS, _HOPELESS_TICKS = 100 * TICKS_PER_SECOND, 1200 * TICKS_PER_SECOND
_IN_HAND_S, _FROM_REST_S = 6.0, 8.0
_CLIMBS_CLEAR_S = 30.0
_BERTH_M = 10.0
# How long the runways are kept for a helicopter that has been cleared, unless it is done sooner.
_KEPT_TICKS = {"departure": 90 * TICKS_PER_SECOND, "landing": 180 * TICKS_PER_SECOND}


class Obstacle(NamedTuple):
    """A helicopter that is on the ground or near it."""

    at: Xy
    radius_m: float


class Tower:
    """It is made anew for each decision. All that it remembers is in the state."""

    def __init__(
        self,
        field: Airfield,
        flights: list[Flight],
        reservations: Reservations,
        state: TrafficState,
        obstacles: Sequence[Obstacle],
    ) -> None:
        self._field, self._flights, self._reservations = field, flights, reservations
        self._state, self._planes, self._obstacles = state, state.aeroplanes, obstacles
        self.events: list[TrafficEvent] = []

    def is_cleared(self, aeroplane: int, phase: Phase, tick: int) -> bool:
        strip, trip = self._state.strips[aeroplane], self._trip(aeroplane)
        stretch = trip.stretches[step := self._planes[aeroplane].stretches]
        if phase in (Phase.APPROACH, Phase.LINEUP_AND_WAIT) and self._is_kept_for_a_helicopter(tick):
            is_cleared = False
        elif phase in (Phase.PUSHBACK, Phase.APPROACH):
            is_cleared = self._may_begin(aeroplane, trip, stretch, tick)
        elif phase == Phase.TOUCHDOWN:
            is_cleared = not stretch.runways & (self.obstructed() | self.in_use(but_by=aeroplane))
        elif phase == Phase.TAKEOFF_ROLL:
            is_cleared = not stretch.runways & self.obstructed() and self._is_the_air_clear(trip)
        else:
            is_cleared = self._may_taxi(aeroplane, trip, stretch)
        if is_cleared:
            strip.reserved_to, strip.refused_tick = max(strip.reserved_to, stretch.block), NEVER
            strip.has_the_runway |= phase == Phase.TOUCHDOWN
        elif phase == Phase.TOUCHDOWN:
            strip.reserved_to, strip.has_the_runway = NEVER, False
        elif strip.refused_tick == NEVER:
            strip.refused_tick = tick
        is_obstructed = phase == Phase.TOUCHDOWN and bool(stretch.runways & self.obstructed())
        answer = Answer(self._flights[aeroplane], trip, step, is_cleared, is_obstructed)
        self.events += radio(self._field, answer, aeroplane, strip, tick)
        return is_cleared

    def in_use(self, but_by: int = NEVER) -> int:
        """A bit for each runway that an aeroplane has to itself."""
        runways = 0
        for each in range(len(self._planes)):
            runways |= self._held_by(each)[0] if each != but_by else 0
        return runways

    def obstructed(self) -> int:
        """A bit for each runway that has a helicopter on it."""
        return self.runways_under(self._obstacles)

    def runways_under(self, obstacles: Sequence[Obstacle]) -> int:
        return sum(
            1 << index
            for index, runway in enumerate(self._field.runways)
            if any(
                gap_m(*runway.ends, at) < 0.5 * runway.width_m + radius_m + _BERTH_M
                for at, radius_m in obstacles
            )
        )

    def traffic_in_words(self) -> str:
        """The aeroplane that a helicopter must wait for, if there is one."""
        for each, (flight, plane) in enumerate(zip(self._flights, self._planes, strict=True)):
            trip = self._trip(each)
            if trip.is_arrival and plane.stretches in (1, 2) and not plane.going_around_ticks:
                return f"{flight.callsign} landing on runway {trip.end.name}"
            if self._held_by(each)[0]:
                return f"{flight.callsign} on the runway"
        return ""

    def _is_kept_for_a_helicopter(self, tick: int) -> bool:
        return any(
            each.cleared_tick == NEVER or tick - each.cleared_tick < _KEPT_TICKS[each.wants]
            for each in self._state.requests
        )

    def _trip(self, aeroplane: int) -> Trip:
        return self._flights[aeroplane].trips[self._planes[aeroplane].is_arriving]

    def _held_by(self, aeroplane: int) -> tuple[int, float]:
        """The runways, and for about how much longer."""
        plane, strip, trip = self._planes[aeroplane], self._state.strips[aeroplane], self._trip(aeroplane)
        if strip.reserved_to == NEVER or (trip.is_arrival and not strip.has_the_runway):
            return 0, 0.0
        runways, left_s, here = 0, 0.0, trip.block_at(plane.along_m)
        # It is granted one crossing at a time, and the stretches just behind it may have been another.
        for stretch in trip.stretches[max(plane.stretches - 8, 0) : plane.stretches]:
            if stretch.runways and plane.along_m < trip.along_m(stretch.block):
                runways, left_s = runways | stretch.runways, trip.times_s[stretch.block] - trip.times_s[here]
                left_s += max(trip.first_block_m - plane.along_m, 0.0) / trip.paces[0].limit_mps
        return runways, left_s

    def _due_in_s(self, runways: int) -> float:
        """Until an arrival will need any of them."""
        soonest_s = math.inf
        for each, plane in enumerate(self._planes):
            trip = self._trip(each)
            if (
                trip.is_arrival
                and plane.stretches == 1
                and not plane.going_around_ticks
                and trip.stretches[1].runways & runways
            ):
                soonest_s = min(soonest_s, (trip.stretches[0].to_m - plane.along_m) / trip.paces[0].limit_mps)
        return soonest_s

    def _may_taxi(self, aeroplane: int, trip: Trip, stretch: Stretch) -> bool:
        if stretch.runways:
            takes_s = (
                trip.times_s[stretch.block]
                - trip.times_s[trip.block_at(self._planes[aeroplane].along_m)]
                + _FROM_REST_S
            )
            if stretch.runways & (
                self.in_use(but_by=aeroplane) | self.obstructed()
            ) or takes_s + _IN_HAND_S > self._due_in_s(stretch.runways):
                return False
        return self._may_reserve(aeroplane, trip, stretch)

    def _may_reserve(self, aeroplane: int, trip: Trip, stretch: Stretch) -> bool:
        is_clear = not self._is_obstructed(aeroplane, trip, stretch)
        return is_clear and self._reservations.may_reserve(self._state, aeroplane, stretch.block)

    def _is_obstructed(self, aeroplane: int, trip: Trip, stretch: Stretch) -> bool:
        if not self._obstacles:
            return False
        # An arrival is let in with a helicopter on the runway, which has until short final to leave.
        blocks = range(self._state.strips[aeroplane].reserved_to + 1, stretch.block + 1)
        places = [
            Xy(*trip.blocks_m[each].tolist())
            for each in blocks
            if stretch.phase != Phase.APPROACH or not trip.zones[each]
        ]
        return any(
            (each - at).length < trip.radius_m + radius_m + _BERTH_M
            for at, radius_m in self._obstacles
            for each in places
        )

    def _may_begin(self, aeroplane: int, trip: Trip, stretch: Stretch, tick: int) -> bool:
        """Departures go in turn, and so do arrivals. One that has no way through lets the next try."""
        state, kind = self._state, trip.is_arrival
        under_way = [each for each, plane in enumerate(self._planes) if plane.stretches]
        if any(_is_overdue(state.strips[each].refused_tick, tick) for each in under_way):
            return False
        if not (self._has_a_slot(trip, under_way) if kind else self._has_room_to_depart(under_way)):
            return False
        in_line = (
            (plane.ready_tick, each)
            for each, plane in enumerate(self._planes)
            if plane.is_arriving == kind and not plane.stretches and NEVER != plane.ready_tick <= tick
        )
        is_first, blocked_tick = min(in_line)[1] == aeroplane, state.blocked_ticks[kind]
        # Whichever has been without a way through for longest has the field to itself.
        overdue = [(each, side) for side, each in enumerate(state.blocked_ticks) if _is_overdue(each, tick)]
        if overdue and not (is_first and min(overdue)[1] == kind):
            return False
        if not is_first and not NEVER != blocked_tick < tick - TICKS_PER_SECOND:
            return False
        is_cleared = self._may_reserve(aeroplane, trip, stretch)
        if is_first and (is_cleared or blocked_tick == NEVER):
            state.blocked_ticks[kind] = NEVER if is_cleared else tick
        return is_cleared

    def _has_a_slot(self, arrival: Trip, under_way: list[int]) -> bool:
        """Nobody else is on the approach, and whoever has the runway will be off it by short final."""
        runways = arrival.stretches[1].runways
        final_s = arrival.stretches[0].to_m / arrival.paces[0].limit_mps
        is_late = any(
            its & runways and left_s + _IN_HAND_S > final_s for its, left_s in map(self._held_by, under_way)
        )
        return not is_late and self._due_in_s(runways) == math.inf

    def _has_room_to_depart(self, under_way: list[int]) -> bool:
        departures = (each for each in under_way if not self._planes[each].is_arriving)
        return (
            sum(self._planes[each].stretches < len(self._trip(each).stretches) for each in departures)
            < _MOST_TAXIING_OUT
        )

    def _is_the_air_clear(self, trip: Trip) -> bool:
        """A fast one must not catch a slow one that is climbing ahead of it."""
        for each, plane in enumerate(self._planes):
            its = self._trip(each)
            pose = plane.pose if its.end == trip.end else None
            left_m = its.track.length_m - plane.along_m
            if pose and pose.phase == Phase.CLIMB_OUT and left_m > _CLIMBS_CLEAR_S * pose.speed_mps:
                return False
        return True


def _is_overdue(since_tick: int, tick: int) -> bool:
    """Past the second limit a helicopter must be in the way, and that must not close the whole field."""
    return since_tick != NEVER and _PATIENCE_TICKS < tick - since_tick < _HOPELESS_TICKS
