import math

import numpy as np
import pytest

from rotorwash.base.vector import Vec3, attitude_from, axes_of, out_of
from rotorwash.content.theatres.ground import Ground
from rotorwash.view.scene.ground.corridor import TILE_CELLS, tiles_in_view
from rotorwash.view.scene.optics.viewpoint import Viewpoint

GROUND = Ground(np.zeros((9, 13), "f4"), -180.0, -80.0, 30.0, 20.0)


@pytest.mark.parametrize("focal_length", [1.0, 6.0, 150.0])
def test_whatever_is_in_view_stands_on_a_tile_that_is_in_view(focal_length):
    luck = np.random.default_rng(1)
    for _ in range(60):
        axes = axes_of(attitude_from(*luck.uniform((-3, -1.5, -3), (3, 1.5, 3))))
        viewpoint = Viewpoint(Vec3(*luck.uniform(-900, 900, 3)), axes, focal_length, 1.8)
        tiles = tiles_in_view(GROUND, viewpoint, 100).tolist()
        for right, up, range_m in luck.uniform((-1.8, -1, 1), (1.8, 1, 800), (20, 3)):
            offset_m = out_of(axes, Vec3(right / focal_length, 1.0, up / focal_length)) * range_m
            x_m, y_m, _ = viewpoint.position_m + offset_m
            cells = (x_m + 180.0) / 30.0, (y_m + 80.0) / 20.0
            assert [TILE_CELLS * math.floor(each / TILE_CELLS) for each in cells] in tiles


def test_a_narrow_view_needs_few_tiles():
    viewpoint = Viewpoint(Vec3(0.0, 0.0, 50.0), axes_of(attitude_from(0.7, 0.0, 0.0)), 150.0, 1.8)
    assert len(tiles_in_view(GROUND, viewpoint, 300)) < 80
