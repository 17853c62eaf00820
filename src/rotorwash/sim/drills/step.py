"""One step of many drills: the action, the flight, the reward, the next episode and the observation."""

from rotorwash.base.kernel import entry, kernel, local_copy
from rotorwash.base.scalar import within
from rotorwash.base.tables import Table
from rotorwash.base.vector import Axes, Vec3, axes_of, quat, vec
from rotorwash.sim.control.handling import Handling
from rotorwash.sim.control.manual import follow_hand
from rotorwash.sim.control.stability import stabilise
from rotorwash.sim.control.stick import move_lever, place_axis
from rotorwash.sim.drills import scoring
from rotorwash.sim.drills.beginning import draw_episode, seed_of
from rotorwash.sim.drills.observing import add_noise, observe, observe_load, observe_next
from rotorwash.sim.drills.records import ACTIONS, DELAYS, Episode, Fixed, Flock, Result, Task
from rotorwash.sim.external.sling import move_load
from rotorwash.sim.flight.gear import gear_height_m
from rotorwash.sim.flight.step import fly
from rotorwash.sim.state.aircraft import Aircraft
from rotorwash.sim.state.pilot import Pilot
from rotorwash.sim.upset import disturb, hang_beneath

STICK_SHARE = 0.5
"""Of the stick's travel, that a whole stabilised action asks for. It is 22° of tilt."""
# So many aircraft fly all the step's ticks together, and stay in the processor's cache meanwhile.
_BLOCK = 32


@entry
def step_drills(fixed: Fixed, flock: Flock, first: int, end: int, flies: bool) -> None:
    """For these rows. One whose episode has ended begins the next, and its action is ignored."""
    rules = fixed.rules[0]
    for start in range(first, end, _BLOCK):
        stop = min(start + _BLOCK, end)
        if flies:
            for index in range(start, stop):
                _act(fixed, flock, index)
            _fly(fixed, flock, start, stop)
        for index in range(start, stop):
            episode = flock.episodes[index]
            if episode.result != Result.RUNNING.value:
                _begin(fixed, flock, index)
            axes = axes_of(quat(flock.fleet[index].attitude))
            subject_m = _subject_m(fixed, flock, index)
            before_m, episode.range_m = episode.range_m, scoring.range_m(rules.task, episode, subject_m)
            if episode.steps:
                flock.rewards[index] = _score(fixed, flock, index, axes, before_m - episode.range_m)
            else:
                flock.rewards[index], episode.first_range_m = 0.0, episode.range_m
            flock.results[index] = episode.result
            _observe(fixed, flock, index, axes, subject_m)


@kernel
def _act(fixed: Fixed, flock: Flock, index: int) -> None:
    episode, aircraft = flock.episodes[index], flock.fleet[index]
    newest, due = episode.steps % DELAYS * ACTIONS, (episode.steps - episode.delay) % DELAYS * ACTIONS
    share = STICK_SHARE if fixed.rules[0].is_stabilised else 1.0
    episode.waiting[newest] = 0.5 + 0.5 * within(flock.actions[index, 0], 1.0)
    episode.waiting[newest + 1] = share * within(flock.actions[index, 1], 1.0)
    episode.waiting[newest + 2] = share * within(flock.actions[index, 2], 1.0)
    episode.waiting[newest + 3] = within(flock.actions[index, 3], 1.0)
    for each in range(ACTIONS * (episode.steps >= episode.delay)):
        episode.applied[each] = episode.waiting[due + each]
    episode.steps += 1
    applied, pilot, controls = episode.applied, flock.pilots[index], aircraft.controls
    if fixed.rules[0].is_stabilised:
        place_axis(pilot.stick.forward, applied[1])
        place_axis(pilot.stick.right, applied[2])
        place_axis(pilot.stick.pedal_right, applied[3])
        move_lever(pilot, applied[0])
    else:
        controls.collective, controls.cyclic_forward = applied[0], applied[1]
        controls.cyclic_right, controls.pedal_right = applied[2], applied[3]


