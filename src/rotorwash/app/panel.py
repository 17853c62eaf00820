"""The panel of realism, failures and the hover gate: a menu for the arrow keys."""

from typing import Literal, NamedTuple

from rotorwash.app.bindings import Action
from rotorwash.content.missions.spec import Part
from rotorwash.content.missions.terms import HIGHEST_GATE_M, LOWEST_GATE_M, USUAL_GATE_M
from rotorwash.content.techref.aircraft import AircraftSpec
from rotorwash.protocol.feel import GyroStatus
from rotorwash.protocol.frame import Caution, Readout
from rotorwash.protocol.realism import PRESETS, Realism, preset_name
from rotorwash.readings import AVIATION, Units
from rotorwash.view.hud.cards import Card, Row
from rotorwash.view.hud.palette import CAUTION, MUTED, SETTING, WARNING, Colour, faded


class _Line(NamedTuple):
    subject: Realism | Part | Literal["gate", "gyro"] | None
    """None for the preset."""
    name: str
    note: str
    group: str = ""


_LINES = (
    _Line(None, "Preset", "Easy is calm and forgiving. Realistic leaves the cyclic and the pedals to you."),
    _Line(Realism.STABILITY, "Stability system", "Holds the attitude that you trim.", "Switches"),
    _Line(Realism.TORQUE_COMPENSATION, "Torque compensation", "Works the pedals, to hold the heading."),
    _Line(Realism.VORTEX_RING, "Vortex ring", "A slow, steep descent can settle into its own wake."),
    _Line(Realism.WIND, "Wind", "The mission's wind and gusts."),
    _Line(Realism.FORGIVING_LANDINGS, "Forgiving landings", "The gear takes twice the sink, and slides."),
    _Line(Realism.COLLISION_AVOIDANCE, "Collision avoidance", "Pulls up when the ground is about to be hit."),
    _Line("engine", "One engine", "Keep your speed up, and land running.", "Practise a failure"),
    _Line("all_engines", "All engines", "Lower the lever at once, glide, flare and cushion."),
    _Line("tail_rotor", "Tail rotor", "Close the throttle to stop the spin, then land with no power."),
    _Line(
        "gate",
        "Hover gate",
        "The highest hover from which your flight works the hoist, the rope and the hook.",
        "Crew and cockpit",
    ),
    _Line("gyro", "Cockpit gyro", "Steadies the cockpit. It makes no difference to the flying."),
)
_SWITCHED = {GyroStatus.RUNNING: GyroStatus.OFF, GyroStatus.OFF: GyroStatus.RUNNING}
_GATES_M = (LOWEST_GATE_M, 10.0, 12.0, USUAL_GATE_M, 20.0, 25.0, 30.0, 40.0, 50.0, 60.0, HIGHEST_GATE_M)


class Panel:
    """`now` is the flight in which a failure can be practised, if one is under way."""

    def __init__(
        self,
        realism: int,
        aircraft: AircraftSpec,
        now: Readout | None,
        gate_m: float = USUAL_GATE_M,
        units: Units = AVIATION,
        gyro: GyroStatus = GyroStatus.RUNNING,
    ) -> None:
        self.gate_m, self._units, self.gyro = gate_m, units, gyro
        self.realism, self._aircraft, self._now = int(realism), aircraft, now
        self._chosen = 0
        self._is_armed = False

    def press(self, action: Action) -> Part | None:
        """The part to fail, once it has been chosen, armed and then confirmed with no key between."""
        subject, was_armed, self._is_armed = _LINES[self._chosen].subject, self._is_armed, False
        if action in (Action.UP, Action.DOWN):
            self._chosen = min(max(self._chosen + (1 if action is Action.DOWN else -1), 0), len(_LINES) - 1)
        elif action not in (Action.LEFT, Action.RIGHT, Action.CONFIRM):
            return None
        elif subject is None:
            presets = [int(each) for each in PRESETS.values()]
            here = presets.index(self.realism) if self.realism in presets else None
            step = -1 if action is Action.LEFT else 1
            self.realism = int(PRESETS["standard"]) if here is None else presets[(here + step) % len(presets)]
        elif isinstance(subject, Realism):
            self.realism ^= subject.value
        elif subject == "gyro":
            self.gyro = _SWITCHED.get(self.gyro, self.gyro)
        elif subject == "gate":
            if action is Action.LEFT:
                self.gate_m = max((each for each in _GATES_M if each < self.gate_m), default=self.gate_m)
            else:
                self.gate_m = min((each for each in _GATES_M if each > self.gate_m), default=self.gate_m)
        elif not self._obstacle(subject):
            # Two different keys, so that a bounce or a hasty second press breaks nothing.
            self._is_armed = action is Action.RIGHT
            return subject if was_armed and action is Action.CONFIRM else None
        return None

    def card(self) -> Card:
        rows = tuple(
            Row(line.name, *self._value(line, index == self._chosen), index == self._chosen, line.group)
            for index, line in enumerate(_LINES)
        )
        choices = ("{up}{down} Choose", "{left}{right} Change", "{panel} Done")
        return Card(
            "A retry keeps the realism and the gate",
            "Realism and failures",
            rows=rows,
            note=_LINES[self._chosen].note,
            choices=choices,
        )

    def _value(self, line: _Line, is_chosen: bool) -> tuple[str, Colour]:
        if line.subject is None:
            return (preset_name(self.realism) or "custom").capitalize(), SETTING
        if isinstance(line.subject, Realism):
            return ("On", SETTING) if self.realism & line.subject else ("Off", MUTED)
        if line.subject == "gyro":
            return self.gyro.name.capitalize(), MUTED if self.gyro else SETTING
        if line.subject == "gate":
            return self._units.height.text(self.gate_m), SETTING
        if obstacle := self._obstacle(line.subject):
            return obstacle, faded(MUTED, 0.6)
        if not is_chosen:
            return "Working", MUTED
        return (
            ("Armed: {confirm} fails it, for this flight", WARNING)
            if self._is_armed
            else ("{right} arms it", CAUTION)
        )

    def _obstacle(self, part: Part) -> str:
        if part == "tail_rotor" and not self._aircraft.tail_rotor:
            return "It has none"
        if part == "engine" and self._aircraft.powerplant.engines == 1:
            return "It has only one"
        if not self._now:
            return "Only in flight"
        lost = Caution.TAIL_ROTOR_LOST if part == "tail_rotor" else Caution.NO_POWER
        return "Failed" if self._now.cautions & lost else ""
