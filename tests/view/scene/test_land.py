import datetime
import math

import numpy as np
import pytest

from rotorwash.base.vector import Vec3
from rotorwash.content.sun import toward_sun
from rotorwash.content.theatres.ground import Ground
from rotorwash.view.scene.daylight import daylight_at
from rotorwash.view.scene.ground.land import MOST_TEXELS, STEEPEST, Land


def test_the_sun_rises_in_the_east_and_stands_towards_the_equator_at_noon():
    assert toward_sun(datetime.time(6), 36.0) == pytest.approx((1.0, 0.0, 0.0))
    assert toward_sun(datetime.time(12), 30.0) == pytest.approx((0.0, -0.5, math.sqrt(0.75)))
    assert toward_sun(datetime.time(12), -30.0).y == pytest.approx(0.5)


@pytest.mark.parametrize("latitude_deg", [-90.0, 0.0, 36.6, 90.0])
def test_there_is_light_from_above_at_every_hour(latitude_deg):
    for hour in range(24):
        daylight = daylight_at(datetime.time(hour), latitude_deg)
        assert daylight.toward_light.z >= 0.0
        assert min(daylight.palette.ambient) >= 0.05


@pytest.mark.parametrize("bearing_deg", [0, 60, 100, 180, 215, 290])
def test_a_hill_casts_a_shadow_as_long_as_the_suns_height_makes_it(bearing_deg):
    north_m, east_m = np.mgrid[-1000:1001:10, -1000:1001:20]
    mesa = Ground(
        np.where(np.hypot(east_m, north_m) < 200, 100, 0).astype("f4"), -1000.0, -1000.0, 20.0, 10.0
    )
    level = Vec3(math.sin(math.radians(bearing_deg)), math.cos(math.radians(bearing_deg)), 0.0)
    land = Land(mesa, (level + Vec3(0.0, 0.0, 0.2)) * (1.0 / math.hypot(1.0, 0.2)))
    assert [round(land.sunlit(level * out_m), 2) for out_m in (400, -550, -750)] == [1.0, 0.0, 1.0]
    assert land.sunlit(level * -550 + Vec3(0.0, 0.0, 40.0)) == 1.0


def test_a_large_ground_is_thinned_without_changing_its_slopes():
    ramp = np.tile(np.arange(8400, dtype="f4") * 7.5, (40, 1))
    land = Land(Ground(ramp, -62_992.5, -292.5, 15.0, 15.0), Vec3(0.0, 0.0, 1.0))
    assert land.texels.shape == (40, MOST_TEXELS, 4)
    assert (land.texels[..., 0] / 127.5 - 1.0) * STEEPEST == pytest.approx(0.5, abs=0.01)
