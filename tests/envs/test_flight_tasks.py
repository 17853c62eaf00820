import copy
import hashlib
import pickle
import subprocess
import sys
import warnings

import gymnasium
import numpy as np
import pytest
from command_line import environment
from flying import FLEET
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env
from windows import x_server

import rotorwash.envs  # noqa: F401
from rotorwash.base.tables import columns
from rotorwash.records.playback import Playback
from rotorwash.records.rwr import read_recording
from rotorwash.records.verify import first_difference
from rotorwash.view.hud.ring import ringed_m

TASKS = ("Hover", "Waypoints", "Land", "Autorotate", "SlingLoad")
STILL = {
    "velocity_mps": 0,
    "heading_rad": 0,
    "wind_mps": 0,
    "gust_mps": 0,
    "mass_spread_kg": 0,
    "start_spread_m": 0,
}


def one(task="Hover", **options):
    return gymnasium.make(f"rotorwash/{task}-v0", **options)


def many(task="Hover", count=4, **options):
    return gymnasium.make_vec(f"rotorwash/{task}-v0", num_envs=count, **options)


def noisy(envs, steps, size=0.1):
    return (
        envs.trim_action + size * np.random.default_rng(5).standard_normal((steps, envs.num_envs, 4))
    ).astype("f4")


def named(env, observation):
    return dict(zip(env.unwrapped.observation_names, observation.T, strict=True))


def steer(env, observation, speed_mps=6.0, sink_mps=1.0, push_mps=0.0):
    """A plain pilot for the stabilised controls. Its lever follows its own last place."""
    seen = named(env, observation)
    wanted = [np.clip(0.25 * seen[f"target_{way}_m"], -speed_mps, speed_mps) for way in ("forward", "right")]
    climb_mps = np.clip(0.5 * seen["target_up_m"] - push_mps, -sink_mps, 2.0)
    lever = env.unwrapped.trim_action[0] + 0.12 * (climb_mps - seen["velocity_up_mps"])
    tilts = [
        0.12 * (each - seen[f"velocity_{way}_mps"])
        for each, way in zip(wanted, ("forward", "right"), strict=True)
    ]
    return np.array([lever, *np.clip(tilts, -0.5, 0.5), -0.5 * seen["heading_sine"]], np.float32)


def fly(env, pilot, seed=3):
    observation, total, ended = env.reset(seed=seed)[0], 0.0, False
    while not ended:
        observation, reward, terminated, truncated, info = env.step(pilot(observation))
        total, ended = total + reward, terminated or truncated
    return total, terminated, info, named(env, observation)


@pytest.mark.parametrize("controls", ["stabilised", "raw"])
@pytest.mark.parametrize("task", TASKS)
def test_gymnasiums_checker_passes_without_a_warning(task, controls):
    with warnings.catch_warnings(action="error"):
        check_env(one(task, controls=controls).unwrapped, skip_render_check=True)


@pytest.mark.parametrize(
    ("task", "controls", "aircraft"),
    [
        ("Hover", "stabilised", "ah-1s"),
        ("Hover", "raw", "ch-47d"),
        ("Waypoints", "stabilised", "ka-32"),
        ("Land", "stabilised", "oh-6a"),
        ("Autorotate", "raw", "uh-60a"),
        ("SlingLoad", "stabilised", "k-max"),
        ("SlingLoad", "raw", "ah-64a"),
    ],
)
def test_a_vector_a_single_environment_and_the_game_give_the_same_bits(task, controls, aircraft, tmp_path):
    k, options = 37, {"controls": controls, "aircraft": aircraft, "action_delay": 1, "ticks_per_step": 7}
    options |= {"start_m": (0, -20, 5.1), "velocity_mps": (0, 0, -1)} if task == "Land" else {}
    envs, env = many(task, 50, threads=3, record=[k], **options), one(task, **options)
    assert envs.reset(seed=100)[0][k].tobytes() == env.reset(seed=100 + k)[0].tobytes()
    for actions in noisy(envs, 50, 0.03) - [0.25 * (task == "Land"), 0, 0, 0]:
        observations, rewards, *_ = envs.step(actions)
        observation, reward, *_ = env.step(actions[k])
        assert (observations[k].tobytes(), rewards[k]) == (observation.tobytes(), reward)
    game = envs._latest(k).caught_up().sim._state.aircraft
    for name, values in columns(envs._drills.flock.fleet[k : k + 1]).items():
        assert (values == columns(game)[name]).all(), name
    assert game[0].age_ticks == 350 and (game[0].airborne_ticks < 350) == (task == "Land")
    envs.save_recording(tmp_path / "episode.rwr", k)
    assert first_difference(read_recording(tmp_path / "episode.rwr")) is None


