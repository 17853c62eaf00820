import numpy as np
import pytest
from flying import FLEET, TAIL_ROTOR_TYPES, hold, is_over, knots, now, set_state, start, taps, watch

from rotorwash import PRESETS, Fail, Key, Press, Realism, SetAutoHover, SetRealism, SetThrottle
from rotorwash.protocol.events import Failed, Refused
from rotorwash.protocol.frame import Advisory, Caution


def shown(rows, column="cautions") -> int:
    return int(np.bitwise_or.reduce(rows[column]))


def settling(switches: Realism):
    """Straight down with the lever a tenth below the hover's mark, until it sinks at 14 m/s."""
    sim = start(height_m=1500)
    commands = [SetRealism(switches), *taps(Key.LEVER_DOWN, 20)]
    return sim, watch(sim, 40, commands, until=lambda sim: now(sim).climb_mps < -14)


def test_in_a_vortex_ring_the_sink_runs_away_and_hover_power_barely_checks_it_but_flying_out_does():
    sim, rows = settling(PRESETS["standard"])
    assert len(rows) < 250 and rows["cautions"][-1] & Caution.VORTEX_RING
    assert watch(sim, 8, taps(Key.LEVER_UP, 20))["climb_mps"][-1] < -6
    watch(sim, 7, taps(Key.NOSE_DOWN, 30))
    rows = watch(sim, 10, taps(Key.NOSE_UP, 26))
    assert not rows["cautions"][-1] & Caution.VORTEX_RING
    assert rows["climb_mps"][-1] > 0


def test_with_the_vortex_ring_switched_off_the_same_descent_stays_gentle():
    _, rows = settling(PRESETS["standard"] & ~Realism.VORTEX_RING)
    assert not shown(rows) & Caution.VORTEX_RING
    assert rows["climb_mps"].min() > -9


def test_overpitching_droops_the_rotor():
    sim = start(ground="plateau")
    rows = watch(sim, 10, [Press(Key.LEVER_UP)])
    assert rows["rotor_speed"][0] > 0.99 > 0.9 > rows["rotor_speed"][-1]
    assert shown(rows) & Caution.LOW_ROTOR_SPEED


def test_over_torque_is_warned_of_and_in_time_breaks_the_transmission():
    sim, events = start("ah-1s"), []
    rows = watch(sim, 60, [Press(Key.LEVER_UP)], until=lambda sim: events, events=events)
    assert [(type(each), each.part) for each in events] == [(Failed, "transmission")]
    assert ((rows["cautions"] & Caution.OVER_TORQUE) > 0).sum() > 40
    assert watch(sim, 2)["torque"][-1] < 0.01


def test_power_lapses_with_height_and_heat_until_the_aircraft_cannot_hover():
    low, high = now(start(height_m=None)), now(start(ground="plateau", height_m=None))
    hot = now(start(ground="plateau", height_m=None, weather="warmer_c = 30", player="payload_kg = 1500"))
    assert hot.torque_available < 0.9 * high.torque_available < 0.9 * 0.8 * low.torque_available
    assert not high.cautions & Caution.CANNOT_HOVER
    assert hot.cautions & Caution.CANNOT_HOVER


def test_a_hard_turn_at_speed_stalls_the_retreating_blade_and_costs_power():
    sim = start(speed_kt=130, ground="plateau", height_m=1000)
    level = now(sim)
    rows = watch(sim, 5, [*taps(Key.BANK_RIGHT, 88), *taps(Key.NOSE_UP, 20), *taps(Key.LEVER_UP, 20)])
    assert not level.cautions & Caution.BLADE_STALL
    assert shown(rows) & Caution.BLADE_STALL


def test_on_one_engine_a_twin_cruises_but_has_half_its_power():
    sim = start(speed_kt=80, ai_pilot=True, player="payload_kg = 1500")
    before = now(sim)
    after = watch(sim, 40, [Fail("engine")])[-1]
    assert after["torque_available"] == pytest.approx(before.torque_available / 2, rel=0.02)
    assert after["cautions"] == Caution.ENGINE_OUT
    assert after["agl_m"] > 70 and after["rotor_speed"] > 0.99


