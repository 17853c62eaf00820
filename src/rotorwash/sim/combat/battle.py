"""The order of things in combat's step."""

from rotorwash.base.kernel import always_alike
from rotorwash.base.tables import as_array
from rotorwash.base.units import TICKS_PER_DECISION
from rotorwash.protocol.combat import Destroyed
from rotorwash.protocol.events import Event
from rotorwash.protocol.scenery import SceneryEvent, StructureCollapsed
from rotorwash.sim.combat.bodies import largest_body_m
from rotorwash.sim.combat.damage import apply_blows, destroy
from rotorwash.sim.combat.door_crews import hazards, stand_down_lost_gunners
from rotorwash.sim.combat.door_guns import man_the_doors
from rotorwash.sim.combat.reports import read_notes
from rotorwash.sim.combat.scratch import new_scratch
from rotorwash.sim.combat.step import step_combat
from rotorwash.sim.combat.watch import watch
from rotorwash.sim.flight.strikes import wreck
from rotorwash.sim.model import Model
from rotorwash.sim.state.battle import BattleState
from rotorwash.sim.state.effects import SHOT_DOWN, Effects
from rotorwash.sim.state.state import State
from rotorwash.sim.world.world import World


class Combat:
    """One simulation's. It holds scratch, and no state."""

    def __init__(self, model: Model, battle: BattleState, effects: Effects) -> None:
        self._model, self._effects = model, effects
        self._scratch = new_scratch(model.forces.arsenal, battle, largest_body_m(model.forces.arsenal))
        self._step, self._watch = always_alike(step_combat), always_alike(watch)
        self._man_the_doors, self._has_doors = always_alike(man_the_doors), len(battle.door_guns) > 0

    def step(self, state: State, world: World) -> list[Event]:
        model, scratch, arsenal = self._model, self._scratch, self._model.forces.arsenal
        self._step(arsenal, state.battle, scratch, world, state.aircraft, state.tick)
        if state.tick % TICKS_PER_DECISION == 0:
            self._watch(arsenal, state.battle, scratch, world, len(state.aircraft), state.tick)
            if self._has_doors:
                stand_down_lost_gunners(model, state)
                self._man_the_doors(arsenal, state.battle, scratch, world, hazards(model, state), state.tick)
        used = as_array(scratch.used)
        notes, blows = used.item(0)
        if not notes + blows:
            return []
        used[0] = (0, 0)
        events = read_notes(model, state, scratch, self._effects, notes) if notes else []
        for event in apply_blows(model, state, scratch, blows) if blows else ():
            events.append(event)
            if isinstance(event, Destroyed) and event.entity < len(state.aircraft):
                _bring_down(state, self._effects, event)
        if blows and self._has_doors:
            stand_down_lost_gunners(model, state)
        return events


def destroy_collapsed_sites(model: Model, state: State, events: list[SceneryEvent]) -> list[Event]:
    """A structure that belongs to a side is lost to it when the world says that it has collapsed."""
    sites = model.forces.sites
    fallen = (each for each in events if isinstance(each, StructureCollapsed) and each.structure in sites)
    return [event for each in fallen for event in destroy(model, state, sites[each.structure], each.by)]


def _bring_down(state: State, effects: Effects, event: Destroyed) -> None:
    if (aircraft := state.aircraft[event.entity]).alive:
        wreck(aircraft, effects, SHOT_DOWN, float(event.by), 0.0)
