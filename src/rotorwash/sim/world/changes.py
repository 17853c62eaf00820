"""Tells what has happened to the scenery, as events and as a frame's arrays."""

import numpy as np

from rotorwash.base.tables import as_array, column, dtype_of
from rotorwash.base.units import TICKS_PER_DECISION
from rotorwash.content.scenario import Scenario
from rotorwash.content.scenery.plants import BUSH, SPECIES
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
    Wear,
)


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
    damaged["structure"] = ids
    damaged["damage"] = states["damage"][ids]
    damaged["collapsed"] = states["collapsed"][ids]
    latest = ring.take(np.arange(max(0, marks - len(ring)), marks) % len(ring))
    return SceneryChanges(revision, damaged, column(wear.felled, "plant")[:felled].copy(), latest)


def _name_of(scenario: Scenario, structure: int) -> str:
    scenery = scenario.scenery
    if not 0 <= structure < len(scenery.structures):
        return scenario.catalogue.record(SPECIES[BUSH]).name
    kind, name = scenery.labels[scenery.structures[structure].label].tolist()
    return str(name or scenario.catalogue.record(kind).name)
