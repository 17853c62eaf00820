import json
import math
from contextlib import closing

import numpy as np
import pytest
from gltf_files import SQUARE, SQUARE_UVS, Builder, gull, one_mesh
from posed import posed

from rotorwash.app.model_viewer import Viewer
from rotorwash.cli.main import execute
from rotorwash.content.models.gltf import read_model
from rotorwash.content.scenario import load_scenario, unpack_scenario
from rotorwash.view.display import Display
from rotorwash.view.preferences import Quality
from rotorwash.view.turntable.exhibit import Exhibit, aircraft_exhibit
from rotorwash.view.turntable.motion import TURN_RADPS, Area, Clock
from rotorwash.view.turntable.turntable import Turntable
from rotorwash.view.world3d.world import World3D

RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)


def angle_after(frames, rate):
    clock = Clock()
    for _ in range(frames):
        clock.advance(1 / rate)
    return clock.angle_rad(TURN_RADPS)


def test_the_angle_is_the_same_at_10_and_144_frames_a_second():
    assert angle_after(3000, 10) == pytest.approx(7.5 - math.tau, abs=1e-14)
    assert angle_after(43_200, 144) == pytest.approx(7.5 - math.tau, abs=1e-14)


def test_the_angle_is_exact_after_a_day():
    assert angle_after(864_000, 10) == pytest.approx(2160 % math.tau, abs=1e-12)


def test_view_measures_a_model_and_an_aircraft_with_no_display(tmp_path, capsys):
    assert execute(["view", str(one_mesh().write(tmp_path / "a.glb")), "--json"]) == 0
    assert json.loads(capsys.readouterr().out).items() >= {"triangles": 1, "size_m": [1, 0, 2]}.items()
    found = []
    for loadout in ("usual", "clean"):
        assert execute(["view", "AH-64A", "--loadout", loadout, "--json"]) == 0
        found.append(json.loads(capsys.readouterr().out))
    assert found[0]["triangles"] > found[1]["triangles"]
    assert found[0]["size_m"][:2] == pytest.approx([14.6, 17.7], abs=0.3)
    assert execute(["view", "ah-64a", "--loadout", "nothing-known", "--json"]) == 2


@pytest.fixture(scope="module")
def display():
    with Display((240, 160), offscreen=True) as display:
        yield display


@pytest.fixture
def table(display):
    with closing(Turntable(display, Quality.LOW)) as table:
        yield table


