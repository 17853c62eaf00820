import math

import numpy as np
import pytest
from flying import FLEET, GROUNDS, start, watch
from sorties import least_gap_m
from wingmen import answered, flight, fly, range_m

from rotorwash import MoveStick, SetAutoHover, SetAutopilot
from rotorwash.protocol.frame import Caution
from rotorwash.protocol.orders import Order, Separation, SetSeparation
from rotorwash.sim.ai import decide, goals

GROUNDS["valley"] = lambda x, y: 100.0 + np.clip(np.abs(x) - 200.0, 0.0, 800.0) * 0.7 + 0.0 * y


def charge(sim, seconds: float, stick: float = 0.7) -> float:
    """The player steers for the wingman, in bearing and in height, all the way. Returns how near it got."""
    least_m = math.inf
    sim.step(1, [SetAutopilot(False)])
    for _ in range(round(seconds * 5)):
        frame = sim.frame()
        own, other, gap_m = frame.readout(0), frame.readout(1), least_gap_m(frame.aircraft)
        if gap_m > (least_m := min(least_m, gap_m)) + 30 and least_m < 200:
            break
        wanted_rad = math.atan2(other.x_m - own.x_m, other.y_m - own.y_m)
        off_rad = math.remainder(wanted_rad - math.atan2(own.east_mps, own.north_mps), math.tau)
        lever = own.collective + 0.004 * (np.clip(0.3 * (other.z_m - own.z_m), -3, 3) - own.climb_mps)
        sim.step(24, [MoveStick(0.0, float(np.clip(1.5 * off_rad, -stick, stick)), 0.0, float(lever))])
    return least_m


@pytest.mark.parametrize(("order", "speed_kt"), [("hold", 60), ("hold", 130), ("regroup", 100)])
def test_a_wingman_keeps_48_m_from_a_player_who_flies_straight_at_it(order, speed_kt):
    route = f"speed_kt = {speed_kt}\nheight_m = 45"
    sim = flight('aircraft = "oh-6a"', speed_kt=70, height_m=60, route=route, pad=(0, 9000))
    sim.step(120 * 35, [Order(order)])
    assert 48 < charge(sim, 90) < 115


@pytest.mark.parametrize(("shape", "speed_kt"), [("line", 30), ("wedge", 40), ("wedge", 50)])
def test_a_wingman_keeps_48_m_from_a_player_who_turns_into_it_from_formation(shape, speed_kt):
    route = f"speed_kt = {speed_kt}\nheight_m = 45"
    sim = flight('aircraft = "ah-64a"', speed_kt=speed_kt, height_m=60, route=route, pad=(0, 9000))
    sim.step(120 * 45, [Order("formation", formation=shape)])
    assert 48 < charge(sim, 30, stick=1.0) < 115


def test_two_groups_cross_head_on_in_a_valley_clear_of_each_other_and_of_its_sides():
    sim = flight(*(f'group = "{each}"' for each in "AABB"), ground="valley", height_m=400)
    north, south = ((0.0, 1100.0),), ((0.0, -1100.0),)
    fly(
        sim,
        150,
        SetAutoHover(True),
        Order("go_to", "A", north),
        Order("go_to", "B", south),
        until=answered(4),
    )
    sim.step(120 * 100)
    flown = fly(sim, 150, Order("go_to", "A", south), Order("go_to", "B", north), until=answered(4))
    assert flown.said("done") == [1, 2, 3, 4]
    assert 70 < flown.least_gap_m < 130 and flown.rows["agl_m"].min() > 12
    assert np.median(flown.rows["agl_m"][:, 1:]) < 60


def test_the_ai_in_the_players_seat_goes_round_another_aircraft_and_resumes_its_route():
    guard = (
        '[[helicopters]]\naircraft = "uh-60a"\nloadout = "clean"\nbehaviour = "guard"\nrules = "hold"\n'
        "airborne = { x_m = 0, y_m = 1200, height_m = 60, airspeed_kt = 0 }"
    )
    flown = fly(flight(speed_kt=90, height_m=60, route="height_m = 60", more=guard), 80)
    assert 80 < flown.least_gap_m < 200
    assert flown.rows[-1, 0]["y_m"] > 3000 and range_m(flown.rows[-1, 1], (0, 1200)) < 5


@pytest.mark.parametrize(
    ("table", "commands"),
    [
        ("", [SetSeparation(Separation(180, 90, 220, 30))]),
        ("[separation]\nsoft_m = 180\nhard_m = 90\nplayer_km = 0.22\nvertical_m = 30\n", []),
    ],
    ids=["by command", "in the file"],
)
def test_the_distances_are_settings(table, commands):
    flown = fly(flight("", speed_kt=80, more=table), 50, *commands)
    lead, wing = flown.rows[-1]
    assert 220 < range_m(wing, (lead["x_m"], lead["y_m"])) < 260
    assert wing["z_m"] - lead["z_m"] == pytest.approx(30, abs=2)


def test_wingmen_take_off_after_the_leader_one_by_one_and_land_beside_it():
    sim = flight("", "", "", "", height_m=None, pad=(0, 2000))
    flown = fly(sim, 240, until=lambda now: sim.tick > 120 * 60 and now.rows["on_ground"].all())
    lifted = flown.rows["on_ground"].argmin(axis=0)
    assert sim.outcome == "success" and flown.rows[-1]["on_ground"].all() and flown.rows["alive"].all()
    assert (lifted[1:] > lifted[0]).all() and range_m(flown.rows[-1], (0, 2000)).max() < 300
    assert flown.least_gap_m > 48


@pytest.fixture
def tactic(monkeypatch):
    """A list whose last goal the tactics give."""
    given = [None]
    monkeypatch.setattr(decide, "fight", lambda _seat, goal: (given[-1] or goal, []))
    return given


@pytest.mark.parametrize("aircraft", FLEET)
def test_a_pop_up_is_quick_and_steady_in_gusts_and_keeps_out_of_the_vortex_ring(aircraft, tactic):
    sim = start(aircraft, ai_pilot=True, height_m=10, weather="wind_kt = 12\ngust_kt = 7", heading_deg=57)
    tactic.append(goals.hover_over(sim.scenario.ground, (0, 0), 50, 1.0))
    up = watch(sim, 16)
    tactic.append(goals.hover_over(sim.scenario.ground, (0, 0), 10, 1.0))
    down = watch(sim, 25)
    assert up["agl_m"][130] > 47 and up["agl_m"].max() < 51
    assert down["agl_m"][-1] < 12 and down["agl_m"].min() > 9
    assert np.degrees(np.abs(up["heading_rad"][30:] - 1.0)).max() < 3
    assert not (down["cautions"] & Caution.VORTEX_RING).any()


def test_a_hover_asked_for_inside_a_wood_is_flown_above_it_and_the_task_resumes_afterwards(tactic):
    sim = start(ai_pilot=True, height_m=70, more="[scenery]\nwoods = [{ x_m = 0, y_m = 0, radius_m = 900 }]")
    tactic.append(goals.hover_over(sim.scenario.ground, (0, 0), 3))
    last = watch(sim, 40)[-1]
    assert last["alive"] and 15 < last["agl_m"] < 40
    tactic.append(None)
    assert watch(sim, 30)[-1]["y_m"] > 300
