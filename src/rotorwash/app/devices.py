"""Finds sticks and gamepads as they are plugged in, and reads the one in use."""

import logging
import os
from typing import NamedTuple

from rotorwash.app.bindings import (
    ARMED_PAD_BUTTONS,
    ARMED_STICK_BUTTONS,
    HAT,
    PAD_BUTTONS,
    STICK_BUTTONS,
    Action,
)

# SDL is used only for its devices: the window, the focus and the signals are not its business.
os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS"] = os.environ["SDL_NO_SIGNAL_HANDLERS"] = "1"
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

import pygame
from pygame._sdl2 import controller

_log = logging.getLogger("rotorwash.game")

_FULL_SCALE = 32768.0
_PRESSES = (pygame.JOYBUTTONDOWN, pygame.CONTROLLERBUTTONDOWN)
_STICK_EVENTS = (pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP, pygame.JOYHATMOTION)
_PAD_EVENTS = (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP)


class Axes(NamedTuple):
    """As the device gives them, from −1 to 1, with forward, right and up positive."""

    forward: float
    right: float
    pedal_right: float = 0.0
    lever_rate: float = 0.0
    """A gamepad's sprung axis."""
    throttle: float | None = None
    """An axis that stays where it is left."""


class Felt(NamedTuple):
    axes: Axes | None
    actions: list[Action]
    news: list[str]
    is_lost: bool
    """The device in use has been unplugged."""
    released: tuple[Action, ...] = ()


class _Device:
    def __init__(self, index: int) -> None:
        self.stick = pygame.joystick.Joystick(index)
        self.name = self.stick.get_name()
        # SDL knows where each make of gamepad has its sticks and buttons.
        self.pad = controller.Controller(index) if controller.is_controller(index) else None

    def axes(self) -> Axes:
        if self.pad:
            left_x, left_y, right_x, right_y = (self.pad.get_axis(axis) / _FULL_SCALE for axis in range(4))
            return Axes(-right_y, right_x, left_x, -left_y)
        x, y, *more = (self.stick.get_axis(axis) for axis in range(min(self.stick.get_numaxes(), 4)))
        return Axes(-y, x, more[0] if len(more) == 2 else 0.0, throttle=-more[-1] if more else None)


class Devices:
    """The first to be plugged in is used, until a button is pressed on another."""

    def __init__(self) -> None:
        self._devices: dict[int, _Device] = {}
        self._in_use: int | None = None
        self._held: dict[int, Action] = {}
        try:
            pygame.display.init()
            pygame.joystick.init()
            controller.init()
            self._is_working = True
        except pygame.error as error:
            _log.debug("no sticks or gamepads: %s", error)
            self._is_working = False

    def read(self, armed: bool = False) -> Felt:
        """A stick's trigger and a gamepad's right shoulder fire in an aircraft that is `armed`."""
        actions: list[Action] = []
        released: list[Action] = []
        news: list[str] = []
        before = self._in_use
        for event in pygame.event.get() if self._is_working else ():
            if event.type == pygame.JOYDEVICEADDED:
                self._open(event.device_index)
            elif event.type == pygame.JOYDEVICEREMOVED:
                if gone := self._devices.pop(event.instance_id, None):
                    news.append(f"Unplugged: {gone.name}")
            elif self._is_its_own(event):
                if event.type in _PRESSES:
                    self._in_use = event.instance_id
                if event.instance_id == before:
                    self._feel_button(event, armed, actions, released)
        if self._in_use not in self._devices:
            self._in_use = next(iter(self._devices), None)
        is_lost = before is not None and before not in self._devices
        device = None if self._in_use is None else self._devices[self._in_use]
        if self._in_use == before:
            return Felt(device.axes() if device else None, actions, news, is_lost, tuple(released))
        # A frame with no axes makes the hand let go of the last device.
        released += self._held.values()
        self._held.clear()
        news += [f"Flying with {device.name}"] if device else []
        return Felt(None, actions, news, is_lost, tuple(released))

    def _is_its_own(self, event: pygame.event.Event) -> bool:
        """A gamepad reports each button as a stick's too."""
        device = self._devices.get(getattr(event, "instance_id", -1))
        return device is not None and event.type in (_PAD_EVENTS if device.pad else _STICK_EVENTS)

    def _feel_button(
        self, event: pygame.event.Event, armed: bool, actions: list[Action], released: list[Action]
    ) -> None:
        if event.type == pygame.JOYHATMOTION:
            actions += [HAT[event.value]] if event.value in HAT else []
        elif event.type in _PRESSES:
            if event.type in _PAD_EVENTS:
                buttons = ARMED_PAD_BUTTONS if armed else PAD_BUTTONS
            else:
                buttons = ARMED_STICK_BUTTONS if armed else STICK_BUTTONS
            if action := buttons.get(event.button):
                actions.append(action)
                self._held[event.button] = action
        elif event.button in self._held:
            released.append(self._held.pop(event.button))

    def close(self) -> None:
        self._devices.clear()
        controller.quit()
        pygame.quit()

    def _open(self, index: int) -> None:
        try:
            device = _Device(index)
        except pygame.error as error:
            _log.debug("cannot open device %d: %s", index, error)
            return
        if device.stick.get_numaxes() >= 2:
            self._devices[device.stick.get_instance_id()] = device
