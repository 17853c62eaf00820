import os
import subprocess
import sys
from itertools import combinations

import numpy as np
import pytest
from flying import mission_file
from landscapes import patch, structure
from manual import additions, page

from rotorwash import InputError
from rotorwash.content.scenario import load_scenario
from rotorwash.content.scenery.build import APPROACH_M, build_scenery
from rotorwash.content.scenery.layout import Layout, Site
from rotorwash.content.scenery.rasters import points_along
from rotorwash.content.scenery.scenery import WATER, WOODS, cover_at
from rotorwash.content.scenery.spec import ScenerySpec
from rotorwash.content.scenery.survey import buildings_of, plants_within, roads_of
from rotorwash.content.techref import works
from rotorwash.content.techref.catalogue import load_catalogue
from rotorwash.content.theatres.cover import CoverSpec
from rotorwash.content.theatres.ground import height_at, heights_at
from rotorwash.content.theatres.saving import save_theatre
from rotorwash.content.theatres.theatre import Manifest, Theatre, load_theatre

_HASH_CUMBERLAND = """
import hashlib
from rotorwash.content.scenery.build import Layout, build_scenery
from rotorwash.content.scenery.survey import plants_within
from rotorwash.content.techref.catalogue import load_catalogue
from rotorwash.content.theatres.theatre import load_theatre
scenery = build_scenery(load_theatre("cumberland"), load_catalogue(), Layout(pads=((3700.0, 1700.0, 25.0),)))
parts = scenery.cover.kinds, scenery.skyline.heights_m, *scenery[3:], *plants_within(scenery, 0, 0, 900, 900)
digest = hashlib.sha256(b"".join(each.tobytes() for each in parts)).hexdigest()
"""


@pytest.fixture(scope="module")
def catalogue():
    return load_catalogue()


@pytest.fixture(scope="module")
def cumberland():
    return load_scenario("first-light").scenery


def theatre_of(heights_m, cell_m, **cover):
    manifest = Manifest(
        title="Made up", latitude=0, longitude=0, cell_x_m=cell_m, cell_y_m=cell_m, cover=CoverSpec(**cover)
    )
    return Theatre("", manifest, np.asarray(heights_m, np.float32))


def nearest_m(places, points_m):
    return min(np.hypot(*(points_m[:, :2] - place).T).min() for place in places)


def test_placement_is_the_same_in_another_process_on_the_plainest_processor():
    here = {}
    exec(_HASH_CUMBERLAND, here)
    extensions = " ".join(np.show_config("dicts")["SIMD Extensions"].get("found", []))
    plainest = {"NUMBA_CPU_NAME": "generic", "NPY_DISABLE_CPU_FEATURES": extensions, "PYTHONHASHSEED": "7"}
    command = [sys.executable, "-c", f"{_HASH_CUMBERLAND}print(digest)"]
    assert subprocess.check_output(command, env=os.environ | plainest, text=True).strip() == here["digest"]


def test_woods_take_the_steep_ground_and_villages_and_roads_the_gentle(cumberland, catalogue):
    def slopes(x_m, y_m):
        east_m, north_m = (heights_at(cumberland.ground, x_m + dx, y_m + dy) for dx, dy in ((20, 0), (0, 20)))
        here_m = heights_at(cumberland.ground, x_m, y_m)
        return np.hypot(east_m - here_m, north_m - here_m) / 20

    x_m, y_m = np.random.default_rng(1).uniform(-14_000, 14_000, (2, 4000))
    wooded = np.array([cover_at(cumberland.cover, *each) == WOODS for each in zip(x_m, y_m, strict=True)])
    assert wooded.mean() == pytest.approx(0.68, abs=0.04)
    steep = np.median(slopes(x_m, y_m)[wooded])
    homes_m = np.array([(each.x_m, each.y_m) for each in buildings_of(cumberland, catalogue)])
    roads_m = points_along([each.points_m for each in roads_of(cumberland)], 50.0)
    assert len(homes_m) > 200 and len(roads_m) > 1000
    for places_m in (homes_m.T, roads_m.T[:2], (x_m[~wooded], y_m[~wooded])):
        assert np.median(slopes(*places_m)) < 0.5 * steep


