"""Finds sticks, throttles, pedals and gamepads as they are plugged in, and reads them all."""

import logging
import os
from typing import NamedTuple

from rotorwash.app.controls.axes import Axes, Duty
from rotorwash.app.controls.kits import Controls, Kit, Touch
from rotorwash.app.controls.marks import mark_of
from rotorwash.base.scalar import within

# SDL is used only for its devices: the window, the focus and the signals are not its business.
os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS"] = os.environ["SDL_NO_SIGNAL_HANDLERS"] = "1"
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

import pygame
from pygame._sdl2 import controller

_log = logging.getLogger("rotorwash.game")

_FULL_SCALE = 32768.0
# By SDL's numbers.
_PAD_BUTTONS = dict(
    enumerate(
        ("a", "b", "x", "y", "back", "", "start", "ls", "rs", "lb", "rb", "up", "down", "left", "right")
    )
)
# What an axis of a gamepad counts as at its two ends. The left stick also works the menus.
_PAD_ENDS = (
    ("ls_left", "ls_right"),
    ("ls_up", "ls_down"),
    ("rs_left", "rs_right"),
    ("rs_up", "rs_down"),
    ("", "lt"),
    ("", "rt"),
)
_PRESSED, _RELEASED = 0.55, 0.35
_CENTRED = 0.3


class Felt(NamedTuple):
    axes: Axes | None
    touches: list[Touch]
    news: list[str]
    is_lost: bool
    """A device that was in use has been unplugged."""


class _Device:
    kit: Kit

    def __init__(self, index: int) -> None:
        self.stick = pygame.joystick.Joystick(index)
        self.name = "".join(filter(str.isprintable, self.stick.get_name() or "")).strip()[:80] or "Stick"
        self.mark = mark_of(pygame.joystick.__file__, self.stick.get_instance_id())
        self.pad = controller.Controller(index) if controller.is_controller(index) else None
        self.down: set[str] = set()
        self.centred: set[int] = set()
        """The axes that have been seen at rest."""

    def places(self) -> tuple[float, ...]:
        if self.pad:
            return tuple(self.pad.get_axis(axis) / _FULL_SCALE for axis in range(4))
        return tuple(self.stick.get_axis(axis) for axis in range(self.stick.get_numaxes()))

    def feel(self, event: pygame.event.Event) -> list[Touch]:
        states = self._pad_states(event) if self.pad else self._stick_states(event)
        return self.set(states)

    def set(self, states: dict[str, bool]) -> list[Touch]:
        changed = [name for name, down in states.items() if name and down != (name in self.down)]
        self.down ^= set(changed)
        return [Touch(self.kit, name, states[name]) for name in changed]

    def _pad_states(self, event: pygame.event.Event) -> dict[str, bool]:
        """A gamepad reports everything as a stick's too, which is passed over."""
        if event.type in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP):
            return {_PAD_BUTTONS.get(event.button, ""): event.type == pygame.CONTROLLERBUTTONDOWN}
        if event.type != pygame.CONTROLLERAXISMOTION:
            return {}
        return {
            name: sign * event.value / _FULL_SCALE > (_RELEASED if name in self.down else _PRESSED)
            for sign, name in zip((-1, 1), _PAD_ENDS[event.axis], strict=True)
        }

    def _stick_states(self, event: pygame.event.Event) -> dict[str, bool]:
        if event.type in (pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP):
            return {f"button_{event.button + 1}": event.type == pygame.JOYBUTTONDOWN}
        if event.type != pygame.JOYHATMOTION:
            return {}
        (x, y), hat = event.value, f"hat{event.hat + 1 if event.hat else ''}"
        return {f"{hat}_left": x < 0, f"{hat}_right": x > 0, f"{hat}_down": y < 0, f"{hat}_up": y > 0}


class Devices:
    """It keeps each kit's `places`. Of several gamepads, the one that was touched last flies."""

    def __init__(self, controls: Controls) -> None:
        self._controls = controls
        self._devices: dict[int, _Device] = {}
        self._pad: _Device | None = None
        try:
            pygame.display.init()
            pygame.joystick.init()
            controller.init()
            self._is_working = True
        except pygame.error as error:
            _log.debug("no sticks or gamepads: %s", error)
            self._is_working = False

    def read(self) -> Felt:
        touches: list[Touch] = []
        gone: list[_Device] = []
        added: list[_Device] = []
        pad = self._pad
        for event in pygame.event.get() if self._is_working else ():
            if event.type == pygame.JOYDEVICEADDED:
                added += self._open(event.device_index)
            elif device := self._devices.get(getattr(event, "instance_id", -1)):
                if event.type == pygame.JOYDEVICEREMOVED:
                    gone.append(self._devices.pop(event.instance_id))
                    touches += device.set(dict.fromkeys(sorted(device.down), False))
                    device.kit.places = None
                    continue
                touches += (felt := device.feel(event))
                if device.pad and any(each.down for each in felt):
                    self._pad = device
        self._seat(added)
        if self._pad not in self._devices.values():
            self._pad = next((each for each in self._devices.values() if each.pad), None)
        flying = [each for each in self._devices.values() if not each.pad or each is self._pad]
        for device in flying:
            device.kit.places = device.places()
        news = [f"Unplugged: {each.name}" for each in gone] + [f"Plugged in: {each.name}" for each in added]
        is_lost = any(each is pad if each.pad else each.kit.axes or each.kit.buttons for each in gone)
        # A frame with no axes makes the hand let go of a lever that may be another device's now.
        return Felt(_asked_by(flying) if flying and not news else None, touches, news, is_lost)

    def close(self) -> None:
        self._devices.clear()
        controller.quit()
        pygame.quit()

    def _open(self, index: int) -> list[_Device]:
        try:
            return [_Device(index)]
        except pygame.error as error:
            _log.debug("cannot open device %d: %s", index, error)
            return []

    def _seat(self, added: list[_Device]) -> None:
        controls, marks = self._controls, [each.mark for each in added]
        for device in added:
            stick = device.stick
            if stick.get_instance_id() not in self._devices:
                self._devices[stick.get_instance_id()] = device
                device.kit = (
                    controls.gamepad
                    if device.pad
                    else controls.seat(device.name, stick.get_guid(), device.mark, stick.get_numaxes(), marks)
                )


def _asked_by(devices: list[_Device]) -> Axes:
    sums, lever = dict.fromkeys(tuple(Duty)[:-1], 0.0), None
    for device in devices:
        for duty, axis in device.kit.axes.items():
            if (place := device.kit.place_of(axis)) is None:
                continue
            if duty is Duty.LEVER:
                lever = axis.shaped(place)
                continue
            # A toe brake or a throttle that is taken for a sprung axis rests at its end, and must not fly.
            if abs(place - axis.centre) < _CENTRED:
                device.centred.add(axis.axis)
            sums[duty] += axis.shaped(place) if axis.axis in device.centred else 0.0
    forward, right, pedal_right, lever_rate = (within(each, 1.0) for each in sums.values())
    return Axes(forward, right, pedal_right, lever_rate, lever)
