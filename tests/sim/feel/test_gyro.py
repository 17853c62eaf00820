"""The gyro in a flying aircraft."""

import logging
import math

import numpy as np
import pytest
from fighting import battle, unit
from flying import FLEET, start

from rotorwash import Fire, GyroStatus, InputError, Look, SetAutoHover, SetGyro, Simulation, SimulationError
from rotorwash.base.vector import Vec3, attitude_from, store_quat, vec
from rotorwash.protocol.combat import Hit
from rotorwash.protocol.events import Refused, TouchedDown
from rotorwash.protocol.feel import EYE_M, GYRO_TICKS, SWAY_RAD, TIP_RAD
from rotorwash.protocol.scenery import Crushed
from rotorwash.records.playback import Playback
from rotorwash.records.recorder import Recorder
from rotorwash.records.rwr import read_recording, write_recording
from rotorwash.sim.feel.kicks import feel_events, feel_hit
from rotorwash.view.scene.optics.head import head_motion

EAST, approx = (1.0, 0.0, 0.0), pytest.approx
GUN = unit("zu-23-site", 500, 300, 'rules = "free"')


def apache(records=""):
    """Its exaggeration is 1, and it faces north."""
    return battle("", records=records)


def changed(text):
    return f'[gyro.ah-64a-gyro]\nbased_on = "ah-64a-gyro"\n{text}\n'


def hit(sim, hit_type="ballistic", amount=3.0, direction=EAST, count=1):
    """Returns the forces on the eye and on the body."""
    blow = Hit(sim.tick, "", 0, -1, "", hit_type, amount, direction, count, "RHA_GATE", "airframe")
    feel_hit(sim._model, sim._state, blow)
    return forces(sim)


def forces(sim):
    gyro = sim._state.gyro[0]
    return (*vec(gyro.eye.force), *vec(gyro.body.force))


def joints(sim, seconds, commands=(), events=None):
    sim.step(0, commands)
    rows = []
    for _ in range(round(30 * seconds)):
        (events if events is not None else []).extend(sim.step(GYRO_TICKS))
        rows.append(sim.frame().feel.joints[-1])
    return np.array(rows)


def test_a_hit_is_four_kicks_in_their_order():
    # Half of each response: 1, 0.8, 0.5 and 0.4. A torque after the yaw kick would have wiped its y.
    assert hit(apache()) == approx((-0.5, -0.2, 0.0, 0.4 - 0.25, -0.25, 0.0), abs=1e-3)


@pytest.mark.parametrize(("hit_type", "amount"), [("collision", 50.0), ("explosive", 0.0)])
def test_a_collision_or_a_hit_of_nothing_does_nothing(hit_type, amount):
    sim = apache()
    before = sim.digest()
    hit(sim, hit_type, amount, (0.0, 0.0, 0.0))
    assert sim.digest() == before


@pytest.mark.parametrize("hit_type", ["ballistic", "fragment", "explosive", "incendiary"])
def test_the_burst_count_matters_for_an_explosive_hit_alone(hit_type):
    one, three = (hit(apache(), hit_type, count=count)[0] for count in (1, 3))
    assert three / one == approx(3.0 if hit_type == "explosive" else 1.0)


def test_each_term_is_capped_from_above_only():
    sim = apache(changed("hits.ballistic.vibration = -2"))
    assert hit(sim, amount=60.0)[:2] == approx((-1.3, 20.0), abs=1e-3)


def test_a_hit_is_felt_in_the_yaw_only_frame_of_the_seat_and_the_head():
    sim = apache()
    store_quat(sim._state.aircraft[0].attitude, attitude_from(math.radians(60.0), 0.5, -0.7))
    sim.step(0, [Look(math.radians(30.0))])
    # The head faces east, so a blow toward the east, however long its vector, throws it aft.
    assert hit(sim, direction=(40.0, 0.0, 0.0))[:3] == approx((0.0, -0.2, 0.5), abs=1e-6)


