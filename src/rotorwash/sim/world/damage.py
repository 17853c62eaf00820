"""The one authority on damage to the scenery. Nothing else scars, fells or brings anything down."""

import math
from typing import NamedTuple

from rotorwash.base.kernel import entry, kernel
from rotorwash.base.scalar import at_least, at_most
from rotorwash.base.vector import Vec3, length
from rotorwash.content.scenery.plants import Plot, plant_id
from rotorwash.content.scenery.scenery import FIELD, WATER, cover_at
from rotorwash.content.theatres.ground import height_at
from rotorwash.sim.state.scenery import Wear
from rotorwash.sim.world.solids import (
    blocks_near,
    felled_count,
    listed_in,
    nearest_of_plant_m,
    nearest_of_structure_m,
    place_among_felled,
    plant_on,
    plots_near,
    standing_on,
)
from rotorwash.sim.world.world import World

# Walls hold a blast in, so that it does this many times its points, whatever they are made of.
_CONFINED = 2.0
# A scar's radius and a crater's, for each square root of a point.
_SCAR_M, _CRATER_M = 0.12, 0.17
# Lesser blows leave no mark, so that gunfire does not push the craters out of the ring.
_LEAST_SCAR, _LEAST_CRATER = 3.0, 15.0


class Charge(NamedTuple):
    """A warhead, in damage points. Blast and fragments fall evenly to nothing at their radii."""

    direct: float
    incendiary: float
    blast: float
    blast_radius_m: float
    fragments: float
    fragment_radius_m: float


@kernel
def damage_scenery(
    world: World, point_m: Vec3, charge: Charge, structure: int, inside: bool, by: int
) -> None:
    """`structure` is the one that was struck, or −1. With `inside`, the charge went off within its walls."""
    if structure >= 0 or charge.blast > 0.0 or charge.fragments > 0.0:
        burst(world, point_m, charge, structure, inside, by)


@entry
def burst(world: World, point_m: Vec3, charge: Charge, structure: int, inside: bool, by: int) -> None:
    """`damage_scenery`, compiled once for all of its callers."""
    if structure >= 0:
        _strike(world, structure, point_m, charge, inside, by)
        if inside and not world.wear.structures[structure].collapsed:
            return
    _shake_structures(world, point_m, charge, structure, by)
    if charge.blast > 0.0:
        _fell_plants(world, point_m, charge)
        ground_m = height_at(world.scenery.ground, point_m.x, point_m.y)
        points = points_at(charge.blast, charge.blast_radius_m, 3.0 * abs(point_m.z - ground_m))
        if (
            points >= _LEAST_CRATER
            and structure < 0
            and cover_at(world.scenery.cover, point_m.x, point_m.y) != WATER
        ):
            _mark(world.wear, Vec3(point_m.x, point_m.y, ground_m), _CRATER_M * math.sqrt(points), -1)


@kernel
def harm(world: World, structure: int, point_m: Vec3, points: float, by: int) -> None:
    """Add points that have told on a structure, at a place on it."""
    state, tally = world.wear.structures[structure], world.wear.tally[0]
    if state.collapsed or not points > 0.0:
        return
    state.damage = at_most(state.damage + points / world.scenery.structures[structure].toughness, 1.0)
    tally.revision += 1
    if state.damage == 1.0:
        state.collapsed, state.by, state.untold, tally.untold = 1, by, 1, 1
    elif points >= _LEAST_SCAR:
        _mark(world.wear, point_m, _SCAR_M * math.sqrt(points), structure)


@kernel
def fell(wear: Wear, plot: Plot) -> bool:
    """It fails once the table is full. The plant then stands for every purpose, and an event says so."""
    tally, count = wear.tally[0], felled_count(wear)
    if count == len(wear.felled):
        if not tally.felling_stopped:
            tally.felling_stopped = tally.untold = 1
        return False
    place = place_among_felled(wear, plant_id(plot))
    for row in range(count, place, -1):
        wear.felled[row].plant = wear.felled[row - 1].plant
    wear.felled[place].plant = plant_id(plot)
    tally.felled = count + 1
    tally.revision += 1
    return True


@kernel
def points_at(points: float, radius_m: float, distance_m: float) -> float:
    """Of blast or fragments, so far from the burst."""
    return points * (1.0 - distance_m / radius_m) if distance_m < radius_m else 0.0


@kernel
def _spread_points(world: World, structure: int, charge: Charge, distance_m: float) -> float:
    material = world.scenery.structures[structure].material
    blast = material.blast * points_at(charge.blast, charge.blast_radius_m, distance_m)
    return blast + material.fragments * points_at(charge.fragments, charge.fragment_radius_m, distance_m)


@kernel
def _strike(world: World, structure: int, point_m: Vec3, charge: Charge, inside: bool, by: int) -> None:
    material = world.scenery.structures[structure].material
    points = charge.direct + material.fire * charge.incendiary - material.ignores
    if inside:
        points = at_least(points, 0.0) + _CONFINED * charge.blast + material.fragments * charge.fragments
    else:
        points += _spread_points(world, structure, charge, 0.0)
    harm(world, structure, nearest_of_structure_m(world, structure, point_m), points, by)


@kernel
def _shake_structures(world: World, point_m: Vec3, charge: Charge, struck: int, by: int) -> None:
    scenery = world.scenery
    blocks = blocks_near(
        scenery, point_m.x, point_m.y, at_least(charge.blast_radius_m, charge.fragment_radius_m)
    )
    for row in range(blocks.south, blocks.north + 1):
        for column in range(blocks.west, blocks.east + 1):
            first, last = listed_in(scenery, column, row)
            for place in range(first, last):
                structure = int(scenery.listed[place])
                box = scenery.structures[structure]
                # One that several blocks list is dealt with in the block that is nearest to its middle.
                home = blocks_near(scenery, box.x_m, box.y_m, 0.0)
                is_home = column == max(blocks.west, min(home.west, blocks.east))
                is_home &= row == max(blocks.south, min(home.south, blocks.north))
                if is_home and structure != struck:
                    wall_m = nearest_of_structure_m(world, structure, point_m)
                    points = _spread_points(world, structure, charge, length(wall_m - point_m))
                    harm(world, structure, wall_m, points - box.material.ignores, by)


@kernel
def _fell_plants(world: World, point_m: Vec3, charge: Charge) -> None:
    plots = plots_near(world.scenery.cover, point_m.x, point_m.y, charge.blast_radius_m)
    for row in range(plots.south, plots.north + 1):
        for column in range(plots.west, plots.east + 1):
            kind = standing_on(world, Plot(column, row))
            if kind != FIELD:
                plant = plant_on(world.scenery, Plot(column, row), kind)
                distance_m = length(nearest_of_plant_m(plant, point_m) - point_m)
                if points_at(charge.blast, charge.blast_radius_m, distance_m) >= plant.toughness:
                    fell(world.wear, Plot(column, row))


@kernel
def _mark(wear: Wear, point_m: Vec3, radius_m: float, structure: int) -> None:
    tally = wear.tally[0]
    mark = wear.marks[tally.marks % len(wear.marks)]
    mark.x_m, mark.y_m, mark.z_m = point_m
    mark.radius_m, mark.structure = radius_m, structure
    tally.marks += 1
    tally.revision += 1
