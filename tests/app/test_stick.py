"""Sticks, throttles, pedals and gamepads, through SDL's own virtual devices and the real simulation."""

import logging
from contextlib import closing

import pytest
from flying import mission_file
from hypothesis import given
from hypothesis import strategies as st
from plugs import FLIGHT_STICK, GAMEPAD, THROTTLE, Plug, devices_for

from rotorwash.app.controls import devices as devices_module
from rotorwash.app.controls.axes import Axis, Duty
from rotorwash.app.controls.devices import Devices, Felt
from rotorwash.app.controls.file import load_controls, save_controls
from rotorwash.app.controls.kits import Controls
from rotorwash.app.play.sortie import Flight
from rotorwash.app.play.stick import StickHand
from rotorwash.content.scenario import load_scenario
from rotorwash.protocol.commands import ForceTrim, MoveStick
from rotorwash.records.verify import first_difference

HALF = Axis(axis=1).shaped(0.5)


class Desk:
    """A flight in a hover, and sockets to plug devices into."""

    def __init__(self, controls, devices):
        self.controls, self.devices, self._hand = controls, devices, StickHand()
        self.flight = Flight(load_scenario(str(mission_file())), 1)
        self.felt = []

    def plug(self, kind, axes):
        plug = Plug(kind, axes)
        self.fly(0.2)
        return plug

    def fly(self, seconds):
        for _ in range(round(20 * seconds)):
            self.felt.append(felt := self.devices.read())
            self._hand.fly(self.flight, felt.axes, 0.05)
            self.flight.step(6)
        return self.flight.frame().readout()

    @property
    def sent(self):
        return [each.command for each in self.flight.recorder.recording().commands]


@pytest.fixture
def desk():
    with devices_for(controls := Controls()) as devices:
        yield Desk(controls, devices)


@given(st.floats(-1, 1), st.floats(-1, 1), st.floats(0, 0.5), st.floats(0, 1), st.floats(-0.75, 0.75))
def test_any_shape_keeps_order_rests_at_its_centre_and_reaches_both_stops(first, second, zone, curve, centre):
    axis, inverted = (
        Axis(axis=1, dead_zone=zone, curve=curve, centre=centre, inverted=each) for each in (False, True)
    )
    assert axis.shaped(min(first, second)) <= axis.shaped(max(first, second))
    assert [axis.shaped(each) for each in (-1.0, centre, centre + 0.2 * zone, 1.0)] == [-1.0, 0.0, 0.0, 1.0]
    assert inverted.shaped(first) == -axis.shaped(first)


def test_with_no_device_nothing_is_felt_or_sent(desk):
    desk.fly(0.5)
    assert (desk.felt[-1], desk.sent) == (Felt(None, [], [], False), [])


def test_the_game_goes_on_where_sdl_cannot_start(monkeypatch, caplog):
    monkeypatch.setenv("SDL_VIDEODRIVER", "none such")
    with caplog.at_level(logging.DEBUG, "rotorwash.game"), closing(Devices(Controls())) as devices:
        assert devices.read().axes is None
    assert "no sticks" in caplog.text


def test_a_stick_is_sent_once_for_each_move_and_centres_when_it_is_unplugged(desk):
    stick = desk.plug(FLIGHT_STICK, 4)
    for axis, place in [(0, 0.05), (1, -1.0), (2, 0.5), (2, 0.501)]:
        stick.move(axis, place)
        desk.fly(0.2)
    stick.unplug()
    desk.fly(0.2)
    assert desk.sent == [MoveStick(1.0, 0.0), MoveStick(1.0, 0.0, HALF), MoveStick(0.0, 0.0)]
    assert sum(felt.is_lost for felt in desk.felt) == 1
    assert first_difference(desk.flight.recorder.recording()) is None
    desk.plug(FLIGHT_STICK, 2).move(0, 0.5)
    assert desk.fly(1).roll_rad > 0.05


def test_a_throttle_takes_the_lever_only_once_it_has_been_moved(desk):
    before = desk.fly(0.05).collective
    stick = desk.plug(FLIGHT_STICK, 4)
    stick.move(3, 0.9)
    assert desk.fly(0.2).collective == before
    stick.move(3, -0.2)
    assert desk.fly(0.2).collective == pytest.approx(0.6)


