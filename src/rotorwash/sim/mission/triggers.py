"""Watches each trigger's conditions, and carries out its actions."""

from rotorwash.base.draws import TRIGGERS, draw
from rotorwash.base.tables import as_array
from rotorwash.base.units import TICKS_PER_SECOND
from rotorwash.content.missions.cast import Side
from rotorwash.content.missions.triggers import Actions, Conditions, Quota, Trigger
from rotorwash.protocol.commands import PLAYER
from rotorwash.protocol.events import Event
from rotorwash.protocol.orders import Radio
from rotorwash.sim.combat.status import call_on, is_alive, is_present, reveal, set_rules
from rotorwash.sim.external.bookings import is_out_of_it
from rotorwash.sim.external.people import locate
from rotorwash.sim.mission.census import Census
from rotorwash.sim.mission.objectives import add_objective
from rotorwash.sim.mission.verdict import Verdict
from rotorwash.sim.model import Model
from rotorwash.sim.state.mission import NEVER
from rotorwash.sim.state.state import State


def run_triggers(model: Model, state: State, census: Census, events: list[Event]) -> Verdict | None:
    """Each comes after those that it listens to, so a chain with no delays runs through at once."""
    for index, (trigger, wire) in enumerate(zip(model.scenario.triggers, state.mission.wires, strict=True)):
        if wire.due_tick == NEVER and (trigger.repeat or not wire.tried):
            _watch(model, state, census, trigger, index)
        if wire.due_tick != NEVER and wire.due_tick <= state.tick:
            wire.due_tick, wire.fired = NEVER, wire.fired + 1
            events += _act(model, state, trigger.then)
            if trigger.then.end:
                return trigger.then.end, trigger.then.reason
    return None


def _watch(model: Model, state: State, census: Census, trigger: Trigger, index: int) -> None:
    when, wires = trigger.when, state.mission.wires
    wire = wires[index]
    if when.every_s or when.fired:
        firings = sum(wires[each].fired for each in when.fired)
        periods = int(state.tick / TICKS_PER_SECOND / when.every_s) if when.every_s else 0
        pulses = periods if when.every_s else firings
        comes_true = (
            pulses > wire.pulses and bool(firings or not when.fired) and _holds(model, state, census, when)
        )
        # A firing waits for the other conditions, but a period that they miss is gone.
        wire.pulses = pulses if comes_true or when.every_s else wire.pulses
    else:
        is_true = _holds(model, state, census, when)
        comes_true, wire.was_true = is_true and not wire.was_true, is_true
    if comes_true:
        wire.tried += 1
        seed = int(as_array(state.aircraft)["seed"][PLAYER])
        if 0.5 * (draw(seed, TRIGGERS, index, wire.tried) + 1.0) < trigger.chance:
            wire.due_tick = state.tick + round(trigger.delay_s * TICKS_PER_SECOND)


def _holds(model: Model, state: State, census: Census, when: Conditions) -> bool:
    standings, zone = state.mission.standings, when.entered
    return (
        state.tick >= when.time_s * TICKS_PER_SECOND
        and all(standings[each] == "met" for each in when.met)
        and all(standings[each] == "failed" for each in when.failed)
        and (not zone or bool(census.within(when.by, zone[1:3], zone.radius_m)))
        and (not when.spotted or any(census.seen[_foe_of(model, each)][each] for each in when.spotted))
        and (not when.destroyed or census.count_destroyed(when.destroyed) >= when.needed)
        and all(state.external.manifest.people[each].is_known for each in when.found)
        and (not when.aboard.needed or _count_aboard(state, when.aboard) >= when.aboard.needed)
        and (not when.lost.needed or _count_lost(model, state, when.lost) >= when.lost.needed)
    )


def _count_aboard(state: State, quota: Quota) -> int:
    people, loads = state.external.manifest.people, state.external.loads
    inside = [people[each].where == "aboard" for each in quota.people]
    return [*inside, *(bool(loads[each].aircraft >= 0) for each in quota.loads)].count(True)


def _count_lost(model: Model, state: State, quota: Quota) -> int:
    dead = [is_out_of_it(model, state, each) for each in quota.people]
    return [*dead, *(bool(state.external.loads[each].damage >= 1.0) for each in quota.loads)].count(True)


def _act(model: Model, state: State, then: Actions) -> list[Event]:
    events: list[Event] = []
    if then.radio and (then.speaker < 0 or is_alive(state, then.speaker)):
        events.append(Radio(state.tick, then.speaker, then.callsign, then.radio, "message"))
    for entity in then.call_on:
        call_on(state, entity)
    for entity in then.reveal:
        if is_present(state, entity):
            reveal(state, _foe_of(model, entity), entity)
    locate(state, then.locate)
    for entity, rules in then.rules:
        set_rules(state, entity, rules)
    for objective in then.add:
        events += add_objective(model, state, objective)
    state.mission.score += then.score
    return events


def _foe_of(model: Model, entity: int) -> Side:
    """The side that has to find it."""
    return Side.ENEMY if model.cast.entities[entity].side == Side.FRIENDLY else Side.FRIENDLY
