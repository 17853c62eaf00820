import math
from typing import get_args

import numpy as np
import pytest
from working import cargo, hang, load, people, rig, site, until

from rotorwash import StartWork
from rotorwash.content.techref.lifting import CargoLook, CargoSpec
from rotorwash.view.scene.shapes.cargo import cargo_mesh
from rotorwash.view.scene.slings import Glide, point_m, slung


def drawn(sim):
    cast, frame = sim.scenario.cast, sim.frame()
    hook_m = point_m(cast.flyers[0], frame.pose(), cast.flyers[0].equipment.hook.place)
    return slung(cast.cargo[0], load(sim), hook_m, sim.scenario.ground, np.zeros(2), 1.0), hook_m


def test_a_slack_sling_loops_above_the_ground_and_a_taut_one_is_straight():
    sim = site(cargo(), height_m=4.0)
    until(sim, lambda sim: rig(sim).load >= 0, 60.0, [StartWork("lift")])
    slack, hook_m = drawn(sim)
    assert slack.sling_m[0] == pytest.approx(hook_m)
    assert np.linalg.norm(np.diff(slack.sling_m, axis=0), axis=1).sum() > 1.5 * math.dist(
        *slack.sling_m[[0, -1]]
    )
    assert slack.sling_m[:, 2].min() >= load(sim).z_m
    hang(sim := site(cargo()), 20.0, 5.0)
    assert len(drawn(sim)[0].sling_m) == 2


def test_people_and_the_cable_move_on_every_tick_and_never_jump():
    sim = site(people(x_m=25), height_m=12.0)
    until(sim, lambda sim: rig(sim).line_m > 0.0, 60.0, [StartWork("hoist")])
    glide, places_m, lines_m = Glide(sim.scenario.cast), [], []
    for _ in range(120 * 45):
        sim.step(1)
        if sim.frame().work.people[0].where == "hoist":
            steps = glide.at(sim.frame(), 1.0)
            places_m.append(steps.people_m[0, 2])
            lines_m.append(steps.lines_m[0])
    for heights_m in (places_m, lines_m):
        rises_m = -np.diff(heights_m[60:300])
        assert rises_m.min() > 0.0 and rises_m.max() < 1.5 * rises_m.mean()


@pytest.mark.parametrize("look", get_args(CargoLook))
def test_each_look_fills_the_size_that_the_catalogue_gives(look):
    sizes = {"width_m": 2.0, "length_m": 5.0, "height_m": 1.5}
    figures = {"mass_kg": 500, "drag_area_m2": 1, "sling_m": 10, "harmless_mps": 2, "ruinous_mps": 5}
    corners_m = cargo_mesh(CargoSpec(name="Load", look=look, **sizes, **figures)).triangles.reshape(-1, 3)
    assert np.ptp(corners_m, axis=0) == pytest.approx(list(sizes.values()), rel=0.1)
