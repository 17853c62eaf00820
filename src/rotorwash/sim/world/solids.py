"""The shapes of structures and plants as they now stand, and how to find those near a place."""

import math
from typing import NamedTuple

from rotorwash.base.kernel import kernel
from rotorwash.base.scalar import at_least, at_most, clamp, within
from rotorwash.base.trig import hypot
from rotorwash.base.vector import Vec3
from rotorwash.content.scenery.plants import BUSH, Plot, foot_m, grows, plant_id, size_of, species_of
from rotorwash.content.scenery.scenery import BLOCK_SHIFT, FIELD, PLOT_M, Cover, Scenery, Structure, cover_at
from rotorwash.content.theatres.ground import height_at
from rotorwash.sim.state.scenery import Wear
from rotorwash.sim.world.world import World


class Window(NamedTuple):
    """Columns and rows, with the last ones included."""

    west: int
    east: int
    south: int
    north: int


class Plant(NamedTuple):
    foot_m: Vec3
    height_m: float
    crown_radius_m: float
    crown_base_m: float
    trunk_radius_m: float
    conical: bool
    is_bush: bool
    toughness: float


@kernel
def _window(across: float, up: float, reach_x: float, reach_y: float, columns: int, rows: int) -> Window:
    return Window(
        _inside(across - reach_x, columns),
        _inside(across + reach_x, columns),
        _inside(up - reach_y, rows),
        _inside(up + reach_y, rows),
    )


@kernel
def _inside(place: float, count: int) -> int:
    """Even for a place that is not a number."""
    return int(at_most(place, count - 1.0)) if place > 0.0 else 0


@kernel
def blocks_near(scenery: Scenery, x_m: float, y_m: float, reach_m: float) -> Window:
    ground = scenery.ground
    per_x, per_y = 1.0 / (ground.cell_x_m * (1 << BLOCK_SHIFT)), 1.0 / (ground.cell_y_m * (1 << BLOCK_SHIFT))
    _, rows, columns = scenery.ceilings_m.shape
    across, up = (x_m - ground.west_m) * per_x, (y_m - ground.south_m) * per_y
    return _window(across, up, reach_m * per_x, reach_m * per_y, columns, rows)


@kernel
def plots_near(cover: Cover, x_m: float, y_m: float, reach_m: float) -> Window:
    """Those whose plants may come within the reach: a crown overhangs its plot by up to half of one."""
    rows, columns = cover.kinds.shape
    plots, reach = int(cover.cell_m / PLOT_M), reach_m / PLOT_M + 0.5
    across, up = (x_m - cover.west_m) / PLOT_M, (y_m - cover.south_m) / PLOT_M
    return _window(across, up, reach, reach, columns * plots, rows * plots)


@kernel
def ceiling_near_m(scenery: Scenery, x_m: float, y_m: float, reach_m: float) -> float:
    """Nothing on the map is higher than this, within the reach."""
    blocks, highest_m = blocks_near(scenery, x_m, y_m, reach_m), -math.inf
    for row in range(blocks.south, blocks.north + 1):
        for column in range(blocks.west, blocks.east + 1):
            highest_m = at_least(highest_m, float(scenery.ceilings_m[0, row, column]))
    return highest_m


@kernel
def listed_in(scenery: Scenery, column: int, row: int) -> tuple[int, int]:
    """The range of `scenery.listed` that holds this block's structures."""
    block = row * scenery.ceilings_m.shape[2] + column
    return scenery.listed[block], scenery.listed[block + 1]


@kernel
def top_of_m(world: World, structure: int) -> float:
    box = world.scenery.structures[structure]
    return box.rubble_top_m if world.wear.structures[structure].collapsed else box.top_m


@kernel
def in_box_axes(box: Structure, east_m: float, north_m: float) -> tuple[float, float]:
    """Along it, and across it to the right."""
    return east_m * box.along_x + north_m * box.along_y, east_m * box.along_y - north_m * box.along_x


@kernel
def nearest_of_structure_m(world: World, structure: int, point_m: Vec3) -> Vec3:
    box = world.scenery.structures[structure]
    along_m, across_m = in_box_axes(box, point_m.x - box.x_m, point_m.y - box.y_m)
    along_m, across_m = within(along_m, box.half_length_m), within(across_m, box.half_width_m)
    return Vec3(
        box.x_m + along_m * box.along_x + across_m * box.along_y,
        box.y_m + along_m * box.along_y - across_m * box.along_x,
        clamp(point_m.z, box.base_m, top_of_m(world, structure)),
    )


@kernel
def felled_count(wear: Wear) -> int:
    # A damaged snapshot must not send a search off the end of the table.
    return max(0, min(wear.tally[0].felled, len(wear.felled)))


@kernel
def place_among_felled(wear: Wear, plant: int) -> int:
    """How many of them have lower ids."""
    low, high = 0, felled_count(wear)
    while low < high:
        middle = (low + high) >> 1
        if wear.felled[middle].plant < plant:
            low = middle + 1
        else:
            high = middle
    return low


@kernel
def standing_on(world: World, plot: Plot) -> int:
    """The plot's cover if a plant still stands there, and otherwise FIELD."""
    cover, wear = world.scenery.cover, world.wear
    kind = cover_at(
        cover, cover.west_m + (plot.column + 0.5) * PLOT_M, cover.south_m + (plot.row + 0.5) * PLOT_M
    )
    if not grows(kind):
        return FIELD
    place = place_among_felled(wear, plant_id(plot))
    return FIELD if place < felled_count(wear) and wear.felled[place].plant == plant_id(plot) else kind


@kernel
def plant_on(scenery: Scenery, plot: Plot, kind: int) -> Plant:
    number, size = species_of(plot, kind), size_of(plot)
    species = scenery.species[number]
    x_m, y_m = foot_m(scenery.cover, plot, kind)
    height_m = species.height_m * size
    return Plant(
        Vec3(x_m, y_m, height_at(scenery.ground, x_m, y_m)),
        height_m,
        species.crown_radius_m * size,
        species.crown_base * height_m,
        species.trunk_radius_m,
        species.conical != 0,
        number == BUSH,
        species.toughness,
    )


@kernel
def nearest_of_plant_m(plant: Plant, point_m: Vec3) -> Vec3:
    """At the point's own height, so far as the plant reaches it."""
    offset_m = point_m - plant.foot_m
    up_m = clamp(offset_m.z, 0.0, plant.height_m)
    share = (up_m - plant.crown_base_m) / (plant.height_m - plant.crown_base_m)
    width = 0.0
    if share >= 0.0:
        width = 1.0 - share if plant.conical else 2.0 * math.sqrt(at_least(share * (1.0 - share), 0.0))
    radius_m = at_least(width * plant.crown_radius_m, plant.trunk_radius_m)
    inward = radius_m / at_least(hypot(offset_m.x, offset_m.y), radius_m)
    return plant.foot_m + Vec3(offset_m.x * inward, offset_m.y * inward, up_m)
