import re
from pathlib import Path

import numpy as np
import pytest
from landscapes import charge_of, landscape, over_plain, patch, shoot, structure

from rotorwash.content.scenery.survey import buildings_of, plants_within
from rotorwash.protocol.scenery import UNTOUCHED, FellingStopped, StructureCollapsed
from rotorwash.sim.state.scenery import MOST_FELLED, MOST_MARKS
from rotorwash.sim.world.changes import drain_scenery, scenery_changes
from rotorwash.sim.world.damage import Charge, damage_scenery
from rotorwash.sim.world.sight import sight_line

MANUAL = Path(__file__).parents[3] / "docs" / "combat.md"
ONE_OF_EACH = (
    "tent", "hut", "barn", "warehouse", "cottage", "house",
    "church", "barracks", "hangar", "revetment", "command-post", "bunker",
)  # fmt: skip
BULLET = Charge(1.0, 0.0, 0.0, 0.0, 0.0, 0.0)


def fire_at(world, y_m, charge, inside=False):
    return shoot(world, over_plain(-60, y_m, 1), over_plain(0, y_m, 1), charge, inside)


def rocket_table():
    scenario, world = landscape(*(structure(kind, 0, 200 * i) for i, kind in enumerate(ONE_OF_EACH)))
    rocket = charge_of(scenario, "hydra-warhead")
    for building in buildings_of(scenario.scenery, scenario.catalogue):
        state, rockets = world.wear.structures[building.id], 1
        fire_at(world, building.y_m, rocket)
        marks = scenery_changes(world.wear).marks
        scars_m = marks["radius_m"][marks["structure"] == building.id]
        left = "rubble" if state.collapsed else f"a scar {2 * scars_m[0]:.1f} m across"
        first = f"{state.damage:.0%} | {left}"
        while not state.collapsed:
            fire_at(world, building.y_m, rocket)
            rockets += 1
        yield f"| `{building.spec.material}` | `{building.type}` | {first} | {rockets} |"
    assert len({each.spec.material for each in buildings_of(scenario.scenery, scenario.catalogue)}) == 12


def test_the_manual_shows_what_one_rocket_does_to_each_of_the_twelve_materials():
    shown = re.findall(
        r"^\| `[\w-]+` \| `[\w-]+` \| \d+%.*", MANUAL.read_text(encoding="utf-8"), re.MULTILINE
    )
    assert shown == list(rocket_table())


def test_the_same_rocket_collapses_a_hut_scars_masonry_where_it_struck_and_barely_marks_a_bunker():
    scenario, world = landscape(structure("hut"), structure("house", 0, 200), structure("bunker", 0, 400))
    for y_m in (0, 204, 400):
        fire_at(world, y_m, charge_of(scenario, "hydra-warhead"))
    changes = scenery_changes(world.wear)
    hut, house, bunker = changes.structures
    assert hut["collapsed"] and 0.1 < house["damage"] < 0.3 and 0.0 < bunker["damage"] < 0.03
    scar = changes.marks[changes.marks["structure"] == 1][0]
    assert (scar["x_m"], scar["y_m"], scar["z_m"]) == pytest.approx(over_plain(-4, 204, 1))
    assert scar["radius_m"] < 2.0


def test_damage_adds_up_and_the_collapse_is_told_once_with_who_did_it():
    scenario, world = landscape(structure("house", more='name = "The mill"'))
    damages = []
    while not world.wear.structures[0].collapsed:
        assert drain_scenery(scenario, world.wear, 12) == []
        fire_at(world, 0, charge_of(scenario, "hydra-warhead"))
        damages.append(float(world.wear.structures[0].damage))
    assert damages[:-1] == pytest.approx(damages[0] * np.arange(1, len(damages))) and len(damages) > 3
    assert drain_scenery(scenario, world.wear, 24) == [StructureCollapsed(24, 0, "The mill", 7)]
    fire_at(world, 0, charge_of(scenario, "hydra-warhead"))
    assert drain_scenery(scenario, world.wear, 36) == []