def test_a_hit_with_no_force_comes_from_a_random_horizontal_direction():
    kicks = np.array([hit(battle("", seed=seed), direction=(0.0, 0.0, 1e-9))[:3] for seed in (1, 2, 3)])
    assert kicks[:, 1] == approx(-0.2) and np.hypot(kicks[:, 0], kicks[:, 2]) == approx(0.5)
    assert np.ptp(kicks[:, 0]) > 0.1


def test_a_crunch_is_a_torque_along_the_normal_and_an_impulse_upward():
    sim = apache()
    feel_events(sim._model, sim._state, [Crushed(0, 0, -1, "Bush", (0.0, -1.0, 0.0))])
    assert forces(sim) == approx((0.0, -0.2, 0.0, 0.0, 0.0, 0.4), abs=1e-3)


def test_flying_through_a_hut_tips_the_head():
    hut = '[[structures]]\ntype = "hut"\nx_m = 0\ny_m = 30\n'
    crushing, clear = (joints(start(height_m=2, speed_kt=60, more=more), 1.5) for more in (hut, ""))
    assert np.abs(crushing[:, TIP_RAD]).max() > 0.005 > 100 * np.abs(clear[:, TIP_RAD]).max()


@pytest.mark.parametrize("aircraft", FLEET)
def test_stacked_hits_stay_within_the_clamps_and_settle_in_two_seconds(aircraft):
    sim = start(aircraft)
    sim.step(0, [SetAutoHover(True)])
    spec, during = sim._model.gyro, []
    for step in range(15):
        for _ in range(9):
            hit(sim, "explosive", 500.0, (1.0, 0.5 * (-1) ** (step // 4), 0.2))
        during.append(joints(sim, 1 / 30)[0])
    after = joints(sim, 3.0)
    reach = np.abs([*during, *after])[:, :6].max(axis=0) / [*spec.eye.upper_m, *spec.body.upper_rad]
    assert reach.max() == 1.0
    assert np.abs(after[60:, EYE_M]).max() < 0.001 and np.abs(after[60:, TIP_RAD]).max() < 1e-4


def test_under_fire_the_log_has_each_hits_kicks_and_the_joint_writes_that_follow(caplog):
    sim, quiet, events = battle(GUN), battle(GUN), []
    with caplog.at_level(logging.DEBUG, "rotorwash.gyro"):
        rows = joints(sim, 20, events=events)
    hits = [each for each in events if isinstance(each, Hit) and each.entity == 0 and each.amount]
    kicks = [index for index, line in enumerate(caplog.messages) if "hit of" in line]
    assert len(kicks) == len(hits) > 0 and "impulse" in caplog.messages[kicks[0]]
    assert any("eye joint" in line for line in caplog.messages[kicks[0] : kicks[0] + 12])
    first = hits[0].tick // GYRO_TICKS
    assert np.abs(rows[first : first + 5, EYE_M]).max() > 5 * np.abs(rows[:first, EYE_M]).max()
    quiet.step(sim.tick)
    assert quiet.digest() == sim.digest()


def test_the_gyro_never_affects_flight():
    plain, shaken = battle(GUN), battle(GUN, records=changed("exaggeration = 30"))
    events = plain.step(2400), shaken.step(2400, [SetGyro(False), Look(1.0)])
    assert events[0] == events[1] and plain.frame().aircraft.tobytes() == shaken.frame().aircraft.tobytes()
    assert plain.digest() != shaken.digest()


def test_switched_off_the_cockpit_shakes_and_switched_on_it_steadies():
    sim = apache()
    on, off, again = (joints(sim, 4, [SetGyro(each)])[-30:, SWAY_RAD].std() for each in (True, False, True))
    assert off > 15 * max(on, again)


def test_it_loses_power_with_the_electrics():
    fragile = "components.electrics = { exposure = 1, toughness = 0.1 }"
    sim = battle(GUN, records=f'[equipment.ah-64a-equipment]\nbased_on = "ah-64a-equipment"\n{fragile}')
    sim.step(2400)
    assert sim.frame().battle.gunnery["electrics"][0] == 1.0
    assert sim.frame().feel.status is GyroStatus.UNPOWERED


def test_fire_heats_it_to_a_failure_that_lasts_but_a_lesser_heat_cools():
    sim, statuses = apache(changed("cooling = 2")), []
    for points in (6.0, 6.0, 10.0, 0.0):
        hit(sim, "incendiary", points)
        sim.step(480)
        statuses.append(sim.frame().feel.status.name)
    assert statuses == ["RUNNING", "RUNNING", "OVERHEATED", "OVERHEATED"]


def test_a_wrecks_joints_are_not_written():
    sim = start(height_m=3, speed_kt=100, more='[[structures]]\ntype = "church"\nx_m = 0\ny_m = 40\n')
    sim.step(240)
    hit(sim, amount=100.0)
    assert not sim.frame().readout().alive and not np.ptp(joints(sim, 1), axis=0).any()


def test_the_gun_throws_the_head_forward():
    sim = apache()
    assert joints(sim, 0.5, [Fire()])[:, EYE_M][:, 2].min() < -0.003


def test_a_touchdown_drops_the_head():
    sim, events = start(height_m=1), []
    sim._state.aircraft[0].velocity_mps.z = -2.2
    rows = joints(sim, 1.5, events=events)
    touched = next(each.tick for each in events if isinstance(each, TouchedDown)) // GYRO_TICKS
    assert rows[touched : touched + 5, 1].min() < -0.008 < rows[: touched - 1, 1].min()


def test_the_rotor_buffets_as_it_leaves_its_wake():
    hover, leaving, cruise = (joints(start(speed_kt=kt), 2)[:, 1].std() for kt in (0, 20, 80))
    assert leaving > 3 * max(hover, cruise) and min(hover, cruise) > 0.0


@pytest.mark.parametrize(("part", "name"), [("eye", "eye spring"), ("body", "body spring")])
def test_a_nan_is_caught_and_named(part, name):
    sim = apache()
    getattr(sim._state.gyro[0], part).force.x = math.nan
    with pytest.raises(SimulationError, match=f"at tick 4 the {name} of aircraft 0's gyro"):
        sim.step(12)


def test_a_look_that_is_no_angle_is_refused():
    assert isinstance(apache().step(1, [Look(math.nan)])[0], Refused)


@pytest.mark.parametrize(
    "figure", ["eye.stiffness = 50", "eye.stiffness = 0", "eye.damping = -1", "body.damping = [10, 55, 10]"]
)
def test_a_spring_that_would_not_be_stable_is_refused(figure):
    with pytest.raises(InputError, match=f"gyro.ah-64a-gyro.{figure.split('.')[0]}"):
        apache(changed(figure))


def test_it_goes_on_alike_from_a_snapshot_and_a_replay_shakes_as_the_flight_did(tmp_path):
    sim = battle(GUN)
    recorder, rows = Recorder(Simulation(sim.scenario)), []
    for _ in range(400):
        recorder.step(5)
        rows.append(recorder.sim.frame().feel.joints[-2:])
    twin = Simulation.restore(recorder.sim.snapshot())
    write_recording(tmp_path / "a.rwr", recorder.recording())
    assert (joints(twin, 1) == joints(recorder.sim, 1)).all()
    playback = Playback(read_recording(tmp_path / "a.rwr"))
    for row in rows:
        playback.step(5)
        assert playback.frame().feel.joints[-2:] == approx(row, abs=1.01e-4)


def test_the_head_is_drawn_between_steps_and_the_comfort_setting_stills_it():
    sim = apache()
    hit(sim, amount=6.0)
    sim.step(GYRO_TICKS - 1)
    frames = [(sim.step(1), sim.frame())[1] for _ in range(GYRO_TICKS)]
    stepped_m = frames[0].feel.joints[-1, 0]
    drawn_m = [head_motion(each, 1.0, 1.0).offset_m.x for each in frames]
    assert stepped_m < -0.03 and drawn_m == approx(stepped_m * np.array([0.25, 0.5, 0.75, 1.0]))
    still = head_motion(frames[-1], 1.0, 0.0)
    assert still.offset_m == Vec3(0.0, 0.0, 0.0) and np.array(still.tip) == approx(np.eye(3))
