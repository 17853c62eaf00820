import math

import numpy as np
import pytest
from landscapes import charge_of, landscape, over_plain, patch, shoot, structure, world_of

from rotorwash.base.vector import Vec3
from rotorwash.content.scenario import load_scenario
from rotorwash.content.scenery.survey import buildings_of
from rotorwash.content.theatres.ground import height_at, heights_at
from rotorwash.protocol.battle import Struck
from rotorwash.sim.world.drivable import can_drive
from rotorwash.sim.world.sight import sight_line
from rotorwash.sim.world.sweep import cover_points, first_obstacle, foliage_points
from rotorwash.sim.world.trace import trace


@pytest.fixture(scope="module")
def cumberland():
    return load_scenario("first-light")


def across(world, height_m, y_m=0.0, ignoring=-1):
    return sight_line(world, over_plain(-2500, y_m, height_m), over_plain(2500, y_m, height_m), ignoring)


def test_a_hut_blocks_a_line_of_five_kilometres_and_only_where_it_stands():
    _, world = landscape(structure("hut"))
    assert across(world, 3.4) == across(world, 1.0, y_m=2.9) == math.inf
    assert across(world, 3.6) == across(world, 1.0, y_m=3.1) == across(world, 1.0, ignoring=0) == 0.0


def test_a_structure_blocks_along_its_heading():
    _, world = landscape(structure("wall", more="heading_deg = 90"))
    assert across(world, 1.0, y_m=0.2) == math.inf
    assert across(world, 1.0, y_m=0.4) == 0.0


def test_a_wood_conceals_by_the_depth_that_is_crossed():
    _, world = landscape(patch("woods", 0, 0, 40))
    assert across(world, 5.0) == pytest.approx(80.0, abs=14.0)
    assert 0.0 < across(world, 5.0, y_m=30.0) < across(world, 5.0)
    assert across(world, 23.0) == across(world, 5.0, y_m=60.0) == 0.0


def test_destroying_a_building_opens_a_sight_line_but_its_rubble_blocks_a_low_one():
    scenario, world = landscape(structure("house"))
    assert across(world, 4.0) == math.inf
    while not world.wear.structures[0].collapsed:
        shoot(world, over_plain(-50, 0, 4), over_plain(0, 0, 4), charge_of(scenario, "hydra-warhead"))
    assert (across(world, 4.0), across(world, 1.0)) == (0.0, math.inf)
    assert not can_drive(world, 0.0, 0.0)


def test_a_felled_tree_hides_nothing():
    scenario, world = landscape(patch("woods", 3, 3, 10))
    assert across(world, 5.0, y_m=3.0) > 10.0
    shoot(world, over_plain(3, 3, 50), over_plain(3, 3, 8), charge_of(scenario, "hellfire-warhead"))
    assert across(world, 5.0, y_m=3.0) == 0.0


def test_the_ground_stops_a_line_where_fine_steps_say_that_it_does(cumberland):
    """The lines run past the edges of the map too, and some along the grid's own axes."""
    world, ground, luck = world_of(cumberland), cumberland.ground, np.random.default_rng(1)
    shares, verdicts = np.linspace(0.0, 1.0, 4001), []
    for number in range(400):
        x_m, y_m = luck.uniform(-16_500, 16_500, (2, 1)) + luck.uniform(-1200, 1200, (2, 2))
        x_m[1] = x_m[0] if number % 10 == 0 else x_m[1]
        z_m = heights_at(ground, x_m, y_m) + luck.uniform(1, 90, 2)
        start, end = (Vec3(*each) for each in np.column_stack([x_m, y_m, z_m]).tolist())
        line = [first + (last - first) * shares for first, last in (x_m, y_m, z_m)]
        buried = shares[line[2] < heights_at(ground, *line[:2])]
        met = trace(world, start, end, -1)
        if met.struck != Struck.STRUCTURE:
            assert met.share == pytest.approx(buried[0] if buried.size else 1.0, abs=3e-4)
            assert (sight_line(world, start, end, -1) == math.inf) == bool(buried.size)
            verdicts.append(bool(buried.size))
    assert 100 < sum(verdicts) < 300


def test_every_building_of_every_village_stops_a_round_from_any_side(cumberland):
    world, luck = world_of(cumberland), np.random.default_rng(2)
    for building in buildings_of(cumberland.scenery, cumberland.catalogue):
        middle = Vec3(building.x_m, building.y_m, building.top_m - 0.1)
        way = Vec3(*luck.uniform(-6.0, 6.0, 2).tolist(), 4.0)
        met = trace(world, middle + way * 4.0, middle - way, -1).structure
        # A taller neighbour may stand in the way.
        assert building.id in (met, trace(world, middle + way * 4.0, middle - way, met).structure)


def test_a_line_that_is_split_into_steps_crosses_as_much_foliage_as_the_whole(cumberland):
    world, luck, depths_m = world_of(cumberland), np.random.default_rng(3), []
    for x_m, y_m in luck.uniform(-9000, 9000, (150, 2)).tolist():
        start = Vec3(x_m, y_m, height_at(cumberland.ground, x_m, y_m) + 40.0)
        line = (
            Vec3(x_m + 45.0, y_m - 30.0, height_at(cumberland.ground, x_m + 45.0, y_m - 30.0) + 3.0) - start
        )
        steps = [
            first_obstacle(world, start + line * (i / 5), start + line * ((i + 1) / 5), -1) for i in range(5)
        ]
        depths_m.append(sight_line(world, start, start + line, -1))
        assert sum(each.foliage_m for each in steps) == pytest.approx(depths_m[-1], abs=1.5)
    assert np.median(depths_m) > 10.0


def test_a_fast_round_cannot_tunnel_through_a_fence_and_goes_on_once_it_is_through():
    _, world = landscape(structure("fence"), structure("bunker", 20, 0))
    start, end = over_plain(-30, 0, 1), over_plain(30, 0, 1)
    assert first_obstacle(world, start, end, -1) == pytest.approx((29.9 / 60, Struck.STRUCTURE, 0, 0.0))
    assert first_obstacle(world, start, end, 0) == pytest.approx((46.5 / 60, Struck.STRUCTURE, 1, 0.0))
    assert cover_points(world, 0) < 1.0 < 100.0 < cover_points(world, 1)
    assert foliage_points(world, 1.0) < 1.0 < foliage_points(world, 30.0)


def test_a_round_tells_water_from_land_and_a_vehicle_keeps_to_the_land():
    _, world = landscape(patch("lakes", 0, 0, 100), ground="slope-8")
    wet, dry = (first_obstacle(world, Vec3(x, 0.0, 1600.0), Vec3(x, 0.0, 1400.0), -1) for x in (80.0, 400.0))
    assert (wet.struck, wet.share, dry.struck) == (Struck.WATER, pytest.approx(0.5), Struck.GROUND)
    assert (can_drive(world, 80.0, 0.0), can_drive(world, 400.0, 0.0)) == (False, True)


@pytest.mark.parametrize("far", [math.nan, math.inf, 1e300])
def test_a_line_to_nowhere_comes_back_at_once(far):
    _, world = landscape(structure("hut"))
    assert trace(world, over_plain(50, 0, 5), Vec3(far, 0.0, 200.0), -1).struck == Struck.AIR
