import numpy as np
import pytest

from rotorwash.content.theatres.ground import Ground, height_at
from rotorwash.view.scene.terrain import heights_at


def test_the_heights_of_many_places_are_the_simulations():
    luck = np.random.default_rng(1)
    ground = Ground(luck.uniform(0, 90, (9, 13)).astype("f4"), -180.0, -80.0, 30.0, 20.0)
    x_m, y_m = luck.uniform(-500, 500, (2, 400))
    expected_m = [height_at(ground, *place) for place in zip(x_m.tolist(), y_m.tolist(), strict=True)]
    assert heights_at(ground, x_m, y_m) == pytest.approx(expected_m, abs=1e-3)
