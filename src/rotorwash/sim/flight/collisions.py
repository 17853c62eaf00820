"""An aircraft against what stands on the ground: it crushes what gives way, and is wrecked by the rest."""

import math
from typing import NamedTuple

from rotorwash.base.kernel import entry, kernel
from rotorwash.base.scalar import at_least, at_most
from rotorwash.base.trig import hypot
from rotorwash.base.units import TICK_S
from rotorwash.base.vector import Axes, Vec3, axes_of, dot, length, out_of, quat, store, unit, vec
from rotorwash.content.scenery.plants import Plot
from rotorwash.content.scenery.scenery import FIELD, WATER, cover_at
from rotorwash.sim.flight.airframe import Airframe
from rotorwash.sim.flight.body import body_mass_kg
from rotorwash.sim.flight.gear import gear_height_m
from rotorwash.sim.flight.strikes import wreck
from rotorwash.sim.state.aircraft import GEAR_POINTS, Aircraft
from rotorwash.sim.state.effects import (
    AIRFRAME_STRIKE,
    DITCHED,
    ROTOR_STRIKE,
    RUBBLE_STRIKE,
    STRUCTURE_STRIKE,
    TAIL_ROTOR_STRIKE,
    TREE_STRIKE,
    Effects,
)
from rotorwash.sim.state.scenery import Wear
from rotorwash.sim.world.damage import fell, harm
from rotorwash.sim.world.solids import (
    Plant,
    blocks_near,
    ceiling_near_m,
    listed_in,
    nearest_of_plant_m,
    nearest_of_structure_m,
    plant_on,
    plots_near,
    standing_on,
)
from rotorwash.sim.world.world import TICKS_PER_CONTACT, World

_HULL_BALLS = 7
_PARTS = 2 + _HULL_BALLS + GEAR_POINTS
_THIN_M = 0.25
# What a crash does to a structure, in damage points: the rotors' share, and the airframe's energy.
_ROTOR_POINTS, _JOULES_FOR_A_POINT = 40.0, 20_000.0
_JOLT_MPS, _JOLT_SHARE, _GREATEST_JOLT_MPS = 0.1, 0.03, 1.0
_NO_PLANT = Plant(Vec3(0.0, 0.0, 0.0), 1.0, 0.0, 0.0, 0.0, False, False, 0.0)


class _Part(NamedTuple):
    """A disc with some thickness all round. With no radius it is a ball."""

    centre_m: Vec3
    normal: Vec3
    radius_m: float
    skin_m: float
    kind: int


class _Touch(NamedTuple):
    kind: int
    """Which part of the aircraft, as the effect for its strike, or −1 for none."""
    point_m: Vec3
    part_m: Vec3


@kernel
def meet_scenery(airframe: Airframe, aircraft: Aircraft, world: World, effects: Effects) -> None:
    """Before each tick's flight, so that water takes the aircraft before its gear can stand on it."""
    scenery, place_m = world.scenery, aircraft.position_m
    if cover_at(scenery.cover, place_m.x, place_m.y) == WATER:
        next_m = gear_height_m(airframe.gear, aircraft, scenery.ground) + aircraft.velocity_mps.z * TICK_S
        if next_m < 0.0:
            wreck(aircraft, effects, DITCHED, at_least(-aircraft.velocity_mps.z, 0.0), 0.0)
            return
    if aircraft.age_ticks % TICKS_PER_CONTACT == 0:
        reach_m = airframe.reach_m + 1.0
        if place_m.z - reach_m < ceiling_near_m(scenery, place_m.x, place_m.y, reach_m):
            collide(airframe, aircraft, world, effects, reach_m)


@entry
def collide(airframe: Airframe, aircraft: Aircraft, world: World, effects: Effects, reach_m: float) -> None:
    """With the first thing that it touches. It goes through one thing at a time."""
    scenery, place_m = world.scenery, vec(aircraft.position_m)
    blocks = blocks_near(scenery, place_m.x, place_m.y, reach_m)
    for row in range(blocks.south, blocks.north + 1):
        for place in range(listed_in(scenery, blocks.west, row)[0], listed_in(scenery, blocks.east, row)[1]):
            structure = int(scenery.listed[place])
            is_flattened = (
                scenery.structures[structure].crushable and world.wear.structures[structure].collapsed
            )
            if (
                not is_flattened
                and length(nearest_of_structure_m(world, structure, place_m) - place_m) < reach_m
            ):
                touch = _touch(airframe, aircraft, world, structure, _NO_PLANT)
                if touch.kind >= 0:
                    _hit_structure(aircraft, world, effects, structure, touch)
                    return
    plots = plots_near(scenery.cover, place_m.x, place_m.y, reach_m)
    for row in range(plots.south, plots.north + 1):
        for column in range(plots.west, plots.east + 1):
            kind = standing_on(world, Plot(column, row))
            if kind == FIELD:
                continue
            plant = plant_on(scenery, Plot(column, row), kind)
            away_m = place_m - plant.foot_m
            if (
                away_m.z > plant.height_m + reach_m
                or hypot(away_m.x, away_m.y) > plant.crown_radius_m + reach_m
            ):
                continue
            touch = _touch(airframe, aircraft, world, -1, plant)
            if touch.kind >= 0 and not plant.is_bush:
                wreck(aircraft, effects, TREE_STRIKE, float(touch.kind), 0.0)
                return
            if touch.kind >= 0 and fell(world.wear, Plot(column, row)):
                _crush(aircraft, world.wear, -1, touch, plant.foot_m)
                return


