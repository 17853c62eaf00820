from functools import cache
from itertools import combinations

import numpy as np
import pytest
from authoring import CATALOGUE_HEAD
from flying import FLEET, start
from posed import posed
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from rotorwash.base.vector import Vec3, axes_of
from rotorwash.content.scenario import load_scenario
from rotorwash.content.techref.geometry import gear_points, located, rotor_mounts
from rotorwash.view.scene.optics.watchers import ChaseCamera
from rotorwash.view.scene.shapes.airframe import airframe_mesh, rotor_mesh, silhouette, still_mesh
from rotorwash.view.tactical.symbols import outline_picture

VARIANTS = {
    "skids for wheels": 'based_on = "uh-60a"\ngear.kind = "skids"\ngear.rear.station_in = 430\n'
    "gear.rear.buttline_in = 53",
    "wheels for skids": 'based_on = "ah-1s"\ngear.kind = "wheels"\ngear.front.waterline_in = -15\n'
    "gear.rear.waterline_in = -15",
    "a wider track": 'based_on = "ka-32"\ngear.rear.buttline_m = 2.8\ngear.rear.station_m = 5.6',
    "a taller mast": 'based_on = "oh-6a"\nmain_rotor.hub.waterline_m = 3.6',
}


@cache
def shipped(aircraft):
    return load_scenario("first-light", aircraft)


def variant(folder, changes):
    path = folder / "mine.toml"
    path.write_text(f"{CATALOGUE_HEAD}[aircraft.mine]\n{changes}\n")
    return load_scenario("first-light", str(path))


def corners_m(scenario):
    return airframe_mesh(scenario.aircraft, scenario.shape).triangles.reshape(-1, 3)


def pieces(scenario):
    """How many separate lumps the airframe makes, when triangles are joined if their boxes touch."""
    triangles = still_mesh(scenario.aircraft, scenario.shape).triangles.astype("f4")
    touching = np.ones((len(triangles),) * 2, bool)
    for low, high in zip(triangles.min(axis=1).T, triangles.max(axis=1).T, strict=True):
        touching &= low[:, None] <= high + 0.005
    return connected_components(coo_array(touching & touching.T))[0]


@pytest.mark.parametrize("aircraft", FLEET)
def test_an_airframe_is_light_to_draw_and_fits_the_places_in_its_record(aircraft):
    scenario = shipped(aircraft)
    spec, points_m = scenario.aircraft, corners_m(scenario)
    assert len(points_m) / 3 < 4200
    assert 0.0 < points_m[:, 1].max() - located(spec, spec.fuselage.nose).y < 1.2
    assert 0.0 < located(spec, spec.fuselage.tail).y - points_m[:, 1].min() < 1.5
    eye_m = located(spec, spec.fuselage.eye)
    glass_m = silhouette(spec, scenario.shape)[1]
    assert np.linalg.norm(glass_m - eye_m[:2], axis=-1).min() < 0.6
    assert pieces(scenario) == 1


@pytest.mark.parametrize("aircraft", FLEET)
def test_a_parked_aircraft_has_its_front_and_rear_gear_on_the_ground(aircraft):
    sim, scenario = start(aircraft, height_m=None), shipped(aircraft)
    sim.step(240)
    pose, points_m = sim.frame().pose(), corners_m(scenario)
    heights_m = points_m @ np.array(axes_of(pose.attitude))[:, 2] + pose.position_m.z - 100.0
    for foot_m in gear_points(scenario.aircraft):
        near = np.linalg.norm(points_m - foot_m, axis=1) < 0.6
        assert heights_m[near].min() == pytest.approx(0.0, abs=0.06)


@pytest.mark.parametrize("aircraft", FLEET)
def test_the_chase_view_holds_the_whole_airframe_and_shows_it_large(aircraft):
    scenario = shipped(aircraft)
    pose = posed(scenario, 0, 0, 300).pose()
    viewpoint = ChaseCamera(scenario.aircraft, scenario.ground).follow(pose, 0.0, 16 / 9)
    seen = np.array([viewpoint.project(pose.position_m + Vec3(*at)) for at in corners_m(scenario)[::9]])
    assert np.abs(seen).max() < 0.8
    assert np.ptp(seen, axis=0).max() > 0.45


def test_no_two_symbols_on_the_map_are_alike():
    def white(aircraft):
        return np.frombuffer(outline_picture(shipped(aircraft))[0].get_ram_image(), "u1")[::4] > 128

    for one, other in combinations(map(white, FLEET), 2):
        assert (one & other).sum() < 0.8 * (one | other).sum()


@pytest.mark.parametrize("name", VARIANTS)
def test_a_variant_stands_on_its_own_gear_and_is_still_in_one_piece(tmp_path, name):
    scenario = variant(tmp_path, VARIANTS[name])
    points_m = corners_m(scenario)
    for foot_m in gear_points(scenario.aircraft):
        assert np.linalg.norm(points_m - foot_m, axis=1).min() < 0.4
    assert pieces(scenario) == 1


def test_a_variant_has_its_own_blades_on_both_of_its_rotors(tmp_path):
    scenario = variant(tmp_path, 'based_on = "ch-47d"\nmain_rotor.blades = 4\nmain_rotor.radius_m = 10')
    for mount in rotor_mounts(scenario.aircraft):
        points_m = rotor_mesh(mount, scenario.shape).triangles.reshape(-1, 3)
        assert [*points_m.min(axis=0)[:2], *points_m.max(axis=0)[:2]] == pytest.approx([-10, -10, 10, 10])