def test_the_roads_join_every_village_into_one_network(cumberland):
    roads = roads_of(cumberland)
    ends = [{road.points_m[0], road.points_m[-1]} for road in roads if road.paved]
    reached = set(ends[0])
    for _ in ends:
        reached.update(*(each for each in ends if each & reached))
    middles_m = [np.mean(road.points_m, axis=0) for road in roads if not road.paved]
    assert len(middles_m) > 10
    assert max(nearest_m([each], np.array(list(reached))) for each in middles_m) < 1.0


def test_no_building_stands_in_another_or_on_a_road(cumberland, catalogue):
    buildings = buildings_of(cumberland, catalogue)
    roads_m = points_along([each.points_m for each in roads_of(cumberland)], 5.0)
    discs = [
        (each.x_m, each.y_m, 0.5 * np.hypot(each.spec.length_m, each.spec.width_m)) for each in buildings
    ]
    assert all(abs(complex(a[0] - b[0], a[1] - b[1])) > a[2] + b[2] for a, b in combinations(discs, 2))
    assert all(nearest_m([each[:2]], roads_m) > each[2] + 4.0 for each in discs)


def test_the_skyline_clears_every_crown_and_roof_and_is_the_ground_at_a_pad(cumberland, catalogue):
    plants = plants_within(cumberland, -3000, -1500, 4000, 1500)
    assert len(plants.ids) > 50_000
    for angle in np.linspace(0.0, 6.0, 7):
        rim_m = (
            plants.x_m + plants.crown_radius_m * np.sin(angle),
            plants.y_m + plants.crown_radius_m * np.cos(angle),
        )
        assert (heights_at(cumberland.skyline, *rim_m) >= plants.z_m + plants.height_m).all()
    assert all(
        height_at(cumberland.skyline, each.x_m, each.y_m) >= each.top_m
        for each in buildings_of(cumberland, catalogue)
    )
    assert height_at(cumberland.skyline, -6900.0, 1990.0) == height_at(cumberland.ground, -6900.0, 1990.0)


def test_tiles_share_no_plant_and_miss_none(cumberland):
    whole = plants_within(cumberland, -500, 0, 500, 400)
    halves = [
        plants_within(cumberland, west_m, 0, east_m, 400) for west_m, east_m in ((-500, 33.3), (33.3, 500))
    ]
    assert sorted(np.concatenate([each.ids for each in halves])) == sorted(set(whole.ids)) != []
    assert len(plants_within(cumberland, 1e6, 1e6, 2e6, 2e6).ids) == 0


def test_what_a_mission_needs_is_kept_clear_of_trees_and_villages(cumberland, catalogue):
    church, other = [each for each in buildings_of(cumberland, catalogue) if each.type == "church"][:2]
    track = ((church.x_m - 900.0, church.y_m - 500.0), (church.x_m + 900.0, church.y_m + 500.0))
    bunker = Site("bunker", "Keep", -2000.0, 0.0, 0.0)
    layout = Layout(
        structures=(bunker,),
        pads=((-3000.0, 0.0, 20.0),),
        tracks=(track,),
        emplacements=((other.x_m, other.y_m, 12.0),),
    )
    scenery = build_scenery(load_theatre("cumberland"), catalogue, layout)
    first, *others = buildings_of(scenery, catalogue)
    assert (first.id, first.name, first.x_m) == (0, "Keep", -2000.0)
    assert roads_of(scenery)[-1] == (track, False)
    homes_m = np.array([(each.x_m, each.y_m) for each in others])
    for places, clear_m in (
        (points_along([track], 10.0)[:, :2], 8.0),
        ([(other.x_m, other.y_m)], 12.0),
        ([(-3000.0, 0.0)], APPROACH_M),
        ([(-2000.0, 0.0)], 12.0),
    ):
        plants = plants_within(scenery, *np.min(places, axis=0) - 600, *np.max(places, axis=0) + 600)
        assert nearest_m(places, np.vstack([homes_m, np.column_stack([plants.x_m, plants.y_m])])) > clear_m


