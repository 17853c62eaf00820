"""SDL's own virtual sticks and gamepads, and a player who has nothing else to play with."""

import ctypes
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path

import pytest

from rotorwash.app.controls.devices import Devices, pygame
from rotorwash.app.controls.keyboard import Burst
from rotorwash.app.controls.kits import Touch
from rotorwash.app.dispatch import Dispatcher
from rotorwash.app.shell.dialogs import Wait

GAMEPAD, FLIGHT_STICK, THROTTLE = 1, 4, 9
BUTTONS = [
    "a",
    "b",
    "x",
    "y",
    "back",
    "guide",
    "start",
    "ls",
    "rs",
    "lb",
    "rb",
    "up",
    "down",
    "left",
    "right",
]
TRIGGERS = {"lt": 4, "rt": 5}


@cache
def _sdl():
    folder = Path(pygame.__file__).parent
    bundled = [
        *folder.parent.glob("pygame_ce.libs/libSDL2-2*"),
        *folder.glob(".dylibs/libSDL2-2*"),
        *folder.glob("SDL2.dll"),
    ]
    library = ctypes.CDLL(str(bundled[0]))
    library.SDL_JoystickOpen.restype = ctypes.c_void_p
    return library


class Plug:
    """Those of one kind are of one model."""

    def __init__(self, kind, axes):
        index = _sdl().SDL_JoystickAttachVirtual(kind, axes, 15, kind != GAMEPAD)
        self._handle = ctypes.c_void_p(_sdl().SDL_JoystickOpen(index))
        self.instance = _sdl().SDL_JoystickInstanceID(self._handle)

    def unplug(self):
        instances = [
            _sdl().SDL_JoystickGetDeviceInstanceID(each) for each in range(pygame.joystick.get_count())
        ]
        _sdl().SDL_JoystickDetachVirtual(instances.index(self.instance))

    def move(self, axis, place):
        _sdl().SDL_JoystickSetVirtualAxis(self._handle, axis, ctypes.c_int16(round(32767 * place)))

    def set(self, button, is_down):
        """By a gamepad's name for it, or by its number from 0."""
        if button in TRIGGERS:
            self.move(TRIGGERS[button], 1.0 if is_down else -1.0)
        else:
            number = BUTTONS.index(button) if button in BUTTONS else button
            _sdl().SDL_JoystickSetVirtualButton(self._handle, number, int(is_down))

    def hat(self, bits):
        _sdl().SDL_JoystickSetVirtualHat(self._handle, 0, bits)


@contextmanager
def devices_for(controls):
    with closing(Devices(controls)) as devices:
        if pygame.joystick.get_count():
            pytest.skip("a real stick is plugged in")
        yield devices


class Handed:
    """A sitting, worked as the window works it: through the bindings."""

    def __init__(self, seated, devices):
        self.seated, self.shell, self._devices, self._hands = (
            seated,
            seated.shell,
            devices,
            Dispatcher(seated.shell),
        )
        self.pad, self.has_focus = None, True

    def frame(self, seconds=0.05, keys=()):
        self._hands.work(self._devices.read(), seconds, [Burst([*keys])], self.has_focus)
        self.shell.advance(seconds)
        if self.shell.screens and isinstance(self.shell.top, Wait):
            self.seated.settle()

    def wait(self, seconds, step_s=0.1):
        for _ in range(round(seconds / step_s)):
            self.frame(step_s)

    def until(self, done, seconds=60):
        for _ in range(4 * seconds):
            if done():
                return
            self.frame(0.25)
        pytest.fail(f"not within {seconds} s, on {self.seated.screen}")

    def plug(self, kind, axes=6):
        plug = Plug(kind, axes)
        self.pad = plug if kind == GAMEPAD else self.pad
        self.wait(0.2)
        return plug

    def key(self, *positions, states=(True, False)):
        for position in positions:
            self.frame(keys=[Touch(self.shell.controls.keyboard, position, down) for down in states])

    def push(self, *chords, seconds=0.0):
        """On the gamepad. A chord is such as `lb+a`."""
        for chord in chords:
            for is_down in (True, False):
                for button in chord.split("+"):
                    self.pad.set(button, is_down)
                    self.frame()
                self.wait(seconds * is_down)

    def choose(self, *labels):
        """Step to the row whose label begins so with the pad, and press A."""
        for label in labels:
            for _ in range(100):
                top = self.shell.top
                if getattr(self.shell.board.lay_out(top.page(), top.cursor).chosen, "label", "").startswith(
                    label
                ):
                    break
                self.push("down")
            else:
                pytest.fail(f"no {label!r} on {self.seated.words}")
            self.push("a")
