import numpy as np
import pytest
from flying import FLEET
from msgspec.structs import replace
from panda3d.core import NodePath
from posed import posed
from scipy.spatial import KDTree

from rotorwash.content.scenario import load_scenario
from rotorwash.view.display import Display
from rotorwash.view.scene.airframe import CONING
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
