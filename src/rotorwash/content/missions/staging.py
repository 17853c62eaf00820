"""Resolves a mission's file against its theatre and the catalogue."""

import math
from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from rotorwash.content.missions.cast import Cast, Policy, Unit
from rotorwash.content.missions.consignment import Consignment
from rotorwash.content.missions.flyers import Hangar, Muster
from rotorwash.content.missions.helipads import helipads_of
from rotorwash.content.missions.objectives import Objective, Tasking
from rotorwash.content.missions.places import Places, distance_m
from rotorwash.content.missions.plan import Plan, Survey
from rotorwash.content.missions.policies import Policies
from rotorwash.content.missions.reader import MissionReader
from rotorwash.content.missions.roster import Roster, with_unique_names
from rotorwash.content.missions.separation import misfits
from rotorwash.content.missions.spec import MissionSpec
from rotorwash.content.missions.terms import AIRCRAFT_LIMIT, ENTITY_LIMIT, side_called
from rotorwash.content.missions.triggers import Trigger, Wiring
from rotorwash.content.missions.units import Deployment
from rotorwash.content.scenery.layout import ROADS_LIMIT_M, Layout, lay_out
from rotorwash.content.techref.catalogue import Catalogue
from rotorwash.content.techref.loadout import CLEAN
from rotorwash.content.theatres.theatre import Theatre

_UNARMED = Policy(loadout=CLEAN, rules="hold", behaviour="guard")


class Staged(NamedTuple):
    plan: Plan
    cast: Cast
    objectives: tuple[Objective, ...]
    triggers: tuple[Trigger, ...]
    layout: Layout


def stage(spec: MissionSpec, theatre: Theatre, hangar: Hangar, reader: MissionReader) -> Staged:
    """Faults are noted in the reader, and what has one is left out."""
    expected = _headcount(spec, reader)
    if reader.is_flawless(("separation",)):
        for key, cause in misfits(spec.separation):
            reader.refuse(("separation", key), cause)
    catalogue, places = hangar.catalogue, Places(reader, theatre)
    survey, policies = (
        Survey(spec, helipads_of(theatre), places, reader),
        Policies(spec.policy, catalogue, reader),
    )
    muster = Muster(spec, survey, hangar, policies, reader)
    deployment = Deployment(survey, catalogue, policies, reader)
    units: list[Unit] = []
    for index, each in enumerate(spec.units):
        units += deployment.units(each, ("units", index), len(muster.flyers) + len(units))
    if math.fsum(distance_m(*leg) for line in deployment.tracks for leg in pairwise(line)) > ROADS_LIMIT_M:
        reader.refuse(
            ("routes",), f"ground units drive over the limit of {ROADS_LIMIT_M / 1000:,g} km of them"
        )
        reader.raise_faults()
    layout = lay_out(spec.scenery, spec.structures, catalogue, places.metres, reader)
    pads = [(pad.x_m, pad.y_m, max(pad.radius_m, pad.room_m)) for pad in survey.plan.pads]
    layout = layout._replace(
        pads=(*pads, *dict.fromkeys(each[1:] for each in muster.fields)),
        tracks=tuple(deployment.tracks),
        emplacements=tuple(
            (each.x_m, each.y_m, 0.5 * each.vehicle.length_m) for each in units if each.vehicle
        ),
    )
    cast = with_unique_names(muster.flyers, [*units, *_targets_among(spec, layout, catalogue, reader)])

    roster = Roster(spec, cast, len(cast.entities) == expected and _are_all_named(spec, reader), reader)
    consignment = Consignment(spec, roster, places, catalogue, reader)
    cast = consignment.cast
    layout = layout._replace(emplacements=(*layout.emplacements, *_standing_room(cast)))
    tasking = Tasking(spec.objectives, spec.steps, survey, roster, consignment, reader)
    wiring = Wiring(spec.triggers, places, roster, consignment, tasking, reader)
    return Staged(survey.plan, cast, tuple(tasking.objectives), wiring.triggers, layout)


def _standing_room(cast: Cast) -> Iterator[tuple[float, float, float]]:
    """No tree grows through a load or a person."""
    yield from ((each.x_m, each.y_m, 0.5 * each.kind.length_m) for each in cast.cargo)
    yield from ((each.x_m, each.y_m, 1.0) for each in cast.people if each.aboard < 0)


def _are_all_named(spec: MissionSpec, reader: MissionReader) -> bool:
    tables = ("wingmen", "helicopters", "units", "structures")
    entries = [(table, index) for table in tables for index in range(len(getattr(spec, table)))]
    keys = ((*entry, key) for entry in entries for key in ("name", "callsign", "type", "count", "side"))
    return not reader.faults or all(map(reader.is_sound, (*zip(tables, strict=True), *keys)))


def _headcount(spec: MissionSpec, reader: MissionReader) -> int:
    """Too many are refused before any is made."""
    aircraft = 1 + len(spec.wingmen) + sum(each.count for each in spec.helicopters)
    units = sum(each.count * len(each.type) for each in spec.units)
    if (entities := aircraft + units + len(spec.structures)) > ENTITY_LIMIT:
        cause = f"the mission has {entities:,} aircraft, units and structures; the limit is {ENTITY_LIMIT:,}"
        reader.refuse(
            ("units",) if spec.units else ("structures",) if spec.structures else ("helicopters",), cause
        )
        reader.raise_faults()
    if aircraft > AIRCRAFT_LIMIT:
        reader.refuse(("helicopters",), f"the mission has {aircraft} aircraft; the limit is {AIRCRAFT_LIMIT}")
        reader.raise_faults()
    return aircraft + units + sum(each.is_target for each in spec.structures)


def _targets_among(
    spec: MissionSpec, layout: Layout, catalogue: Catalogue, reader: MissionReader
) -> Iterator[Unit]:
    for index, (each, site) in enumerate(zip(spec.structures, layout.structures, strict=True)):
        path = ("structures", index)
        if (
            each.side
            and each.is_target
            and (record := reader.attempt((*path, "type"), partial(catalogue.record, each.type, "structure")))
        ):
            yield Unit(
                each.name or record.name,
                side_called(each.side),
                record.id,
                None,
                (),
                _UNARMED,
                site.x_m,
                site.y_m,
                site.heading_rad,
                structure=index,
                briefed=each.briefed,
                written_at=path,
            )
