import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rotorwash.content.theatres.ground import Clearing, Ground, build_ground, height_at, surface_at
from rotorwash.content.theatres.projection import Projection
from rotorwash.content.theatres.theatre import load_theatre

ROUGH = Ground(np.random.default_rng(1).uniform(0, 50, (4, 5)).astype(np.float32), -20.0, -30.0, 10.0, 20.0)
places = st.floats(-300, 300)


@pytest.fixture(scope="module")
def cumberland():
    return load_theatre("cumberland")


def test_cumberland_has_its_real_size_and_its_valley_in_the_east(cumberland):
    assert (cumberland.heights_m.min(), cumberland.heights_m.max()) == (236, 1076)
    assert cumberland.half_size_m == pytest.approx((15_000, 15_850), rel=0.01)
    assert cumberland.heights_m[:100, -100:].mean() < cumberland.heights_m[:100, :100].mean() - 150


def test_the_ground_passes_through_the_theatres_own_samples(cumberland):
    ground, manifest = build_ground(cumberland), cumberland.manifest
    for row, column in [(0, 0), (343, 402), (17, 250), (200, 3)]:
        x_m, y_m = ground.west_m + column * manifest.cell_x_m, ground.south_m + row * manifest.cell_y_m
        assert height_at(ground, x_m, y_m) == pytest.approx(cumberland.heights_m[row, column], abs=1e-6)


def test_a_pad_on_a_mountainside_is_level_to_its_rim_and_changes_nothing_far_off(cumberland):
    natural, cleared = build_ground(cumberland), build_ground(cumberland, [Clearing(-1500.0, 1000.0, 25.0)])
    rim = [(-1500 + 25 * math.cos(turn / 5), 1000 + 25 * math.sin(turn / 5)) for turn in range(32)]
    assert np.ptp([height_at(natural, *point) for point in rim]) > 3
    assert np.ptp([height_at(cleared, *point) for point in rim]) == 0
    assert height_at(cleared, -1300.0, 1000.0) == height_at(natural, -1300.0, 1000.0)


@given(places, places)
def test_the_ground_has_no_steps_even_past_its_edges(x_m, y_m):
    assert height_at(ROUGH, x_m - 1e-6, y_m - 1e-6) == pytest.approx(height_at(ROUGH, x_m, y_m), abs=1e-4)


@pytest.mark.parametrize(("x_m", "y_m"), [(7.0, -6.0), (2.0, 6.0), (-93.0, 215.0)])
def test_the_slope_is_that_of_the_triangle_under_the_point(x_m, y_m):
    here = surface_at(ROUGH, x_m, y_m)
    assert height_at(ROUGH, x_m + 0.1, y_m) - here.height_m == pytest.approx(0.1 * here.slope_x)
    assert height_at(ROUGH, x_m, y_m + 0.1) - here.height_m == pytest.approx(0.1 * here.slope_y)


@pytest.mark.parametrize(("latitude", "metres"), [(0, (111_319.5, 110_574.3)), (60, (55_800.0, 111_412.3))])
def test_a_degree_has_its_length_on_the_ellipsoid(latitude, metres):
    assert Projection(latitude, 0).metres_per_degree == pytest.approx(metres, abs=0.5)


@given(st.floats(-80, 80), st.floats(-180, 180), st.floats(-1e5, 1e5), st.floats(-1e5, 1e5))
def test_metres_survive_the_trip_through_degrees_anywhere(latitude, longitude, x_m, y_m):
    projection = Projection(latitude, longitude)
    assert projection.to_metres(*projection.to_degrees(x_m, y_m)) == pytest.approx((x_m, y_m), abs=1e-6)


def test_the_sea_is_level_right_up_to_the_shore():
    island = load_theatre("tamarind")
    ground, is_sea = build_ground(island, sea_level_m=0.0), island.heights_m == 0.0
    all_sea = is_sea[:-1, :-1] & is_sea[1:, :-1] & is_sea[:-1, 1:] & is_sea[1:, 1:]
    assert all_sea.mean() > 0.5 and not ground.heights_m[1::4, 1::4][all_sea].any()
