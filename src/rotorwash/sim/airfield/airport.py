"""One airfield's traffic: what is fixed about it, the order of things at a decision, and its frame."""

from collections.abc import Sequence
from functools import cached_property

from rotorwash.base.scalar import blend
from rotorwash.base.trig import wrap_angle
from rotorwash.base.units import TICKS_PER_DECISION, TICKS_PER_SECOND
from rotorwash.content.airfields.flat import Xy
from rotorwash.content.airfields.traffic import Operation
from rotorwash.content.theatres.ground import Ground
from rotorwash.protocol.traffic import (
    AeroplaneSeen,
    Scheduled,
    Traffic,
    TrafficEvent,
    TrafficPhase,
    TripEnded,
)
from rotorwash.sim.airfield.clearances import Timers
from rotorwash.sim.airfield.movement import Mover
from rotorwash.sim.airfield.planning import Planner
from rotorwash.sim.airfield.reservations import Reservations
from rotorwash.sim.airfield.schedule import Flight, schedule_flights
from rotorwash.sim.airfield.tower import Obstacle, Tower
from rotorwash.sim.state.traffic import NEVER, Aeroplane, Pose, Strip, TrafficState

_FIRST_S, _APART_S, _TIMED_APART_S = 3, 20, 150
_DRAWN_EVERY = 2
_DISC_STEP_M = 20.0