@pytest.mark.needs_opengl
class TestDrawn:
    @staticmethod
    def colours(display, table, file, tmp_path, *places_m):
        table.show(Exhibit((read_model(file.write(tmp_path / "a.glb")),)))
        table.advance(0.0)
        picture = display.screenshot()
        spots = (table.on_screen(place_m) for place_m in places_m)
        return np.array([picture.getpixel((240 * x, 160 * (1 - y))) for x, y in spots])

    @staticmethod
    def unlit(file, surface, **more):
        return file.add(
            "materials", pbrMetallicRoughness=surface, extensions={"KHR_materials_unlit": {}}, **more
        )

    def test_a_texture_is_upright_and_is_tinted_by_its_factor_and_its_corners(self, display, table, tmp_path):
        file = one_mesh(SQUARE, {"TEXCOORD_0": SQUARE_UVS, "COLOR_0": [(1, 1, 0.216)] * 6}, material=0)
        use = file.texture([[RED, GREEN], [BLUE, WHITE]])
        self.unlit(file, {"baseColorTexture": use, "baseColorFactor": [0.216, 1, 1, 1]})
        quarters = [(x, 0, z) for z in (0.5, -0.5) for x in (0.5, -0.5)]
        seen = self.colours(display, table, file, tmp_path, *quarters)
        assert seen == pytest.approx(np.array([(128, 0, 0), GREEN, (0, 0, 128), (128, 255, 128)]), abs=2)

    @pytest.mark.parametrize(
        ("scale", "alpha", "material", "share"),
        [
            ([1, 1, 1], 0.2, {}, 1.0),
            ([1, 1, 1], 0.2, {"alphaMode": "BLEND"}, 0.2),
            ([1, 1, 1], 0.2, {"alphaMode": "MASK"}, 0.0),
            ([1, 1, 1], 0.6, {"alphaMode": "MASK"}, 1.0),
            ([-1, 1, 1], 1, {}, 1.0),
            ([1, 1, -1], 1, {}, 0.0),
            ([1, 1, -1], 1, {"doubleSided": True}, 1.0),
        ],
    )
    def test_alpha_and_sidedness_decide_what_shows_through(
        self, display, table, tmp_path, scale, alpha, material, share
    ):
        file = Builder()
        front = self.unlit(file, {"baseColorFactor": [1, 0, 0, alpha]}, **material)
        file.add("nodes", mesh=file.mesh(SQUARE, material=front), scale=scale)
        back = self.unlit(file, {"baseColorFactor": [0, 0, 1, 1]})
        file.add("nodes", mesh=file.mesh(SQUARE, material=back), translation=[0, 0, -0.2])
        (seen,) = self.colours(display, table, file, tmp_path, (0.1, 0, 0.3))
        assert seen == pytest.approx([255 * share, 0, 255 * (1 - share)], abs=2)

    @pytest.mark.parametrize("aircraft", ["ch-47d", "ka-32"])
    def test_an_aircraft_stays_in_its_area_and_fills_it_through_a_turn(self, table, aircraft):
        scenario = load_scenario("first-light", aircraft)
        table.show(exhibit := aircraft_exhibit(scenario.catalogue, scenario.aircraft))
        table.area, seen = Area(0.4, 1.0, 0.2, 0.9), []
        for _ in range(12):
            table.advance(21.0)
            seen += [table.on_screen(tuple(place_m)) for place_m in exhibit.places_m()[::23]]
        assert (np.min(seen, axis=0) > (0.4, 0.2)).all()
        assert (np.max(seen, axis=0) < (1.0, 0.9)).all()
        assert np.ptp(seen, axis=0)[0] > 0.5

    def test_a_frame_shows_the_turn_that_was_made_in_it(self, display, tmp_path):
        file = one_mesh(SQUARE, material=0)
        self.unlit(file, {"baseColorFactor": [0, 1, 0, 1]})
        viewer = Viewer(display, Exhibit((read_model(file.write(tmp_path / "a.glb")),)), "", "")
        with closing(viewer.turntable):
            middles = []
            for _ in range(2):
                viewer.play_frame(math.pi / TURN_RADPS)
                middles.append(bytes(display.output.get_screenshot().get_ram_image_as("RGB"))[57960:57963])
        assert [middle == bytes([0, 255, 0]) for middle in middles] == [False, True]

    def test_a_model_flies_between_two_visits_to_the_hangar_and_may_go_missing(
        self, display, table, tmp_path, caplog
    ):
        def magenta(scenario):
            with closing(World3D(display, scenario, Quality.LOW)) as world:
                world.update(posed(scenario, 0, 0, 300), 1.0, 0.0, "chase")
                red, green, blue = np.array(display.screenshot(), int).T
            return ((red > 2 * green + 40) & (blue > 2 * green + 40)).sum()

        scenario = load_scenario("first-light", str(gull(tmp_path / "gull.glb", tmp_path / "gull.toml")))
        table.show(aircraft_exhibit(scenario.catalogue, scenario.aircraft))
        table.advance(0.0)
        before = display.screenshot()
        table.set_active(False)
        assert magenta(scenario) > 20
        assert magenta(unpack_scenario(scenario.packed(), "elsewhere/sortie.rwr")) == 0
        assert "'gull.glb' is neither" in caplog.text
        table.set_active(True)
        assert display.screenshot() == before
