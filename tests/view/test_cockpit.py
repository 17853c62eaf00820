"""The cockpit, its panel and the HUD over it, as they reach the screen."""

import dataclasses
import math
from itertools import combinations

import numpy as np
import pytest
from flying import FLEET
from posed import posed

from rotorwash import Fire, Simulation
from rotorwash.app.controls.names import key_names
from rotorwash.base.units import DEGREE, FOOT, KNOT
from rotorwash.base.vector import Vec3
from rotorwash.content.scenario import load_scenario
from rotorwash.protocol.frame import Caution
from rotorwash.readings import AVIATION, METRIC
from rotorwash.view.display import Display
from rotorwash.view.drawing import palette
from rotorwash.view.gauges.cluster import Cluster
from rotorwash.view.preferences import Preferences, Quality
from rotorwash.view.scene.optics.cameras import cockpit_viewpoint, seat_of
from rotorwash.view.scene.shapes import canopies
from rotorwash.view.scene.shapes.cabin import cabin_mesh
from rotorwash.view.sight import AHEAD, Gaze, Overlay, Sight
from rotorwash.view.stage import Stage

SCENARIO = load_scenario("gunnery-range")
WIDTH, HEIGHT = 640, 360
HORIZON, LAMPS = np.s_[286:328, 300:340], np.s_[344:356, 230:410]


@pytest.fixture(scope="module")
def studio():
    with Display((WIDTH, HEIGHT), offscreen=True) as display:
        stage = Stage(display, SCENARIO, key_names(), Preferences(Quality.LOW))

        def picture(frame, gaze=AHEAD, overlay=Overlay.OFF, shake=1.0, sight=Sight.COCKPIT):
            stage.gaze, stage.overlay, stage.preferences = gaze, overlay, Preferences(Quality.LOW, shake)
            stage.show(frame, 1.0, 0.0, sight)
            return np.asarray(display.screenshot(), float) / 255

        yield picture


def hovering(**columns):
    return posed(SCENARIO, 0.0, 0.0, 300.0, **columns)


def near(picture, colour):
    return np.abs(picture - colour[:3]).max(axis=-1) < 0.14


def is_blocked(mesh, direction):
    """Whether a ray from the eye meets a triangle."""
    first, second, third = mesh.triangles.transpose(1, 0, 2)
    volumes = np.array(
        [np.cross(a, b) @ direction for a, b in ((first, second), (second, third), (third, first))]
    )
    return bool((volumes * np.einsum("ij,ij->i", np.cross(first, second), third) > 0).all(axis=0).any())


def test_each_type_has_the_cockpit_of_its_kind_and_can_see_to_land():
    kinds = {
        "ah-1s": canopies.TANDEM,
        "ah-64a": canopies.TANDEM,
        "oh-6a": canopies.BUBBLE,
        "k-max": canopies.NARROW,
    }
    for name in FLEET:
        scenario = load_scenario("first-light", name)
        cabin = canopies.cabin_of(scenario.aircraft, scenario.shape)
        mesh = cabin_mesh(cabin, scenario.shape)
        assert cabin.canopy is kinds.get(name, canopies.TRANSPORT)

        def blocked(right_deg, down_deg, mesh=mesh):
            return is_blocked(mesh, (math.tan(right_deg * DEGREE), 1.0, -math.tan(down_deg * DEGREE)))

        assert not any(blocked(0.1, down_deg) for down_deg in range(-15, 19)), name
        assert blocked(0.1, 30), name
        outboard = -1 if cabin.middle_m > 0 else 1
        assert sum(not blocked(outboard * right_deg, 30) for right_deg in range(28, 46)) >= 9, name


@pytest.mark.parametrize(
    ("units", "figures"),
    [(AVIATION, ["80", "100", "−390", "72", "1100"]), (METRIC, ["148", "30", "−2.0", "72", "500"])],
)
def test_the_instruments_read_in_the_chosen_units(units, figures):
    cluster = Cluster(SCENARIO.aircraft, units)
    frame = posed(SCENARIO, 0, 0, 100 * FOOT, airspeed_mps=80 * KNOT, climb_mps=-2, torque=0.72, fuel_kg=500)
    cluster.write(frame.readout())
    dials = (cluster.speed, cluster.radar, cluster.climb, cluster.torque)
    assert [*(dial.figure.text for dial in dials), cluster.fuel.text] == figures
    cluster.write(frame.readout()._replace(climb_mps=-1e6, agl_m=1e6))
    assert (cluster.climb.figure.text, cluster.radar.figure.text) == ("−9999", "9999")


