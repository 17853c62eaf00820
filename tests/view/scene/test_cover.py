import numpy as np
import pytest

from rotorwash.content.scenery.scenery import FIELD, WATER, Cover
from rotorwash.view.scene.ground.cover import WETNESS, Waters, cover_texels


@pytest.fixture
def cover():
    """A square lake with an islet, and a pond."""
    kinds = np.full((200, 200), FIELD, np.uint8)
    kinds[20:80, 20:80] = kinds[100:103, 30:33] = WATER
    kinds[30:33, 30:33] = FIELD
    return Cover(kinds, -1400.0, -1400.0, 14.0)


def test_a_shore_is_rounded_and_keeps_its_ponds_and_islets(cover):
    wetness = cover_texels(cover)[..., WETNESS]
    is_drawn_wet = wetness > 127
    assert not is_drawn_wet[20, 20]
    assert is_drawn_wet[101, 31]
    assert not is_drawn_wet[31, 31]
    assert (is_drawn_wet != (cover.kinds == WATER)).sum() < 30
    assert wetness[55, 55] > wetness[55, 76] > wetness[55, 79] > 127 > wetness[55, 80] > wetness[55, 90] == 0


def test_water_is_drawn_wherever_it_is_in_reach_and_not_far_from_it(cover):
    waters = Waters(cover)
    # The lake's east shore is at x = -280.
    assert all(waters.within(x_m, -700.0, x_m + 281.0) for x_m in range(-200, 1400, 37))
    assert not waters.within(900.0, 900.0, 500.0)
