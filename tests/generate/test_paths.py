"""The ways that the generator finds, for wheels and for rotors."""

import numpy as np
from terrains import make_terrain

from rotorwash.content.scenery.build import build_scenery
from rotorwash.content.scenery.layout import Layout, Road
from rotorwash.content.techref.catalogue import load_catalogue
from rotorwash.content.theatres.theatre import load_theatre
from rotorwash.generate import paths
from rotorwash.generate.land import Land


def plain(folder, **layout):
    theatre = load_theatre(str(make_terrain(folder, "flat")))
    bare = (("wooded", 0.0), ("settled", 0.0), ("hedged", 0.0))
    return Land(build_scenery(theatre, load_catalogue(), Layout(bare, **layout)), (0.0, 0.0), 5000.0, 100.0)


def points_of(line):
    return np.array([paths.along(line, each) for each in np.arange(0.0, paths.length_m(line), 25.0)])


def drive(land):
    return paths.track(land, paths.driving(land, (-2000.0, 0.0)).cells_to(land.cell((2000.0, 0.0))))


def test_a_column_takes_the_road_though_it_is_longer(tmp_path):
    road = ((-2000.0, 0.0), (0.0, 1500.0), (2000.0, 0.0))
    driven = points_of(drive(plain(tmp_path, roads=(Road(road, True),))))
    aside_m = np.linalg.norm(driven[:, None] - points_of(road), axis=2).min(axis=1)
    assert np.percentile(aside_m, 90) < 30.0


def test_a_column_goes_round_a_lake(tmp_path):
    line = drive(plain(tmp_path, lakes=((0.0, 0.0, 700.0),)))
    assert np.linalg.norm(points_of(line), axis=1).min() > 700.0
    assert paths.length_m(line) < 5000.0


def test_the_flight_goes_straight_unless_a_gun_is_in_the_way(tmp_path):
    land, start, end = plain(tmp_path), (-4000.0, 0.0), (4000.0, 0.0)
    assert paths.flying(land, start, []).legs_to(land.cell(end)) == [end]
    legs = paths.flying(land, start, [((0.0, 0.0), 2000.0)]).legs_to(land.cell(end))
    assert len(legs) <= 5
    assert np.linalg.norm(points_of([start, *legs]), axis=1).min() > 2000.0


def test_woods_hide_a_low_helicopter_and_not_a_high_one(tmp_path):
    land = plain(tmp_path, woods=((400.0, 0.0, 170.0),))
    behind, aside = land.cell((2000.0, 0.0)), land.cell((0.0, 2000.0))
    assert land.in_sight((0.0, 0.0), 3000.0, 25.0).flat[[behind, aside]].tolist() == [False, True]
    assert land.in_sight((0.0, 0.0), 3000.0, 300.0).flat[behind]
