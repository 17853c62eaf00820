"""Brings an assignment up to date with the mission's file, or with the catalogue."""

from contextlib import suppress
from pathlib import Path

from rotorwash.base.errors import InputError, RotorwashError
from rotorwash.career.assignment import Assignment
from rotorwash.career.crewing import crewed
from rotorwash.career.profile import Profile
from rotorwash.content.editing.amending import amended
from rotorwash.content.scenario import load_scenario
from rotorwash.content.techref.catalogue import load_catalogue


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


def restocked(assignment: Assignment) -> Assignment:
    """A save holds only the aircraft that it flies. For another try, the hangar has the whole catalogue."""
    chosen = assignment.chosen
    with suppress(InputError):
        issued, catalogue = chosen.issued, load_catalogue()
        if not set(catalogue.ids("aircraft")) <= set(issued.catalogue.ids("aircraft")):
            issued = amended(issued, lambda _: None, issued.hangar._replace(catalogue=catalogue))
            return assignment.choosing(chosen._replace(issued=issued))
    return assignment
