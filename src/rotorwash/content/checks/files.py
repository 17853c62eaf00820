"""Finds every fault of a file: those that stop it loading, and those that would spoil a mission."""

from pathlib import Path

from rotorwash.base.errors import InputError
from rotorwash.content import lookup
from rotorwash.content.airfields.spec import airfield_from, is_airfield
from rotorwash.content.checks.placement import inspect_sites
from rotorwash.content.document import Document, read_document
from rotorwash.content.missions.mission import installed_lessons, installed_missions
from rotorwash.content.models.rigging import check_models
from rotorwash.content.scenario import Scenario, scenario_from
from rotorwash.content.techref.catalogue import load_catalogue
from rotorwash.content.techref.entries import is_catalogue
from rotorwash.content.techref.record import Record
from rotorwash.content.theatres.theatre import AIRFIELDS, MANIFEST, Theatre, installed_theatres, load_theatre


def find_file(reference: str) -> Path:
    """A path, or the id of a mission, a theatre or a record of the catalogue."""
    known = {**installed_theatres(), **installed_lessons(), **installed_missions()}
    if lookup.looks_like_path(reference) or reference.strip().casefold() in known:
        return lookup.find("mission or catalogue", reference, known)
    records = {record.id: Path(record.file) for record in load_catalogue().records.values()}
    return lookup.find("mission or catalogue", reference, records | known)


def check_file(path: Path) -> Scenario | Theatre | list[Record]:
    """What the file holds, or else an error with all of its faults."""
    if path.is_dir() or path.name == MANIFEST:
        return load_theatre(lookup.as_reference(path))
    document = read_document(path)
    try:
        if is_airfield(document):
            return _theatre_of(path, document)
        if is_catalogue(document):
            return check_models(load_catalogue().extended([document]).records_of(document))
        scenario = scenario_from(path, document, inspect=inspect_sites)
        shapes = dict.fromkeys(flyer.aircraft.shape for flyer in scenario.cast.flyers)
        check_models([scenario.catalogue.record(each) for each in shapes])
        return scenario
    except InputError as error:
        raise InputError.of(document.in_order(error.faults)) from None


def _theatre_of(path: Path, document: Document) -> Theatre:
    airfield_from(document)
    if not (folder := path.resolve().parent.parent).joinpath(MANIFEST).exists():
        raise InputError(
            path, "", f"this airfield is sound, but must lie in a theatre's `{AIRFIELDS}` folder"
        )
    return load_theatre(lookup.as_reference(folder))
