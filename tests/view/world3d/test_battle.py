"""The pilot looks north, over level ground, at a tank, a house and a wood with a truck behind it."""

import dataclasses

import numpy as np
import pytest
from posed import posed
from skirmish import table
from studio import BARE, HEIGHT, WIDTH, Studio
from tableau import at, deployed, sighted

from rotorwash.base.vector import Vec3
from rotorwash.content.scenario import load_scenario
from rotorwash.content.scenery.survey import plants_within
from rotorwash.content.theatres.ground import height_at
from rotorwash.protocol.battle import Burst, Round, RoundKind, Struck
from rotorwash.protocol.scenery import Damaged, Mark, SceneryChanges
from rotorwash.view.display import Display

pytestmark = pytest.mark.needs_opengl

MISSION = f"""\
format = 1
title = "Tableau"
theatre = "cumberland"
pads = [{{ name = "Field", x_m = 3700, y_m = -2500 }}]
route = {{ land_at = "Field" }}
player = {{ aircraft = "ah-64a", pad = "Field", loadout = "usual" }}
wingmen = [{{ aircraft = "ch-47d" }}]
units = [
    {{ type = ["t-72"], x_m = 0, y_m = 0, heading_deg = 90 }},
    {{ type = ["t-72"], x_m = -20, y_m = 0, heading_deg = 90, side = "friendly" }},
    {{ type = ["truck"], x_m = 1000, y_m = 150, heading_deg = 90 }},
]
structures = [{{ type = "house", x_m = 25, y_m = 10 }}]
{BARE}sea_level_m = 0
woods = [{{ x_m = 1000, y_m = 0, radius_m = 110 }}]
lakes = [{{ x_m = -1000, y_m = 0, radius_m = 100 }}]
roads = [
    {{ points = [{{ x_m = -600, y_m = -300 }}, {{ x_m = -600, y_m = 300 }}] }},
    {{ points = [{{ x_m = 3600, y_m = -2500 }}, {{ x_m = 3800, y_m = -2500 }}] }},
]
"""
TANK, FRIEND, TRUCK = 2, 3, 4
TICK = 6000


