"""What the game does for the pilot, with no display."""

import pytest

from rotorwash.app.controls.bindings import Action
from rotorwash.app.play.clock import Clock
from rotorwash.app.play.cockpit import Cockpit
from rotorwash.app.play.sortie import Flight
from rotorwash.content.scenario import load_scenario
from rotorwash.protocol.commands import Key

FIELD = """
format = 1
title = "Field"
theatre = "proving-ground"
pads = [{ name = "Home", x_m = 0, y_m = 0, radius_m = 25 }]
zones = [{ name = "Beyond", x_m = 0, y_m = 3000, radius_m = 100 }]
"""
OUT_AND_BACK = """
player = { aircraft = "uh-60a", airborne = { y_m = 500, x_m = 0, height_m = 40, airspeed_kt = 40 } }
route = { waypoints = [{ x_m = 0, y_m = 800 }], land_at = "Home" }
"""
LANDING = """
player = { aircraft = "uh-60a", airborne = { at = "Home", height_m = 3 } }
steps = [{ title = "Land", say = "Land.", check = { landed = true, flown_by = "hand" }, praise = "Good." }]
"""


def cockpit_in(tmp_path, text):
    (path := tmp_path / "field.toml").write_text(FIELD + text, encoding="utf-8")
    scenario, clock, told = load_scenario(str(path)), Clock(), []
    return Cockpit(scenario, Flight(scenario, 1), clock, told.append), clock, told


def fly(cockpit, seconds):
    for _ in range(seconds):
        cockpit.advance(1.0, cockpit.flight.step(120))
    return cockpit.flight.frame().readout()


@pytest.mark.parametrize("has_work", [True, False])
def test_the_autopilot_stops_at_the_last_waypoint_only_if_there_is_work_left(tmp_path, has_work):
    work = 'objectives = [{ kind = "reach", at = "Beyond" }]' * has_work
    cockpit, clock, told = cockpit_in(tmp_path, OUT_AND_BACK + work)
    cockpit.press(Action.AUTOPILOT)
    clock.shift(3)
    now = fly(cockpit, 25)
    assert now.waypoint == 1
    assert (now.auto_hover, now.autopilot, len(told)) == (has_work, not has_work, has_work)
    assert clock.compression == (1 if has_work else 8)


def test_a_landing_by_auto_hover_does_not_pass_for_one_by_hand(tmp_path):
    cockpit, _, _ = cockpit_in(tmp_path, LANDING)
    flight = cockpit.flight
    cockpit.press(Action.AUTO_HOVER)
    for _ in range(4):
        fly(cockpit, 1)
        cockpit.press(Key.LEVER_DOWN)
        cockpit.release(Key.LEVER_DOWN)
    assert fly(cockpit, 12).on_ground
    cockpit.press(Action.AUTO_HOVER)
    now = fly(cockpit, 5)
    assert now.on_ground and not now.auto_hover and not flight.finished
    assert "not by hand" in flight.frame().objectives[0].detail
    cockpit.press(Action.AUTO_HOVER)
    fly(cockpit, 1)
    cockpit.press(Key.LEVER_UP)
    cockpit.release(Key.LEVER_UP)
    assert not fly(cockpit, 5).on_ground and not flight.frame().objectives[0].detail
