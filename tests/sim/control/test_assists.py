import math

import numpy as np
import pytest
from flying import FLEET, hold, is_over, now, start, taps, watch

from rotorwash import (
    PRESETS,
    ForceTrim,
    Key,
    MoveStick,
    Realism,
    SetAutopilot,
    SetControls,
    SetRealism,
    Simulation,
)
from rotorwash.protocol.events import AutopilotChanged, Refused
from rotorwash.protocol.frame import Caution

STANDARD = PRESETS["standard"]
AVOIDING = SetRealism(STANDARD | Realism.COLLISION_AVOIDANCE)


def test_every_combination_of_switches_is_kept_in_the_state():
    sim, digests = start(), set()
    assert now(sim).realism == STANDARD
    for switches in range(64):
        sim.step(0, [SetRealism(switches)])
        assert now(sim).realism == switches
        digests.add(sim.digest())
    assert len(digests) == 64
    assert now(Simulation.restore(sim.snapshot())).realism == 63


@pytest.mark.parametrize("switches", [0, Realism.STABILITY, Realism.TORQUE_COMPENSATION])
def test_switching_an_assist_off_in_flight_moves_no_control(switches):
    sim = start(speed_kt=80, height_m=500)
    before = watch(sim, 3)[-1]
    after = watch(sim, 0.1, [SetRealism(switches)])[0]
    for control in ("collective", "cyclic_forward", "cyclic_right", "pedal_right"):
        assert after[control] == pytest.approx(before[control], abs=0.03)


@pytest.mark.parametrize("stability", [Realism.STABILITY, 0])
def test_torque_compensation_holds_the_heading_against_the_lever_with_or_without_stability(stability):
    def swing_deg(compensation):
        rows = watch(
            start(heading_deg=90), 3, [SetRealism(stability | compensation), *taps(Key.LEVER_UP, 20)]
        )
        return math.degrees(rows["heading_rad"][-1]) - 90

    assert abs(swing_deg(Realism.TORQUE_COMPENSATION)) < 2
    assert swing_deg(0) > 10


def test_with_no_assists_the_keys_move_the_cyclic_and_the_pedals_themselves():
    sim = start()
    before = watch(sim, 0.1, [SetRealism(PRESETS["realistic"])])[-1]
    rows = watch(sim, 2, [*taps(Key.NOSE_DOWN, 4), *taps(Key.YAW_LEFT, 2)])
    assert rows["cyclic_forward"] == pytest.approx(before["cyclic_forward"] + 4 / 88)
    assert rows["pedal_right"] == pytest.approx(before["pedal_right"] - 0.04)


def test_the_wind_can_be_switched_off():
    sim = start(weather="wind_kt = 20\ngust_kt = 8")
    rows = watch(sim, 5, [SetRealism(STANDARD & ~Realism.WIND)])
    assert not rows["wind_north_mps"].any() and not rows["steady_wind_north_mps"].any()


@pytest.mark.parametrize("commands", [[], taps(Key.LEVER_DOWN, 3), taps(Key.LEVER_UP, 5)])
def test_over_flat_ground_collision_avoidance_is_no_altitude_hold(commands):
    plain, assisted = (
        watch(start(speed_kt=60, height_m=12), 40, [*first, *commands]) for first in ([], [AVOIDING])
    )
    assert np.array_equal(plain["z_m"], assisted["z_m"])
    assert plain["on_ground"].any() == (commands[:1] == taps(Key.LEVER_DOWN)[:1])


@pytest.mark.parametrize("aircraft", FLEET)
def test_collision_avoidance_turns_a_fall_into_a_landing_and_leaves_the_lever_alone(aircraft):
    def fall(*first):
        return watch(start(aircraft, speed_kt=40), 60, [*first, *taps(Key.LEVER_DOWN, 36)], until=is_over)

    assert not fall()["alive"][-1]
    rows = fall(AVOIDING)
    assert rows["alive"][-1] and rows["on_ground"][-1]
    assert np.ptp(rows["collective"]) == 0
    assert (rows["cautions"] & Caution.AVOIDING).any() and not rows["cautions"][:10].any()


@pytest.mark.parametrize("aircraft", FLEET)
def test_collision_avoidance_climbs_a_mountainside_that_would_be_hit(aircraft):
    def fly_east(*first):
        return watch(start(aircraft, ground="slope-8", speed_kt=85, heading_deg=90), 60, first, until=is_over)

    assert not fly_east()["alive"][-1]
    assert fly_east(AVOIDING)["agl_m"].min() > 3


