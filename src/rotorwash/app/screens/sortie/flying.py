"""A sortie being flown, from its start to the card at its end."""

import math
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from rotorwash.app.controls.bindings import Action
from rotorwash.app.play.clock import LONGEST_FRAME_S
from rotorwash.app.play.rehearsal import rehearse
from rotorwash.app.play.saver import Saver
from rotorwash.app.play.sortie import Flight
from rotorwash.app.screens.sortie.ending import Ending
from rotorwash.app.screens.sortie.flight_realism import FlightRealism
from rotorwash.app.screens.sortie.pause import Pause
from rotorwash.app.screens.sortie.playing import Playing
from rotorwash.app.shell.dialogs import Question, Trouble
from rotorwash.app.shell.memory import give_back_memory
from rotorwash.app.shell.screen import Screen
from rotorwash.app.shell.shell import Shell
from rotorwash.base.errors import InputError
from rotorwash.career.assignment import Assignment
from rotorwash.career.rereading import reread
from rotorwash.career.saves.sortie_files import path_for
from rotorwash.protocol.work import SetHoverGate
from rotorwash.records.recording import Recording
from rotorwash.view.sight import Sight

_NOT_SAVED = "The sortie was not saved"
_ASKED_TWICE = {Action.RESTART: "restart", Action.QUIT: "quit"}
"""So that one slip of a finger loses nothing."""


def take_off(shell: Shell, assignment: Assignment, instead_of: Screen | None = None) -> None:
    def make_ready() -> Flight:
        rehearse(assignment.scenario)
        return _new_flight(assignment)

    def begin(flight: Flight) -> None:
        sight = instead_of.game.viewing.sight if isinstance(instead_of, Playing) else None
        screen = Flying(shell, assignment, flight, sight)
        if isinstance(instead_of, Flying):
            instead_of.give_up()
        shell.swap(instead_of, screen) if instead_of else shell.push(screen)

    shell.wait_for(assignment.scenario.mission.spec.title, "It cannot be flown", make_ready, begin)


