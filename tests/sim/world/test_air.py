import numpy as np
import pytest
from flying import knots, now, start, watch

from rotorwash import SetAutoHover
from rotorwash.sim.world.atmosphere import air_at


@pytest.mark.parametrize(
    ("altitude_m", "density"), [(0, 1.2250), (1000, 1.1116), (5000, 0.7361), (11_000, 0.3639)]
)
def test_density_is_that_of_the_standard_atmosphere(altitude_m, density):
    assert air_at(altitude_m, 0.0).density == pytest.approx(density, abs=1e-4)


def test_warm_air_is_thinner_at_the_same_pressure():
    assert air_at(0.0, 20.0).density == pytest.approx(1.225 * 288.15 / 308.15)


def test_the_wind_comes_from_where_the_mission_says_and_is_weaker_near_the_ground():
    high, low = (now(start(height_m=each, weather="wind_from_deg = 270\nwind_kt = 20")) for each in (900, 2))
    assert knots(high.wind_east_mps) == pytest.approx(20, abs=0.3)
    assert high.wind_north_mps == pytest.approx(0, abs=1e-9)
    assert 10 < knots(low.wind_east_mps) < 14


def test_gusts_are_about_the_stated_size_and_follow_the_seed():
    def gusts(seed):
        sim = start(seed=seed, height_m=500, weather="wind_from_deg = 270\nwind_kt = 10\ngust_kt = 6")
        return knots(watch(sim, 200, [SetAutoHover(True)])["wind_east_mps"]) - 10

    first = gusts(1)
    assert 4.5 < np.abs(first).max() < 8
    assert abs(first.mean()) < 1
    assert np.array_equal(first, gusts(1))
    assert abs(np.corrcoef(first, gusts(2))[0, 1]) < 0.3
