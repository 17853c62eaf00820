import pickle
import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import parallel_api_test, parallel_seed_test
from skirmish import write_skirmish

from rotorwash.envs import parallel_env
from rotorwash.protocol.combat import Fire
from rotorwash.protocol.events import Refused
from rotorwash.records.rwr import read_recording
from rotorwash.records.verify import first_difference


@pytest.fixture
def skirmish(tmp_path):
    return write_skirmish(tmp_path)


def action(env, **values):
    return np.array([values.get(name, 0.0) for name in env.action_names], np.float32)


def test_gymnasiums_checker_passes_without_a_warning():
    with warnings.catch_warnings(action="error"):
        check_env(gymnasium.make("rotorwash/Mission-v0").unwrapped, skip_render_check=True)


def test_pettingzoos_checkers_pass(skirmish):
    parallel_api_test(parallel_env(skirmish), num_cycles=60)
    parallel_seed_test(lambda: parallel_env(skirmish), num_cycles=10)


def test_an_agent_sees_a_contact_picks_it_and_fires(skirmish):
    env = gymnasium.make("rotorwash/Mission-v0", mission=skirmish).unwrapped
    first = dict(zip(env.observation_names, env.reset(seed=1)[0], strict=True))
    lever = 2 * first["collective"] - 1
    for step in range(60):
        observation, *_ = env.step(action(env, collective=lever, next_target=step == 40, fire=45 < step < 55))
    seen = dict(zip(env.observation_names, observation, strict=True))
    assert not first["has_target"] and seen["contact0_hostile"] and seen["contact0_forward_m"] > 100
    assert seen["has_target"] and seen["rounds"] < first["rounds"] and seen["mate0_present"]


def test_its_rates_are_those_of_the_flight_model():
    env = gymnasium.make("rotorwash/Mission-v0", mission="first-light").unwrapped
    env.reset(seed=1)
    for step in range(36):
        observation, *_ = env.step(
            action(env, collective=0.4, **dict.fromkeys(env.action_names[1:4], 0.5 * (step > 30)))
        )
    rates = env.simulation._state.aircraft[0].rates_radps
    assert observation[10:13] == pytest.approx([rates.x, rates.y, -rates.z], abs=0.002)
    assert np.abs(observation[10:13]).min() > 0.03


def test_each_agent_flies_its_own_aircraft_and_the_episode_replays(skirmish, tmp_path):
    env = parallel_env(skirmish)
    observations, _ = env.reset(seed=2)
    actions = {name: action(env, collective=2 * seen[16] - 1) for name, seen in observations.items()}
    actions["aircraft_2"][0], ends = -1.0, {}
    while "aircraft_2" in env.agents:
        _, rewards, ends, _, infos = env.step({name: actions[name] for name in env.agents})
    assert [name for name in ends if ends[name]] == ["aircraft_2"] and infos["aircraft_2"]["crashed"]
    assert rewards["aircraft_2"] < -4 and len(env.agents) == 3
    env.save_recording(tmp_path / "flight.rwr")
    recording = read_recording(tmp_path / "flight.rwr")
    assert recording.digest == env.simulation.digest() and first_difference(recording) is None


def test_a_bad_action_for_one_agent_changes_nothing_for_any(skirmish):
    env = parallel_env(skirmish)
    env.reset(seed=2)
    before, actions = env.simulation.digest(), {name: action(env, fire=1) for name in env.agents}
    for bad, words in (({"aircraft_3": action(env, right=np.nan)}, "finite"), ({"aircraft_3": [0]}, "shape")):
        with pytest.raises(ValueError, match=words):
            env.step(actions | bad)
    with pytest.raises(ValueError, match="no action for aircraft_1"):
        env.step({"aircraft_0": action(env)})
    assert env.simulation.digest() == before


def test_a_wingman_that_the_ai_flies_takes_no_command_from_outside(skirmish):
    env = gymnasium.make("rotorwash/Mission-v0", mission=skirmish).unwrapped
    env.reset(seed=1)
    (refusal,) = env.simulation.step(0, [Fire(aircraft=1)])
    assert isinstance(refusal, Refused) and "not yours" in refusal.reason


def test_a_pickled_flight_goes_on_with_the_same_bits(skirmish):
    env = pickle.loads(pickle.dumps(parallel_env(skirmish)))
    env.reset(seed=2)
    actions = {name: action(env, collective=0.3, next_target=1) for name in env.agents}
    env.step(actions)
    twin = pickle.loads(pickle.dumps(env))
    assert twin.step(actions)[1] == env.step(actions)[1]
    assert twin.simulation.digest() == env.simulation.digest()
