import numpy as np
import pytest

from rotorwash.content.theatres.ground import Ground, level_ground
from rotorwash.maps.relief import Window, relief, round_up

SIZE = (200, 200)


def hill_at(x_m: float, y_m: float) -> Ground:
    axis_m = np.linspace(-2000, 2000, 201)
    squared_m2 = (axis_m[None, :] - x_m) ** 2 + (axis_m[:, None] - y_m) ** 2
    return Ground((403 * np.exp(-squared_m2 / 400**2) + 3).astype(np.float32), -2000.0, -2000.0, 20.0, 20.0)


def brightness(ground: Ground, window: Window, contours: bool) -> np.ndarray:
    return np.asarray(relief(ground, window, SIZE, contours).image.convert("L"), float)


def test_a_hill_is_drawn_where_it_stands_and_lit_from_the_north_west():
    ground = hill_at(1000, 800)
    window = Window.whole(ground)
    picture = brightness(ground, window, contours=False)
    column, row = map(round, window.pixel(1000, 800, SIZE))
    assert (column, row) == (150, 60)
    assert picture[row - 10, column - 10] > picture[row + 10, column + 10] + 60
    assert np.ptp(picture[120:, :80]) <= 1


def test_a_slope_crosses_one_contour_for_each_interval_of_height():
    ground = hill_at(0, 0)
    window = Window(0, -500, 1000, 500)
    inked = (brightness(ground, window, False) - brightness(ground, window, True))[100] > 2
    crossings = np.count_nonzero(inked[1:] & ~inked[:-1])
    assert crossings == 406 // relief(ground, window, SIZE).contour_interval_m


def test_a_plain_at_a_contours_own_height_has_no_contours():
    ground, window = level_ground(100.0), Window(-9e5, -9e5, 9e5, 9e5)
    assert np.array_equal(brightness(ground, window, True), brightness(ground, window, False))


def test_a_window_around_points_keeps_its_shape_and_its_margin():
    assert Window.around([(0, 0), (100, 1000)], aspect=2, margin_m=100) == (-1150, -100, 1250, 1100)


@pytest.mark.parametrize(("least", "step"), [(0.03, 0.05), (1, 1), (1.1, 2), (37, 50), (501, 1000)])
def test_intervals_are_round_numbers(least, step):
    assert round_up(least) == pytest.approx(step)
