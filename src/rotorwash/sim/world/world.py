"""The scenery as it now stands, in the form that kernels take."""

from typing import NamedTuple

from rotorwash.base.tables import new_table
from rotorwash.base.units import TICKS_PER_DECISION
from rotorwash.content.scenario import Scenario
from rotorwash.content.scenery.scenery import Scenery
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