@kernel
def _hit_structure(aircraft: Aircraft, world: World, effects: Effects, structure: int, touch: _Touch) -> None:
    box, velocity_mps = world.scenery.structures[structure], vec(aircraft.velocity_mps)
    points = math.inf
    if box.crushable:
        _crush(aircraft, world.wear, structure, touch, Vec3(box.x_m, box.y_m, box.base_m))
    else:
        energy_j = 0.5 * body_mass_kg(aircraft) * dot(velocity_mps, velocity_mps)
        points = _ROTOR_POINTS + energy_j / _JOULES_FOR_A_POINT - box.material.ignores
        kind = RUBBLE_STRIKE if world.wear.structures[structure].collapsed else STRUCTURE_STRIKE
        wreck(aircraft, effects, kind, float(touch.kind), 0.0)
    harm(world, structure, touch.point_m, points, aircraft.entity)


@kernel
def _crush(aircraft: Aircraft, wear: Wear, structure: int, touch: _Touch, foot_m: Vec3) -> None:
    outward_m = touch.part_m - touch.point_m
    if length(outward_m) < 1e-6:
        # The part is already inside it.
        outward_m = touch.part_m - foot_m + Vec3(0.0, 0.0, 1e-3)
    normal, velocity_mps = unit(outward_m), vec(aircraft.velocity_mps)
    jolt_mps = _JOLT_MPS + _JOLT_SHARE * at_least(-dot(velocity_mps, normal), 0.0)
    store(aircraft.velocity_mps, velocity_mps + normal * at_most(jolt_mps, _GREATEST_JOLT_MPS))
    tally = wear.tally[0]
    if 0 <= tally.crushes < len(wear.crushes):
        crush = wear.crushes[tally.crushes]
        crush.tick, crush.aircraft, crush.structure = aircraft.age_ticks, aircraft.entity, structure
        store(crush.normal, normal)
        tally.crushes += 1
        tally.untold = 1


@kernel
def _touch(airframe: Airframe, aircraft: Aircraft, world: World, structure: int, plant: Plant) -> _Touch:
    """Against a structure, or with −1 a plant. Going to and fro between two shapes finds where they meet."""
    axes = axes_of(quat(aircraft.attitude))
    for index in range(_PARTS):
        part = _part(airframe, aircraft, axes, index)
        ours_m = part.centre_m
        for _ in range(4 if part.radius_m > 0.0 else 1):
            if structure < 0:
                theirs_m = nearest_of_plant_m(plant, ours_m)
            else:
                theirs_m = nearest_of_structure_m(world, structure, ours_m)
            arm_m = theirs_m - part.centre_m
            arm_m -= part.normal * dot(arm_m, part.normal)
            ours_m = part.centre_m + arm_m * at_most(part.radius_m / at_least(length(arm_m), 1e-9), 1.0)
            if length(ours_m - theirs_m) < part.skin_m:
                return _Touch(part.kind, theirs_m, part.centre_m)
    return _Touch(-1, axes.up, axes.up)


@kernel
def _part(airframe: Airframe, aircraft: Aircraft, axes: Axes, index: int) -> _Part:
    """The two rotors, then a row of balls from the nose to the tail, then the gear."""
    normal, radius_m, skin_m, kind = axes.up, 0.0, _THIN_M, AIRFRAME_STRIKE
    if index < 2:
        slot = airframe.second if index else airframe.first
        place_m, normal, radius_m = vec(slot.hub_m), out_of(axes, vec(slot.up)), slot.radius_m
        kind = ROTOR_STRIKE if slot.lifts > 0.0 else TAIL_ROTOR_STRIKE
    elif index < 2 + _HULL_BALLS:
        nose_m = Vec3(airframe.hull_x_m[0], airframe.hull_y_m[0], airframe.hull_z_m[0])
        tail_m = Vec3(airframe.hull_x_m[1], airframe.hull_y_m[1], airframe.hull_z_m[1])
        place_m, skin_m = nose_m + (tail_m - nose_m) * ((index - 1.5) / _HULL_BALLS), airframe.half_width_m
    else:
        gear, point = airframe.gear, index - 2 - _HULL_BALLS
        place_m = Vec3(gear.x_m[point], gear.y_m[point], gear.z_m[point])
    centre_m = vec(aircraft.position_m) + out_of(axes, place_m - vec(aircraft.centre_m))
    return _Part(centre_m, normal, radius_m, skin_m, kind)
