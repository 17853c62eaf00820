import dataclasses

import numpy as np
import pytest
from PIL import Image

from rotorwash.content.airfields.flat import Xy
from rotorwash.content.airfields.parts import Pavement, Runway
from rotorwash.content.scenario import load_scenario
from rotorwash.maps.airfields import draw_airfields, name_airfields
from rotorwash.maps.markings import runway_markings
from rotorwash.maps.paving import RUNWAY_INKS, corners_of, paving_of, triangulated
from rotorwash.maps.relief import Window
from rotorwash.view.scene.ground.paving import area_rows

(FIELD,) = load_scenario("first-light").theatre.airfields
NORTHWARD = Runway((Xy(0.0, 0.0), Xy(0.0, 2000.0)), ("36L", "18R"), 45.0, "asphalt", (0.0, 0.0))


def box(west_m, south_m, east_m, north_m):
    return Xy(west_m, south_m), Xy(east_m, south_m), Xy(east_m, north_m), Xy(west_m, north_m)


def area_m2(triangles_m):
    (ax, ay), (bx, by) = (triangles_m[:, 1:] - triangles_m[:, :1]).transpose(1, 2, 0)
    return 0.5 * np.abs(ax * by - ay * bx).sum()


def test_a_pavement_keeps_its_hole_when_it_is_cut_into_short_triangles():
    triangles_m = triangulated(Pavement((box(0, 0, 1000, 500), box(100, 100, 300, 200)), "asphalt"))
    short_m = area_rows([(triangles_m, (0.5, 0.5, 0.5))])[:, :2].reshape(-1, 3, 2)
    assert len(short_m) > len(triangles_m)
    assert area_m2(triangles_m) == pytest.approx(480_000) == area_m2(short_m)


def test_a_taxiway_gets_a_strip_only_where_it_has_no_pavement():
    assert paving_of(FIELD).ways
    paved = dataclasses.replace(FIELD, pavements=(Pavement((box(*FIELD.bounds_m),), "concrete"),))
    assert not paving_of(paved).ways
    assert paving_of(paved).guides == paving_of(FIELD).guides


@pytest.mark.parametrize(("width_m", "length_m"), [(60.0, 4000.0), (23.0, 900.0), (10.0, 250.0)])
@pytest.mark.parametrize("surface", ["asphalt", "grass"])
def test_markings_stay_on_their_runway(width_m, length_m, surface):
    runway = Runway((Xy(0.0, 0.0), Xy(0.0, length_m)), ("36L", "N/A"), width_m, surface, (60.0, 0.0))
    xs_m, ys_m = np.array([point for each in runway_markings(runway) for point in corners_of(each)]).T
    assert np.abs(xs_m).max() <= 0.5 * width_m + 1e-9
    assert ys_m.min() >= 0.0 and ys_m.max() <= length_m + 1e-9


def test_a_designator_reads_rightly_from_its_approach():
    unlettered = set(runway_markings(NORTHWARD._replace(names=("", "18R"))))
    upright, foot = (
        each for each in runway_markings(NORTHWARD._replace(names=("L", "18R"))) if each not in unlettered
    )
    assert upright.start.x == upright.end.x < 0.0
    assert foot.start.y == foot.end.y < 0.5 * (upright.start.y + upright.end.y) < 100.0


def test_a_displaced_threshold_moves_the_bars():
    def bars_from_m(runway):
        return min(
            each.start.y
            for each in runway_markings(runway)
            if 5.0 < each.start.x < 20.0 and each.width_m > 1.0
        )

    assert bars_from_m(NORTHWARD._replace(displaced_m=(300.0, 0.0))) == bars_from_m(NORTHWARD) + 300.0


def test_a_chart_of_a_whole_theatre_still_shows_the_runway_and_the_name():
    runway, image = FIELD.runways[0], Image.new("RGB", (300, 300))
    x_m, y_m = (runway.ends[0] + runway.ends[1]) * 0.5
    window = Window(x_m - 15_000, y_m - 15_000, x_m + 15_000, y_m + 15_000)
    draw_airfields(image, [FIELD], window)
    assert np.array(image.getpixel((150, 150))) / 255 == pytest.approx(RUNWAY_INKS[runway.surface], abs=0.1)
    left, _, right, _ = image.getbbox()
    name_airfields(image, [FIELD], window)
    assert image.getbbox()[0] < left - 20 and image.getbbox()[2] > right + 20
