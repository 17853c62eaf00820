"""What the player's hands do in one flight: fly it, work the weapons and the hook, and give orders."""

from collections.abc import Callable

from rotorwash.app.controls.axes import Axes
from rotorwash.app.controls.bindings import DIGITS, Action
from rotorwash.app.play.clock import Clock
from rotorwash.app.play.crew import CrewHand
from rotorwash.app.play.orders import OrderMenu
from rotorwash.app.play.sortie import Flight
from rotorwash.app.play.stick import StickHand
from rotorwash.app.play.weapons import WeaponHand
from rotorwash.base.units import DEGREE
from rotorwash.content.missions.cast import Side
from rotorwash.content.scenario import Scenario
from rotorwash.protocol.combat import SelectTarget, Warned
from rotorwash.protocol.commands import PLAYER, CentreTrim, ForceTrim, Key, SetAutoHover
from rotorwash.protocol.events import AutoHoverChanged, Event, WaypointReached
from rotorwash.protocol.feel import Look
from rotorwash.protocol.traffic import CallTower
from rotorwash.view.drawing.sketch import Point
from rotorwash.view.knowledge import Knowledge, Known
from rotorwash.view.lead import lead_of

_HEAD_STEP_RAD = 5.0 * DEGREE


class Cockpit:
    def __init__(self, scenario: Scenario, flight: Flight, clock: Clock, tell: Callable[[str], None]) -> None:
        self.flight, self._scenario, self._clock, self._tell = flight, scenario, clock, tell
        self._stick, self._weapons = StickHand(), WeaponHand(flight, tell)
        self._crew = CrewHand(flight, tell)
        self._head_rad, self._is_stopping = 0.0, False
        self.orders = OrderMenu(scenario.plan, self._known, flight.send)

    def press(self, meaning: Key | Action) -> None:
        flight = self.flight
        match meaning:
            case Key():
                # Under compression a tap would be flown as a long hold.
                self._clock.compression = 1
                flight.press(meaning)
            case Action.CENTRE_TRIM:
                flight.send(CentreTrim())
            case Action.AUTOPILOT:
                flight.toggle_autopilot()
            case Action.AUTO_HOVER:
                flight.toggle_auto_hover()
            case Action.THROTTLE:
                self._clock.compression = 1
                flight.toggle_throttle()
            case Action.FORCE_TRIM:
                flight.send(ForceTrim())
            case Action.TOWER:
                flight.send(CallTower())
            case Action.WORK:
                self._clock.compression = 1
                self._crew.start_or_stop()
            case Action.JOBS:
                if not self.orders.open_jobs():
                    self._tell("There is nobody and nothing to carry")
            # A stick or a gamepad has the one button for both.
            case Action.RELEASE | Action.JETTISON if meaning is Action.RELEASE or self._crew.has_load:
                self._crew.hold_release()
            case Action.ORDERS:
                self._open_orders()
            case _ if meaning in DIGITS:
                if self.orders.open():
                    self.orders.press(meaning)
            case _ if known := self._known():
                if meaning is Action.FIRE:
                    self._clock.compression = 1
                self._weapons.press(meaning, known)

    def release(self, meaning: Key | Action) -> None:
        if isinstance(meaning, Key):
            self.flight.release(meaning)
            return
        self._weapons.release(meaning)
        if meaning in (Action.RELEASE, Action.JETTISON):
            self._crew.let_go()

    def let_go(self) -> None:
        self.flight.release_all()
        self._weapons.let_go()
        self._crew.let_go()

    def hold_stick(self, axes: Axes | None, elapsed_s: float) -> None:
        if self._stick.fly(self.flight, axes, elapsed_s):
            self._clock.compression = 1

    def turn_head(self, right_rad: float) -> None:
        """The simulation hears only of turns that matter to how a hit feels, so a recording stays small."""
        if abs(right_rad - self._head_rad) > _HEAD_STEP_RAD or (self._head_rad and not right_rad):
            self._head_rad = right_rad
            self.flight.send(Look(right_rad))

    def advance(self, elapsed_s: float, events: list[Event]) -> None:
        self._weapons.advance(elapsed_s)
        self._crew.advance(elapsed_s)
        self.orders.age(elapsed_s)
        for event in events:
            if isinstance(event, Warned) and event.aircraft == PLAYER:
                self._clock.compression = 1
            elif isinstance(event, WaypointReached) and event.aircraft == PLAYER:
                self._stop_for_the_work()
            elif isinstance(event, AutoHoverChanged) and event.aircraft == PLAYER and self._is_stopping:
                # Not sooner, or the notices of the change would push it out.
                self._is_stopping = False
                self._tell("The rest is yours to fly. From here the autopilot only goes home")

    def click_map(self, place_m: Point, thing: Known | None, for_orders: bool) -> None:
        """`thing` is what the map shows there."""
        if for_orders:
            self._open_orders((place_m, thing))
        elif not self.orders.click(place_m):
            self.orders.close()
            if thing and thing.side is not Side.FRIENDLY:
                self.flight.send(SelectTarget(thing.entity))

    def _stop_for_the_work(self) -> None:
        """After the last waypoint the autopilot would turn for home, whatever was left to do."""
        known = self._known()
        is_bound_for_home = known.now.autopilot and known.now.waypoint == len(self._scenario.plan.route) - 1
        if is_bound_for_home and lead_of(self._scenario, known).objective_m:
            self._clock.compression = 1
            self.flight.send(SetAutoHover(True))
            self._is_stopping = True

    def _open_orders(self, clicked: tuple[Point, Known | None] | None = None) -> None:
        if not self.orders.open(clicked):
            self._tell("You have no wingmen to give orders to")

    def _known(self) -> Knowledge:
        return Knowledge(self._scenario.cast, self.flight.frame())
