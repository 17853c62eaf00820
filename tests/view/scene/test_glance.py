import numpy as np
import pytest

from rotorwash.base.vector import Vec3, attitude_from, axes_of
from rotorwash.view.scene.optics.glance import Glance
from rotorwash.view.scene.optics.viewpoint import Viewpoint


@pytest.mark.parametrize("focal_length", [0.8, 2.4, 40.0])
def test_a_glance_takes_in_all_that_any_viewpoint_it_holds_for_can_see(focal_length):
    luck = np.random.default_rng(1)
    first = Viewpoint(Vec3(0.0, 0.0, 0.0), axes_of(attitude_from(0.0, 0.0, 0.0)), focal_length, 16 / 9)
    ahead_m = 10 ** luck.uniform(0.5, 3.7, 20_000)
    right, up = luck.uniform(-3.0, 3.0, (2, len(ahead_m))) / focal_length
    points_m = ahead_m[:, None] * np.column_stack([right, np.ones_like(up), up])
    glance, held = Glance(first, 9.0), 0
    taken_in = glance.sizes(points_m, 1.0) > 0.0
    for _ in range(200):
        axes = axes_of(attitude_from(*luck.uniform(-0.06, 0.06, 3) / focal_length))
        moved = first._replace(position_m=Vec3(*luck.uniform(-7.0, 7.0, 3)), axes=axes)
        if glance.holds_for(moved):
            held += 1
            assert taken_in[moved.sizes(points_m, 1.0) > 0.0].all()
    assert 10 < held < 190
    assert taken_in[ahead_m > 2000.0].mean() < 0.5
