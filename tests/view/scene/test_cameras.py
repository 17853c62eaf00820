import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from posed import posed

from rotorwash.base.vector import Vec3, attitude_from, axes_of, heading_of
from rotorwash.content.scenario import load_scenario
from rotorwash.content.theatres.ground import height_at
from rotorwash.view.scene.optics.axes import axes_at
from rotorwash.view.scene.optics.cameras import cockpit_viewpoint, seat_of
from rotorwash.view.scene.optics.watchers import ChaseCamera
from rotorwash.view.scene.spin import Spin

WIDE = 16 / 9
anywhere = st.floats(-14_000, 14_000)


@pytest.fixture(scope="module")
def scenario():
    return load_scenario("first-light")


def chase(scenario):
    return ChaseCamera(scenario.aircraft, scenario.ground)


@given(x_m=anywhere, y_m=anywhere, heading_deg=st.floats(0, 360))
def test_the_chase_camera_stays_above_the_ground_with_the_aircraft_in_view(scenario, x_m, y_m, heading_deg):
    pose = posed(scenario, x_m, y_m, 0.0, heading_deg).pose()
    viewpoint = chase(scenario).follow(pose, 0.0, WIDE)
    x_m, y_m, z_m = viewpoint.position_m
    assert z_m > height_at(scenario.ground, x_m, y_m) + 1.0
    assert math.hypot(*viewpoint.project(pose.position_m)) < 0.5


def test_the_chase_camera_lags_a_turn_alike_at_any_frame_rate_and_then_forgets_it(scenario):
    before, after = (posed(scenario, 0, 0, 100, heading_deg).pose() for heading_deg in (350, 50))

    def heading_rad(seconds, rate):
        camera = chase(scenario)
        camera.follow(before, 0.0, WIDE)
        views = [camera.follow(after, frame / rate, WIDE) for frame in range(1, round(seconds * rate) + 1)]
        return heading_of(views[-1].axes)

    fresh_rad = heading_of(chase(scenario).follow(after, 0.0, WIDE).axes)
    assert heading_rad(0.5, 10) == pytest.approx(heading_rad(0.5, 144))
    assert 0.2 < fresh_rad - heading_rad(0.5, 10) < 0.8
    assert heading_rad(10, 30) == pytest.approx(fresh_rad)


def test_from_the_cockpit_the_horizon_tilts_against_a_bank_and_nothing_behind_is_seen(scenario):
    viewpoint = cockpit_viewpoint(
        scenario.aircraft,
        seat_of(scenario.aircraft, posed(scenario, 0, 0, 100, 90, roll_deg=20).pose()),
        WIDE,
    )
    left, right = (viewpoint.project_direction(Vec3(1.0, north, 0.0)) for north in (0.3, -0.3))
    assert math.degrees(math.atan2(right[1] - left[1], right[0] - left[0])) == pytest.approx(20, abs=0.5)
    assert viewpoint.project_direction(Vec3(-1.0, 0.0, 0.0)) is None


@pytest.mark.parametrize("rate", [10, 17.19, 30, 60, 144])
def test_blades_always_move_on_by_less_than_half_their_gap(rate):
    spin = Spin(blades=4)
    spin.follow(0.0, 0.0)
    for frame in range(1, 50):
        before_rad = spin.shown_rad
        spin.follow(27.0 * frame / rate, 1.0 / rate)
        assert 0.05 < (spin.shown_rad - before_rad) % math.tau < math.pi / 4


def test_the_views_quick_axes_are_the_simulations():
    for angles in np.random.default_rng(1).uniform(-4.0, 4.0, (20, 3)).tolist():
        assert np.allclose(axes_at(*angles), axes_of(attitude_from(*angles)), atol=1e-12)
