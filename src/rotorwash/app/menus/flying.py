"""A sortie being flown, from its start to the card at its end."""

from rotorwash.app import cards
from rotorwash.app.bindings import Action
from rotorwash.app.menus.debrief import Debrief
from rotorwash.app.menus.pause import Pause
from rotorwash.app.menus.playing import Playing
from rotorwash.app.menus.realism import FlightRealism
from rotorwash.app.menus.screen import Screen
from rotorwash.app.mouse import Click, Gesture
from rotorwash.app.shell import Shell
from rotorwash.app.sortie import Flight
from rotorwash.app.workshop import rehearse
from rotorwash.career.assignment import Assignment
from rotorwash.career.rereading import reread
from rotorwash.protocol.commands import Key
from rotorwash.protocol.work import SetHoverGate
from rotorwash.records.recording import Recording
from rotorwash.view.hud.cards import Card
from rotorwash.view.sight import Sight

# The keys that fire and pick targets also leave the last card, and a battle may end under a busy hand.
_DEAF_AFTER_A_BATTLE_S = 1.5


def take_off(shell: Shell, assignment: Assignment, instead_of: Screen | None = None) -> None:
    def make_ready() -> Flight:
        rehearse(assignment.scenario)
        return _new_flight(assignment)

    def begin(flight: Flight) -> None:
        sight = instead_of.game.viewing.sight if isinstance(instead_of, Playing) else None
        screen = Flying(shell, assignment, flight, sight)
        shell.swap(instead_of, screen) if instead_of else shell.push(screen)

    shell.wait_for(assignment.scenario.mission.spec.title, "It cannot be flown", make_ready, begin)


class Flying(Playing):
    def __init__(
        self, shell: Shell, assignment: Assignment, flight: Flight, sight: Sight | None = None
    ) -> None:
        super().__init__(shell, assignment.scenario, flight, sight)
        self.assignment, self.flight = assignment, flight
        self.gate_m = assignment.scenario.mission.spec.hover_gate_m
        self._recording: Recording | None = None

    def advance(self, elapsed_s: float) -> None:
        super().advance(elapsed_s)
        if self.flight.finished:
            self._put_away()
            self.shell.push(_Ending(self.shell, self))

    def pause(self) -> None:
        self.shell.push(Pause(self.shell, self))

    def act(self, action: Action) -> None:
        if action is Action.PANEL:
            self.shell.push(FlightRealism(self.shell, self))
        elif action is Action.RELOAD:
            self.shell.attempt("The mission was not reloaded", self._reload)
        else:
            super().act(action)

    def restart(self) -> None:
        again = Flying(self.shell, self.assignment, _new_flight(self.assignment), self.game.viewing.sight)
        if self.gate_m != again.gate_m:
            again.set_gate(self.gate_m)
        self.shell.swap(self, again)

    def set_gate(self, height_m: float) -> None:
        self.gate_m = height_m
        self.flight.send(SetHoverGate(height_m))

    def debrief(self) -> None:
        self.shell.swap(self, Debrief(self.shell, self.assignment, self._put_away()))

    def close(self) -> None:
        if self.flight.recorder.sim.tick:
            self._put_away()
        super().close()

    def _put_away(self) -> Recording:
        """Keep the recording, once."""
        if not self._recording:
            self._recording = self.flight.recorder.recording()
            self.shell.logbook.add(self._recording)
        return self._recording

    def _reload(self) -> None:
        take_off(self.shell, reread(self.assignment, self.shell.profile), self)


class _Ending(Screen):
    def __init__(self, shell: Shell, flying: Flying) -> None:
        super().__init__(shell)
        self._flying, frame = flying, flying.flight.frame()
        self._card = cards.ending(flying.scenario, frame)
        self._deaf_s = _DEAF_AFTER_A_BATTLE_S if len(frame.battle.entities) else 0.0

    def card(self) -> Card:
        return self._card

    def advance(self, elapsed_s: float) -> None:
        self._deaf_s -= elapsed_s

    def press(self, meaning: Key | Action) -> None:
        match meaning:
            case Action.CONFIRM | Action.PAUSE if self._deaf_s <= 0.0:
                self._flying.debrief()
            case Action.RESTART:
                self._flying.restart()
            case Action.QUIT:
                self.shell.quit()
            case Action.RELOAD:
                self._flying.act(Action.RELOAD)
            case Action() as action:
                self._flying.game.viewing.press(action)

    def release(self, meaning: Key | Action) -> None:
        self._flying.game.viewing.release(meaning)

    def point_behind(self, gesture: Gesture) -> None:
        if isinstance(gesture, Click):
            self.press(Action.CONFIRM)


def _new_flight(assignment: Assignment) -> Flight:
    return Flight(assignment.scenario, assignment.seed, assignment.realism)
