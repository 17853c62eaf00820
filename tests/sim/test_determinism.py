import math
import os
import subprocess
import sys
from copy import copy
from typing import get_args

import msgspec
import numpy as np
import pytest
from flying import hold, start, taps, watch
from hypothesis import given, settings
from hypothesis import strategies as st

import rotorwash
from rotorwash import Fail, InputError, Key, MoveStick, Press, Release, SetAutoHover, SetAutopilot, Simulation
from rotorwash.protocol.commands import Command

SCRIPT = {
    0: [],
    2000: [Press(Key.BANK_LEFT), MoveStick(0.1, 0.0)],
    2077: [Release(Key.BANK_LEFT), Press(Key.LEVER_UP)],
    2131: [MoveStick(0.0, 0.0), SetAutoHover(True)],
    3005: [SetAutopilot(True), Fail("engine")],
    4000: [],
}
# The whole of first-light with seed 1. A change to this needs a new PHYSICS_VERSION once it is released.
PINNED_TICKS, PINNED_DIGEST = 42_000, "ee8ce519b60c11ba42a13d5b1c9a305e43ed13e4e38cb2b518f4e2a3e8faa4a1"
_FLY_FIRST_LIGHT = f"""
import rotorwash
sim = rotorwash.Simulation.load("first-light")
sim.step({PINNED_TICKS})
print(sim.digest())
"""
_GO_ON = """
import sys, rotorwash
sim = rotorwash.Simulation.restore(sys.stdin.buffer.read())
sim.step(999)
print(sim.digest())
"""


def scripted(stops, at_each_stop=lambda sim: sim) -> Simulation:
    sim = Simulation.load("first-light", seed=5)
    for stop in sorted({*SCRIPT, *stops} - {0}):
        sim.step(stop - sim.tick, SCRIPT.get(sim.tick, ()))
        sim = at_each_stop(sim)
    return sim


def in_another_process(code: str, data: bytes = b"", **environment: str) -> str:
    done = subprocess.run(
        [sys.executable, "-c", code], input=data, capture_output=True, env=os.environ | environment
    )
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout.decode().strip()


@settings(max_examples=10)
@given(st.sets(st.integers(1, 3999), max_size=40))
def test_neither_the_grouping_of_ticks_nor_taking_frames_changes_the_digest(stops):
    assert scripted(stops, lambda sim: sim.frame() and sim).digest() == scripted(()).digest()


def test_a_snapshot_restored_at_any_tick_goes_on_to_the_same_digest_and_frame():
    restored = scripted({1, 599, 2050, 2500, 3333}, lambda sim: Simulation.restore(sim.snapshot()))
    original = scripted(())
    assert restored.digest() == original.digest()
    assert restored.frame().aircraft.tobytes() == original.frame().aircraft.tobytes()


def test_a_snapshot_goes_on_in_another_process():
    sim = scripted(())
    elsewhere = in_another_process(_GO_ON, sim.snapshot())
    sim.step(999)
    assert elsewhere == sim.digest()


def test_the_digest_is_the_same_on_every_machine():
    sim = Simulation.load("first-light")
    sim.step(PINNED_TICKS)
    assert (sim.outcome, sim.digest()) == ("success", PINNED_DIGEST)


def test_the_digest_is_the_same_with_a_generic_processor_and_the_plainest_c_library():
    plainest = {"NUMBA_CPU_NAME": "generic", "GLIBC_TUNABLES": "glibc.cpu.hwcaps=-AVX2,-FMA,-FMA4"}
    assert in_another_process(_FLY_FIRST_LIGHT, **plainest) == PINNED_DIGEST


def test_another_seed_is_another_flight():
    first, second = (Simulation.load("first-light", seed) for seed in (1, 2))
    assert np.abs(watch(first, 30)["z_m"] - watch(second, 30)["z_m"]).max() > 0.1