def test_the_next_step_begins_a_new_episode_as_a_plain_reset_does():
    envs, env = many(count=3), one()
    envs.reset(seed=7), env.reset(seed=8)
    down, ended = np.tile([-1.0, 0, 0, 0], (3, 1)), False
    while not ended:
        _, _, terminated, _, info = envs.step(down)
        ended = terminated[1]
    assert info["_crashed"][1] and not info["crashed"][1]
    observations, rewards, terminated, truncated, _ = envs.step(down)
    assert (observations[1] == env.reset()[0]).all() and not (rewards[1] or terminated[1] or truncated[1])


_RESETS = """
import hashlib, gymnasium, rotorwash.envs
env = gymnasium.make("rotorwash/Land-v0")
print(hashlib.sha256(b"".join(env.reset(seed=seed)[0].tobytes() for seed in (4, None, None))).hexdigest())
import sys
assert "panda3d" not in sys.modules
"""


def test_a_seed_and_plain_resets_repeat_in_another_process_which_loads_no_graphics():
    env = one("Land")
    starts = [env.reset(seed=seed)[0].tobytes() for seed in (4, None, None)]
    other = subprocess.check_output([sys.executable, "-c", _RESETS], text=True)
    assert len(set(starts)) == 3 and other.strip() == hashlib.sha256(b"".join(starts)).hexdigest()


@pytest.mark.parametrize("aircraft", FLEET)
def test_every_aircraft_begins_in_trim_with_its_load_hanging(aircraft):
    env = one("SlingLoad", aircraft=aircraft, controls="raw", **STILL)
    env.reset(seed=1)
    for _ in range(5):
        seen = named(env, env.step(env.unwrapped.trim_action)[0])
    assert abs(seen["velocity_up_mps"]) < 0.1 and -13 < seen["load_up_m"] < -10


@pytest.mark.parametrize(("task", "least"), [("Hover", 9.0), ("SlingLoad", 14.0)])
def test_a_pilot_who_holds_the_target_lasts_to_the_end_and_far_outscores_chance(task, least):
    env = one(task)
    total, terminated, _, seen = fly(env, lambda each: steer(env, each, 3.0))
    assert total > least and not terminated and abs(seen["target_forward_m"]) < 5
    env.action_space.seed(1)
    assert fly(env, lambda _: env.action_space.sample())[0] < 0.5 * total


def test_five_waypoints_end_in_success_and_the_recording_has_them_as_its_route(tmp_path):
    env = one("Waypoints")
    total, _, info, _ = fly(env, lambda each: steer(env, each, 14.0, 3.0))
    assert info["is_success"] and 9 < total < 10.5
    env.unwrapped.save_recording(tmp_path / "a.rwr")
    recording = read_recording(tmp_path / "a.rwr")
    track, route = recording.track.of(0), recording.scenario.plan.route
    assert [np.hypot(track["x_m"] - p.x_m, track["y_m"] - p.y_m).min() < 16 for p in route] == [True] * 5


def test_a_gentle_landing_on_the_pad_succeeds_and_a_dropped_lever_crashes():
    env = one("Land", mass_spread_kg=0)

    def land(observation):
        height_m = named(env, observation)["height_m"]
        # The ground's cushion would hold it off, with the lever where it hovered higher up.
        return steer(env, observation) - [0.6 if height_m < 0.1 else 0.15 * (height_m < 8), 0, 0, 0]

    total, _, info, _ = fly(env, land)
    assert info["is_success"] and total > 4
    total, _, info, _ = fly(env, lambda _: [-1, 0, 0, 0])
    assert info["crashed"] and total < -1


def test_an_autorotation_has_no_power_and_only_a_glide_with_a_flare_lands_it():
    env = one("Autorotate", **STILL)

    def glide(observation):
        seen = named(env, observation)
        if seen["height_m"] > 45:
            return [-0.6 + 6 * (seen["rotor_speed"] - 1), 0.04 * (33 - seen["airspeed_mps"]), 0, 0]
        if seen["height_m"] > 4.2:
            return [-0.6 + 3 * (seen["rotor_speed"] - 1), -1, 0, 0]
        return [0.39 * (-1 - seen["velocity_up_mps"]), 0, 0, 0] if seen["height_m"] > 0 else [-1, -0.2, 0, 0]

    idle, _, info, seen = fly(env, lambda _: env.unwrapped.trim_action)
    assert info["crashed"] and seen["rotor_speed"] < 0.8 and idle < 0 < 10 < fly(env, glide)[0]