@pytest.mark.parametrize("preset", ["standard", "realistic"])
def test_force_trim_neither_jumps_nor_doubles_as_the_stick_springs_back(preset):
    sim = start(height_m=2000)
    sim.step(0, [SetRealism(PRESETS[preset])])
    at_rest = now(sim)
    sim.step(0, [MoveStick(0.1, -0.05, 0.1)])
    asked = now(sim)
    assert math.degrees(asked.trim_pitch_rad - at_rest.trim_pitch_rad) == pytest.approx(-4.4)
    pedal = watch(sim, 0.1)["pedal_right"][0]
    sim.step(0, [ForceTrim()])
    for share in (1.0, 0.8, 0.3, 0.0):
        row = watch(sim, 0.1, [MoveStick(0.1 * share, -0.05 * share, 0.1 * share)])[0]
        assert (row["trim_pitch_rad"], row["trim_roll_rad"]) == pytest.approx(
            (asked.trim_pitch_rad, asked.trim_roll_rad)
        )
        assert preset == "standard" or row["pedal_right"] == pytest.approx(pedal)
    sim.step(0, [MoveStick(0.1, 0.0)])
    assert now(sim).trim_pitch_rad == pytest.approx(asked.trim_pitch_rad - math.radians(4.4))


def test_a_stick_that_is_pushed_further_after_force_trim_counts_at_once():
    sim = start()
    sim.step(0, [MoveStick(0.1, 0.0), ForceTrim(), MoveStick(0.15, 0.0)])
    assert math.degrees(now(sim).trim_pitch_rad) == pytest.approx(-6.6)


def test_a_lever_axis_sets_the_collective_and_the_keys_still_work_while_it_rests():
    sim = start()
    sim.step(1, [MoveStick(0, 0, 0, 0.6), *taps(Key.LEVER_UP), MoveStick(0.01, 0, 0, 0.6)])
    assert now(sim).collective == pytest.approx(0.605)


def test_a_resting_hand_leaves_the_autopilot_on_and_a_push_or_a_key_takes_over_without_a_jump():
    sim = start(speed_kt=80, ai_pilot=True)
    sim.step(1200)
    assert sim.step(1, [MoveStick(0.05, 0.02, 0, 0.3), MoveStick(0.0, 0.0, 0, 0.31)]) == []
    assert sim.step(0, [MoveStick(0.4, 0.0)]) == [AutopilotChanged(sim.tick, 0, False)]
    before = watch(sim, 10, [MoveStick(0.0, 0.0), SetAutopilot(True)])[-1]
    hold(sim, Key.LEVER_UP, 0.1)
    assert not now(sim).autopilot
    assert now(sim).collective == pytest.approx(before["collective"] + 0.005)
    assert now(sim).cyclic_forward == pytest.approx(before["cyclic_forward"], abs=0.06)


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        (SetControls(math.nan, 0, 0, 0), "collective must be from 0 to 1, not nan"),
        (SetControls(0.5, 0, 0, -1.5), "pedal_right must be from -1 to 1, not -1.5"),
        (MoveStick(math.inf, 0), "forward must be from -1 to 1, not inf"),
        (SetRealism(64), "the switches must be a sum of Realism flags, not 64"),
        (SetAutopilot(True, aircraft=1), "aircraft 1 is not yours to fly"),
    ],
)
def test_a_bad_command_is_refused_with_its_reason_and_changes_nothing(command, reason):
    sim = start()
    digest = sim.digest()
    (event,) = sim.step(0, [command])
    assert isinstance(event, Refused) and event.reason == reason
    assert sim.digest() == digest


@pytest.mark.parametrize(
    "changes",
    [
        [SetRealism(STANDARD & ~Realism.TORQUE_COMPENSATION)],
        [SetRealism(STANDARD & ~Realism.STABILITY)],
        [SetAutopilot(True), SetAutopilot(False)],
    ],
)
def test_a_stick_that_is_held_through_a_change_of_assists_does_not_count_twice(changes):
    sim = start(height_m=500)
    before = watch(sim, 5, [MoveStick(0.25, -0.125)])[-1]
    after = watch(sim, 0.1, changes)[0]
    for control in ("cyclic_forward", "cyclic_right"):
        assert after[control] == pytest.approx(before[control], abs=0.06)


def test_after_a_takeover_a_physical_lever_does_nothing_until_it_meets_the_collective():
    sim = start(speed_kt=80, ai_pilot=True)
    flown = watch(sim, 10, [MoveStick(0, 0, 0, 0.0)])["collective"][-1]
    sim.step(1, [MoveStick(0, 0, 0.5, 0.0), MoveStick(0, 0, 0, 0.1)])
    assert not now(sim).autopilot and now(sim).collective == flown
    sim.step(1, [MoveStick(0, 0, 0, 0.6), MoveStick(0, 0, 0, 0.2)])
    assert now(sim).collective == 0.2
