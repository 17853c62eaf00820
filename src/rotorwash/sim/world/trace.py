"""Follows a straight line through the world. Sight and gunfire both go by this, and so they agree."""

import math
from typing import NamedTuple

from rotorwash.base.kernel import entry, kernel
from rotorwash.base.scalar import at_least, at_most, blend, clamp
from rotorwash.base.vector import Vec3, length
from rotorwash.content.scenery.plants import Plot, size_of, species_of
from rotorwash.content.scenery.scenery import BLOCK_SHIFT, FIELD, PLOT_M, TIERS, WATER, cover_at
from rotorwash.content.theatres.ground import Ground, mirrored
from rotorwash.protocol.battle import Struck
from rotorwash.sim.world.solids import in_box_axes, listed_in, standing_on, top_of_m
from rotorwash.sim.world.world import World

MOST_FOLIAGE_M = 100.0
AIR = int(Struck.AIR)

_GROUND, _WATER, _STRUCTURE = int(Struck.GROUND), int(Struck.WATER), int(Struck.STRUCTURE)
# A plant's leaves fill its plot from the ground to this share of its height, as the mean of a round crown.
_CANOPY = 0.85
# A line may end on the ground itself.
_GRAZE_M = 0.001
_NUDGE = 1e-7
_FURTHEST_CELLS = 1e6


class Obstacle(NamedTuple):
    share: float
    """How far along the line it is: 1 if there is none."""
    struck: int
    structure: int
    """−1 unless a structure or its rubble was struck."""
    foliage_m: float
    """The depth crossed on the way. Counting stops soon after `MOST_FOLIAGE_M`."""


class _Axis(NamedTuple):
    """The line along one axis of a grid, in cells."""

    start: float
    run: float
    per_cell: float
    onward: int


class _Stretch(NamedTuple):
    """A part of the line, with its height above the ground at each end."""

    first: float
    last: float
    first_m: float
    last_m: float


@entry
def trace(world: World, start: Vec3, end: Vec3, ignoring: int) -> Obstacle:
    """It strides over a block that it clears, and otherwise goes down a tier, as far as single cells."""
    scenery, ground, line_m = world.scenery, world.scenery.ground, end - start
    east = _axis(start.x - ground.west_m, line_m.x, ground.cell_x_m)
    north = _axis(start.y - ground.south_m, line_m.y, ground.cell_y_m)
    if not abs(east.start) + abs(east.run) + abs(north.start) + abs(north.run) < _FURTHEST_CELLS:
        return Obstacle(1.0, AIR, -1, 0.0)
    rows, columns = ground.heights_m.shape
    tallest_m = 0.0
    for species in scenery.species:
        tallest_m = at_least(tallest_m, _CANOPY * species.height_m)
    length_m = length(line_m)
    share, limit, structure, foliage_m, tier = 0.0, 1.0, -1, 0.0, TIERS
    column, row = _cell(east, 0.0), _cell(north, 0.0)
    while share < limit:
        shift = BLOCK_SHIFT * tier
        across, up = column >> shift, row >> shift
        leaving = at_most(at_most(_leaves(east, across, shift), _leaves(north, up, shift)), limit)
        if tier:
            on_map = across >= 0 and up >= 0 and (across + 1) << shift < columns and (up + 1) << shift < rows
            lowest_m = start.z + line_m.z * (leaving if line_m.z < 0.0 else share)
            if not (on_map and lowest_m > scenery.ceilings_m[tier - 1, up, across]):
                tier -= 1
                if not tier:
                    limit, structure = _first_wall(
                        world, across, up, start, line_m, ignoring, limit, structure
                    )
                continue
        else:
            stretch, lands = _over_cell(ground, east, north, column, row, start.z, line_m.z, share, leaving)
            if foliage_m < MOST_FOLIAGE_M and at_most(stretch.first_m, stretch.last_m) < tallest_m:
                foliage_m += length_m * _leafy_share(world, start, line_m, stretch)
            if lands:
                there = start + line_m * stretch.last
                is_wet = cover_at(scenery.cover, there.x, there.y) == WATER
                return Obstacle(stretch.last, _WATER if is_wet else _GROUND, -1, foliage_m)
        share = leaving
        next_column, next_row = _cell(east, share), _cell(north, share)
        # The bits that change tell the widest block that it has just left.
        crossed = (next_column ^ column) | (next_row ^ row)
        column, row = next_column, next_row
        while tier < TIERS and crossed >> (BLOCK_SHIFT * (tier + 1)):
            tier += 1
    return Obstacle(limit, AIR if structure < 0 else _STRUCTURE, structure, foliage_m)


@kernel
def _axis(start_m: float, run_m: float, cell_m: float) -> _Axis:
    return _Axis(start_m / cell_m, run_m / cell_m, cell_m / at_least(abs(run_m), 1e-30), int(run_m >= 0.0))


@kernel
def _cell(axis: _Axis, share: float) -> int:
    """On an edge, the one that it is about to enter."""
    return math.floor(axis.start + axis.run * share + (_NUDGE if axis.onward else -_NUDGE))


