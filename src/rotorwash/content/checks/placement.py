"""Faults that let a mission load, and would spoil it: a unit in a lake, or a reserve never called."""

from itertools import combinations
from math import hypot

from rotorwash.base.errors import InputError, quoted
from rotorwash.base.units import DEGREE
from rotorwash.content.checks.dead_ends import inspect_script
from rotorwash.content.checks.obstructions import inspect_obstructions
from rotorwash.content.missions.cast import Cargo, Flyer, Person, Unit
from rotorwash.content.missions.places import Point, distance_m, in_words, offset
from rotorwash.content.missions.reader import MissionReader
from rotorwash.content.scenario import Scenario
from rotorwash.content.scenery.layout import Site
from rotorwash.content.scenery.scenery import WATER, WOODS, Scenery, cover_at
from rotorwash.content.theatres.ground import height_at, surface_at

_STEEPEST = 1.0
"""Rise over run: 45 degrees."""
_NEAREST_START_M = 48.0
_BEYOND_THE_ROTOR_M = 5.0
_SEARCH_M = (30.0, 60.0, 120.0, 250.0, 500.0, 1000.0)


def inspect_sites(scenario: Scenario, reader: MissionReader) -> None:
    if reader.is_flawless(("pads",)):
        _inspect_starts(scenario.cast.flyers, reader)
        _inspect_parking(scenario, reader)
        inspect_obstructions(scenario, reader)
    if reader.is_flawless(("triggers",)) and reader.is_flawless(("objectives",)):
        inspect_script(scenario, reader)
    try:
        scenery = scenario.scenery
    except InputError:
        if reader.faults:
            return
        raise
    for flyer in scenario.cast.flyers:
        place_m = flyer.x_m, flyer.y_m
        if flyer.airborne and cover_at(scenery.cover, *place_m) == WOODS:
            trees_m = height_at(scenery.skyline, *place_m) - height_at(scenery.ground, *place_m)
            if flyer.airborne.height_m < trees_m:
                cause = f"{quoted(flyer.name)} starts among trees, which reach {trees_m:.0f} m there"
                reader.refuse((*flyer.written_at, "airborne"), cause)
    for unit in scenario.cast.units:
        if unit.vehicle and (wrong := why_not_stand(scenery, (unit.x_m, unit.y_m))):
            reader.refuse(unit.written_at, f"{quoted(unit.name)} {wrong}{_nearest_ground(scenery, unit)}")
    for index, site in enumerate(scenario.layout.structures):
        if cover_at(scenery.cover, site.x_m, site.y_m) == WATER:
            reader.refuse(("structures", index), f"this stands in water{_nearest_ground(scenery, site)}")
    _inspect_consignments(scenario, reader)


def _inspect_consignments(scenario: Scenario, reader: MissionReader) -> None:
    """A hoist is for just such places as these."""
    cast, scenery = scenario.cast, scenario.scenery
    hoisted = {person for each in scenario.objectives if each.kind == "hoist" for person in each.people}
    afoot = [each for number, each in enumerate(cast.people) if each.aboard < 0 and number not in hoisted]
    things: list[Person | Cargo] = [*afoot, *cast.cargo]
    for each in things:
        if reader.is_flawless(each.written_at) and (wrong := why_not_stand(scenery, (each.x_m, each.y_m))):
            unless = ", and no `hoist` objective fetches them" * isinstance(each, Person)
            name = quoted(each.party if isinstance(each, Person) else each.name)
            reader.refuse(each.written_at, f"{name} {wrong}{unless}{_nearest_ground(scenery, each)}")


def why_not_stand(scenery: Scenery, point: Point) -> str:
    if cover_at(scenery.cover, *point) == WATER:
        return f"stands in water, at {in_words(point)}"
    _, slope_x, slope_y = surface_at(scenery.ground, *point)
    return f"stands on a cliff, at {in_words(point)}" if hypot(slope_x, slope_y) > _STEEPEST else ""


def _nearest_ground(scenery: Scenery, thing: Unit | Site | Person | Cargo) -> str:
    around = (
        offset((thing.x_m, thing.y_m), bearing_deg * DEGREE, range_m, 0.0)
        for range_m in _SEARCH_M
        for bearing_deg in range(0, 360, 30)
    )
    found = next((each for each in around if not why_not_stand(scenery, each)), None)
    return f"; there is firm ground at {in_words(found)}" if found else ""


def _inspect_starts(flyers: tuple[Flyer, ...], reader: MissionReader) -> None:
    for one, other in combinations(flyers, 2):
        heights_m = [each.airborne.height_m if each.airborne else 0.0 for each in (one, other)]
        apart_m = hypot(distance_m((one.x_m, one.y_m), (other.x_m, other.y_m)), heights_m[0] - heights_m[1])
        if apart_m < _NEAREST_START_M and all(reader.is_flawless(each.written_at) for each in (one, other)):
            cause = f"{quoted(other.name)} starts {apart_m:.0f} m from {quoted(one.name)}"
            reader.refuse(
                other.written_at, f"{cause}; keep them {_NEAREST_START_M:g} m apart, or share a pad"
            )


def _inspect_parking(scenario: Scenario, reader: MissionReader) -> None:
    for flyer in (each for each in scenario.cast.flyers if not each.airborne):
        room_m = flyer.aircraft.main_rotor.radius_m + _BEYOND_THE_ROTOR_M
        for index, site in enumerate(scenario.layout.structures):
            is_under = distance_m((site.x_m, site.y_m), (flyer.x_m, flyer.y_m)) < room_m
            if (
                is_under
                and reader.is_flawless(flyer.written_at)
                and reader.is_flawless(("structures", index))
            ):
                cause = f"this stands where {quoted(flyer.name)} is parked; move it aside with `x_m` or `y_m`"
                reader.refuse(("structures", index), cause)