class Flying(Playing):
    """`sortie` is the id of one that goes on from a save."""

    def __init__(
        self,
        shell: Shell,
        assignment: Assignment,
        flight: Flight,
        sight: Sight | None = None,
        sortie: str = "",
    ) -> None:
        super().__init__(shell, assignment.scenario, flight, sight)
        self.assignment, self.flight = assignment, flight
        gates_m = [each.height_m for each in flight.latest_commands if isinstance(each, SetHoverGate)]
        self.gate_m = gates_m[-1] if gates_m else assignment.scenario.mission.spec.hover_gate_m
        self.saver = Saver(shell.saves, assignment, flight, sortie)
        self.needs_saving, self.ready_in_s = True, 0.0
        self.news = ""
        """Of saving and loading, for the pause menu."""
        self.continues = ""
        """The digest of the save that it goes on from. That moment's recording gives way to this one's."""
        self._first_tick = flight.recorder.sim.tick
        self._recording: Recording | None = None

    @property
    def _has_moved(self) -> bool:
        return self.flight.recorder.sim.tick > self._first_tick

    def advance(self, elapsed_s: float) -> None:
        if self.ready_in_s > 0.0:
            self._count_down(elapsed_s)
            return
        super().advance(elapsed_s)
        self.news = ""
        if self.flight.finished:
            self._put_away()
            self.shell.push(Ending(self.shell, self))
        else:
            self.saver.fly(elapsed_s)
        self._hear_of_saves()

    def stand_still(self, elapsed_s: float) -> None:
        super().stand_still(elapsed_s)
        self._hear_of_saves()

    def pause(self, news: str = "") -> None:
        self.news = news
        self.shell.push(Pause(self.shell, self))

    def save_and(self, leave: Callable[[], object]) -> None:
        """If it cannot be saved, the player chooses whether to `leave` all the same."""

        def go() -> None:
            self.needs_saving = False
            leave()

        try:
            self._save_on_leaving()
        except InputError as error:
            self.shell.push(Question(self.shell, _NOT_SAVED, str(error), "Leave without saving", go))
        else:
            go()

    def act(self, action: Action) -> None:
        if action in _ASKED_TWICE:
            self.pause(f"Press {self.shell.keys[action]} again to {_ASKED_TWICE[action]}")
        elif action is Action.PANEL:
            self.shell.push(FlightRealism(self.shell, self))
        elif action is Action.RELOAD:
            self.shell.attempt("The mission was not reloaded", self._reload)
        elif action is Action.QUICK_SAVE:
            self.shell.attempt(_NOT_SAVED, partial(self.saver.begin, "quick"))
        elif action is Action.QUICK_LOAD:
            self._quick_load()
        else:
            super().act(action)

    def restart(self) -> None:
        # It is the same sortie, so settling it covers the saves of this attempt too.
        sortie = self.saver.sortie if self.saver.has_saves else ""
        again = Flying(
            self.shell, self.assignment, _new_flight(self.assignment), self.game.viewing.sight, sortie
        )
        if self.gate_m != again.gate_m:
            again.set_gate(self.gate_m)
        self.give_up()
        self.shell.swap(self, again)
        give_back_memory()

    def set_gate(self, height_m: float) -> None:
        self.gate_m = height_m
        self.flight.send(SetHoverGate(height_m))

    def debrief(self) -> None:
        # First, or a save of it could count again.
        if self.shell.attempt("The sortie cannot be settled yet", self.saver.settle):
            recording = self._put_away(is_debriefed=True)
            self.give_up()
            self.shell.swap(self, self.shell.exits.debrief(self.shell, self.assignment, recording))

    def close(self) -> None:
        try:
            self._save_on_leaving()
        except InputError as error:
            self.shell.say(f"{_NOT_SAVED}: {error}")
        self.saver.close()
        if self._has_moved and not self._recording:
            if self.flight.is_whole:
                # Unpacking the recording is left to the archive, so that a quick load does not wait for it.
                self.shell.archive.add(self.flight.recorder, self._counts(), self.continues)
            else:
                # The recorder may be a sample short. The autosave still has the flight.
                with suppress(Exception):
                    self._put_away()
        super().close()

    def _save_on_leaving(self) -> None:
        if self.needs_saving and self._has_moved and self.saver.can_save:
            self.saver.save("leaving")

    def give_up(self) -> None:
        """It will not be continued, so its autosave goes, once its recording is safe."""
        self.needs_saving = False
        if self._has_moved:
            self._put_away()
        self.shell.archive.once_safe(self.saver.autosave_remover())

    def _put_away(self, is_debriefed: bool = False) -> Recording:
        """Keep the recording, once. One that was loaded at its end has been kept already."""
        if not self._recording:
            self._recording = self.flight.recorder.recording()
            if self._has_moved or not self.flight.finished:
                self.shell.archive.add(self._recording, self._counts(is_debriefed), self.continues)
        return self._recording

    def _counts(self, is_debriefed: bool = False) -> bool:
        return self.assignment.purpose.kind != "practice" and (is_debriefed or self.flight.finished)

    def _count_down(self, elapsed_s: float) -> None:
        self.ready_in_s -= min(elapsed_s, LONGEST_FRAME_S)
        notices, left = self.game.stage.hud.notices, math.ceil(self.ready_in_s)
        notices.clear()
        notices.post(f"Get ready: you have the controls in {left}" if left > 0 else "You have the controls")
        self.game.advance(elapsed_s, running=False)

    def _hear_of_saves(self) -> None:
        for occasion, error in self.saver.results():
            if error and occasion == "timer":
                self.game.tell(f"The autosave {error.faults[0].cause.partition(';')[0]}")
            elif error:
                self.shell.push(Trouble(self.shell, _NOT_SAVED, error))
            elif occasion == "quick":
                self.news = "Saved"
                self.game.tell("Saved")

    def _quick_load(self) -> None:
        self.saver.finish_writing()
        if (path := path_for(self.saver.folder, "quick")).exists():
            self.shell.exits.quick_load(self.shell, path)
        else:
            self.news = "There is no quick save yet"
            self.game.tell(self.news)

    def _reload(self) -> None:
        take_off(self.shell, reread(self.assignment, self.shell.profile), self)


def _new_flight(assignment: Assignment) -> Flight:
    return Flight(assignment.scenario, assignment.seed, assignment.realism)