def test_each_environment_takes_its_own_start_target_mass_and_wind():
    envs = many(count=2, **STILL)
    setup = {"start_m": [(0, 0, 50), (10, 0, 200)], "target_m": (0, 30, 50), "mass_kg": [6000, 7500]}
    seen = named(envs, envs.reset(seed=1, options=setup | {"wind_mps": [(0, 0), (0, -10)]})[0])
    targets = np.array([seen[f"target_{way}_m"] for way in ("right", "forward", "up")]).T
    assert targets == pytest.approx(np.array([(0, 30, 0), (-10, 30, -150)]), abs=0.2)
    seen = named(envs, envs.step(np.tile(envs.trim_action, (2, 1)))[0])
    assert seen["airspeed_mps"] == pytest.approx([0, 9.7], abs=0.3)
    assert [envs._latest(0).caught_up().sim.frame().readout().mass_kg] == pytest.approx([6000], abs=0.1)
    assert envs._drills.flock.fleet[1].dry_mass_kg - envs._drills.flock.fleet[0].dry_mass_kg == pytest.approx(
        1500
    )


def test_mass_and_wind_are_drawn_within_their_spreads():
    envs = many(count=400, mass_kg=6000, mass_spread_kg=500, wind_mps=(5, 0), wind_spread_mps=2)
    envs.reset(seed=1)
    fleet = columns(envs._drills.flock.fleet)
    masses, winds = fleet["dry_mass_kg"] + fleet["fuel_kg"], fleet["weather.wind_east_mps"]
    assert (masses.min(), masses.max(), winds.min(), winds.max()) == pytest.approx(
        (5500, 6500, 3, 7), rel=0.02
    )


def test_noise_has_its_deviation_and_reaches_neither_the_flight_nor_the_reward():
    deviations = np.zeros((500, 20))
    deviations[1:, 13] = 2.0
    clean, dirty = many(count=500), many(count=500, sensor_noise=deviations)
    results = [(each.reset(seed=1), each.step(np.zeros((500, 4))))[1] for each in (clean, dirty)]
    error = results[1][0] - results[0][0]
    assert error[1:, 13].std() == pytest.approx(2.0, rel=0.1) and not (error * (deviations == 0)).any()
    assert (results[0][1] == results[1][1]).all()


def test_an_action_arrives_after_its_environments_delay():
    envs = many(count=3, action_delay=[0, 2, 15], controls="raw")
    envs.reset(seed=1)
    pushed = np.tile(envs.trim_action + np.float32([0.05, 0, 0, 0]), (3, 1))
    levers = np.array([named(envs, envs.step(pushed)[0])["collective"] for _ in range(17)])
    assert (levers > 0.51 + 0.5 * envs.trim_action[0]).argmax(axis=0).tolist() == [0, 2, 15]


def test_a_reward_of_ones_own_replaces_the_tasks_in_both_forms():
    def reward(step):
        return step.state[:, 13] - step.action[:, 0]

    envs, env = many(reward=reward), one(reward=reward)
    envs.reset(seed=1), env.reset(seed=1)
    observations, rewards, *_ = envs.step(np.full((4, 4), 0.25))
    assert rewards == pytest.approx(observations[:, 13] - 0.25) and env.step([0.25] * 4)[1] == rewards[0]


@pytest.mark.parametrize(
    ("action", "words"),
    [
        ([0, np.nan, 0, 0], "finite"),
        ([0, 0, np.inf, 0], "finite"),
        ([0, 0, 0], "shape"),
        (0.0, "shape"),
        (["a"] * 4, "numbers"),
    ],
)
def test_a_bad_action_is_refused_and_changes_nothing(action, words):
    for make, shaped in ((one, lambda each: each), (many, lambda each: [each] * 4)):
        hurt, whole = make(), make()
        hurt.reset(seed=1), whole.reset(seed=1)
        with pytest.raises((ValueError, TypeError), match=words):
            hurt.step(shaped(action))
        assert (hurt.step(shaped([0.1] * 4))[0] == whole.step(shaped([0.1] * 4))[0]).all()


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"mas_kg": 1}, "mass_kg"),
        ({"mass_kg": 10}, "mass_kg, with its spread, must be from"),
        ({"start_m": (0, 0, 1)}, "start_m"),
        ({"wind_mps": [1, 2, 3]}, r"\(4, 2\)"),
        ({"action_delay": 0.5}, "whole"),
        ({"sensor_noise": -1}, "negative"),
        ({"gust_mps": np.nan}, "finite"),
    ],
)
def test_a_bad_option_is_refused_and_changes_nothing(options, words):
    envs = many()
    before = envs.reset(seed=1)[0]
    with pytest.raises((ValueError, TypeError), match=words):
        envs.configure(target_m=(0, 0, 99), **options)
    assert (envs.reset(seed=1)[0] == before).all()


def test_a_step_past_the_end_asks_for_a_reset():
    env = one()
    fly(env, lambda _: [-1, 0, 0, 0])
    with pytest.raises(ResetNeeded):
        env.step([0, 0, 0, 0])