@pytest.fixture(scope="module")
def studio(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tableau")
    (folder / "plain").mkdir()
    np.save(folder / "plain/heights.npy", np.full((201, 201), 100, "i2"))
    manifest = 'format = 1\ntitle = "Plain"\nlatitude = 36\nlongitude = 0\ncell_x_m = 60\ncell_y_m = 60\n'
    (folder / "plain/theatre.toml").write_text(manifest)
    (folder / "tableau.toml").write_text(MISSION.replace('"cumberland"', '"./plain"'))
    with Display((WIDTH, HEIGHT), offscreen=True) as display:
        yield Studio(display, load_scenario(str(folder / "tableau.toml")))


def seen_from(studio, *place, **tables):
    return deployed(studio.scenario, posed(studio.scenario, *(place or (0, -45, 8)), tick=TICK), **tables)


def above(studio, x_m, y_m, up_m):
    return Vec3(x_m, y_m, height_at(studio.scenario.ground, x_m, y_m) + up_m)


def range_to(studio, point_m):
    """Along the camera's axis, to whatever is drawn in front of or behind a point."""
    return 1.0 / max(studio.nearness()[studio.pixel_of(point_m)], 1e-9)


def changed_pixels(first, second):
    return np.argwhere(np.abs(first - second).max(axis=-1) > 20)


def test_each_aircraft_is_drawn_as_its_own_type(studio):
    player, wingman = posed(studio.scenario, 0, -45, 50), posed(studio.scenario, 0, -5, 50, heading_deg=90)
    studio.shown(deployed(studio.scenario, player, wingman))
    # Only a Chinook has a pylon this high over its nose.
    assert range_to(studio, wingman.pose().position_m + Vec3(5.5, 0.0, 1.3)) == pytest.approx(38, abs=3)


def test_spent_missiles_leave_their_rails_and_jettisoned_stores_go(studio):
    frame = seen_from(studio)
    armed = studio.shown(frame, "chase")
    frame.battle.stations["rounds"] = 0
    spent = studio.shown(frame, "chase")
    frame.battle.stations["fitted"] = 0
    assert (armed != spent).any()
    assert (spent != studio.shown(frame, "chase")).any()
    assert (studio.shown(seen_from(studio), "chase") == armed).all()


def test_the_paint_tells_the_sides_apart_and_a_reserve_is_not_drawn(studio):
    frame = seen_from(studio)
    picture = studio.shown(frame)
    enemy, friend = (picture[studio.pixel_of(above(studio, x_m, 0, 1.3))] for x_m in (0, -20))
    assert enemy[0] > enemy[1] + 15
    assert friend[0] < friend[1] - 15
    assert range_to(studio, above(studio, 0, 0, 1.5)) < 45
    frame.battle.entities["present"][TANK] = 0
    studio.shown(frame)
    assert range_to(studio, above(studio, 0, 0, 1.5)) > 48


def test_a_turret_follows_the_aim(studio):
    frame = sighted(seen_from(studio, 0, -150, 8), TANK)
    for side in (1, -1):
        frame.battle.entities["aim_bearing_rad"][TANK] = side * np.pi / 2
        frame.battle.entities["aim_elevation_rad"][TANK] = 0.9
        studio.shown(frame, "sensor")
        row, _ = studio.pixel_of(above(studio, 0, 0, 4.0))
        barrel = np.flatnonzero(studio.nearness()[row] > 1 / 160) - WIDTH / 2
        assert side * barrel[np.abs(barrel) < 30].mean() > 4


def test_a_unit_is_drawn_between_ticks_as_an_aircraft_is(studio):
    frame = seen_from(studio)
    frame.battle.entities["east_mps"][TANK] = 0.0
    studio.shown(frame)
    still = studio.nearness().copy()
    frame.battle.entities["x_m"][TANK], frame.battle.entities["east_mps"][TANK] = 1.0, 240.0
    studio.shown(frame, blend=0.5)
    assert studio.nearness() == pytest.approx(still, rel=1e-3)


def test_a_wreck_sends_up_smoke_that_leans_downwind(studio):
    windy = posed(studio.scenario, 0, -120, 8, tick=TICK, steady_wind_east_mps=6.0)
    frame = deployed(studio.scenario, windy)
    whole = studio.shown(frame)
    frame.battle.entities["alive"][TANK] = 0
    studio.shown(dataclasses.replace(frame, tick=0))
    rows, columns = changed_pixels(whole, studio.shown(frame)).T
    assert rows.min() < studio.pixel_of(above(studio, 0, 0, 30))[0]
    assert columns.mean() > WIDTH / 2 + 5


@pytest.mark.parametrize(("kind", "shows"), [(RoundKind.TRACER, True), (RoundKind.BULLET, False)])
def test_a_tracer_shows_where_it_is_and_a_plain_bullet_does_not(studio, kind, shows):
    place_m = above(studio, -15, 0, 14)
    shot = table(Round, at(place_m) | {"kind": kind, "east_mps": 100.0, "age_s": 1.0})
    changed = changed_pixels(studio.shown(seen_from(studio)), studio.shown(seen_from(studio, rounds=shot)))
    assert bool(len(changed)) == shows
    assert (np.abs(changed - studio.pixel_of(place_m)) < 20).all()


def test_an_explosion_is_fire_then_smoke_then_nothing(studio):
    place_m, before = above(studio, -15, 0, 14), studio.shown(seen_from(studio))

    def after(ticks):
        burst = table(Burst, at(place_m) | {"tick": TICK - ticks, "radius_m": 8.0, "struck": Struck.AIR})
        return studio.shown(seen_from(studio, bursts=burst))

    red, _, blue = after(12)[studio.pixel_of(place_m)]
    assert red > 230 > blue
    assert after(150)[studio.pixel_of(place_m + Vec3(0.0, 0.0, 3.0))].max() < 130
    assert (after(480) == before).all()


def test_between_surveys_a_fireball_goes_on_growing_as_if_it_were_placed_anew(studio):
    burst = table(
        Burst, at(above(studio, -15, 0, 14)) | {"tick": TICK, "radius_m": 8.0, "struck": Struck.AIR}
    )
    surveyed = dataclasses.replace(seen_from(studio, bursts=burst), tick=TICK + 6)
    later = dataclasses.replace(surveyed, tick=TICK + 17)
    before, carried_on = studio.shown(surveyed), studio.shown(later)
    # Time that stands still is always surveyed.
    assert len(changed_pixels(carried_on, studio.shown(later))) < 5
    assert len(changed_pixels(carried_on, before)) > 100


def test_a_burst_and_a_moving_tank_are_shown_by_the_next_beat_and_not_left_for_the_next_survey(studio):
    def differences_from_a_survey(frame):
        # Surveys fall on tick 6 of each 36, and beats on tick 6 of each 12.
        start = TICK - TICK % 36 + 6
        before = studio.shown(dataclasses.replace(seen_from(studio), tick=start))
        later = dataclasses.replace(frame, tick=start + 12)
        on_the_beat = studio.shown(later)
        assert len(changed_pixels(before, on_the_beat)) > 100
        return len(changed_pixels(on_the_beat, studio.shown(later)))

    burst = at(above(studio, -15, 0, 14)) | {"tick": TICK - 18, "radius_m": 8.0, "struck": Struck.AIR}
    moved = seen_from(studio)
    moved.battle.entities["x_m"][TANK] += 3.0
    assert differences_from_a_survey(seen_from(studio, bursts=table(Burst, burst))) < 5
    assert differences_from_a_survey(moved) < 5


def test_a_swing_of_the_camera_finds_what_the_last_survey_left_out(studio):
    studio.shown(deployed(studio.scenario, posed(studio.scenario, 0, -45, 8, heading_deg=180, tick=TICK + 6)))
    studio.shown(dataclasses.replace(seen_from(studio), tick=TICK + 7))
    assert range_to(studio, above(studio, 0, 0, 1.5)) < 45


def test_the_thermal_picture_shows_a_tank_white_hot_at_five_kilometres(studio):
    picture = studio.shown(sighted(seen_from(studio, 0, -5000, 300), TANK, band=1), "sensor")
    assert np.ptp(picture, axis=-1).max() <= 1
    hot = np.argwhere(picture[100:140, 170:230, 0] > np.median(picture) + 50)
    assert np.ptp(hot[:, 1]) > 15
    assert np.ptp(studio.shown(seen_from(studio)), axis=-1).max() > 50


@pytest.mark.parametrize(("camera", "y_m"), [("cockpit", -300), ("cockpit", -1200), ("sensor", -4000)])
@pytest.mark.parametrize("zoom", [1.0, 18.0])
def test_no_camera_sees_through_a_wood(studio, camera, y_m, zoom):
    studio.shown(sighted(seen_from(studio, 1000, y_m, 6), TRUCK, zoom), camera)
    assert range_to(studio, above(studio, 1000, 150, 3.0)) < 120 - y_m


def test_a_tree_stands_where_the_simulation_has_it_until_it_is_felled(studio):
    plants = plants_within(studio.scenario.scenery, 900, -130, 1100, 130)
    first = plants.y_m.argmin()
    x_m, y_m = plants.x_m[first], plants.y_m[first]
    crown_m, frame = (
        above(studio, x_m, y_m, 0.5 * plants.height_m[first]),
        seen_from(studio, x_m, y_m - 60, 6),
    )
    studio.shown(frame)
    assert 45 < range_to(studio, crown_m) < 58
    studio.shown(dataclasses.replace(frame, scenery=SceneryChanges(1, felled=np.sort(plants.ids))))
    assert range_to(studio, crown_m) > 300


def test_a_house_is_scarred_and_then_falls_to_rubble(studio):
    frame, wall_m = seen_from(studio, 25, -30, 3), above(studio, 27, 4, 3.0)

    def after(revision, collapsed):
        damaged = table(Damaged, {"structure": 0, "damage": 0.05, "collapsed": collapsed})
        marks = table(Mark, at(wall_m) | {"radius_m": 1.2, "structure": 0})
        return studio.shown(
            dataclasses.replace(frame, scenery=SceneryChanges(revision, damaged, marks=marks))
        )

    whole = studio.shown(frame)
    assert after(2, 0)[studio.pixel_of(wall_m)].sum() < 0.4 * whole[studio.pixel_of(wall_m)].sum()
    assert range_to(studio, wall_m) < 35
    after(3, 1)
    assert range_to(studio, above(studio, 25, 4, 4.5)) > 100


def test_water_is_blue_and_a_road_is_grey_where_the_simulation_has_them(studio):
    picture = studio.shown(seen_from(studio, -800, -450, 200))
    water, field = (picture[studio.pixel_of(above(studio, x_m, 0, 0))] for x_m in (-1000, -800))
    assert water[2] > water[0]
    assert field[2] < field[0]
    picture = studio.shown(seen_from(studio, -600, -100, 20))
    assert np.ptp(picture[studio.pixel_of(above(studio, -598.5, -50, 0))]) < 20


def test_a_road_does_not_paint_over_a_pad(studio):
    picture = studio.shown(seen_from(studio, 3700, -2530, 14))
    row, column = studio.pixel_of(above(studio, 3700, -2500, 0))
    # Its letter has white uprights, either side of its middle.
    assert (picture[row - 2, column - 20 : column + 20].min(axis=-1) > 170).sum() >= 6
