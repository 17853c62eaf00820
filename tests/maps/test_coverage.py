import numpy as np
import pytest
from skirmishes import scenario, table

from rotorwash.maps.coverage import ceilings_m, threats_among


def test_a_gun_covers_open_ground_within_its_range_and_not_what_lies_over_a_crest():
    units = table(
        "units",
        'type = "zsu-23-4"; x_m = 3000; y_m = 1800',
        'type = "truck"; x_m = -5000; y_m = 0',
        'type = "sa-8"; x_m = -5000; y_m = 900; side = "friendly"',
    )
    cliff = scenario(units, ground="wall")
    (gun,) = threats = threats_among(cliff.cast.units)
    beyond, plain, plateau = ceilings_m(
        cliff.ground, threats, np.array([3000.0]), np.array([-700.0, 0.0, 3900.0])
    )[:, 0]
    assert (gun.range_m, beyond, plain) == (2400, np.inf, pytest.approx(0, abs=3))
    # The crest is 500 m up and 1,200 m off, and the line goes on rising for 900 m more.
    assert plateau == pytest.approx(375, rel=0.05)