def test_a_gamepads_sprung_axis_moves_a_lever_that_stays_put_whatever_else_is_plugged_in(desk):
    pad = desk.plug(GAMEPAD, 6)
    desk.plug(FLIGHT_STICK, 4).move(3, 0.9)
    before = desk.fly(0.05).collective
    pad.move(1, -1.0)
    desk.fly(0.2)
    pad.move(1, 0.0)
    assert desk.fly(1).collective == pytest.approx(before + 0.1, abs=0.002)


def test_in_auto_hover_a_flick_of_that_axis_steps_the_height(desk):
    pad = desk.plug(GAMEPAD, 6)
    desk.flight.toggle_auto_hover()
    before = desk.fly(0.2).hover_height_m
    pad.move(1, -1.0)
    desk.fly(0.1)
    pad.move(1, 0.0)
    now = desk.fly(0.2)
    assert (now.auto_hover, now.hover_height_m) == (1, pytest.approx(before + 2, abs=0.05))


@pytest.mark.parametrize(("kind", "forward_axis"), [(FLIGHT_STICK, 1), (GAMEPAD, 3)])
def test_force_trim_outlasts_the_sticks_return(desk, kind, forward_axis):
    stick = desk.plug(kind, 6)
    stick.move(forward_axis, -0.4)
    held_rad = desk.fly(0.2).trim_pitch_rad
    desk.flight.send(ForceTrim())
    stick.move(forward_axis, 0.0)
    assert desk.fly(0.2).trim_pitch_rad == pytest.approx(held_rad)
    assert held_rad < -0.05


def test_three_devices_fly_at_once_and_again_when_they_come_in_another_order(home):
    models = {"stick": (FLIGHT_STICK, 4), "throttle": (THROTTLE, 3), "pedals": (0, 3)}
    with devices_for(controls := Controls()) as devices:
        for model in models.values():
            Plug(*model)
        devices.read()
        _, throttle, pedals = controls.sticks
        assert throttle.axes == pedals.axes == {}, "only one is taken for the cyclic"
        controls.bind_axis(throttle, Duty.LEVER, 1, inverted=False)
        controls.bind_axis(pedals, Duty.PEDALS, 3, inverted=True)
        save_controls(controls)
    with devices_for(controls := load_controls()) as devices:
        desk = Desk(controls, devices)
        plugs = {name: desk.plug(*models[name]) for name in reversed(models)}
        # The toe brakes rest at their ends, and the stick's own twist and throttle have been relieved.
        for name, axis, place in [
            ("pedals", 0, -1),
            ("pedals", 1, -1),
            ("stick", 2, 1),
            ("stick", 3, 1),
            ("throttle", 0, -0.9),
        ]:
            plugs[name].move(axis, place)
        desk.fly(0.1)
        assert desk.sent == []
        for name, axis, place in [("stick", 0, 0.5), ("pedals", 2, 0.5), ("throttle", 0, 0.2)]:
            plugs[name].move(axis, place)
        desk.fly(0.1)
        assert desk.sent == [MoveStick(0.0, HALF, -HALF, 0.6)]


def test_of_two_identical_sticks_each_keeps_its_own_bindings_while_the_other_is_away(desk):
    right, left = desk.plug(FLIGHT_STICK, 2), desk.plug(FLIGHT_STICK, 2)
    desk.controls.bind_axis(desk.controls.sticks[1], Duty.PEDALS, 1, inverted=False)
    desk.fly(0.1)
    right.unplug()
    left.move(0, 0.5)
    desk.fly(0.2)
    assert desk.sent[-1] == MoveStick(0.0, 0.0, HALF)
    desk.plug(FLIGHT_STICK, 2).move(0, -0.5)
    desk.fly(0.2)
    assert desk.sent[-1] == MoveStick(0.0, -HALF, HALF)
    assert len(desk.controls.sticks) == 2


def test_identical_sticks_are_told_apart_by_their_sockets_in_the_next_game(home, monkeypatch):
    # A virtual stick has no socket of its own.
    sockets = {}
    monkeypatch.setattr(devices_module, "mark_of", lambda _, instance: sockets[instance])
    for order in (("usb-1", "usb-2"), ("usb-2", "usb-1"), ("usb-3", "usb-1")):
        with devices_for(controls := load_controls()) as devices:
            plugs = {socket: Plug(FLIGHT_STICK, 2) for socket in order}
            sockets.update({plug.instance: socket for socket, plug in plugs.items()})
            devices.read(), devices.read()
            save_controls(controls)
            for socket, plug in plugs.items():
                plug.move(0, 1.0 if socket == "usb-1" else -1.0)
            assert devices.read().axes.right == 1.0