def test_a_mission_lays_a_village_and_a_road_on_bare_ground_and_may_ask_for_woods():
    road = "[[scenery.roads]]\npoints = [{ x_m = 0, y_m = 900 }, { x_m = 500, y_m = 1100 }]\n"
    more = (
        "[scenery]\nwooded = 0.3\n" + patch("villages", 0, 900, 150) + road + patch("clearings", 2000, 0, 300)
    )
    scenario = load_scenario(str(mission_file(more=more)))
    buildings = buildings_of(scenario.scenery, scenario.catalogue)
    assert len(buildings) > 10 and all(np.hypot(each.x_m, each.y_m - 900) < 220 for each in buildings)
    assert roads_of(scenario.scenery)[0] == (((0.0, 900.0), (500.0, 1100.0)), True)
    assert (scenario.scenery.cover.kinds == WOODS).mean() == pytest.approx(0.3, abs=0.03)
    assert len(plants_within(scenario.scenery, 1800, -200, 2200, 200).ids) == 0


@pytest.mark.parametrize(
    ("more", "words"),
    [
        (structure("hose"), "no structure is called 'hose'.*house"),
        (patch("lakes", 99_000, 0, 50), "scenery.lakes.*off the map"),
        ("[scenery]\nwooded = 2", "wooded.*at most 1"),
    ],
)
def test_a_fault_in_the_scenery_is_named(more, words):
    with pytest.raises(InputError, match=words):
        load_scenario(str(mission_file(more=more)))


@pytest.mark.parametrize(("floor_m", "cover", "level_m"), [(-200, {"sea_level_m": 5.0}, 5.0), (0, {}, 0.0)])
def test_an_island_stands_in_level_water_and_is_settled_only_ashore(catalogue, floor_m, cover, level_m):
    across = np.linspace(-1.0, 1.0, 101)
    heights_m = np.maximum(60.0 - 150.0 * np.hypot(across, across[:, None]) ** 2, floor_m)
    scenery = build_scenery(theatre_of(heights_m, 120.0, settled=1.0, **cover), catalogue, Layout())
    rows, columns = np.nonzero(scenery.cover.kinds == WATER)
    assert 0.55 < len(rows) / scenery.cover.kinds.size < 0.75
    x_m, y_m = (-6000.0 + 14.0 * (each[::7] + 0.5) for each in (columns, rows))
    assert heights_at(scenery.ground, x_m, y_m) == pytest.approx(level_m, abs=1e-9)
    assert min(each.base_m for each in buildings_of(scenery, catalogue)) > level_m


@pytest.mark.parametrize(("shape", "cell_m"), [((2, 2), 0.5), ((2, 200), 90.0), ((5, 5), 300.0)])
def test_a_small_or_thin_plain_is_dry_land(catalogue, shape, cell_m):
    scenery = build_scenery(theatre_of(np.full(shape, 50.0), cell_m), catalogue, Layout())
    assert not (scenery.cover.kinds == WATER).any() and scenery.ceilings_m.max() >= 50.0


def test_the_largest_theatre_has_woods_and_villages_in_bounded_memory(catalogue):
    waves = np.sin(np.linspace(0.0, 90.0, 251))
    scenery = build_scenery(theatre_of(500.0 + 200.0 * waves * waves[:, None], 1000.0), catalogue, Layout())
    assert scenery.cover.kinds.nbytes <= 16_000_000 and len(scenery.structures) > 1000
    assert len(plants_within(scenery, 118_000, 118_000, 125_000, 125_000).ids) > 50_000


def test_a_theatres_cover_is_saved_with_it_and_is_part_of_its_digest(tmp_path):
    usual, coastal = (theatre_of(np.zeros((3, 3)), 90.0, **cover) for cover in ({}, {"sea_level_m": 2.0}))
    save_theatre(tmp_path, coastal.manifest, coastal.heights_m)
    assert load_theatre(str(tmp_path)).digest == coastal.digest != usual.digest


def test_the_manuals_example_builds_and_the_manual_names_every_key(catalogue):
    manual = "".join(map(page, ("missions", "theatres", "catalogue", "combat")))
    (added,) = (each for each in additions("raid.toml") if "[scenery]" in each)
    example = added.partition("[[objectives]]")[0].replace('at = "Depot"', "y_m = 400")
    scenery = load_scenario(str(mission_file(more=example))).scenery
    assert (
        buildings_of(scenery, catalogue)[0].name == "Fuel dump" and cover_at(scenery.cover, 0, -900) == WATER
    )
    tables = (ScenerySpec, works.MaterialSpec, works.StructureSpec, works.FoliageSpec)
    names = [key for each in tables for key in each.__struct_fields__] + catalogue.ids("structure")
    assert [each for each in names if f"`{each}`" not in manual] == []
