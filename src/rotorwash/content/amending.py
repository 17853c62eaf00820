"""Changes a mission by rewriting its text, so that snapshots, saves and recordings hold the result."""

from collections.abc import Callable
from copy import deepcopy
from typing import Any

import tomli_w

from rotorwash.base.errors import InputError
from rotorwash.content.document import parse_document
from rotorwash.content.missions.mission import read_mission
from rotorwash.content.missions.reader import MissionReader
from rotorwash.content.scenario import Scenario, assemble

Data = dict[str, Any]
"""A mission's tables, with the keys and the units that its author wrote."""


def amended(scenario: Scenario, change: Callable[[Data], object]) -> Scenario:
    """`change` edits a copy of the mission's data. Its file, theatre and catalogue stay as they are."""
    document = scenario.mission.document
    change(data := deepcopy(document.data))
    if data == document.data:
        return scenario
    try:
        reader = MissionReader(parse_document(document.file, tomli_w.dumps(data)))
        return assemble(read_mission(scenario.mission.id, reader), scenario.theatre, scenario.hangar, reader)
    except InputError as error:
        # Its lines are not those of the file.
        raise InputError.of([each._replace(file="", place="") for each in error.faults]) from None
