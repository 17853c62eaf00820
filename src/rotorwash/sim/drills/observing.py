"""What an agent is shown. Vectors are to the right, forward and up, in the level frame of the heading."""

import numpy as np
from numpy.typing import NDArray

from rotorwash.base.kernel import kernel
from rotorwash.base.trig import hypot
from rotorwash.base.vector import Axes, Vec3, pitch_of, roll_of, vec
from rotorwash.sim.drills.beginning import FIRST_FREE_DRAW, luck
from rotorwash.sim.drills.records import Episode, Task
from rotorwash.sim.state.aircraft import Aircraft
from rotorwash.sim.state.external import Load

Row = NDArray[np.float32]


def _vector(name: str, unit: str) -> tuple[str, ...]:
    return tuple(f"{name}_{way}_{unit}" for way in ("right", "forward", "up"))


_COMMON = (
    *_vector("target", "m"),
    *_vector("velocity", "mps"),
    *("pitch_rad", "roll_rad", "heading_sine", "heading_cosine"),
    *("pitch_rate_radps", "roll_rate_radps", "yaw_rate_radps"),
    *("height_m", "airspeed_mps", "rotor_speed"),
    *("collective", "cyclic_forward", "cyclic_right", "pedal_right"),
)
_MORE = len(_COMMON)
NAMES = dict.fromkeys(Task, _COMMON) | {
    Task.WAYPOINTS: (*_COMMON, *_vector("next", "m")),
    Task.SLING_LOAD: (*_COMMON, *_vector("load", "m"), *_vector("swing", "mps")),
}


@kernel
def observe(
    row: Row, episode: Episode, aircraft: Aircraft, axes: Axes, subject_m: Vec3, height_m: float
) -> None:
    nose, rates, controls = _nose(axes), aircraft.rates_radps, aircraft.controls
    row[0], row[1], row[2] = _level(nose, vec(episode.target_m) - subject_m)
    row[3], row[4], row[5] = _level(nose, vec(aircraft.velocity_mps))
    row[6], row[7], row[8], row[9] = pitch_of(axes), roll_of(axes), nose.x, nose.y
    row[10], row[11], row[12] = rates.x, rates.y, -rates.z
    row[13], row[14], row[15] = height_m, aircraft.sensed.air_mps.y, aircraft.rotor_speed
    row[16], row[17] = controls.collective, controls.cyclic_forward
    row[18], row[19] = controls.cyclic_right, controls.pedal_right


@kernel
def observe_next(row: Row, episode: Episode, aircraft: Aircraft, axes: Axes) -> None:
    row[_MORE], row[_MORE + 1], row[_MORE + 2] = _level(
        _nose(axes), vec(episode.next_m) - vec(aircraft.position_m)
    )


@kernel
def observe_load(row: Row, load: Load, aircraft: Aircraft, axes: Axes) -> None:
    nose = _nose(axes)
    row[_MORE], row[_MORE + 1], row[_MORE + 2] = _level(nose, vec(load.position_m) - vec(aircraft.position_m))
    row[_MORE + 3], row[_MORE + 4], row[_MORE + 5] = _level(
        nose, vec(load.velocity_mps) - vec(aircraft.velocity_mps)
    )


@kernel
def add_noise(row: Row, deviations: Row, seed: int, step: int) -> None:
    """The sum of three even draws is close to normal, with a deviation of 1."""
    for index in range(len(row)):
        if deviations[index] > 0.0:
            first = FIRST_FREE_DRAW + 3 * (step * len(row) + index)
            noise = luck(seed, first) + luck(seed, first + 1) + luck(seed, first + 2)
            row[index] += deviations[index] * noise


@kernel
def _nose(axes: Axes) -> Vec3:
    return Vec3(axes.forward.x, axes.forward.y, 0.0) * (1.0 / (hypot(axes.forward.x, axes.forward.y) + 1e-12))


@kernel
def _level(nose: Vec3, v: Vec3) -> Vec3:
    return Vec3(v.x * nose.y - v.y * nose.x, v.x * nose.x + v.y * nose.y, v.z)
