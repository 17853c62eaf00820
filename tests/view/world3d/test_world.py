import dataclasses
import datetime
import os
import subprocess
import sys
from importlib.resources import files

import numpy as np
import pytest
from msgspec.structs import replace
from posed import posed
from studio import BARE, HEIGHT, WIDTH, WINDSCREEN, Studio

from rotorwash.base.vector import Vec3
from rotorwash.content.scenario import load_scenario
from rotorwash.content.sun import toward_sun
from rotorwash.content.theatres.ground import height_at
from rotorwash.view.display import Display
from rotorwash.view.scene.ground.shadow import Patch, shadow_patch
from rotorwash.view.scene.shapes.mesh import painted, sheet
from rotorwash.view.world3d import shadow
from rotorwash.view.world3d.geometry import mesh_node

pytestmark = pytest.mark.needs_opengl

HOME = (3700.0, 1700.0)


@pytest.fixture(scope="module")
def display():
    with Display((WIDTH, HEIGHT), offscreen=True) as opened:
        yield opened


@pytest.fixture(scope="module")
def studio(display, tmp_path_factory):
    """First light, with nothing standing on its ground."""
    path = tmp_path_factory.mktemp("bare") / "bare.toml"
    text = (files("rotorwash") / "data/missions/first-light.toml").read_text("utf-8")
    path.write_text(f"{text}\n{BARE}", "utf-8")
    return Studio(display, load_scenario(str(path)))


def another_day(studio, *place, **changes):
    """The cockpit's picture with some of the mission changed."""
    mission = studio.scenario.mission
    changed = mission._replace(spec=replace(mission.spec, **changes))
    studio.world.set_active(False)
    other = Studio(studio.display, dataclasses.replace(studio.scenario, mission=changed))
    try:
        return other.picture("cockpit", *place)
    finally:
        other.world.close()
        studio.world.set_active(True)


@pytest.mark.parametrize("place", [(-2100, 1500), (-14_990, -2000), (-21_000, 48_000)], ids=str)
def test_the_ground_that_is_drawn_is_the_ground_that_is_landed_on(studio, place):
    studio.picture("cockpit", *place, 60, heading_deg=200, pitch_deg=-50)
    errors_m = [abs(z - height_at(studio.scenario.ground, x, y)) for x, y, z in studio.points_m()[::23]]
    assert max(errors_m) < 0.01


def test_depth_is_good_to_a_fraction_of_a_metre_at_twenty_kilometres(studio):
    def heights_m(agl_m):
        studio.picture("cockpit", *HOME, agl_m, pitch_deg=-83)
        return studio.points_m()[:, 2].reshape(130, 280)[55:65, 135:145]

    assert np.median(np.abs(heights_m(20_000.0) - heights_m(20_001.0))) < 0.1


def test_surfaces_a_metre_apart_do_not_flicker_at_twenty_kilometres(studio):
    def wall(range_m, shade):
        corners = [[(x, range_m + 0.3 * x, z) for x in (-3000, 3000)] for z in (0, 4000)]
        path = mesh_node(painted(sheet(corners), (shade, shade, shade, 0.0)))
        path.set_shader_input("sunlit", (1.0, 0.0, 0.0, 0.0))
        path.reparent_to(studio.world._target.scene)
        return path

    def pictures():
        return np.array([studio.picture("cockpit", *HOME, 3000, 0.37 * step, 5.0) for step in range(6)])

    near = wall(20_000.0, 0.0)
    alone, far = pictures(), wall(20_001.0, 1.0)
    try:
        for order in (-1, 1):
            far.set_bin("fixed", order)
            assert (pictures() == alone).all()
        near.hide()
        assert (np.abs(pictures() - alone).max(axis=-1) > 5).sum() > 6 * 1000
    finally:
        near.remove_node()
        far.remove_node()


@pytest.mark.skipif(sys.platform != "linux", reason="only Mesa can hide an extension")
def test_depth_is_as_good_without_clip_control():
    as_on_macos = {"MESA_GL_VERSION_OVERRIDE": "4.1", "MESA_EXTENSION_OVERRIDE": "-GL_ARB_clip_control"}
    command = [sys.executable, "-m", "pytest", __file__, "-k", "twenty_kilometres"]
    run = subprocess.run(command, env=os.environ | as_on_macos, capture_output=True, text=True, timeout=120)
    assert "2 passed" in run.stdout, run.stdout


def test_no_sky_shows_through_the_ground_between_rings(studio):
    for heading_deg in range(0, 360, 30):
        studio.picture("cockpit", 37.0 * heading_deg, 1234.5, 1500, heading_deg, pitch_deg=-20)
        assert studio.nearness()[WINDSCREEN].min() > 0.0


@pytest.mark.parametrize("stride", [1, 2, 4, 8, 16])
def test_the_ground_does_not_jump_when_a_ring_moves(studio, stride):
    ground = studio.scenario.ground
    studio.picture("cockpit", 0.0, 0.0, 900, heading_deg=270)
    # Rings move as the eye crosses an odd multiple of their stride.
    x_m = ground.west_m + (896 + stride) * ground.cell_x_m - studio.viewpoint.position_m.x
    views = []
    for step_m in (-0.005, 0.005):
        studio.picture("cockpit", x_m + step_m, 0.0, 900, heading_deg=270, pitch_deg=-20)
        views.append(studio.points_m())
    assert np.percentile(np.abs(views[0][:, 2] - views[1][:, 2]), 99.9) < 0.5


