"""A sortie being flown, from its start to the card at its end."""

import math
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from rotorwash.app import cards
from rotorwash.app.bindings import Action
from rotorwash.app.clock import LONGEST_FRAME_S
from rotorwash.app.menus.debrief import Debrief
from rotorwash.app.menus.dialogs import Question, Trouble
from rotorwash.app.menus.pause import Pause
from rotorwash.app.menus.playing import Playing
from rotorwash.app.menus.realism import FlightRealism
from rotorwash.app.menus.screen import Screen
from rotorwash.app.mouse import Click, Gesture
from rotorwash.app.saver import Saver
from rotorwash.app.shell import Shell
from rotorwash.app.sortie import Flight
from rotorwash.app.workshop import rehearse
from rotorwash.base.errors import InputError
from rotorwash.career.assignment import Assignment
from rotorwash.career.rereading import reread
from rotorwash.career.sorties_shelf import path_for
from rotorwash.protocol.commands import Key
from rotorwash.protocol.work import SetHoverGate
from rotorwash.records.recording import Recording
from rotorwash.view.hud.cards import Card
from rotorwash.view.sight import Sight

# The keys that fire and pick targets also leave the last card, and a battle may end under a busy hand.
_DEAF_AFTER_A_BATTLE_S = 1.5
_NOT_SAVED = "The sortie was not saved"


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
        gates_m = [each.height_m for each in flight.commands if isinstance(each, SetHoverGate)]
        self.gate_m = gates_m[-1] if gates_m else assignment.scenario.mission.spec.hover_gate_m
        self.saver = Saver(shell.saves, assignment, flight, sortie)
        self.needs_saving, self.ready_in_s = True, 0.0
        self.news = ""
        """Of saving and loading, for the pause menu."""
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
            self.shell.push(_Ending(self.shell, self))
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
        if action is Action.PANEL:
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

    def set_gate(self, height_m: float) -> None:
        self.gate_m = height_m
        self.flight.send(SetHoverGate(height_m))

    def debrief(self) -> None:
        # First, or a save of it could count again.
        if self.shell.attempt("The sortie cannot be settled yet", self.saver.settle):
            recording = self._put_away(is_debriefed=True)
            self.give_up()
            self.shell.swap(self, Debrief(self.shell, self.assignment, recording))

    def close(self) -> None:
        try:
            self._save_on_leaving()
        except InputError as error:
            self.shell.say(f"{_NOT_SAVED}: {error}")
        self.saver.close()
        # After a step that failed, the recorder may be a sample short. The autosave still has the flight.
        with suppress(*() if self.flight.is_whole else (Exception,)):
            if self._has_moved:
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
        self.shell.logbook.once_safe(self.saver.autosave_remover())

    def _put_away(self, is_debriefed: bool = False) -> Recording:
        """Keep the recording, once. One that was loaded at its end has been kept already."""
        if not self._recording:
            self._recording = self.flight.recorder.recording()
            if self._has_moved or not self.flight.finished:
                counts = self.assignment.purpose.kind != "practice" and (is_debriefed or self.flight.finished)
                self.shell.logbook.add(self._recording, counts)
        return self._recording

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
        # That module makes a `Flying`, so this one cannot import it as it loads.
        from rotorwash.app.menus.resuming import load

        self.saver.finish_writing()
        if (path := path_for(self.saver.folder, "quick")).exists():
            load(self.shell, path, at_once=True)
        else:
            self.news = "There is no quick save yet"
            self.game.tell(self.news)

    def _reload(self) -> None:
        take_off(self.shell, reread(self.assignment, self.shell.profile), self)


class _Ending(Screen):
    def __init__(self, shell: Shell, flying: Flying) -> None:
        super().__init__(shell)
        self._flying, frame = flying, flying.flight.frame()
        self._card = cards.ending(flying.scenario, frame, flying.assignment.purpose.kind == "campaign")
        self._is_to_retry = cards.is_a_failed_lesson(flying.scenario, frame)
        self._deaf_s = _DEAF_AFTER_A_BATTLE_S if len(frame.battle.entities) else 0.0

    def card(self) -> Card:
        return self._card

    def advance(self, elapsed_s: float) -> None:
        self._deaf_s -= elapsed_s

    def press(self, meaning: Key | Action) -> None:
        match meaning:
            case Action.CONFIRM if self._is_to_retry and self._deaf_s <= 0.0:
                self._flying.restart()
            case Action.CONFIRM | Action.PAUSE if self._deaf_s <= 0.0:
                self._flying.debrief()
            case Action.RESTART:
                self._flying.restart()
            case Action.QUIT:
                self._flying.save_and(self.shell.quit)
            case Action.RELOAD | Action.QUICK_LOAD:
                self._flying.act(Action(meaning))
            case Action() as action:
                self._flying.game.viewing.press(action)

    def release(self, meaning: Key | Action) -> None:
        self._flying.game.viewing.release(meaning)

    def point_behind(self, gesture: Gesture) -> None:
        if isinstance(gesture, Click):
            self.press(Action.CONFIRM)


def _new_flight(assignment: Assignment) -> Flight:
    return Flight(assignment.scenario, assignment.seed, assignment.realism)
