"""Changes a mission by rewriting its text, so that snapshots, saves and recordings hold the result."""

from collections.abc import Callable
from copy import deepcopy
from typing import Any

import tomli_w

from rotorwash.base.errors import InputError
from rotorwash.base.units import spellings
from rotorwash.content.document import parse_document
from rotorwash.content.missions.flyers import Hangar
from rotorwash.content.missions.mission import read_mission
from rotorwash.content.missions.reader import MissionReader
from rotorwash.content.scenario import Scenario, assemble

Data = dict[str, Any]
"""A mission's tables, with the keys and the units that its author wrote."""


def amended(scenario: Scenario, change: Callable[[Data], object], hangar: Hangar | None = None) -> Scenario:
    """`change` edits a copy of the mission's data. Its file, theatre and catalogue stay as they are."""
    document = scenario.mission.document
    change(data := deepcopy(document.data))
    if data == document.data and not hangar:
        return scenario
    try:
        reader = MissionReader(parse_document(document.file, tomli_w.dumps(data)))
        mission = read_mission(scenario.mission.id, reader)
        return assemble(mission, scenario.theatre, hangar or scenario.hangar, reader)
    except InputError as error:
        # Its lines are not those of the file.
        raise InputError.of([each._replace(file="", place="") for each in error.faults]) from None


def put(table: Data, key: str, value: float) -> None:
    """`key` is an SI name. It replaces the same figure in any other unit."""
    for spelling in spellings(key):
        table.pop(spelling, None)
    table[key] = value
