"""Works out the `Arsenal` from a scenario's cast and catalogue."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar, get_args

import numpy as np
from numpy.typing import NDArray

from rotorwash.base.scalar import blend, ramp
from rotorwash.base.tables import Table, as_array, new_table
from rotorwash.base.trig import cos, sin
from rotorwash.base.vector import Vec3, store
from rotorwash.content.missions.cast import Cast, Flyer, Side, Skill, Unit
from rotorwash.content.missions.objectives import Objective
from rotorwash.content.scenario import Scenario
from rotorwash.content.sun import toward_sun
from rotorwash.content.techref.arms import Band, CountermeasureSpec, Domain
from rotorwash.content.techref.forces import ArmourSpec, Passes, SensorSpec, Signature, SkillSpec
from rotorwash.content.techref.geometry import gear_points, located, rotor_mounts
from rotorwash.content.techref.penetration import Verdict, judge_hit
from rotorwash.content.techref.works import StructureSpec
from rotorwash.sim.combat import arsenal as tables
from rotorwash.sim.combat.arsenal import AIR, Arsenal, Span, Traits
from rotorwash.sim.combat.munitions import bits_of, fit_decoy, fit_weapon
from rotorwash.sim.combat.perception import MOST_CONSPICUOUS

T = TypeVar("T")

SKILLS: tuple[Skill, ...] = get_args(Skill)
HOSTILE = ("destroy", "point_attack", "intercept")
# A ground unit is seen and aimed at this far up its height.
_AIM_SHARE = 0.65
_TWILIGHT_SINE = 0.1


@dataclass(frozen=True, slots=True)
class Forces:
    arsenal: Arsenal
    passes: tuple[Passes, ...]
    """For each armour of the arsenal."""
    verdicts: dict[tuple[int, int], Verdict]
    """By weapon and armour."""
    sites: dict[int, int]
    """The entity for each structure that belongs to a side."""
    air_reach_m: NDArray[np.float64]
    """For each entity: the effective range of its longest weapon against aircraft."""
    hostile_to: NDArray[np.bool_]
    """For each of the two sides, and each entity."""
    named_neutrals: dict[int, list[int]]
    """By objective: the neutrals that it asks to have destroyed."""
    at_peace: bool
    """One unarmed aircraft alone has no use for combat, which is then not even compiled."""


def assemble_forces(scenario: Scenario) -> Forces:
    cast, catalogue = scenario.cast, scenario.catalogue
    outfits = [each.equipment if isinstance(each, Flyer) else each.vehicle for each in cast.entities]
    armours = sorted({outfit.armour for outfit in outfits if outfit})
    decoys = sorted({each.countermeasure for flyer in cast.flyers for each in flyer.equipment.dispensers})
    weapon_ids = [*(chain.id for chain in cast.weapons), *decoys]
    weapons = new_table(tables.Weapon, len(weapon_ids))
    for weapon, chain in zip(weapons, cast.weapons, strict=False):
        fit_weapon(weapon, chain)
    for weapon, decoy in zip(weapons[len(cast.weapons) :], decoys, strict=True):
        fit_decoy(weapon, catalogue.record(decoy).spec(CountermeasureSpec))

    traits = new_table(Traits, len(outfits))
    hardpoints: list[Any] = []
    doors: list[tuple[int, int, int]] = []
    points: list[tuple[float, float]] = []
    sensor_ids: list[str] = []
    for index, (row, entity, outfit) in enumerate(zip(traits, cast.entities, outfits, strict=True)):
        row.side, row.structure, row.follows = entity.side, -1, -1
        if isinstance(entity, Flyer):
            _fit_aircraft(row, entity)
            _append(doors, row.doors, _doors_of(cast, index, len(hardpoints)))
            stores = [(each.chain.id, each.place_m, each.facing_rad) for each in entity.profile.stores]
            dispensers = [
                (each.countermeasure, Vec3(0.0, -each.aft_m, -each.below_m), 0.0)
                for each in entity.equipment.dispensers
            ]
        else:
            _fit_unit(row, entity, scenario)
            stores, dispensers = [(each.id, Vec3(0.0, 0.0, row.eye_m), 0.0) for each in entity.weapons], []
            _append(points, row.route, entity.route_m)
        for span, mounts in ((row.stores, stores), (row.dispensers, dispensers)):
            rows = (
                (index, weapon_ids.index(name), place, (sin(rad), cos(rad), 0.0))
                for name, place, rad in mounts
            )
            _append(hardpoints, span, rows)
        row.mounts.first = row.stores.first
        row.mounts.end = row.stores.end - (row.doors.end - row.doors.first)
        if outfit:
            row.armour = armours.index(outfit.armour)
            _fit_signature(row, outfit.signature)
            _append(sensor_ids, row.sensors, outfit.sensors)

    sensors = _sensors(scenario, sensor_ids)
    boldest = MOST_CONSPICUOUS * float(np.max(as_array(traits)["signature"]))
    for row in traits:
        reaches = (
            min(each.reach_m * boldest, each.haze_m) for each in sensors[row.sensors.first : row.sensors.end]
        )
        row.farthest_m = max(reaches, default=0.0)
    verdicts = {
        (weapon, armour): judge_hit(catalogue, chain.round.warhead, armour_id)
        for weapon, chain in enumerate(cast.weapons)
        for armour, armour_id in enumerate(armours)
    }
    harm = np.zeros((len(weapons), len(armours)))
    for place, verdict in verdicts.items():
        harm[place] = verdict.share
    arsenal = Arsenal(
        weapons,
        _filled(tables.Hardpoint, hardpoints),
        _filled(tables.Door, doors),
        sensors,
        _skills(scenario),
        traits,
        _filled(tables.Point, points),
        harm,
    )
    return Forces(
        arsenal,
        tuple(catalogue.record(each).spec(ArmourSpec).passes for each in armours),
        verdicts,
        {row.structure: index for index, row in enumerate(traits) if row.structure >= 0},
        np.array([_air_reach_m(each) for each in cast.entities]),
        np.array([as_array(traits)["side"] == 1 - side for side in (0, 1)]),
        {
            index: neutrals
            for index, objective in enumerate(scenario.objectives)
            if (
                neutrals := [
                    each for each in quarry_of(objective) if cast.entities[each].side == Side.NEUTRAL
                ]
            )
        },
        at_peace=len(outfits) == 1 and not cast.weapons,
    )


def quarry_of(objective: Objective) -> tuple[int, ...]:
    """Those that it asks to have destroyed."""
    return objective.entities if objective.kind in HOSTILE else objective.against


def _doors_of(cast: Cast, aircraft: int, first_mount: int) -> Iterator[tuple[int, int, int]]:
    crew = [number for number, each in enumerate(cast.people) if each.is_crew and each.aboard == aircraft]
    for mount, each in enumerate(cast.flyers[aircraft].profile.stores, first_mount):
        if each.gunner:
            yield aircraft, mount, crew[each.gunner - 1] if each.gunner <= len(crew) else -1


def _air_reach_m(entity: Flyer | Unit) -> float:
    chains = [store.chain for store in entity.profile.stores] if isinstance(entity, Flyer) else entity.weapons
    return max(
        (each.weapon.effective_range_m for each in chains if "air" in each.weapon.against), default=0.0
    )


def _append(rows: list[T], span: Span, more: Iterable[T]) -> None:
    span.first = len(rows)
    rows += more
    span.end = len(rows)


def _filled(record: type[T], rows: Sequence[Any]) -> Table[T]:
    table = new_table(record, len(rows))
    for index, row in enumerate(rows):
        as_array(table)[index] = row
    return table


def _fit_aircraft(row: Traits, flyer: Flyer) -> None:
    spec = flyer.aircraft
    nose_m, tail_m = located(spec, spec.fuselage.nose), located(spec, spec.fuselage.tail)
    mounts = [mount for mount in rotor_mounts(spec) if mount.lifts]
    row.domain, row.solid = AIR, 1
    row.base_m, row.eye_m = -gear_points(spec)[0].z, located(spec, spec.fuselage.eye).z
    height_m = mounts[0].hub_m.z + row.base_m
    store(row.half_size_m, Vec3(spec.fuselage.half_width_m, 0.5 * (nose_m.y - tail_m.y), 0.5 * height_m))
    row.rotor_m = max(max(abs(each.hub_m.x), abs(each.hub_m.y)) + each.rotor.radius_m for each in mounts)
    row.warns = bits_of(flyer.equipment.warns_of, ("radar", "laser", "launch"))


def _fit_unit(row: Traits, unit: Unit, scenario: Scenario) -> None:
    body = unit.vehicle or scenario.catalogue.record(unit.type_id).spec(StructureSpec)
    row.structure, row.follows, row.spacing_m = unit.structure, unit.follows, unit.spacing_m
    row.base_m = _AIM_SHARE * body.height_m
    row.eye_m = body.height_m - row.base_m
    store(row.half_size_m, Vec3(0.5 * body.width_m, 0.5 * body.length_m, row.base_m))
    if isinstance(body, StructureSpec):
        _fit_signature(row, body.signature)
        return
    row.top_speed_mps, row.solid = body.speed_mps, not body.is_on_foot
    row.speed_mps = min(unit.speed_mps or body.speed_mps, body.speed_mps)
    row.acceleration_mps2, row.turn_radps = body.acceleration_mps2, body.turn_radps
    row.steepest_climb = body.steepest_climb


def _fit_signature(row: Traits, signature: Signature) -> None:
    for index, band in enumerate(get_args(Band)):
        row.signature[index] = getattr(signature, band)


def _sensors(scenario: Scenario, ids: list[str]) -> Table[tables.Sensor]:
    mission = scenario.mission.spec
    sun = toward_sun(mission.time, scenario.theatre.manifest.latitude)
    daylight = ramp(sun.z, -_TWILIGHT_SINE, _TWILIGHT_SINE)
    table = new_table(tables.Sensor, len(ids))
    for row, each in zip(table, ids, strict=True):
        spec = scenario.catalogue.record(each).spec(SensorSpec)
        row.band, row.domains = get_args(Band).index(spec.band), bits_of(spec.finds, get_args(Domain))
        row.reach_m = spec.range_m * blend(spec.at_night, 1.0, daylight)
        row.haze_m = mission.weather.visibility_m * spec.through_haze
        row.detection_s, row.field_cosine, row.zoom = spec.detection_s, cos(spec.field_rad), spec.zoom
        row.through_foliage_m, row.clutter_m = spec.through_foliage_m, spec.clutter_m
    return table


def _skills(scenario: Scenario) -> Table[tables.Skill]:
    specs = (scenario.catalogue.record(each, "skill").spec(SkillSpec) for each in SKILLS)
    names = tables.Skill.__annotations__
    return _filled(tables.Skill, [tuple(getattr(spec, name) for name in names) for spec in specs])
