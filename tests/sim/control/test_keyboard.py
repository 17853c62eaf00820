import math

import numpy as np
import pytest
from flying import FLEET, hold, knots, now, start, taps, watch
from keyboard_pilot import fly_by_keyboard

from rotorwash import CentreTrim, Key, Press, Release, Simulation
from rotorwash.protocol.frame import Caution


def trim_deg(sim):
    return math.degrees(now(sim).trim_pitch_rad), math.degrees(now(sim).trim_roll_rad)


@pytest.mark.parametrize("seconds", [0, 0.01, 0.08, 0.17])
def test_a_tap_of_any_length_is_half_a_degree_and_stays(seconds):
    sim = start()
    hold(sim, Key.NOSE_DOWN, seconds)
    hold(sim, Key.BANK_RIGHT, seconds)
    sim.step(600)
    assert trim_deg(sim) == pytest.approx((-0.5, 0.5))


def test_a_held_key_moves_the_trim_ever_faster_up_to_44_degrees_and_one_key_recentres():
    sim = start(height_m=2000)
    trims = np.degrees(watch(sim, 3, [Press(Key.NOSE_UP)])["trim_pitch_rad"])
    assert (np.diff(trims[1:11], 2) > 0).all()
    assert trims.max() == trims[-1] == pytest.approx(44)
    sim.step(1, [Release(Key.NOSE_UP), CentreTrim()])
    assert trim_deg(sim) == (0, 0)


def test_the_lever_steps_at_once_moves_faster_when_held_and_never_returns():
    sim = start(height_m=1000)
    before = now(sim).collective
    sim.step(0, [Press(Key.LEVER_UP)])
    assert now(sim).collective == pytest.approx(before + 0.005)
    levers = watch(sim, 0.8)["collective"]
    assert (np.diff(levers[1:], 2) > 0).all()
    assert (watch(sim, 30, [Release(Key.LEVER_UP)])["collective"] == levers[-1]).all()


@pytest.mark.parametrize("aircraft", FLEET)
def test_the_hover_mark_is_where_the_lever_holds_a_hover(aircraft):
    for ground, fuel in (("flat", 1.0), ("plateau", 0.1)):
        readout = now(start(aircraft, ground=ground, player=f"fuel = {fuel}"))
        assert readout.collective == pytest.approx(readout.hover_collective, abs=0.012)


@pytest.mark.parametrize("aircraft", FLEET)
@pytest.mark.parametrize(("key", "axis"), [(Key.NOSE_DOWN, "pitch"), (Key.BANK_LEFT, "roll")])
def test_the_stability_system_flies_the_trim_through_the_real_controls(aircraft, key, axis):
    sim = start(aircraft, height_m=1000)
    before = now(sim)
    rows = watch(sim, 5, taps(key, 20))
    tilt_deg = np.degrees(rows[f"hover_{axis}_rad"] - rows[f"{axis}_rad"])
    assert tilt_deg[0] < 1
    assert tilt_deg[15:] == pytest.approx(10, abs=1.3)
    cyclic = "cyclic_forward" if axis == "pitch" else "cyclic_right"
    assert abs(rows[cyclic][0] - getattr(before, cyclic)) > 0.1


def test_after_a_turn_the_nose_down_key_pushes_along_the_new_heading_while_the_old_speed_dies_away():
    sim = start(speed_kt=15)
    sim.step(0, [CentreTrim()])
    watch(sim, 9, [Press(Key.YAW_RIGHT)], until=lambda sim: math.degrees(now(sim).heading_rad) % 350 > 85)
    turned = watch(sim, 1, [Release(Key.YAW_RIGHT)])[-1]
    rows = watch(sim, 3, taps(Key.NOSE_DOWN, 20))
    assert math.degrees(rows["heading_rad"][-1]) == pytest.approx(92, abs=6)
    assert rows["east_mps"][-1] - turned["east_mps"] > 3
    assert 0.6 * turned["north_mps"] < rows["north_mps"][-1] < turned["north_mps"]


@pytest.mark.parametrize("aircraft", FLEET)
def test_above_40_knots_a_bank_makes_a_coordinated_turn(aircraft):
    rows = watch(start(aircraft, speed_kt=70, height_m=1000), 12, taps(Key.BANK_RIGHT, 40))[60:]
    rate = np.diff(np.unwrap(rows["heading_rad"])).mean() * 10
    assert rate == pytest.approx(9.81 * math.tan(math.radians(20)) / rows["airspeed_mps"].mean(), rel=0.12)
    assert np.abs(rows["drift_right_mps"]).max() < 2.5


def test_in_a_hover_a_bank_slides_the_aircraft_and_keeps_its_heading():
    rows = watch(start(heading_deg=90), 6, taps(Key.BANK_RIGHT, 10))
    assert knots(rows["drift_right_mps"][-1]) > 6
    assert np.degrees(rows["heading_rad"]) == pytest.approx(90, abs=2)


def test_a_tilt_is_called_too_steep_just_where_height_cannot_be_held():
    def warned_and_sank(steps):
        sim = start(height_m=1500, player="payload_kg = 1800")
        sim.step(0, taps(Key.BANK_LEFT, steps))
        is_warned = bool(now(sim).cautions & Caution.TOO_STEEP)
        while now(sim).torque < 0.97 * now(sim).torque_available and now(sim).rotor_speed > 0.98:
            sim.step(6, taps(Key.LEVER_UP))
        rows = watch(sim, 1)
        return is_warned, rows["climb_mps"][-1] < rows["climb_mps"][0] - 0.5

    assert warned_and_sank(20) == (False, False)
    assert warned_and_sank(88) == (True, True)


def test_a_slow_pilot_with_only_the_hud_and_the_keys_completes_first_light():
    won = 0
    for seed in range(1, 21):
        presses = []
        won += (
            fly_by_keyboard(Simulation.load("first-light", seed, ai_pilot=False), presses).outcome
            == "success"
        )
        firsts, lengths = np.array([press[:2] for press in presses]).T
        assert lengths.min() >= 0.08 * 120
        assert max(((firsts <= tick) & (tick < firsts + lengths)).sum() for tick in firsts) <= 2
        if won == 18:
            break
    assert won >= 18
