"""One pilot's view of things at one decision: what the tasks, the orders and the errands all work with."""

from typing import Literal

from rotorwash.base.tables import column
from rotorwash.base.units import TICKS_PER_DECISION, TICKS_PER_SECOND
from rotorwash.content.missions.cast import Flyer
from rotorwash.content.missions.places import Point, distance_m
from rotorwash.content.missions.terms import CARRYING
from rotorwash.content.theatres.ground import height_at
from rotorwash.protocol.commands import Command
from rotorwash.protocol.events import Event
from rotorwash.protocol.messages import PLAYER
from rotorwash.protocol.orders import Radio
from rotorwash.sim.external.deck import Deck
from rotorwash.sim.instruments.reader import Readings
from rotorwash.sim.model import Model
from rotorwash.sim.state.crews import Task
from rotorwash.sim.state.state import State

# Each pilot thinks at one decision in so many, and they take turns.
DECISIONS_PER_THOUGHT = 6
THOUGHT_TICKS = DECISIONS_PER_THOUGHT * TICKS_PER_DECISION
_STOPPING_MPS2 = 1.1
_RESTS_S, _FAILURES_KEPT = 60, 24


def first_task(flyer: Flyer) -> Task:
    if flyer.role == "wingman":
        return Task("formation")
    if flyer.role == "player" or flyer.policy.behaviour == "advance":
        return Task("route")
    return Task("guard" if flyer.policy.behaviour == "guard" or len(flyer.route) == 1 else "patrol")


class Seat:
    __slots__ = (
        "_deck",
        "aircraft",
        "commands",
        "crew",
        "events",
        "flyer",
        "here",
        "model",
        "now",
        "readings",
        "roster",
        "state",
    )

    def __init__(self, model: Model, state: State, readings: Readings, aircraft: int) -> None:
        self.model, self.state, self.readings, self.aircraft = model, state, readings, aircraft
        self.roster, self.flyer, self.now = (
            state.crews.roster,
            model.cast.flyers[aircraft],
            readings[aircraft],
        )
        self.crew, self.here = self.roster.crews[aircraft], (self.now.x_m, self.now.y_m)
        self.events: list[Event] = []
        self.commands: list[Command] = []
        self._deck: Deck | None = None

    @property
    def deck(self) -> Deck:
        self._deck = self._deck or Deck(self.model, self.state, self.readings, self.aircraft)
        return self._deck

    @property
    def stopping_place(self) -> Point:
        now = self.now
        coasting_s = 0.5 * now.ground_speed_mps / _STOPPING_MPS2 + 3.0
        return now.x_m + now.east_mps * coasting_s, now.y_m + now.north_mps * coasting_s

    @property
    def gear_m(self) -> float:
        """Above sea level."""
        return height_at(self.model.ground, *self.here) + self.now.agl_m

    @property
    def has_leader_withdrawn(self) -> bool:
        """Badly damaged. Its wingmen then finish what they can without it."""
        return self.roster.crews[PLAYER].need == "damage"

    @property
    def is_weak(self) -> bool:
        """It cannot hover out of ground effect."""
        return bool(column(self.state.crews.helms, "is_weak")[self.aircraft])

    @property
    def endurance_s(self) -> float:
        return float(column(self.state.crews.helms, "endurance_s")[self.aircraft])

    def range_m(self, point: Point) -> float:
        return distance_m(self.here, point)

    def say(self, text: str, kind: Literal["acknowledged", "refused", "done", "stuck", "report"]) -> None:
        """Only the player's flight is on the player's radio."""
        if self.aircraft in self.model.cast.flight:
            self.events.append(Radio(self.state.tick, self.aircraft, self.flyer.name, text, kind))

    def finish(self, task: Task, text: str, kind: Literal["done", "stuck"] = "done") -> None:
        """Answers for an order, once."""
        if task.is_owed:
            task.is_owed = False
            self.say(text, kind)

    def new_task(self, task: Task) -> None:
        task.progress_tick = task.given_tick = self.state.tick
        self.crew.task = task

    def resume(self) -> None:
        """Back to what it does when it has no orders."""
        self.new_task(task := first_task(self.flyer))
        task.leg = self.now.waypoint if task.duty == "route" else 0

    def give_up(self, task: Task, why: str) -> None:
        if task.duty in ("formation", "home") or task is self.crew.errand:
            self.finish(task, f"{why}. Still trying.", "stuck")
        else:
            self.finish(task, f"{why}." if self.aircraft == PLAYER else f"{why}. Rejoining.", "stuck")
            self.crew.rests_until_tick = self.state.tick + _RESTS_S * TICKS_PER_SECOND
            if task.duty in CARRYING:
                self.crew.given_up_m = [*self.crew.given_up_m, task.points_m[-1]][-_FAILURES_KEPT:]
            self.resume()

    def occupied(self) -> list[Point]:
        """Where others stand on the ground, wrecks too, and where a player hovers."""
        fleet, player = self.state.aircraft, self.readings[PLAYER]
        is_still = (column(fleet, "airborne_ticks") == 0) | (column(fleet, "alive") == 0.0)
        is_still[PLAYER] |= not player.autopilot and player.ground_speed_mps < 3.0 and player.agl_m < 60.0
        is_still[self.aircraft] = False
        x_m, y_m = (column(fleet, each)[is_still].tolist() for each in ("position_m.x", "position_m.y"))
        return list(zip(x_m, y_m, strict=True))

    def taken(self) -> list[Point]:
        """Those, the places that others are making for, and the mark that the player's mission ends on."""
        tasks = (crew.errand or crew.task for crew in self.roster.crews if crew is not self.crew)
        places = [*self.occupied(), *(task.place_m for task in tasks if task.place_m)]
        return places if self.aircraft == PLAYER else [*places, self.model.plan.route[-1][1:3]]
