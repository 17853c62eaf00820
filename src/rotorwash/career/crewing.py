"""Seats the roster's pilots in a mission's aircraft."""

import re
from contextlib import suppress
from functools import partial
from typing import Any

from msgspec.structs import replace

from rotorwash.base.errors import InputError
from rotorwash.career.assignment import Assignment
from rotorwash.career.profile import Pilot, Profile
from rotorwash.content.editing.amending import Data, amended
from rotorwash.content.missions.reader import folded
from rotorwash.content.scenario import Scenario

_SPEAK_OF_AIRCRAFT = ("briefing", "objectives", "triggers", "people")


def crewed(assignment: Assignment, profile: Profile | None) -> Assignment:
    """Wingmen take their places in the roster's order, and the mission's own fill any that are left.

    A lesson keeps its own wingmen, whom its prompts name. The player keeps the mission's callsign.
    """
    scenario, purpose = assignment.scenario, assignment.purpose
    if not profile or purpose.kind == "practice":
        return assignment
    wingmen = () if purpose.kind == "training" else profile.ready_wingmen[: len(scenario.cast.flight) - 1]
    purpose = replace(purpose, crew=(profile.pilot.id, *(each.id for each in wingmen)))
    with suppress(InputError):
        scenario = amended(scenario, partial(_seat, wingmen, _new_names(scenario, wingmen)))
        return assignment._replace(scenario=scenario, purpose=purpose)
    # The mission cannot do without its own callsigns.
    return assignment._replace(scenario=amended(scenario, partial(_seat, wingmen, {})), purpose=purpose)


def _new_names(scenario: Scenario, wingmen: tuple[Pilot, ...]) -> dict[int, tuple[str, str]]:
    """By seat, the old and the new. A callsign that the mission has given to another is not used."""
    cast = scenario.cast
    seats = range(1, 1 + len(wingmen))
    others = [each.name for number, each in enumerate(cast.entities) if number not in seats]
    taken = {re.sub(r" \d+$", "", folded(each)) for each in others}
    taken |= {folded(each.then.callsign) for each in scenario.mission.spec.triggers}
    return {
        seat: (cast.flyers[seat + 1].name, each.callsign)
        for seat, each in enumerate(wingmen)
        if folded(each.callsign) not in taken
    }


def _seat(wingmen: tuple[Pilot, ...], names: dict[int, tuple[str, str]], data: Data) -> None:
    for seat, each in enumerate(wingmen):
        data["wingmen"][seat]["skill"] = each.skill
        if seat in names:
            data["wingmen"][seat]["callsign"] = each.callsign
    for key in _SPEAK_OF_AIRCRAFT:
        if key in data:
            data[key] = _renamed(data[key], dict(names.values()))


def _renamed(value: Any, names: dict[str, str]) -> Any:
    if isinstance(value, list):
        return [_renamed(each, names) for each in value]
    if isinstance(value, dict):
        return {_renamed(key, names): _renamed(each, names) for key, each in value.items()}
    if not isinstance(value, str):
        return value
    for old, new in names.items():
        for ending in ("", "'s crew"):
            if folded(value) == folded(old + ending):
                return new + ending
    # Inside a sentence, only a name with a number is surely a callsign: "Two" may be two tanks.
    numbered = "|".join(re.escape(old) for old in names if old[-1].isdigit())
    return re.sub(rf"\b(?:{numbered})\b", lambda found: names[found[0]], value) if numbered else value