def test_bullets_wear_down_a_tent_and_leave_masonry_and_bare_ground_as_they_were():
    _, world = landscape(structure("house"), structure("tent", 0, 200))
    for _ in range(20):
        fire_at(world, 0, BULLET)
        shoot(world, over_plain(0, 90, 9), over_plain(0, 100, -1), BULLET)
    assert scenery_changes(world.wear) is UNTOUCHED
    for _ in range(20):
        fire_at(world, 200, BULLET)
    assert world.wear.structures[1].collapsed


def test_a_burst_inside_does_more_to_the_structure_and_spares_its_neighbour():
    def damages(inside):
        scenario, world = landscape(structure("command-post"), structure("tent", -9, 7))
        fire_at(world, 0, charge_of(scenario, "hydra-warhead"), inside)
        return [each.damage for each in world.wear.structures]

    (outer, beside_outer), (inner, beside_inner) = damages(False), damages(True)
    assert inner > 3.0 * outer and beside_outer > 0.5 and beside_inner == 0.0


def test_a_near_miss_tells_by_its_distance_and_once_wherever_the_structure_stands():
    # Some of these lie across the edges of the blocks that list them.
    places_m = [(200.0 * i + 12.5 * i, 212.5 * i) for i in range(8)]
    scenario, world = landscape(*(structure("warehouse", *each) for each in places_m))
    for x_m, y_m in places_m:
        damage_scenery(
            world, over_plain(x_m + 13, y_m, 0), charge_of(scenario, "hydra-warhead"), -1, False, 0
        )
    points = 90 * (1 - 5 / 10) + 0.5 * 14 * (1 - 5 / 25) - 0.5
    expected = points / scenario.scenery.structures[0].toughness
    assert scenery_changes(world.wear).structures["damage"] == pytest.approx([expected] * 8)


def test_the_newest_craters_are_kept_and_water_takes_none():
    scenario, world = landscape(patch("lakes", 0, -500, 100))
    rocket = charge_of(scenario, "hydra-warhead")
    for x_m in range(MOST_MARKS + 10):
        damage_scenery(world, over_plain(x_m, 0, 0), rocket, -1, False, 0)
    damage_scenery(world, over_plain(0, -500, 0), rocket, -1, False, 0)
    damage_scenery(world, over_plain(0, 500, 9), rocket, -1, False, 0)
    assert scenery_changes(world.wear).marks["x_m"].tolist() == list(range(10, MOST_MARKS + 10))


def test_when_no_more_trees_can_fall_it_is_told_once_and_the_rest_still_stand():
    scenario, world = landscape(patch("woods", 0, 0, 1000))
    for x_m in (-600, -200, 200, 600):
        for y_m in (-200, 200):
            damage_scenery(
                world, over_plain(x_m, y_m, 5), Charge(0.0, 0.0, 1e5, 150.0, 0.0, 0.0), -1, False, 0
            )
    felled = scenery_changes(world.wear).felled
    assert len(np.unique(felled)) == MOST_FELLED and (np.diff(felled) > 0).all()
    assert np.isin(felled, plants_within(scenario.scenery, -1100, -1100, 1100, 1100).ids).all()
    assert [drain_scenery(scenario, world.wear, 12) for _ in range(2)] == [
        [FellingStopped(12, MOST_FELLED)],
        [],
    ]
    first, last = (
        sight_line(world, over_plain(x, y, 5), over_plain(x + 40, y, 5), -1)
        for x, y in ((-600, -200), (600, 200))
    )
    assert (first, last) == (0.0, pytest.approx(40.0))


def test_a_structure_starts_with_the_damage_that_its_mission_gives_and_rubble_is_no_target():
    placed = (
        structure("tent", 100.0 * damage, more=f'side = "enemy"\ndamage = {damage}') for damage in (0.5, 1)
    )
    scenario, world = landscape(*placed)
    assert scenery_changes(world.wear).structures.tolist() == [(0, 0.5, 0), (1, 1.0, 1)]
    assert [each.structure for each in scenario.cast.units] == [0]