def test_with_no_power_the_rotor_decays_unless_the_lever_goes_down():
    kept_up, lowered = start(height_m=1500, speed_kt=70), start(height_m=1500, speed_kt=70)
    assert watch(kept_up, 6, [Fail("all_engines")])["rotor_speed"].min() < 0.85
    lowered.step(0, [Fail("all_engines")])
    hold(lowered, Key.LEVER_DOWN, 1.7)
    rows = watch(lowered, 20)
    assert rows["rotor_speed"][-1] > 0.95
    assert -16 < rows["climb_mps"][-1] < -8
    assert rows["advisories"][-1] & Advisory.AUTOROTATION and rows["cautions"][-1] & Caution.NO_POWER


def test_opening_the_throttle_again_brings_the_power_back():
    sim = start(height_m=800, speed_kt=70, ai_pilot=True)
    assert watch(sim, 12, [SetThrottle(False)])["torque"][-1] < 1e-6
    rows = watch(sim, 15, [SetThrottle(True)])
    assert rows["torque"][-1] > 0.1 and rows["rotor_speed"][-1] == pytest.approx(1, abs=0.02)


def test_the_engines_stop_when_the_fuel_is_gone():
    sim, events = start(height_m=900, speed_kt=70, ai_pilot=True), []
    set_state(sim, "fuel_kg", lambda _: 0.2)
    rows = watch(sim, 5, events=events)
    assert [each.part for each in events if isinstance(each, Failed)] == ["fuel"]
    assert rows["cautions"][-1] & Caution.LOW_FUEL and rows["cautions"][-1] & Caution.NO_POWER


@pytest.mark.parametrize("aircraft", TAIL_ROTOR_TYPES)
def test_losing_the_tail_rotor_in_a_hover_spins_the_aircraft_to_the_right(aircraft):
    rows = watch(start(aircraft, height_m=500), 2.5, [Fail("tail_rotor")])
    assert np.unwrap(rows["heading_rad"])[-1] - rows["heading_rad"][0] > 2
    assert shown(rows) & Caution.TAIL_ROTOR_LOST


@pytest.mark.parametrize("aircraft", FLEET[4:])
def test_an_aircraft_with_no_tail_rotor_cannot_lose_it(aircraft):
    sim = start(aircraft)
    digest = sim.digest()
    (event,) = sim.step(0, [Fail("tail_rotor")])
    assert isinstance(event, Refused) and "has no tail rotor" in event.reason
    assert sim.digest() == digest


def test_passing_the_never_exceed_speed_is_warned_of():
    rows = watch(start("k-max", speed_kt=95, height_m=1500), 15, taps(Key.NOSE_DOWN, 10))
    is_warned = (rows["cautions"] & Caution.OVERSPEED) > 0
    assert is_warned.any()
    assert np.array_equal(is_warned, knots(rows["airspeed_mps"]) > 185 / 1.852)


def test_a_take_off_passes_through_ground_effect_and_then_translational_lift():
    rows = watch(start(height_m=None, ai_pilot=True), 30)
    cushion, lift = (
        np.flatnonzero(rows["advisories"] & each)
        for each in (Advisory.GROUND_EFFECT, Advisory.TRANSLATIONAL_LIFT)
    )
    assert cushion[-1] < lift[0]
    assert rows["advisories"][-1] == 0


def test_a_mission_can_set_a_failure():
    sim, events = (
        start(
            height_m=400, speed_kt=70, ai_pilot=True, player='failures = [{ part = "all_engines", at_s = 3 }]'
        ),
        [],
    )
    watch(sim, 120, until=is_over, events=events)
    assert (events[0].time_s, events[0].part) == (3.0, "all_engines")
    assert sim.frame().reason.startswith("Forced landing")
    assert sim.step(0, [SetAutoHover(True)])[0].reason == "there is no power to hover with"