@kernel
def _fly(fixed: Fixed, flock: Flock, start: int, stop: int) -> None:
    """The game's tick, less what does nothing here: the keys, the scenery and the gyro."""
    fleet, rules = flock.fleet[start:stop], fixed.rules[0]
    for _ in range(rules.ticks_per_step):
        for index in range(start, stop if len(fixed.slings) else start):
            move_load(
                fixed.slings[0], fixed.hooks, flock.loads[index], flock.fleet[index : index + 1], fixed.ground
            )
        if rules.is_stabilised:
            stabilise_all(fixed.handlings[0], flock.pilots[start:stop], fleet)
        fly(fixed.airframes[0], fleet, flock.scratch[start:stop], fixed.ground, fixed.effects)


@entry
def stabilise_all(handling: Handling, pilots: Table[Pilot], fleet: Table[Aircraft]) -> None:
    fixed = local_copy(handling)
    for index in range(len(fleet)):
        follow_hand(pilots[index], fleet[index])
        stabilise(fixed, pilots[index], fleet[index])


@kernel
def _begin(fixed: Fixed, flock: Flock, index: int) -> None:
    episode = flock.episodes[index]
    episode.number += 1
    seed = seed_of(episode)
    draw_episode(flock.setups[index], episode, fixed.trimmed[0], seed)
    flock.fleet[index], flock.pilots[index] = fixed.trimmed[0], fixed.seated[0]  # type: ignore[index]
    aircraft = flock.fleet[index]
    aircraft.seed = seed
    disturb(aircraft, flock.pilots[index], episode.upset)
    if len(fixed.slings):
        flock.loads[index] = fixed.hung[0]  # type: ignore[index]
        hang_beneath(fixed.slings[0], fixed.hooks[0], flock.loads[index], aircraft)
    _rest_on_the_controls(episode, aircraft, 0.0 if fixed.rules[0].is_stabilised else 1.0)


@kernel
def _rest_on_the_controls(episode: Episode, aircraft: Aircraft, raw: float) -> None:
    """What stands for an action until the first one arrives."""
    applied, controls = episode.applied, aircraft.controls
    applied[0], applied[1] = controls.collective, raw * controls.cyclic_forward
    applied[2], applied[3] = raw * controls.cyclic_right, raw * controls.pedal_right


@kernel
def _subject_m(fixed: Fixed, flock: Flock, index: int) -> Vec3:
    return vec(flock.loads[index].position_m) if len(fixed.slings) else vec(flock.fleet[index].position_m)


@kernel
def _score(fixed: Fixed, flock: Flock, index: int, axes: Axes, closed_m: float) -> float:
    rules, episode, aircraft = fixed.rules[0], flock.episodes[index], flock.fleet[index]
    if rules.task == Task.HOVER.value:
        reward = scoring.score_hover(rules, episode, aircraft, axes)
    elif rules.task == Task.WAYPOINTS.value:
        reward = scoring.score_waypoints(episode, aircraft, axes, closed_m)
    elif rules.task == Task.LAND.value:
        reward = scoring.score_landing(rules, episode, aircraft, axes, closed_m)
    elif rules.task == Task.AUTOROTATE.value:
        reward = scoring.score_autorotation(rules, episode, aircraft)
    else:
        reward = scoring.score_sling_load(rules, episode, aircraft, axes, flock.loads[index])
    if episode.result == Result.RUNNING.value and aircraft.age_ticks >= rules.most_ticks:
        episode.result = Result.OUT_OF_TIME.value
    return reward


@kernel
def _observe(fixed: Fixed, flock: Flock, index: int, axes: Axes, subject_m: Vec3) -> None:
    episode = flock.episodes[index]
    aircraft = flock.fleet[index]
    truth = flock.truth[index]
    shown = flock.observations[index]
    observe(
        truth,
        episode,
        aircraft,
        axes,
        subject_m,
        gear_height_m(fixed.airframes[0].gear, aircraft, fixed.ground),
    )
    if fixed.rules[0].task == Task.WAYPOINTS.value:
        observe_next(truth, episode, aircraft, axes)
    if len(fixed.slings):
        observe_load(truth, flock.loads[index], aircraft, axes)
    for each in range(len(truth)):
        shown[each] = truth[each]
    if episode.is_noisy:
        add_noise(shown, flock.noise[index], aircraft.seed, episode.steps)
