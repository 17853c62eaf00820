"""One aircraft as its cabin crew see it: who is aboard, what more fits, and the job in hand."""

from collections.abc import Iterable
from typing import Literal

from rotorwash.base.vector import Quat, Vec3, axes_of, out_of
from rotorwash.content.missions.places import Point, distance_m
from rotorwash.content.techref.aircraft import Place
from rotorwash.content.techref.cabin import Room, room_in
from rotorwash.content.techref.geometry import located
from rotorwash.protocol.events import Event
from rotorwash.protocol.frame import HoverUnmet
from rotorwash.protocol.messages import NOBODY
from rotorwash.protocol.work import WorkChanged
from rotorwash.sim.external.margin import lift_margin_kg
from rotorwash.sim.instruments.reader import Readings, is_at_rest
from rotorwash.sim.model import Model
from rotorwash.sim.state.external import NOTHING, Rig
from rotorwash.sim.state.state import State

WITHIN_M = 600.0
"""A job is for what is this near."""


class Deck:
    __slots__ = ("aircraft", "events", "flyer", "here", "model", "now", "people", "rig", "state")

    def __init__(self, model: Model, state: State, readings: Readings, aircraft: int) -> None:
        self.model, self.state, self.aircraft, self.now = model, state, aircraft, readings[aircraft]
        self.flyer, self.here = model.cast.flyers[aircraft], (self.now.x_m, self.now.y_m)
        self.rig, self.people = state.external.manifest.rigs[aircraft], state.external.manifest.people
        self.events: list[Event] = []

    @property
    def is_at_rest(self) -> bool:
        return is_at_rest(self.now)

    @property
    def size_m(self) -> float:
        """How far its rotors reach."""
        return float(self.model.airframes[self.aircraft].reach_m)

    @property
    def passengers(self) -> list[int]:
        """With any who is on the cable or the rope."""
        return [
            n for n, each in enumerate(self.people) if each.aircraft == self.aircraft and not each.is_crew
        ]

    @property
    def load(self) -> int:
        return next(
            (n for n, each in enumerate(self.state.external.loads) if each.aircraft == self.aircraft), NOTHING
        )

    def range_m(self, point: Point) -> float:
        return distance_m(self.here, point)

    def point_m(self, place: Place) -> Vec3:
        """Where a part of the aircraft is in the world."""
        now = self.now
        axes = axes_of(Quat(now.attitude_w, now.attitude_x, now.attitude_y, now.attitude_z))
        return Vec3(now.x_m, now.y_m, now.z_m) + out_of(axes, located(self.flyer.aircraft, place))

    def margin_kg(self, altitude_m: float | None = None) -> float:
        model, altitude_m = self.model, self.now.z_m if altitude_m is None else altitude_m
        return lift_margin_kg(
            model.airframes, model.handlings, self.state.aircraft, self.aircraft, altitude_m
        )

    def room(self, with_these: Iterable[int] = ()) -> Room:
        lying = [self.people[each].has_litter for each in self.passengers]
        lying += (self.people[each].is_lying for each in with_these)
        return room_in(self.flyer.equipment.cabin, lying.count(False), lying.count(True))

    def why_no_room(self, person: int, with_these: list[int]) -> str:
        cabin, mass, cast = self.flyer.equipment.cabin, self.flyer.aircraft.mass, self.model.cast.people
        is_lying = self.people[person].is_lying
        if not (cabin.litters if is_lying else cabin.seats):
            return (
                f"the {self.flyer.aircraft.name} has no {'litters' if is_lying else 'seats for passengers'}"
            )
        if not self.room(with_these)[is_lying]:
            return (
                "there is no room for another litter"
                if is_lying and self.room().seats
                else "the cabin is full"
            )
        over_kg = self.now.mass_kg - mass.greatest_kg
        for each in (person, *with_these):
            over_kg += cast[each].mass_kg
        if over_kg > 0.0:
            limit = f"its limit of {mass.greatest_kg:,.0f} kg"
            return f"{cast[person].name} would put the aircraft {over_kg:,.0f} kg over {limit}"
        return ""

    def those_who_fit(self, queue: Iterable[int]) -> list[int]:
        taken: list[int] = []
        for person in queue:
            if not self.why_no_room(person, taken):
                taken.append(person)
        return taken

    def take_on(self, person: int, where: Literal["aboard", "hoist"]) -> None:
        one = self.people[person]
        one.where, one.aircraft, one.has_litter = where, self.aircraft, one.is_lying
        one.goal_m, one.called_by, one.is_told_to_stay, one.left_by, one.delivered_to = (
            None,
            NOBODY,
            False,
            None,
            "",
        )
        self.state.aircraft[self.aircraft].dry_mass_kg += self.model.cast.people[person].mass_kg

    def put_off(self, person: int, at_m: Point) -> None:
        one = self.people[person]
        one.where, one.aircraft, one.is_crew, one.has_litter = "ground", NOBODY, False, False
        one.x_m, one.y_m = at_m
        self.state.aircraft[self.aircraft].dry_mass_kg -= self.model.cast.people[person].mass_kg

    def tell(self, stage: Literal["started", "paused", "resumed", "finished", "stopped"], words: str) -> None:
        assert self.rig.job
        text = f"{self.flyer.name}: {words}"
        self.events.append(WorkChanged(self.state.tick, text, self.aircraft, self.rig.job, stage))

    def pass_gate(self, unmet: int) -> bool:
        """Whether the work may go on. It says when work that has begun is held up, and when it resumes."""
        rig = self.rig
        if rig.has_begun and bool(unmet) != bool(rig.unmet):
            self.tell(
                *(("paused", f"work paused, {why_unmet(unmet)}") if unmet else ("resumed", "work resumed"))
            )
        rig.unmet, rig.has_begun = unmet, rig.has_begun or not unmet
        return not unmet

    def end_job(self, stage: Literal["finished", "stopped"], words: str) -> None:
        self.tell(stage, words)
        for each in self.people:
            if each.called_by == self.aircraft:
                each.called_by, each.goal_m = NOBODY, None
        self.rig = self.state.external.manifest.rigs[self.aircraft] = Rig(
            doors_are_shut=self.rig.doors_are_shut, grounded_s=self.rig.grounded_s
        )


_UNMET = {
    HoverUnmet.ON_THE_GROUND: "lift to a hover",
    HoverUnmet.OFF_THE_SPOT: "move over the spot",
    HoverUnmet.TOO_HIGH: "come lower",
    HoverUnmet.DRIFTING: "stop the drift",
    HoverUnmet.CHANGING_HEIGHT: "hold your height",
    HoverUnmet.SETTLING: "hold it steady",
}


def why_unmet(unmet: int) -> str:
    """What the pilot should put right first."""
    return next(words for flag, words in _UNMET.items() if unmet & flag)
