import numpy as np
import pytest
from fighting import battle
from fighting import unit as unit_at
from flying import FLEET
from msgspec.structs import replace
from panda3d.core import NodePath
from posed import posed
from scipy.spatial import KDTree

from rotorwash.base.vector import Vec3, axes_of, dot, into, unit
from rotorwash.content.scenario import load_scenario
from rotorwash.content.techref.loadout import fit_stores
from rotorwash.view.display import Display
from rotorwash.view.scene.action import Action
from rotorwash.view.scene.ground.land import Land
from rotorwash.view.scene.optics.viewpoint import Viewpoint
from rotorwash.view.scene.shapes.airframe import CONING
from rotorwash.view.scene.shapes.nav_lights import lamps_of
from rotorwash.view.scene.shapes.skin import skin_mesh
from rotorwash.view.world3d.armament import Armament
from rotorwash.view.world3d.fleet import Fleet
from rotorwash.view.world3d.helicopter import Helicopter
from rotorwash.view.world3d.shaders import Shaders

pytestmark = pytest.mark.needs_opengl


@pytest.fixture(scope="module")
def shaders():
    with Display((64, 64), offscreen=True) as display:
        yield Shaders(display.output.get_gsg())


def blades_through_a_turn(shaders, aircraft, blades=None):
    """Points along the blades as they are drawn, indexed by moment, rotor, point and axis."""
    scenario = load_scenario("first-light", aircraft)
    rotor = replace(scenario.aircraft.main_rotor, blades=blades or scenario.aircraft.main_rotor.blades)
    helicopter = Helicopter(
        NodePath("scene"), shaders, replace(scenario.aircraft, main_rotor=rotor), scenario.shape
    )
    points = [
        (radius_m * np.cos(angle), radius_m * np.sin(angle), radius_m * CONING, 1.0)
        for angle in np.arange(rotor.blades) * 2.0 * np.pi / rotor.blades
        for radius_m in np.linspace(rotor.radius_m, 0.0, 80)
    ]
    moments = []
    for angle_rad in np.linspace(0.0, 2.0 * np.pi, 180):
        frame = posed(scenario, 0, 0, 100, rotor_angle_rad=angle_rad)
        helicopter.update(frame.pose(), frame.readout(), frame.pose().position_m, 1.0, 0.02, False)
        turns = helicopter.body.find_all_matches("**/turn")
        moments.append([(points @ np.array(turn.get_mat(helicopter.body)))[:, :3] for turn in turns])
    return np.array(moments)


@pytest.mark.parametrize("aircraft", FLEET[4:])
def test_twin_rotors_turn_opposite_ways(shaders, aircraft):
    before, after = blades_through_a_turn(shaders, aircraft)[:2]
    first, second = np.cross(before[:, 0] - before[:, -1], after[:, 0] - before[:, 0])[:, 2]
    assert first * second < 0.0


@pytest.mark.parametrize(
    ("aircraft", "blades", "least_m"),
    [("ch-47d", 3, 1.5), ("ch-47d", 4, 1.0), ("ka-32", 3, 1.2), ("k-max", 2, 0.25), ("k-max", 3, 0.2)],
)
def test_the_blades_of_twin_rotors_never_meet(shaders, aircraft, blades, least_m):
    moments = blades_through_a_turn(shaders, aircraft, blades)
    assert min(KDTree(first).query(second)[0].min() for first, second in moments) > least_m


def test_a_door_gun_swings_to_its_target_and_then_back_to_rest():
    scenario = load_scenario("first-light", "uh-60a")
    stores = fit_stores(scenario.catalogue, scenario.aircraft, {"doors": "m60-door"})
    armament, left = Armament(NodePath("body"), stores), stores[0]
    resting_m, toward = armament.door_muzzle_m(0), Vec3(-0.6, -0.64, 0.48)

    def barrel():
        return unit(armament.door_muzzle_m(0) - left.place_m)

    armament.swing(0, left.place_m + toward * 300.0, 0.05)
    assert dot(barrel(), toward) < 0.9
    assert not armament.swing(0, left.place_m + toward * 300.0, 1.0)
    assert barrel() == pytest.approx(toward, abs=1e-4)
    assert armament.swing(0, None, 1.0)
    assert armament.door_muzzle_m(0) == pytest.approx(resting_m)


@pytest.mark.parametrize("aircraft", FLEET)
def test_lights_are_red_to_the_left_green_to_the_right_and_white_behind(aircraft):
    scenario = load_scenario("first-light", aircraft)
    corners_m = skin_mesh(scenario.aircraft, scenario.shape).triangles.reshape(-1, 3)
    left, right, tail, upper, lower = lamps_of(corners_m)
    assert (np.argmax(left.colour), np.argmax(right.colour)) == (0, 1)
    assert left.place_m[0] < -0.4 < 0.4 < right.place_m[0]
    assert tail.place_m[1] < 0.85 * corners_m[:, 1].min()
    assert upper.place_m[2] > lower.place_m[2] + 1.5


def test_a_gunners_gun_points_at_the_truck_that_the_gunner_has_chosen(shaders):
    sim = battle(unit_at("truck", 200, 300), "uh-60a")
    sim.step(240)
    frame, scenario = sim.frame(), sim.scenario
    pose, action = frame.pose(), Action(frame, 1.0)
    axes = axes_of(pose.attitude)
    fleet = Fleet(NodePath("scene"), shaders, scenario, Land(scenario.ground, Vec3(0.0, 0.0, 1.0)))
    fleet.update(
        frame, action, 1.0, 1.0, Viewpoint(pose.position_m, axes, 2.0, 1.5), False, (pose, frame.readout())
    )
    truck_m = into(axes, Vec3(*action.entities.places_m[1]) - pose.position_m)
    mount_m, muzzle_m = scenario.profile.stores[1].place_m, fleet.helicopters[0].armament.door_muzzle_m(1)
    assert unit(muzzle_m - mount_m) == pytest.approx(unit(truck_m - mount_m), abs=1e-3)
