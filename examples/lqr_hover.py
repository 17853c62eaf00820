"""Design a hover controller on the linear model, and fly it with the raw controls on the full one."""

import gymnasium
import numpy as np
from scipy.linalg import solve_continuous_are

import rotorwash
import rotorwash.envs

model = rotorwash.linearize("uh-60a", altitude_m=60, rigid_body=True)
# Bryson's rule: each weight is one over the square of the error that we would put up with.
tolerated = {"mps": 2.0, "radps": 0.5, "rad": 0.2, "m": 2.0}
Q = np.diag([tolerated[name.rpartition("_")[2]] ** -2 for name in model.states])
R = np.diag([0.1**-2, 0.2**-2, 0.2**-2, 0.3**-2])
gains = np.linalg.solve(R, model.B.T @ solve_continuous_are(model.A, model.B, Q, R))

env = gymnasium.make(
    "rotorwash/Hover-v0", aircraft="uh-60a", controls="raw", ticks_per_step=4, wind_mps=0, mass_spread_kg=0
)
trim, pitch, roll = env.unwrapped.trim_action, *model.trim_state[[7, 6]]
observation, _ = env.reset(seed=1)
is_over = False
while not is_over:
    seen = dict(zip(env.unwrapped.observation_names, observation, strict=True))
    # Near a hover, the body's axes are close to the level ones that the environment uses.
    error = [
        *(seen[f"velocity_{way}_mps"] for way in ("forward", "right", "up")),
        *(seen[f"{turn}_rate_radps"] for turn in ("roll", "pitch", "yaw")),
        *(seen["roll_rad"] - roll, seen["pitch_rad"] - pitch, np.arcsin(seen["heading_sine"])),
        *(-seen[f"target_{way}_m"] for way in ("right", "forward", "up")),
    ]
    # An action's collective runs from −1 to 1, and the model's from 0 to 1.
    observation, _, terminated, truncated, _ = env.step(trim - (gains @ error) * [2, 1, 1, 1])
    is_over = terminated or truncated

distance_m = np.linalg.norm(observation[:3])
print(f"After 20 s it is {distance_m:.2f} m from the target")
env.unwrapped.save_recording("lqr_hover.rwr")
print("Watch it with: rotorwash replay lqr_hover.rwr")
