"""Sticks and gamepads, through SDL's own virtual devices and the real simulation."""

import ctypes
import logging
from contextlib import closing
from pathlib import Path

import pytest
from flying import mission_file
from hypothesis import given
from hypothesis import strategies as st

from rotorwash.app.bindings import Action
from rotorwash.app.devices import Devices, Felt, pygame
from rotorwash.app.sortie import Flight
from rotorwash.app.stick import StickHand, shaped
from rotorwash.content.scenario import load_scenario
from rotorwash.protocol.commands import ForceTrim, MoveStick
from rotorwash.records.verify import first_difference

GAMEPAD, FLIGHT_STICK = 1, 4


@pytest.fixture(scope="module")
def sdl():
    folder = Path(pygame.__file__).parent
    bundled = [
        *folder.parent.glob("pygame_ce.libs/libSDL2-2*"),
        *folder.glob(".dylibs/libSDL2-2*"),
        *folder.glob("SDL2.dll"),
    ]
    library = ctypes.CDLL(str(bundled[0]))
    library.SDL_JoystickOpen.restype = ctypes.c_void_p
    return library


class Desk:
    """A flight in a hover, and a socket to plug one device into."""

    def __init__(self, sdl, devices):
        self._sdl, self.devices, self._hand = sdl, devices, StickHand()
        self.flight = Flight(load_scenario(str(mission_file())), 1)
        self.felt, self.armed = [], False

    def plug(self, kind, axes):
        self._index = self._sdl.SDL_JoystickAttachVirtual(kind, axes, 15, 0)
        self._handle = ctypes.c_void_p(self._sdl.SDL_JoystickOpen(self._index))
        self.fly(0.2)

    def unplug(self):
        self._sdl.SDL_JoystickDetachVirtual(self._index)

    def move(self, axis, place):
        self._sdl.SDL_JoystickSetVirtualAxis(self._handle, axis, ctypes.c_int16(round(32767 * place)))

    def click(self, button):
        for is_down in (1, 0):
            self._sdl.SDL_JoystickSetVirtualButton(self._handle, button, is_down)
            self.fly(0.05)

    def fly(self, seconds):
        for _ in range(round(20 * seconds)):
            self.felt.append(felt := self.devices.read(self.armed))
            self._hand.fly(self.flight, felt.axes, 0.05)
            self.flight.step(6)
        return self.flight.frame().readout()

    @property
    def sent(self):
        return [each.command for each in self.flight.recorder.recording().commands]

    @property
    def actions(self):
        return [action for felt in self.felt for action in felt.actions]


@pytest.fixture
def desk(sdl):
    with closing(Devices()) as devices:
        if pygame.joystick.get_count():
            pytest.skip("a real stick is plugged in")
        yield Desk(sdl, devices)


@given(st.floats(-1, 1), st.floats(-1, 1))
def test_the_curve_keeps_order_is_even_handed_and_never_adds(first, second):
    low, high = sorted((first, second))
    assert shaped(low) <= shaped(high)
    assert shaped(-first) == -shaped(first)
    assert abs(shaped(first)) <= abs(first) + 0.001


def test_with_no_device_nothing_is_felt_or_sent(desk):
    desk.fly(0.5)
    assert (desk.felt[-1], desk.sent) == (Felt(None, [], [], False), [])


def test_the_game_goes_on_where_sdl_cannot_start(monkeypatch, caplog):
    monkeypatch.setenv("SDL_VIDEODRIVER", "none such")
    with caplog.at_level(logging.DEBUG, "rotorwash.game"), closing(Devices()) as devices:
        assert devices.read().axes is None
    assert "no sticks" in caplog.text


def test_a_stick_is_sent_once_for_each_move_and_centres_when_it_is_unplugged(desk):
    desk.plug(FLIGHT_STICK, 4)
    for axis, place in [(0, 0.05), (1, -1.0), (2, 0.5), (2, 0.501)]:
        desk.move(axis, place)
        desk.fly(0.2)
    desk.unplug()
    desk.fly(0.2)
    assert desk.sent == [MoveStick(1.0, 0.0), MoveStick(1.0, 0.0, shaped(0.5)), MoveStick(0.0, 0.0)]
    assert sum(felt.is_lost for felt in desk.felt) == 1
    assert first_difference(desk.flight.recorder.recording()) is None
    desk.plug(FLIGHT_STICK, 2)
    desk.move(0, 0.5)
    assert desk.fly(1).roll_rad > 0.05


def test_a_throttle_takes_the_lever_only_once_it_has_been_moved(desk):
    before = desk.fly(0.05).collective
    desk.plug(FLIGHT_STICK, 4)
    desk.move(3, 0.9)
    assert desk.fly(0.2).collective == before
    desk.move(3, -0.2)
    assert desk.fly(0.2).collective == pytest.approx(0.6)


def test_a_gamepads_sprung_axis_moves_a_lever_that_stays_put(desk):
    desk.plug(GAMEPAD, 6)
    before = desk.fly(0.05).collective
    desk.move(1, -1.0)
    desk.fly(0.2)
    desk.move(1, 0.0)
    assert desk.fly(1).collective == pytest.approx(before + 0.1, abs=0.002)


def test_in_auto_hover_a_flick_of_that_axis_steps_the_height(desk):
    desk.plug(GAMEPAD, 6)
    desk.flight.toggle_auto_hover()
    before = desk.fly(0.2).hover_height_m
    desk.move(1, -1.0)
    desk.fly(0.1)
    desk.move(1, 0.0)
    now = desk.fly(0.2)
    assert (now.auto_hover, now.hover_height_m) == (1, pytest.approx(before + 2, abs=0.05))


@pytest.mark.parametrize(("kind", "forward_axis"), [(FLIGHT_STICK, 1), (GAMEPAD, 3)])
def test_the_first_button_is_force_trim_which_outlasts_the_sticks_return(desk, kind, forward_axis):
    desk.plug(kind, 6)
    desk.move(forward_axis, -0.4)
    held_rad = desk.fly(0.2).trim_pitch_rad
    desk.click(0)
    desk.click(14 if kind == FLIGHT_STICK else 5)
    assert desk.actions == [Action.FORCE_TRIM]
    desk.flight.send(ForceTrim())
    desk.move(forward_axis, 0.0)
    assert desk.fly(0.2).trim_pitch_rad == pytest.approx(held_rad)
    assert held_rad < -0.05


@pytest.mark.parametrize(("kind", "button"), [(FLIGHT_STICK, 0), (GAMEPAD, 10)])
def test_in_an_armed_aircraft_a_button_fires_until_it_is_let_go(desk, kind, button):
    desk.armed = True
    desk.plug(kind, 6)
    desk.click(button)
    told = [(felt.actions, felt.released) for felt in desk.felt if felt.actions or felt.released]
    assert told == [([Action.FIRE], ()), ([], (Action.FIRE,))]


@pytest.mark.parametrize(
    ("armed", "meant"), [(False, [Action.WORK, Action.LOOK_DOWN]), (True, [Action.FIRE, Action.SENSOR])]
)
def test_a_gamepad_works_the_hook_with_the_buttons_that_an_unarmed_aircraft_leaves_free(desk, armed, meant):
    desk.plug(GAMEPAD, 6)
    desk.armed = armed
    desk.click(10)
    desk.click(8)
    assert desk.actions == meant