class Airport:
    """The traffic's share of the model. The same field, settings, wind and seed give the same one."""

    def __init__(self, operation: Operation, skyline: Ground, wind_mps: Xy, seed: int) -> None:
        settings, field, kinds = operation
        self.field, self.settings, self._skyline = field, settings, skyline
        self.flights = schedule_flights(Planner(field, skyline, settings), kinds, wind_mps, seed)
        self._reservations = Reservations(self.flights)
        self._schedule = tuple(map(self._scheduled, self.flights))

    @property
    def shortage(self) -> str:
        """Why there are fewer aeroplanes than were asked for, if there are."""
        field, count = self.field, len(self.flights)
        if not field.runways:
            return f"{field.id} has no runway, so there is no aeroplane traffic"
        if not count:
            return f"no aeroplane fits {field.id}'s runways and stands, so there is no aeroplane traffic"
        room = f"{field.id} has room for only {count} of {self.settings.aircraft} aeroplanes"
        return f"{room}, as each needs a stand that is clear of the others' ways" * (
            count < self.settings.aircraft
        )

    @cached_property
    def ways(self) -> list[Obstacle]:
        """Discs that cover the runways, and all other ground that its aeroplanes use."""
        radii_m: dict[Xy, float] = {}
        for trip in (each for flight in self.flights for each in flight.trips):
            for x_m, y_m in ((trip.blocks_m / _DISC_STEP_M).round() * _DISC_STEP_M).tolist():
                radii_m[Xy(x_m, y_m)] = max(
                    radii_m.get(Xy(x_m, y_m), 0.0), trip.radius_m + 0.5 * _DISC_STEP_M
                )
        for runway in self.field.runways if self.flights else ():
            for along_m in range(0, round(runway.length_m + _DISC_STEP_M), round(_DISC_STEP_M)):
                radii_m[runway.ends[0] + runway.way * along_m] = 0.5 * runway.width_m
        return [Obstacle(*each) for each in radii_m.items()]

    def new_state(self) -> TrafficState:
        """In a cycle every third begins by arriving, so that there is some of each from the start."""
        mode, planes = self.settings.mode, list[Aeroplane]()
        apart_s = _APART_S if self.settings.clearances == "tower" else _TIMED_APART_S
        for number, flight in enumerate(self.flights):
            is_arriving = mode == "arrival" or (mode == "cycle" and number % 3 == 2)
            pose = None if is_arriving else _parked(flight)
            planes.append(
                Aeroplane(is_arriving, (_FIRST_S + apart_s * number) * TICKS_PER_SECOND, pose, pose)
            )
        return TrafficState(planes, [Strip() for _ in planes])

    def tower(self, state: TrafficState, obstacles: Sequence[Obstacle] = ()) -> Tower:
        return Tower(self.field, self.flights, self._reservations, state, obstacles)

    def decide(
        self, state: TrafficState, tick: int, obstacles: Sequence[Obstacle] = ()
    ) -> list[TrafficEvent]:
        """At each decision: every aeroplane gets to the pose that was set for it, and is given its next."""
        tower = self.tower(state, obstacles)
        clearances = tower if self.settings.clearances == "tower" else Timers(state)
        mover = Mover(clearances, self.settings.easing, self._skyline, self.field.level_m)
        for number, plane in enumerate(state.aeroplanes):
            plane.pose, trip = plane.next_pose, self.flights[number].trips[plane.is_arriving]
            if not plane.stretches:
                if NEVER != plane.ready_tick <= tick:
                    mover.begin(number, plane, trip, tick)
            elif mover.move(number, plane, trip, tick):
                tower.events += self._end_trip(state, number, tick)
        return tower.events

    def picture(self, state: TrafficState, tick: int) -> Traffic:
        present = (number for number, plane in enumerate(state.aeroplanes) if plane.pose)
        seen = (
            self.seen(state, each, tick)._replace(cleared_m=self._cleared_m(state, each)) for each in present
        )
        return Traffic(self.field.id, self._schedule, tuple(seen))

    def seen(self, state: TrafficState, number: int, tick: int) -> AeroplaneSeen:
        now, share = state.aeroplanes[number].pose, tick % TICKS_PER_DECISION / TICKS_PER_DECISION
        assert now
        then = state.aeroplanes[number].next_pose or now
        turn_rad = share and share * wrap_angle(then.heading_rad - now.heading_rad)
        return AeroplaneSeen(
            number,
            now.phase,
            blend(now.x_m, then.x_m, share),
            blend(now.y_m, then.y_m, share),
            self.field.level_m + blend(now.height_m, then.height_m, share),
            now.heading_rad + turn_rad,
            blend(now.pitch_rad, then.pitch_rad, share),
            blend(now.roll_rad, then.roll_rad, share),
            now.speed_mps,
            now.presence,
        )

    def _cleared_m(self, state: TrafficState, number: int) -> tuple[tuple[float, float], ...]:
        plane, last = state.aeroplanes[number], state.strips[number].reserved_to
        if last == NEVER:
            return ()
        trip = self.flights[number].trips[plane.is_arriving]
        return tuple(
            map(tuple, trip.blocks_m[trip.block_at(plane.along_m) : last + 1 : _DRAWN_EVERY].tolist())
        )

    def _end_trip(self, state: TrafficState, number: int, tick: int) -> list[TrafficEvent]:
        plane, flight, mode = state.aeroplanes[number], self.flights[number], self.settings.mode
        has_landed, has_left = plane.is_arriving and not plane.going_around_ticks, not plane.is_arriving
        wait_s = self.settings.wait_s
        if not has_landed and plane.pose:
            # It is out of the world for as long as it would take to fly round to the approach.
            arrival = flight.trips[1]
            round_m = (Xy(*arrival.track.at(0.0)[:2]) - Xy(plane.pose.x_m, plane.pose.y_m)).length
            wait_s = max(wait_s * has_left, round_m / arrival.kind.climb_speed_mps)
        is_done = mode != "cycle" and (has_landed or has_left)
        trips = plane.trips + (has_landed or has_left)
        pose = _parked(flight, plane.pose) if has_landed else None
        ready_tick = NEVER if is_done else tick + round(wait_s * TICKS_PER_SECOND)
        state.aeroplanes[number] = Aeroplane(not has_landed, ready_tick, plane.pose, pose, trips=trips)
        state.strips[number] = Strip()
        if has_landed:
            return [
                TripEnded(
                    tick, f"{flight.callsign} is parked at stand {flight.stand.name}", number, "arrival"
                )
            ]
        return [TripEnded(tick, f"{flight.callsign} has departed", number, "departure")] * has_left

    def _scheduled(self, flight: Flight) -> Scheduled:
        departure, arrival = flight.trips
        threshold_m = arrival.slope.ground_m - arrival.end.touchdown_m(arrival.kind) + arrival.end.threshold_m
        marks_m = 0.0, arrival.stretches[0].to_m, threshold_m
        return Scheduled(
            flight.callsign,
            flight.type_id,
            flight.stand.name,
            departure.end.name,
            arrival.end.name,
            tuple(
                (*arrival.track.at(each)[:2], self.field.level_m + arrival.aloft(each)[0]) for each in marks_m
            ),
            arrival.track.at(arrival.slope.ground_m)[:2],
            arrival.track.at(arrival.stretches[1].to_m)[:2],
        )


def _parked(flight: Flight, arrived: Pose | None = None) -> Pose:
    return Pose(
        TrafficPhase.PARKED,
        *flight.stand.at,
        0.0,
        arrived.heading_rad if arrived else flight.stand.heading_rad,
    )
