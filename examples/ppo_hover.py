"""Learn to hover with PPO. It needs `pip install stable-baselines3`, and takes about a minute."""

import argparse
import time

import gymnasium
import numpy as np
import torch
from matplotlib.figure import Figure
from stable_baselines3 import PPO
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.vec_env import VecEnv, VecMonitor, VecNormalize

import rotorwash.envs  # noqa: F401

TASK = "rotorwash/Hover-v0"


class Native(VecEnv):
    """Stable-Baselines3 has a vector interface of its own, which resets in the same step."""

    def __init__(self, envs):
        self.envs = envs
        super().__init__(envs.num_envs, envs.single_observation_space, envs.single_action_space)

    def reset(self):
        return self.envs.reset(seed=self._seeds[0])[0]

    def step_async(self, actions):
        self.actions = actions

    def step_wait(self):
        observations, rewards, terminated, truncated, _ = self.envs.step(self.actions)
        ended, infos = terminated | truncated, [{} for _ in rewards]
        for k in np.flatnonzero(ended):
            infos[k] = {"terminal_observation": observations[k], "TimeLimit.truncated": truncated[k]}
        if ended.any():
            observations, _ = self.envs.reset(options={"reset_mask": ended})
        return observations, rewards, ended, infos

    def get_attr(self, name, indices=None):
        return [getattr(self.envs, name)] * self.num_envs

    def close(self):
        self.envs.close()

    def env_is_wrapped(self, wrapper_class, indices=None):
        return [False] * self.num_envs

    set_attr = env_method = None


class Curve(BaseCallback):
    def _on_training_start(self):
        self.began_s, self.points = time.monotonic(), []

    def _on_rollout_end(self):
        if returns := [each["r"] for each in self.model.ep_info_buffer]:
            self.points.append(((time.monotonic() - self.began_s) / 60, np.mean(returns)))

    def _on_step(self):
        return True


def evaluate(policy):
    """The mean return and the median distance at the end, on 500 starts that training has not seen."""
    envs = gymnasium.make_vec(TASK, num_envs=500)
    observations, _ = envs.reset(seed=1_000_000)
    returns, distances_m, flying = np.zeros(500), np.zeros(500), np.ones(500, bool)
    while flying.any():
        observations, rewards, terminated, truncated, _ = envs.step(policy(observations))
        returns += rewards * flying
        distances_m[flying] = np.linalg.norm(observations[flying, :3], axis=1)
        flying &= ~(terminated | truncated)
    return returns.mean(), np.median(distances_m)


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--steps", type=int, default=1_000_000)
torch.set_num_threads(1)
envs = VecNormalize(VecMonitor(Native(gymnasium.make_vec(TASK, num_envs=256))), gamma=0.97)
agent = PPO(
    "MlpPolicy",
    envs,
    1e-3,
    n_steps=32,
    batch_size=1024,
    n_epochs=6,
    gamma=0.97,
    seed=1,
    policy_kwargs={"log_std_init": -1.2},
)
agent.learn(parser.parse_args().steps, curve := Curve())

chance = evaluate(lambda seen: np.random.default_rng().uniform(-1, 1, (len(seen), 4)))
learnt = evaluate(lambda seen: agent.predict(envs.normalize_obs(seen), deterministic=True)[0])
print(
    f"Random: return {chance[0]:.1f}. PPO: return {learnt[0]:.1f}, ending {learnt[1]:.2f} m from the target"
)
print(f"Training took {(time.monotonic() - curve.began_s) / 60:.1f} minutes")

figure = Figure(figsize=(7, 3.6), layout="constrained")
axes = figure.subplots()
axes.plot(*np.array(curve.points).reshape(-1, 2).T, label="PPO, while exploring")
axes.axhline(learnt[0], color="C2", linestyle=":", label="PPO at the end, not exploring")
axes.axhline(chance[0], color="grey", linestyle="--", label="Random actions")
axes.set(xlabel="Minutes of training", ylabel="Return, of 20 at most", ylim=(0, 20), title="Hover-v0")
axes.legend(loc="center right")
figure.savefig("ppo_hover.png")
print("Wrote ppo_hover.png")
