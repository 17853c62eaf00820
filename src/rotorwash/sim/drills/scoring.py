"""Each task's reward, and what ends it. docs/environments.md gives them in words."""

from rotorwash.base.kernel import kernel
from rotorwash.base.scalar import at_most
from rotorwash.base.trig import hypot
from rotorwash.base.units import TICK_S, TICKS_PER_SECOND
from rotorwash.base.vector import Axes, Vec3, length, store, vec
from rotorwash.sim.drills.beginning import WAYPOINTS, waypoint_after
from rotorwash.sim.drills.records import Episode, Result, Rules, Task
from rotorwash.sim.state.aircraft import Aircraft
from rotorwash.sim.state.external import Load

REACHED_M = 15.0
# How much further from the target than it began an aircraft may stray.
_HOVER_LEEWAY_M, _SLING_LEEWAY_M, _ROAMING_M = 15.0, 40.0, 300.0
_HOLDING_M, _PAD_M = 2.0, 10.0
_AT_REST_MPS = 0.3
_OVER_ON_ITS_SIDE = 0.17


@kernel
def range_m(task: int, episode: Episode, subject_m: Vec3) -> float:
    """From the aircraft, or from the load. An autorotation's height is not counted."""
    apart_m = vec(episode.target_m) - subject_m
    return hypot(apart_m.x, apart_m.y) if task == Task.AUTOROTATE.value else length(apart_m)


@kernel
def score_hover(rules: Rules, episode: Episode, aircraft: Aircraft, axes: Axes) -> float:
    facing = 0.5 + 0.5 * axes.forward.y / (hypot(axes.forward.x, axes.forward.y) + 1e-9)
    still = _near(length(vec(aircraft.velocity_mps)), 1.0)
    _ends_badly(episode, aircraft, axes, _HOVER_LEEWAY_M)
    return (0.6 * _near(episode.range_m, _HOLDING_M) + 0.2 * still + 0.2 * facing) * _step_s(rules)


@kernel
def score_sling_load(rules: Rules, episode: Episode, aircraft: Aircraft, axes: Axes, load: Load) -> float:
    swing_mps = length(vec(load.velocity_mps) - vec(aircraft.velocity_mps))
    _ends_badly(episode, aircraft, axes, _SLING_LEEWAY_M)
    if load.has_parted or load.damage >= 1.0:
        episode.result = Result.CRASHED.value
    return (0.8 * _near(episode.range_m, 5.0) + 0.2 * _near(swing_mps, 1.0)) * _step_s(rules)


@kernel
def score_waypoints(episode: Episode, aircraft: Aircraft, axes: Axes, closed_m: float) -> float:
    reward = 0.005 * closed_m
    if _ends_badly(episode, aircraft, axes, _ROAMING_M):
        return reward - 1.0
    if episode.range_m < REACHED_M:
        episode.reached += 1
        passed_m, target_m = vec(episode.target_m), vec(episode.next_m)
        store(episode.target_m, target_m)
        store(episode.next_m, waypoint_after(aircraft.seed, episode.reached + 1, passed_m, target_m))
        episode.range_m = length(target_m - vec(aircraft.position_m))
        episode.result = Result.SUCCESS.value if episode.reached == WAYPOINTS else Result.RUNNING.value
        return reward + 1.0
    return reward


@kernel
def score_landing(rules: Rules, episode: Episode, aircraft: Aircraft, axes: Axes, closed_m: float) -> float:
    reward = 0.01 * closed_m
    if _ends_badly(episode, aircraft, axes, _ROAMING_M):
        return reward - 2.0
    if _has_settled(rules, episode, aircraft):
        apart_m = vec(episode.target_m) - vec(aircraft.position_m)
        off_m = hypot(apart_m.x, apart_m.y)
        episode.result = Result.SUCCESS.value if off_m < _PAD_M else Result.STRAYED.value
        return reward + 5.0 * _near(off_m, 5.0)
    return reward


@kernel
def score_autorotation(rules: Rules, episode: Episode, aircraft: Aircraft) -> float:
    if aircraft.alive == 0.0:
        episode.result = Result.CRASHED.value
        return -0.25 * at_most(aircraft.impact_mps, 40.0)
    if _has_settled(rules, episode, aircraft):
        episode.result = Result.SUCCESS.value
        return 8.0 + 2.0 * _near(episode.range_m, 100.0)
    return 0.1 * _near(abs(aircraft.rotor_speed - 1.0), 0.05) * _step_s(rules)


@kernel
def _ends_badly(episode: Episode, aircraft: Aircraft, axes: Axes, leeway_m: float) -> bool:
    if aircraft.alive == 0.0:
        episode.result = Result.CRASHED.value
    elif episode.range_m > episode.first_range_m + leeway_m or axes.up.z < _OVER_ON_ITS_SIDE:
        episode.result = Result.STRAYED.value
    return episode.result != Result.RUNNING.value


@kernel
def _has_settled(rules: Rules, episode: Episode, aircraft: Aircraft) -> bool:
    is_at_rest = aircraft.airborne_ticks == 0 and length(vec(aircraft.velocity_mps)) < _AT_REST_MPS
    episode.resting_ticks = episode.resting_ticks + rules.ticks_per_step if is_at_rest else 0
    return episode.resting_ticks >= TICKS_PER_SECOND


@kernel
def _near(error: float, half: float) -> float:
    """1 with no error, and a half at `half`."""
    return half / (half + error)


@kernel
def _step_s(rules: Rules) -> float:
    return rules.ticks_per_step * TICK_S