@pytest.mark.needs_opengl
def test_the_panels_horizon_moves_as_the_real_one_does(studio):
    def sky(**attitude):
        red, _, blue = studio(hovering(**attitude))[HORIZON].transpose(2, 0, 1)
        return blue > red + 0.3

    assert sky(pitch_deg=10).mean() > sky().mean() + 0.15
    banked_right = sky(roll_deg=30)
    assert banked_right[:, :20].mean() > banked_right[:, 20:].mean() + 0.15


@pytest.mark.needs_opengl
def test_a_caution_lights_its_lamp(studio):
    assert not near(studio(hovering())[LAMPS], palette.CAUTION).any()
    lit = near(studio(hovering(cautions=int(Caution.LOW_FUEL)))[LAMPS], palette.CAUTION)
    assert lit[:, 140:].sum() > 50 and not lit[:, :140].any()


@pytest.mark.needs_opengl
@pytest.mark.parametrize("control", ["cyclic_right", "collective", "pedal_right"])
def test_a_pilot_who_looks_down_sees_the_controls_move(studio, control):
    before, after = (studio(hovering(**{control: at}), Gaze(0.0, -50 * DEGREE)) for at in (0.0, 1.0))
    assert (before != after).any(axis=-1).sum() > 200


@pytest.mark.needs_opengl
def test_the_hud_keeps_off_the_panel_and_can_be_thinned_and_put_away(studio):
    def covered(overlay, sight):
        bare, shown = (studio(hovering(), overlay=each, sight=sight) for each in (Overlay.OFF, overlay))
        return (bare != shown).any(axis=-1)

    inside, outside = (covered(Overlay.FULL, sight) for sight in (Sight.COCKPIT, Sight.CHASE))
    assert not inside[270:, 180:460].any() and outside[270:, 180:460].any()
    assert covered(Overlay.LIGHT, Sight.CHASE).sum() < 0.2 * inside.sum() < 0.2 * 0.6 * outside.sum()


@pytest.mark.needs_opengl
def test_a_mark_on_the_world_stays_on_it_as_the_head_turns(studio):
    frame = hovering(waypoint_bearing_rad=70 * DEGREE, waypoint_range_m=3000.0)
    gaze = Gaze(55 * DEGREE, 5 * DEGREE)
    marked = near(studio(frame, gaze, Overlay.LIGHT), palette.ROUTE)
    viewpoint = cockpit_viewpoint(
        SCENARIO.aircraft, seat_of(SCENARIO.aircraft, frame.pose()), WIDTH / HEIGHT, gaze
    )
    right, _ = viewpoint.project_direction(Vec3(math.sin(70 * DEGREE), math.cos(70 * DEGREE), 0.0))
    assert right == pytest.approx(viewpoint.focal_length * math.tan(15 * DEGREE), abs=0.01)
    assert np.nonzero(marked)[1].mean() == pytest.approx(0.5 * (WIDTH + HEIGHT * right), abs=3)


@pytest.mark.needs_opengl
def test_the_camera_rides_the_guns_kicks_and_with_no_shake_is_perfectly_still(studio):
    sim = Simulation(SCENARIO, 1, ai_pilot=True)
    sim.step(2400)
    calm = sim.frame().feel
    sim.step(60, [Fire()])
    frames = [dataclasses.replace(hovering(), feel=feel) for feel in (calm, sim.frame().feel)]
    before, after = (studio(frame) for frame in frames)
    # Both the panel and the world beyond it.
    assert np.abs(before - after)[HORIZON].mean() > 0.01 and np.abs(before - after)[150:220, 240:400].any()
    assert (studio(frames[0], shake=0.0) == studio(frames[1], shake=0.0)).all()


@pytest.mark.needs_opengl
def test_each_sight_is_a_picture_of_its_own(studio):
    pictures = [studio(hovering(), sight=each) for each in Sight]
    assert all(np.abs(first - second).mean() > 0.02 for first, second in combinations(pictures, 2))
