"""Reads an assignment's mission again, after its author has edited the file."""

from pathlib import Path

from rotorwash.base.errors import RotorwashError
from rotorwash.career.assignment import Assignment
from rotorwash.career.crewing import crewed
from rotorwash.career.profile import Profile
from rotorwash.content.scenario import load_scenario


def reread(assignment: Assignment, profile: Profile | None) -> Assignment:
    """It keeps the crews, the player's choices, and what was asked for on the command line."""
    was = assignment.chosen.issued
    file = was.mission.document.file
    if assignment.purpose.kind == "campaign" or not Path(file).is_file():
        raise RotorwashError(f"{was.mission.spec.title} has no file of its own to read again")
    scenario = load_scenario(str(Path(file).absolute()), was.players_reference, was.hangar.players_loadout)
    fresh = assignment._replace(scenario=scenario, choices=None)
    if assignment.purpose.crew:
        fresh = crewed(fresh, profile)
    return fresh.choosing(assignment.choices.carried_to(fresh.scenario)) if assignment.choices else fresh
