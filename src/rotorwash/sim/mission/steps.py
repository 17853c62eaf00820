"""Judges the step of a lesson that is in hand. It does so at every decision, so that no wobble is missed."""

from collections.abc import Iterator

from rotorwash.base.units import TICKS_PER_SECOND
from rotorwash.content.missions.step_spec import Flier
from rotorwash.content.missions.steps import Check
from rotorwash.protocol.commands import PLAYER, Command, Fail
from rotorwash.protocol.events import Event
from rotorwash.protocol.frame import Readout
from rotorwash.protocol.lesson_checks import is_within
from rotorwash.protocol.objectives import StepStatus
from rotorwash.sim.combat.status import policy_of, target_of
from rotorwash.sim.instruments.reader import Readings, is_at_rest
from rotorwash.sim.mission.census import Census
from rotorwash.sim.mission.objectives import settle
from rotorwash.sim.model import Model
from rotorwash.sim.state.external import NOTHING
from rotorwash.sim.state.state import State

_READING_TICKS = 2 * TICKS_PER_SECOND
"""No step is over sooner, so that each is seen."""


def step_in_hand(model: Model, state: State) -> int | None:
    """Its number among the objectives."""
    return next((each for each in model.scenario.steps if state.mission.standings[each] == "open"), None)


def review_step(model: Model, state: State, readings: Readings) -> tuple[list[Command], list[Event]]:
    if (index := step_in_hand(model, state)) is None or not readings[PLAYER].alive:
        return [], []
    step, tally, now = model.scenario.objectives[index].step, state.mission.tallies[index], readings[PLAYER]
    assert step
    commands: list[Command] = []
    if not tally.given_tick:
        tally.given_tick = state.tick
        commands += [Fail(step.spec.fail)] if step.spec.fail else []
    tally.detail = _unearned_landing(step.check, now, tally.detail)
    is_right = not tally.detail and all(_findings(model, state, now, step.check))
    tally.there_since_tick = (tally.there_since_tick or state.tick) if is_right else 0
    is_held = is_right and state.tick - tally.there_since_tick >= step.spec.hold_s * TICKS_PER_SECOND
    is_done = is_held and state.tick - tally.given_tick >= _READING_TICKS
    if is_done or (step.unless and all(_findings(model, state, now, step.unless))):
        return commands, [settle(model, state, index, "met")]
    return commands, []


def step_status(model: Model, state: State, index: int, now: Readout) -> StepStatus:
    step, tally = model.scenario.objectives[index].step, state.mission.tallies[index]
    assert step
    share = float(bool(tally.there_since_tick))
    if share and step.spec.hold_s:
        share = min((state.tick - tally.there_since_tick) / TICKS_PER_SECOND / step.spec.hold_s, 1.0)
    elif not share and (quarry := step.check.destroyed):
        share = Census(state).count_destroyed(quarry) / len(quarry)
    due = (number for number, each in enumerate(step.hints) if all(_findings(model, state, now, each)))
    return StepStatus(tally.given_tick or state.tick, share, next(due, -1))


def _flier(now: Readout) -> Flier:
    return "autopilot" if now.autopilot else "auto_hover" if now.auto_hover else "hand"


def _unearned_landing(check: Check, now: Readout, so_far: str) -> str:
    """Why a landing that is asked for by hand does not count. It holds until the aircraft flies again."""
    if not (check.spec.landed and check.spec.flown_by == "hand" and now.on_ground):
        return ""
    return so_far if _flier(now) == "hand" else "that landing was not by hand"


def _findings(model: Model, state: State, now: Readout, check: Check) -> Iterator[bool]:
    spec, roster = check.spec, state.crews.roster
    yield from (is_within(band, now) for band in check.bands)
    yield not check.area or check.area.holds(now.x_m, now.y_m)
    yield spec.landed is None or (is_at_rest(now) if spec.landed else not now.on_ground)
    yield spec.powered in (None, now.torque_available > 0.0)
    yield spec.flown_by in (None, _flier(now))
    yield spec.formation in (None, roster.formation)
    yield all(state.mission.standings[each] == "met" for each in check.met)
    yield spec.job in (None, state.external.manifest.rigs[PLAYER].job)
    if spec.hooked is not None:
        yield spec.hooked == any(each.aircraft == PLAYER for each in state.external.loads)
    if check.targets:
        yield target_of(state, PLAYER) in check.targets
    if spec.weapon:
        chosen = int(state.battle.actors[PLAYER].trigger.weapon)
        yield chosen != NOTHING and model.cast.weapons[chosen].id == spec.weapon
    if check.destroyed:
        yield Census(state).count_destroyed(check.destroyed) == len(check.destroyed)
    if spec.weapons_free is not None:
        rules = (policy_of(model, state, each).rules for each in model.cast.flight[1:])
        yield all((each == "free") == spec.weapons_free for each in rules)
    if spec.wingmen:
        yield any(roster.crews[each].task.duty == spec.wingmen for each in model.cast.flight[1:])