def test_the_shadow_falls_down_sun_of_the_aircraft(studio):
    scenario = studio.scenario
    sun = toward_sun(scenario.mission.spec.time, scenario.theatre.manifest.latitude)
    picture = studio.picture("chase", *HOME, 3.0, heading_deg=280).sum(axis=-1)
    centre_m = posed(scenario, *HOME, 3.0).pose().position_m
    spot_m = centre_m - sun * ((centre_m.z - height_at(scenario.ground, *HOME)) / sun.z)
    assert picture[studio.pixel_of(spot_m)] < 0.75 * picture[studio.pixel_of(spot_m + Vec3(0.0, 11.0, 0.0))]


def test_no_part_of_the_shadow_is_lost_by_looking_for_it_in_a_patch_of_the_screen(studio, monkeypatch):
    luck = np.random.default_rng(2)
    shadows_seen = 0
    for camera in ["cockpit", "chase"] * 15:
        place = (*luck.uniform(-4000, 4000, 2), 10 ** luck.uniform(0, 2.2), luck.uniform(200, 360))
        pictures = []
        for search in (shadow_patch, lambda *_: Patch(0, 1, 0, 1), lambda *_: None):
            monkeypatch.setattr(shadow, "shadow_patch", search)
            pictures.append(studio.picture(camera, *place, pitch_deg=-15))
        in_patch, everywhere, nowhere = pictures
        assert np.abs(in_patch - everywhere).max() <= 1
        shadows_seen += np.abs(nowhere - everywhere).max() > 10
    assert shadows_seen >= 10


@pytest.mark.parametrize(("alive", "moves"), [(1, True), (0, False)])
def test_the_rotors_turn_until_the_aircraft_crashes(studio, alive, moves):
    first, second = (studio.picture("chase", *HOME, 0, alive=alive, rotor_angle_rad=at) for at in (1.0, 1.2))
    assert (first != second).any() == moves


def test_the_windsock_streams_downwind(studio):
    def sock_column(north_mps):
        sky = studio.picture("cockpit", *HOME, 0, heading_deg=268, wind_north_mps=north_mps)[:95]
        return np.nonzero((sky[..., 0] > 180) & (sky[..., 2] < 60))[1].mean()

    # The pilot faces west, so north is on the right.
    assert sock_column(8.0) > sock_column(-8.0) + 10


def test_fog_hides_the_hills_and_night_does_not(studio):
    place = (3000, 1330, 70, 242)
    fog = replace(studio.scenario.mission.spec.weather, visibility_m=600.0)
    hills = np.s_[75:100, 60:340]
    assert another_day(studio, *place, weather=fog)[hills].std(axis=(0, 1)).max() < 5
    night = another_day(studio, *place, time=datetime.time(0, 0))
    assert 25 < night[WINDSCREEN].mean() < 0.6 * studio.picture("cockpit", *place)[WINDSCREEN].mean()
    assert night[hills].std(axis=(0, 1)).max() > 6


def test_a_world_that_is_switched_off_draws_nothing(studio):
    before = studio.picture("cockpit", *HOME, 50)
    studio.world.set_active(False)
    assert not np.asarray(studio.display.screenshot()).any()
    studio.world.set_active(True)
    assert (studio.picture("cockpit", *HOME, 50) == before).all()


def test_slow_frames_make_a_softer_picture_of_the_same_scene(studio):
    sharp, frame = studio.picture("cockpit", *HOME, 50), posed(studio.scenario, *HOME, 50)
    pictures = []
    # Frames are judged in batches, and earlier tests leave one part full, so recovery may take a batch more.
    for elapsed_s, frames in ((0.1, 80), (0.01, 160)):
        for _ in range(frames):
            studio.world.update(frame, 1.0, elapsed_s, "cockpit")
        pictures.append(np.asarray(studio.display.screenshot()).astype(int))
    soft, recovered = pictures
    assert 0.2 < np.abs(soft - sharp).mean() < 4.0
    assert (recovered == sharp).all()


def test_the_intensifier_shows_the_night_in_green_and_floods_by_day(studio):
    mission, place = studio.scenario.mission, (3000, 1330, 70, 242)
    at_night = mission._replace(spec=replace(mission.spec, time=datetime.time(0, 0)))
    studio.world.set_active(False)
    night = Studio(studio.display, dataclasses.replace(studio.scenario, mission=at_night))
    try:
        unaided = night.picture("chase", *place)[WINDSCREEN]
        night.world.night_vision = True
        aided, later = (night.picture("chase", *place, tick=tick)[WINDSCREEN] for tick in (0, 12))
        night.world.night_vision = False
        assert (night.picture("chase", *place)[WINDSCREEN] == unaided).all()
    finally:
        night.world.close()
        studio.world.set_active(True)
    assert (night.world.is_dark, studio.world.is_dark) == (True, False)
    red, green, _ = aided.mean(axis=(0, 1))
    assert green > 1.5 * max(red, unaided[..., 1].mean())
    assert aided[..., 1].std() > 2.0 * unaided[..., 1].std()
    assert np.abs(aided - later)[..., 1].mean() > 2.0

    studio.world.night_vision = True
    flooded = studio.picture("chase", *place)[WINDSCREEN]
    studio.world.night_vision = False
    assert np.median(flooded[..., 1]) > 215


def test_a_working_rotor_raises_dust_only_near_the_ground(studio):
    def dusty_pixels(agl_m):
        idle, working = (studio.picture("chase", 3000, 1330, agl_m, collective=each) for each in (0.0, 0.7))
        return (np.abs(working - idle)[150:].max(axis=-1) > 6).sum()

    assert dusty_pixels(2.0) > 2000
    assert dusty_pixels(40.0) == 0
