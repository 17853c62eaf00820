"""The environments' spaces, and checks of what a caller gives them."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from gymnasium.spaces import Box, Space
from numpy.typing import ArrayLike, NDArray

from rotorwash.base.errors import quoted, suggestion
from rotorwash.base.units import GREATEST_SEED
from rotorwash.sim.drills.drills import Drills
from rotorwash.sim.drills.records import ACTIONS, Task

RENDER_MODES = ["rgb_array", "human"]
_TASKS = {each.name.title().replace("_", ""): each for each in Task}
# Finite, as the checkers like, and past anything that can happen.
LARGEST = 1e6


def task_called(name: str) -> Task:
    if name not in _TASKS:
        raise ValueError(f"no task is called {quoted(name)}{suggestion(name, _TASKS)}")
    return _TASKS[name]


def spaces_of(drills: Drills) -> tuple[Space[Any], Space[Any]]:
    """Of one observation and of one action."""
    return Box(-LARGEST, LARGEST, (len(drills.names),), np.float32), Box(-1.0, 1.0, (ACTIONS,), np.float32)


def checked_mode(render_mode: str | None) -> str | None:
    if render_mode not in (None, *RENDER_MODES):
        raise ValueError(f"render_mode must be 'rgb_array', 'human' or None, not {quoted(render_mode)}")
    return render_mode


def checked_seed(seed: object) -> int:
    if not isinstance(seed, int | np.integer) or not 0 <= seed <= GREATEST_SEED:
        raise ValueError(f"a seed must be a whole number from 0 to {GREATEST_SEED}, not {seed!r}")
    return int(seed)


def checked_actions(given: ArrayLike, shape: tuple[int, ...]) -> NDArray[Any]:
    try:
        actions = np.asarray(given)
    except ValueError:
        raise ValueError(f"an action must have the shape {shape}, and this one is ragged") from None
    if actions.dtype.kind not in "fiu":
        raise TypeError(f"an action must be real numbers, not {actions.dtype}")
    if actions.shape != shape:
        raise ValueError(f"an action must have the shape {shape}, not {actions.shape}")
    if not (is_finite := np.isfinite(actions)).all():
        place = np.argwhere(~is_finite)[0].tolist()
        raise ValueError(f"an action must be finite, and at {place} it is {actions[tuple(place)]}")
    return actions


def indices_in(chosen: Iterable[int], count: int) -> list[int]:
    indices = sorted({int(each) for each in chosen})
    if indices and not 0 <= indices[0] <= indices[-1] < count:
        raise ValueError(f"record must list environments from 0 to {count - 1}")
    return indices
