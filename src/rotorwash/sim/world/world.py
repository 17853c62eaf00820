"""The scenery as it now stands, in the form that kernels take, and its changes as events and arrays."""

from typing import NamedTuple

import numpy as np

from rotorwash.base.tables import as_array, column, dtype_of, new_table
from rotorwash.base.units import TICKS_PER_DECISION
from rotorwash.content.scenario import Scenario
from rotorwash.content.scenery.plants import BUSH, SPECIES
from rotorwash.content.scenery.scenery import Scenery
from rotorwash.protocol.scenery import (
    UNTOUCHED,
    Crushed,
    Damaged,
    FellingStopped,
    Mark,
    SceneryChanges,
    SceneryEvent,
    StructureCollapsed,
)
from rotorwash.sim.state.scenery import (
    MOST_FELLED,
    MOST_MARKS,
    Crush,
    Felled,
    StoredMark,
    StructureState,
    Tally,
    Wear,
)

TICKS_PER_CONTACT = 4
"""How often an aircraft is tested against what stands near it. It crushes one thing at a time."""


class World(NamedTuple):
    scenery: Scenery
    wear: Wear


def new_wear(scenario: Scenario) -> Wear:
    wear = Wear(
        new_table(StructureState, len(scenario.scenery.structures)),
        new_table(Felled, MOST_FELLED),
        new_table(StoredMark, MOST_MARKS),
        new_table(Crush, len(scenario.cast.flyers) * TICKS_PER_DECISION // TICKS_PER_CONTACT),
        new_table(Tally, 1),
    )
    for index, placed in enumerate(scenario.mission.spec.structures):
        if placed.damage:
            state = wear.structures[index]
            state.damage, state.collapsed, state.by = placed.damage, int(placed.damage == 1.0), -1
            wear.tally[0].revision = 1
    return wear


def drain_scenery(scenario: Scenario, wear: Wear, tick: int) -> list[SceneryEvent]:
    """What kernels have done to the scenery. It waits for a decision, however ticks are grouped."""
    if tick % TICKS_PER_DECISION or not as_array(wear.tally)["untold"][0]:
        return []
    tally, crushes, structures = wear.tally[0], as_array(wear.crushes), as_array(wear.structures)
    events: list[SceneryEvent] = [
        Crushed(when, aircraft, structure, _name_of(scenario, structure), normal)
        for when, aircraft, structure, normal in crushes[: tally.crushes].tolist()
    ]
    events += [
        StructureCollapsed(tick, each, _name_of(scenario, each), int(structures["by"][each]))
        for each in np.flatnonzero(structures["untold"]).tolist()
    ]
    if tally.felling_stopped == 1:
        tally.felling_stopped = 2
        events.append(FellingStopped(tick, len(wear.felled)))
    tally.untold = tally.crushes = structures["untold"] = 0
    return events


def scenery_changes(wear: Wear) -> SceneryChanges:
    revision, _, felled, _, marks, _ = as_array(wear.tally).item(0)
    if not revision:
        return UNTOUCHED
    states, ring = as_array(wear.structures), as_array(wear.marks).view(dtype_of(Mark))
    ids = np.flatnonzero(states["damage"])
    damaged = np.empty(len(ids), dtype_of(Damaged))
    damaged["structure"], damaged["damage"], damaged["collapsed"] = (
        ids,
        states["damage"][ids],
        states["collapsed"][ids],
    )
    latest = ring.take(np.arange(max(0, marks - len(ring)), marks) % len(ring))
    return SceneryChanges(revision, damaged, column(wear.felled, "plant")[:felled].copy(), latest)


def _name_of(scenario: Scenario, structure: int) -> str:
    scenery = scenario.scenery
    if not 0 <= structure < len(scenery.structures):
        return scenario.catalogue.record(SPECIES[BUSH]).name
    kind, name = scenery.labels[scenery.structures[structure].label].tolist()
    return str(name or scenario.catalogue.record(kind).name)
