"""Importing this registers the environments with Gymnasium. docs/environments.md describes them."""

from rotorwash.base.errors import MissingExtraError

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
