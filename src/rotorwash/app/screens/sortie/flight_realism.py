"""The reality switches in flight, with failures to practise, the hover gate and the gyro."""

from functools import partial
from typing import TYPE_CHECKING

from rotorwash.app.controls.bindings import Action
from rotorwash.app.screens.options.realism import realism_widgets
from rotorwash.app.shell.dialogs import Question
from rotorwash.app.shell.screen import Screen
from rotorwash.app.shell.shell import Shell
from rotorwash.content.missions.spec import Part
from rotorwash.content.missions.terms import HIGHEST_GATE_M, LOWEST_GATE_M, USUAL_GATE_M
from rotorwash.protocol.commands import Fail, Key, SetRealism
from rotorwash.protocol.feel import GyroStatus, SetGyro
from rotorwash.protocol.frame import Caution
from rotorwash.view.menus.controls import Button, Choice
from rotorwash.view.menus.page import Column, Page
from rotorwash.view.menus.widgets import Heading

if TYPE_CHECKING:
    from rotorwash.app.screens.sortie.flying import Flying

_FAILURES: dict[Part, tuple[str, str]] = {
    "engine": ("One engine", "Keep your speed up, and land running."),
    "all_engines": ("All engines", "Lower the lever at once, glide, flare and cushion."),
    "tail_rotor": ("Tail rotor", "Close the throttle to stop the spin, then land with no power."),
}
_GATES_M = (LOWEST_GATE_M, 10.0, 12.0, USUAL_GATE_M, 20.0, 25.0, 30.0, 40.0, 50.0, 60.0, HIGHEST_GATE_M)


class FlightRealism(Screen):
    """What was chosen is sent as it closes."""

    def __init__(self, shell: Shell, flying: "Flying") -> None:
        super().__init__(shell)
        frame = flying.flight.frame()
        self._flying, self._cautions = flying, frame.readout().cautions
        self._realism, self._gate_m, self._gyro = flying.assignment.realism, flying.gate_m, frame.feel.status

    def page(self) -> Page:
        gate_note = "The highest hover from which your flight works the hoist, the rope and the hook."
        gyro_note = "Steadies the cockpit. It makes no difference to the flying."
        widgets = [
            Heading("Realism"),
            *realism_widgets(self._realism, partial(setattr, self, "_realism")),
            Heading("Crew and cockpit"),
            Choice("Hover gate", self.shell.units.height.text(self._gate_m), self._step_gate, note=gate_note),
            Choice("Cockpit gyro", self._gyro.name.capitalize(), self._switch_gyro, note=gyro_note),
        ]
        failures = [Heading("Practise a failure"), *map(self._failure, _FAILURES)]
        columns = Column(widgets, 440), Column(failures, 340)
        return Page("Paused", "Realism and failures", columns, ("{left}{right} Change", "{pause} Done"))

    def press(self, meaning: Key | Action) -> None:
        super().press(Action.PAUSE if meaning is Action.PANEL else meaning)

    def close(self) -> None:
        flying = self._flying
        if self._realism != flying.assignment.realism:
            flying.assignment = flying.assignment._replace(realism=self._realism)
            flying.flight.send(SetRealism(self._realism))
        if self._gate_m != flying.gate_m:
            flying.set_gate(self._gate_m)
        if self._gyro != flying.flight.frame().feel.status:
            flying.flight.send(SetGyro(self._gyro is GyroStatus.RUNNING))

    def _step_gate(self, step: int) -> None:
        beyond = (each for each in _GATES_M[::step] if (each - self._gate_m) * step > 0)
        self._gate_m = next(beyond, self._gate_m)

    def _switch_gyro(self, _: int) -> None:
        self._gyro = {GyroStatus.RUNNING: GyroStatus.OFF, GyroStatus.OFF: GyroStatus.RUNNING}.get(
            self._gyro, self._gyro
        )

    def _failure(self, part: Part) -> Button:
        (name, advice), obstacle = _FAILURES[part], self._obstacle(part)
        words = f"It stays failed for the rest of this flight. {advice}"
        question = Question(self.shell, f"Fail: {name.lower()}", words, "Fail it", partial(self._fail, part))
        return Button(
            name, None if obstacle else partial(self.shell.push, question), obstacle or "Working", note=advice
        )

    def _fail(self, part: Part) -> None:
        while self.shell.top is not self._flying:
            self.shell.pop()
        self._flying.game.clock.compression = 1
        self._flying.flight.send(Fail(part))

    def _obstacle(self, part: Part) -> str:
        aircraft = self._flying.scenario.aircraft
        if part == "tail_rotor" and not aircraft.tail_rotor:
            return "It has none"
        if part == "engine" and aircraft.powerplant.engines == 1:
            return "It has only one"
        return (
            "Failed"
            if self._cautions & (Caution.TAIL_ROTOR_LOST if part == "tail_rotor" else Caution.NO_POWER)
            else ""
        )
