"""Importing this registers the environments with Gymnasium. docs/environments.md describes them."""

import os
from typing import TYPE_CHECKING, Any

from rotorwash.base.extras import MissingExtraError

if TYPE_CHECKING:
    from rotorwash.envs.parallel import FlightParallelEnv

__all__ = ["parallel_env"]

try:
    import gymnasium
except ImportError:
    raise MissingExtraError("rl", "rotorwash.envs") from None

for _name in ("Hover", "Waypoints", "Land", "Autorotate", "SlingLoad"):
    gymnasium.register(
        f"rotorwash/{_name}-v0",
        "rotorwash.envs.single:FlightEnv",
        vector_entry_point="rotorwash.envs.vector:FlightVectorEnv",
        kwargs={"task": _name},
    )
gymnasium.register("rotorwash/Mission-v0", "rotorwash.envs.mission:MissionEnv")


def parallel_env(mission: str | os.PathLike[str] = "ridge-raid", **options: Any) -> "FlightParallelEnv":
    """The PettingZoo form, with an agent in each aircraft of the flight. It takes Mission-v0's options."""
    try:
        from rotorwash.envs.parallel import FlightParallelEnv
    except ModuleNotFoundError:
        raise MissingExtraError("rl", "parallel_env") from None
    return FlightParallelEnv(mission, **options)
