import pickle

import numpy as np
import pytest
from flying import FLEET
from scipy.linalg import expm

import rotorwash
from rotorwash import InputError, RotorwashError, SetControls, Simulation


def step_response(model, change, step_s, steps=1):
    """The state after each of so many steps."""
    count = len(model.states)
    whole = np.zeros((count + 1, count + 1))
    whole[:count] = np.column_stack([model.A, model.B @ change])
    step = expm(whole * step_s)
    return np.array([np.linalg.matrix_power(step, each + 1)[:count, -1] for each in range(steps)])


@pytest.mark.parametrize("speed_kt", [0, 60])
@pytest.mark.parametrize("aircraft", FLEET)
def test_a_step_of_each_control_matches_the_full_model(aircraft, speed_kt):
    model, ticks = rotorwash.linearize(aircraft, speed_kt), np.arange(20, 241, 20)
    for change in 0.005 * np.eye(4):
        full = model.full_response(np.tile(change, (240, 1)))[ticks - 1]
        linear = step_response(model, change, 20 / 120, len(ticks))
        for alike in (slice(0, 3), slice(3, 6), slice(6, 9)):
            assert np.abs(linear - full)[:, alike].max() < 0.1 * np.abs(full[:, alike]).max()


@pytest.mark.parametrize(("rigid_body", "tolerance"), [(False, 0.03), (True, 0.15)])
def test_it_foretells_the_game_itself(rigid_body, tolerance):
    sim = Simulation.trimmed("uh-60a", 80, height_m=500)
    start = sim.frame().readout()
    model = rotorwash.linearize("uh-60a", 80, mass_kg=start.mass_kg, altitude_m=500, rigid_body=rigid_body)
    assert model.trim_input[0] == pytest.approx(start.collective, abs=1e-3)
    sim.step(
        180,
        [SetControls(start.collective, start.cyclic_forward + 0.02, start.cyclic_right, start.pedal_right)],
    )
    foretold = step_response(model, [0, 0.02, 0, 0], 1.5)[0, model.states.index("pitch_rad")]
    assert foretold < -0.01
    assert sim.frame().readout().pitch_rad - start.pitch_rad == pytest.approx(foretold, rel=tolerance)


def test_a_hover_is_unstable_and_tilts_gravity_as_it_should():
    model = rotorwash.linearize("oh-6a", rigid_body=True)
    at = model.states.index
    assert model.A.shape == (12, 12) and np.linalg.eigvals(model.A).real.max() > 0
    assert model.A[at("forward_mps"), at("pitch_rad")] == pytest.approx(-9.8, abs=0.1)
    assert model.A[at("right_mps"), at("roll_rad")] == pytest.approx(9.8, abs=0.1)
    assert model.A[at("heading_rad"), at("yaw_rate_radps")] == pytest.approx(1, abs=0.02)


def test_a_trim_that_cannot_be_held_or_makes_no_sense_is_refused():
    with pytest.raises(RotorwashError, match=r"needs .* kW"):
        rotorwash.linearize("oh-6a", altitude_m=4500, mass_kg=1300)
    with pytest.raises(ValueError, match="mass_kg"):
        rotorwash.trim("oh-6a", mass_kg=float("nan"))


def test_a_mission_built_in_code_is_flown_and_restored_like_any_other():
    mission = {
        "theatre": "proving-ground",
        "pads": [
            {"name": "A", "x_m": 0, "y_m": 0},
            {"name": "B", "x_m": np.float64(0), "y_m": np.int64(300)},
        ],
        "player": {"aircraft": "oh-6a", "pad": "A", "airborne": None},
        "route": {"land_at": "B"},
    }
    (sim := Simulation.build(mission)).step(1200)
    (twin := Simulation.restore(sim.snapshot())).step(120 * 120)
    assert twin.outcome == "success"
    with pytest.raises(InputError, match=r"^the built mission: route\.land_at"):
        Simulation.build(mission | {"route": {"land_at": "C"}})
    with pytest.raises(InputError, match="could not"):
        Simulation.build(mission | {"title": object()})


@pytest.mark.parametrize(
    ("player", "cargo", "words"),
    [
        ({"upset": {"up_m": -80}}, {}, "into the ground"),
        ({"upset": {"mass_kg": -9000}}, {}, "no mass"),
        ({"upset": {}, "airborne": None, "pad": "A"}, {}, "only a start that is `airborne`"),
        ({"aircraft": "ah-1s"}, {"hooked": True}, "no cargo hook"),
        ({}, {"hooked": True, "sling_m": 50}, "at least 56 m up"),
    ],
)
def test_a_start_that_cannot_be_is_refused(player, cargo, words):
    mission = {
        "theatre": "proving-ground",
        "pads": [{"name": "A", "x_m": 0, "y_m": 0}],
        "player": {"aircraft": "uh-60a", "airborne": {"x_m": 0, "y_m": 0, "height_m": 50}} | player,
        "cargo": [{"type": "supply-net", "x_m": 50, "y_m": 0} | cargo],
        "route": {"land_at": "A"},
    }
    with pytest.raises(InputError, match=words):
        Simulation.build(mission)


def test_a_model_and_a_simulation_can_be_pickled():
    model, sim, inputs = rotorwash.linearize("ka-32", 40), Simulation.trimmed("ka-32"), np.full((9, 4), 0.01)
    its_twin, twin = pickle.loads(pickle.dumps((model, sim)))
    assert (its_twin.full_response(inputs) == model.full_response(inputs)).all()
    sim.step(30), twin.step(30)
    assert twin.digest() == sim.digest()
