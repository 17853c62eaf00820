"""A kit is one device's bindings. Each key or button has one meaning, so two can never conflict."""

import re
import string
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from rotorwash.app.controls.axes import Axis, Duty, usual_axis
from rotorwash.app.controls.bindings import BINDINGS, PAD_BUTTONS, STICK_BUTTONS, Meaning

Kind = Literal["keyboard", "mouse", "gamepad", "stick"]

SHIFTS = ("lb", "lt")
"""While one of these is held, each other button of a gamepad has another meaning."""
_PAD = ("a", "b", "x", "y", "rb", "rt", "ls", "rs", "back", "start", "up", "down", "left", "right")
_WAYS = ("up", "down", "left", "right")
# Esc and Start are missing, so that there is always a way to the pause menu.
_BINDABLE: dict[Kind, tuple[str, ...]] = {
    "keyboard": (
        *string.ascii_lowercase + string.digits + "`-=[]\\;',./*+<",
        *(f"f{number}" for number in range(1, 13)),
        *(f"arrow_{way}" for way in _WAYS),
        *("space", "enter", "tab", "backspace", "insert", "delete", "home", "end", "page_up", "page_down"),
        *("lshift", "rshift", "lcontrol", "rcontrol", "lalt", "ralt", "caps_lock", "menu"),
    ),
    "mouse": (),
    "gamepad": tuple(
        layer + name
        for layer in ("", *(f"{each}+" for each in SHIFTS))
        for name in _PAD
        if layer or name != "start"
    ),
    "stick": (
        *(f"button_{number}" for number in range(1, 129)),
        *(f"hat{number}_{way}" for number in ("", 2, 3, 4) for way in _WAYS),
    ),
}
_NOT_A_STICK = re.compile("pedal|rudder|throttle|collective|quadrant|wheel", re.IGNORECASE)


@dataclass(eq=False)
class Kit:
    kind: Kind
    name: str
    buttons: dict[str, Meaning] = field(default_factory=dict)
    axes: dict[Duty, Axis] = field(default_factory=dict)
    model: str = ""
    """SDL's id, which all sticks of one make and type share."""
    mark: str = ""
    """What tells it from its twin: a serial number, or the socket that it was in."""
    places: tuple[float, ...] | None = None
    """Where its axes stand now. It is None while the device is away."""

    @property
    def bindable(self) -> tuple[str, ...]:
        return _BINDABLE[self.kind]

    def buttons_for(self, meaning: Meaning) -> list[str]:
        return [name for name, each in self.buttons.items() if each is meaning]

    def unbind(self, meaning: Meaning) -> None:
        self.buttons = {name: each for name, each in self.buttons.items() if each is not meaning}

    def bind(self, name: str, meaning: Meaning, swap: bool = False) -> None:
        """In place of the buttons that it had. With `swap`, they go to what this button meant."""
        had, displaced = self.buttons_for(meaning), self.buttons.get(name)
        self.unbind(meaning)
        if swap and displaced:
            self.buttons |= dict.fromkeys(had, displaced)
        self.buttons[name] = meaning

    def place_of(self, axis: Axis) -> float | None:
        return self.places[axis.axis - 1] if self.places and axis.axis <= len(self.places) else None


class Touch(NamedTuple):
    """A key or a button going down or coming up."""

    kit: Kit
    name: str
    down: bool


def usual_kit(kind: Kind, axes: int = 4) -> Kit:
    """`axes` is how many a stick has."""
    if kind == "keyboard":
        return Kit(kind, "Keyboard", dict(BINDINGS), places=())
    if kind == "gamepad":
        numbers = {Duty.PITCH: 4, Duty.ROLL: 3, Duty.PEDALS: 1, Duty.SPRUNG_LEVER: 2}
    else:
        numbers = {Duty.PITCH: 2, Duty.ROLL: 1}
    if kind == "stick" and axes > 2:
        numbers |= {Duty.PEDALS: 3, Duty.LEVER: 4} if axes > 3 else {Duty.LEVER: 3}
    # Devices count downward, and toward the player.
    shaped = {duty: usual_axis(duty, n, duty not in (Duty.ROLL, Duty.PEDALS)) for duty, n in numbers.items()}
    buttons = {"gamepad": PAD_BUTTONS, "stick": STICK_BUTTONS}.get(kind, {})
    return Kit(kind, kind.capitalize(), dict(buttons), shaped)


@dataclass(eq=False)
class Controls:
    keyboard: Kit = field(default_factory=lambda: usual_kit("keyboard"))
    mouse: Kit = field(default_factory=lambda: usual_kit("mouse"))
    gamepad: Kit = field(default_factory=lambda: usual_kit("gamepad"))
    """Every gamepad shares it, since SDL knows where each make has its buttons."""
    sticks: list[Kit] = field(default_factory=list)
    """Throttles and pedals too, whether they are plugged in or not."""

    @property
    def plugged_sticks(self) -> list[Kit]:
        return [each for each in self.sticks if each.places is not None]

    def twins_of(self, kit: Kit) -> list[Kit]:
        return [each for each in self.sticks if each.model == kit.model and each is not kit]

    def title_of(self, kit: Kit) -> str:
        alike = [each for each in self.sticks if each.name == kit.name]
        return f"{kit.name} {alike.index(kit) + 1}" if len(alike) > 1 and kit in alike else kit.name

    def seat(self, name: str, model: str, mark: str, axes: int, others: Iterable[str] = ()) -> Kit:
        """The kit of a stick that has been plugged in, along with `others` that have those marks."""
        spoken_for = {*others} - {mark, ""}
        free = [
            each
            for each in self.sticks
            if each.model == model and each.places is None and each.mark not in spoken_for
        ]
        kit = next((each for each in free if mark and each.mark == mark), free[0] if free else None)
        if not kit:
            self.sticks.append(kit := Kit("stick", name, model=model))
        kit.mark, kit.places = mark, (0.0,) * axes
        if not free:
            self.reset(kit)
        return kit

    def reset(self, kit: Kit) -> None:
        """Only one stick is taken for the cyclic. What else is plugged in does nothing until it is bound."""
        axes = 4 if kit.places is None else len(kit.places)
        usual, others = usual_kit(kit.kind, axes), [each for each in self.plugged_sticks if each is not kit]
        is_idle = kit.kind == "stick" and (
            axes < 2 or _NOT_A_STICK.search(kit.name) or any(Duty.PITCH in each.axes for each in others)
        )
        if kit.kind == "stick":
            taken = {duty for each in others for duty in each.axes}
            usual.axes = {duty: axis for duty, axis in usual.axes.items() if duty not in taken}
        kit.buttons, kit.axes = ({}, {}) if is_idle else (usual.buttons, usual.axes)

    def bind_axis(self, kit: Kit, duty: Duty, number: int, inverted: bool) -> list[Duty]:
        """It takes the duty from any other stick. Returns the duties that this axis has given up."""
        lost = [each for each, axis in kit.axes.items() if axis.axis == number and each is not duty]
        kit.axes = {each: axis for each, axis in kit.axes.items() if each not in lost}
        for other in self.plugged_sticks if kit.kind == "stick" else ():
            other.axes.pop(duty, None)
        kit.axes[duty] = usual_axis(duty, number, inverted)
        return lost