def test_the_same_flight_from_any_heading_is_the_same_track_rotated():
    def track(heading_deg):
        weather = f"wind_kt = 10\ngust_kt = 4\nwind_from_deg = {heading_deg + 30}"
        sim = start(height_m=None, heading_deg=heading_deg, weather=weather)
        hold(sim, Key.LEVER_UP, 2.7)
        legs = (
            taps(Key.NOSE_DOWN, 16),
            taps(Key.BANK_RIGHT, 30),
            [Press(Key.YAW_LEFT)],
            [SetAutoHover(True)],
        )
        rows = np.concatenate([watch(sim, 15, each) for each in legs])
        assert rows["alive"].all()
        turned = (rows["x_m"] + 1j * rows["y_m"]) * np.exp(1j * math.radians(heading_deg))
        return np.column_stack((turned.real, turned.imag, rows["z_m"]))

    north = track(0)
    assert np.ptp(north, axis=0).min() > 100
    for heading_deg in (90, 180, 270, -90):
        assert np.abs(track(heading_deg) - north).max() < 1e-6


def test_a_frame_is_read_only_and_holds_the_pose_of_the_tick_before():
    sim = scripted(())
    before = sim.frame().pose()
    sim.step(1)
    frame = sim.frame()
    assert frame.pose(blend=0.0).position_m == pytest.approx(before.position_m, abs=1e-9)
    assert frame.pose(blend=0.0).attitude == pytest.approx(before.attitude, abs=1e-9)
    with pytest.raises(ValueError, match="read-only"):
        frame.aircraft["z_m"] = 0


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda stored: stored.update(format=99), "snapshot: format: version 99 needs a newer Rotorwash"),
        (lambda stored: stored["state"]["aircraft"].pop("fuel_kg"), "aircraft.fuel_kg is missing"),
        (lambda stored: stored["state"]["pilots"].update(mode=[1, 1]), "pilots.mode has the wrong size"),
        (
            lambda stored: stored["state"]["aircraft"].update(fuel_kg=[math.nan]),
            "fuel_kg is not a finite number",
        ),
        (lambda stored: stored["state"]["mission"]["progress"][0].update(waypoint=9), "does not fit"),
        (
            lambda stored: stored["scenario"].update(theatre_digest="0"),
            "the heights of cumberland have changed",
        ),
    ],
)
def test_a_damaged_snapshot_is_refused_with_the_place(damage, message):
    damage(stored := msgspec.msgpack.decode(Simulation.load("first-light").snapshot()))
    with pytest.raises(InputError, match=message):
        Simulation.restore(msgspec.msgpack.encode(stored))


def test_a_snapshot_that_is_cut_short_is_refused():
    with pytest.raises(InputError, match="cut short"):
        Simulation.restore(Simulation.load("first-light").snapshot()[:-40])


def test_the_public_names_all_load_and_bring_no_graphics():
    assert all(getattr(rotorwash, name) for name in rotorwash.__all__)
    code = "import sys, rotorwash; rotorwash.Simulation.load('first-light').step(1); print(*sys.modules)"
    assert not {"panda3d", "matplotlib"} & set(in_another_process(code).split())


def test_every_command_is_a_public_name():
    assert {each.__name__ for each in get_args(Command)} <= set(rotorwash.__all__)


def test_a_numpy_number_in_the_state_is_hashed_and_stored_as_a_plain_one():
    sim = Simulation.load("first-light")
    plain = sim.digest(), sim.snapshot()
    sim._state.mission.score = np.int64(sim._state.mission.score)
    assert (sim.digest(), sim.snapshot()) == plain


def test_a_copy_shares_the_scenario_and_goes_its_own_way():
    sim = Simulation.load("gunnery-range")
    sim.step(100)
    before, twin = sim.digest(), copy(sim)
    twin.step(500)
    assert twin.scenario is sim.scenario and sim.digest() == before
    sim.step(500)
    assert sim.digest() == twin.digest()