@kernel
def _leaves(axis: _Axis, block: int, shift: int) -> float:
    return abs(((block + axis.onward) << shift) - axis.start) * axis.per_cell


@kernel
def _over_cell(
    ground: Ground,
    east: _Axis,
    north: _Axis,
    column: int,
    row: int,
    start_z: float,
    rise_m: float,
    first: float,
    last: float,
) -> tuple[_Stretch, bool]:
    """Cut short where it meets the ground, if it does. Its height bends only over the cell's diagonal."""
    heights_m = ground.heights_m
    rows, columns = heights_m.shape
    left = mirrored(column, columns)
    right = mirrored(column + 1, columns)
    low = mirrored(row, rows)
    high = mirrored(row + 1, rows)
    corners_m = (
        start_z - heights_m[low, left],
        start_z - heights_m[low, right],
        start_z - heights_m[high, left],
        start_z - heights_m[high, right],
    )
    across, up = east.start - column, north.start - row
    skew = north.run - east.run
    bend = clamp((across - up) / skew, first, last) if skew != 0.0 else first
    first_m = _blended(corners_m, across + east.run * first, up + north.run * first) + rise_m * first
    bend_m = _blended(corners_m, across + east.run * bend, up + north.run * bend) + rise_m * bend
    last_m = _blended(corners_m, across + east.run * last, up + north.run * last) + rise_m * last
    if first_m < -_GRAZE_M:
        return _Stretch(first, first, 0.0, 0.0), True
    if bend_m < -_GRAZE_M:
        return _Stretch(first, blend(first, bend, _zero_at(first_m, bend_m)), first_m, 0.0), True
    if last_m < -_GRAZE_M:
        return _Stretch(first, blend(bend, last, _zero_at(bend_m, last_m)), first_m, 0.0), True
    return _Stretch(first, last, first_m, last_m), False


@kernel
def _blended(corners: tuple[float, float, float, float], across: float, up: float) -> float:
    south_west, south_east, north_west, north_east = corners
    if across >= up:
        return south_west + (south_east - south_west) * across + (north_east - south_east) * up
    return south_west + (north_east - north_west) * across + (north_west - south_west) * up


@kernel
def _zero_at(first: float, last: float) -> float:
    return at_least(first / (first - last), 0.0)


@kernel
def _leafy_share(world: World, start: Vec3, line_m: Vec3, stretch: _Stretch) -> float:
    cover = world.scenery.cover
    east = _axis(start.x - cover.west_m, line_m.x, PLOT_M)
    north = _axis(start.y - cover.south_m, line_m.y, PLOT_M)
    share, height_m, leafy = stretch.first, stretch.first_m, 0.0
    while share < stretch.last:
        plot = Plot(_cell(east, share), _cell(north, share))
        leaving = at_most(at_most(_leaves(east, plot.column, 0), _leaves(north, plot.row, 0)), stretch.last)
        next_m = blend(
            stretch.first_m, stretch.last_m, (leaving - stretch.first) / (stretch.last - stretch.first)
        )
        kind = standing_on(world, plot)
        if kind != FIELD:
            top_m = _CANOPY * world.scenery.species[species_of(plot, kind)].height_m * size_of(plot)
            under = (top_m - at_most(height_m, next_m)) / at_least(abs(next_m - height_m), 1e-9)
            leafy += (leaving - share) * clamp(under, 0.0, 1.0)
        share, height_m = leaving, next_m
    return leafy


@kernel
def _first_wall(
    world: World, column: int, row: int, start: Vec3, line_m: Vec3, ignoring: int, limit: float, nearest: int
) -> tuple[float, int]:
    """`limit` and `nearest`, unless one of this block's structures comes sooner."""
    scenery = world.scenery
    _, rows, columns = scenery.ceilings_m.shape
    first, last = listed_in(scenery, max(0, min(column, columns - 1)), max(0, min(row, rows - 1)))
    for place in range(first, last):
        structure = int(scenery.listed[place])
        box, top_m = scenery.structures[structure], top_of_m(world, structure)
        along_m, across_m = in_box_axes(box, start.x - box.x_m, start.y - box.y_m)
        run_along_m, run_across_m = in_box_axes(box, line_m.x, line_m.y)
        span = _within_slab((0.0, limit), along_m, run_along_m, box.half_length_m)
        span = _within_slab(span, across_m, run_across_m, box.half_width_m)
        span = _within_slab(span, start.z - 0.5 * (top_m + box.base_m), line_m.z, 0.5 * (top_m - box.base_m))
        if span[0] < span[1] and structure != ignoring:
            limit, nearest = span[0], structure
    return limit, nearest


@kernel
def _within_slab(
    span: tuple[float, float], start_m: float, run_m: float, half_m: float
) -> tuple[float, float]:
    per_m = 1.0 / at_least(abs(run_m), 1e-30)
    to_middle_m = -start_m if run_m >= 0.0 else start_m
    return at_least(span[0], (to_middle_m - half_m) * per_m), at_most(span[1], (to_middle_m + half_m) * per_m)
