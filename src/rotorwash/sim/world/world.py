"""The scenery as it now stands, in the form that kernels take."""

from typing import NamedTuple

from rotorwash.base.tables import new_table
from rotorwash.content.scenario import Scenario
from rotorwash.content.scenery.scenery import Scenery
from rotorwash.protocol.events import Event
from rotorwash.protocol.scenery import UNTOUCHED, SceneryChanges
from rotorwash.sim.state.scenery import StructureState, Wear


class World(NamedTuple):
    scenery: Scenery
    wear: Wear


def new_wear(scenario: Scenario) -> Wear:
    return Wear(new_table(StructureState, 0))


def drain_scenery(scenario: Scenario, wear: Wear, tick: int) -> list[Event]:
    """What kernels have done to the scenery since the last call."""
    return []


def scenery_changes(wear: Wear) -> SceneryChanges:
    return UNTOUCHED