@pytest.mark.needs_opengl
def test_it_renders_through_the_games_views():
    env, envs = one(render_mode="rgb_array", view="tactical"), many("SlingLoad", render_mode="rgb_array")
    env.reset(seed=1), envs.reset(seed=1)
    (first,), on_the_map = envs.render(), env.render()
    for _ in range(10):
        envs.step(np.full((4, 4), 0.3))
    assert first.shape == on_the_map.shape == (360, 640, 3) and first.dtype == np.uint8
    assert (envs.render()[0] != first).any(axis=2).mean() > 0.2 and (on_the_map != first).any(
        axis=2
    ).mean() > 0.5
    env.close(), envs.close()


@pytest.mark.needs_opengl
def test_the_target_is_marked_on_its_own_side_of_the_picture():
    env = one(render_mode="rgb_array", **STILL)
    columns_marked = []
    for east_m in (-8, 8, 500):
        env.reset(seed=1, options={"target_m": (east_m, 0, 60)})
        red, green, blue = env.render().astype(int).T
        columns_marked.append(np.nonzero((red > green + 80) & (blue > green + 50))[0].mean())
    env.close()
    assert columns_marked[0] < 280 and 360 < columns_marked[1] < 600 < columns_marked[2]


def test_a_replay_rings_the_point_in_the_air(tmp_path):
    env = one(**STILL)
    env.reset(seed=1, options={"target_m": (8, -3, 72)})
    env.unwrapped.save_recording(tmp_path / "hover.rwr")
    playback = Playback(read_recording(tmp_path / "hover.rwr"))
    assert ringed_m(playback.scenario, playback.frame().readout()) == pytest.approx((8, -3, 72))


_CLOSED = """
import gymnasium, rotorwash.envs
from rotorwash.view.onlooker import Onlooker
env = gymnasium.make("rotorwash/Hover-v0", render_mode="human", view="tactical")
env.reset(seed=1)
display = Onlooker._open.display
display.base.messenger.send(display.output.close_request_event)
print(env.step([0, 0, 0, 0])[1] > 0, Onlooker._open)
"""


@pytest.mark.needs_xvfb
def test_an_episode_goes_on_when_its_window_is_closed():
    with x_server() as name:
        said = subprocess.check_output(
            [sys.executable, "-c", _CLOSED], env=environment(DISPLAY=name), text=True
        )
    assert said.split() == ["True", "None"]


@pytest.mark.parametrize("copied", [copy.deepcopy, lambda each: pickle.loads(pickle.dumps(each))])
def test_a_copy_goes_its_own_way_and_records_its_own_episode(copied, tmp_path):
    envs = many("SlingLoad", threads=2, action_delay=1, sensor_noise=0.1, episode_steps=7)
    envs.reset(seed=1)
    first, *rest = noisy(envs, 7)
    envs.step(first)
    twins = copied(envs)
    flown = []
    for each in (twins, envs):
        flown.append([each.step(actions) for actions in rest][-1])
        each.save_recording(tmp_path / "episode.rwr")
        flown.append(read_recording(tmp_path / "episode.rwr").digest)
    assert (flown[0][0] == flown[2][0]).all() and flown[0][3].all() and flown[1] == flown[3]


def test_an_episode_can_be_made_longer_or_shorter():
    for options, steps in (({}, 20), ({"episode_steps": 23}, 23), ({"max_episode_steps": 3}, 3)):
        envs = many(ticks_per_step=120, **STILL, **options)
        envs.reset(seed=1)
        ends = [envs.step(np.tile(envs.trim_action, (4, 1)))[3][0] for _ in range(steps)]
        assert ends == [False] * (steps - 1) + [True] and envs.episode_steps == steps


def test_a_seed_of_none_among_others_goes_on_and_numpys_seeds_are_taken():
    envs, env = many(count=2), one()
    envs.reset(seed=np.uint32(2**32 - 1)), env.reset(seed=np.int64(2**32))
    starts = envs.reset(seed=[5, None])[0]
    assert (starts[1] == env.reset()[0]).all() and (starts[0] == env.reset(seed=5)[0]).all()


@pytest.mark.parametrize("seed", [-1, 2**63, 1.5])
def test_a_bad_seed_is_refused_before_its_options_are_taken(seed):
    for env in (one(), many()):
        before = env.reset(seed=1)[0]
        with pytest.raises(ValueError, match="a seed must be"):
            env.reset(seed=seed, options={"target_m": (0, 0, 99)})
        assert (env.reset(seed=1)[0] == before).all()


def test_a_reward_that_is_not_finite_is_an_error():
    envs = many(reward=lambda step: step.reward * [1, 1, np.nan, 1])
    envs.reset(seed=1)
    with pytest.raises(ValueError, match="nan for environment 2"):
        envs.step(np.zeros((4, 4)))
