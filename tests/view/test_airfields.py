"""What both views really show of an airfield, its aeroplanes, its graph and its radio."""

import numpy as np
import pytest
from aerodrome import on_runway, over_runway, saint_elise
from posed import posed

from rotorwash.app.controls.bindings import Action
from rotorwash.app.controls.names import key_names
from rotorwash.app.play.viewing import Viewing
from rotorwash.app.summaries.cards import radio_log
from rotorwash.protocol.messages import NOBODY
from rotorwash.protocol.orders import Radio
from rotorwash.protocol.traffic import Cleared, TrafficPhase
from rotorwash.view import taxi_graph as graph
from rotorwash.view.display import Display
from rotorwash.view.knowledge import Knowledge
from rotorwash.view.preferences import Preferences, Quality
from rotorwash.view.sight import Sight
from rotorwash.view.stage import Stage
from rotorwash.view.tactical.framing import Framing, Held

pytestmark = pytest.mark.needs_opengl

# At this size a unit of the canvas is one pixel.
SIZE = (1040, 640)
CLEAR_OF_THE_HUD = np.s_[110:460, 300:740]


@pytest.fixture(scope="module")
def scenario(tmp_path_factory):
    return saint_elise(tmp_path_factory.mktemp("apron"))


@pytest.fixture(scope="module")
def display():
    with Display(SIZE, offscreen=True) as opened:
        yield opened


@pytest.fixture(scope="module")
def shared_stage(display, scenario):
    return Stage(display, scenario, key_names(), Preferences(Quality.LOW))


@pytest.fixture
def stage(shared_stage):
    shared_stage.restart()
    shared_stage.shows_graph = False
    return shared_stage


@pytest.fixture
def picture(display, stage):
    def take(frame, sight, span_m=640.0, centre_m=None):
        stage.map.framing.held = Held(span_m, centre_m)
        stage.show(frame, 1.0, 10.0 * (sight is Sight.TACTICAL), sight)
        return np.asarray(display.screenshot(), float)[CLEAR_OF_THE_HUD] / 255

    return take


def words(display):
    roots = [region.camera.get_top() for region in display.output.active_display_regions if region.camera]
    labels = [label for root in roots for label in root.find_all_matches("**/+TextNode")]
    return {label.node().get_wtext() for label in labels if not label.is_hidden()}


def count(image, colour):
    return (np.abs(image - colour[:3]).max(axis=2) < 0.1).sum()


def changed(first, second):
    return np.abs(first - second).max(axis=2) > 0.04


@pytest.mark.parametrize("agl_m", [3.0, 25.0])
def test_no_grass_shows_through_the_runway_and_its_paint_does(scenario, picture, agl_m):
    ahead = picture(over_runway(scenario, 120.0, agl_m), Sight.COCKPIT)[-60:, 190:250]
    assert (ahead[..., 1] - ahead[..., 2]).max() < 0.08
    assert ahead.min() < 0.4 and ahead.max() > 0.8


def test_a_missions_pad_shows_on_the_pavement(scenario, picture):
    red, green, blue = picture(posed(scenario, 3200, -6945, 12.0), Sight.COCKPIT).transpose(2, 0, 1)
    assert ((red > 0.75) & (red > green + 0.1) & (blue < 0.35))[-110:].sum() > 300


def test_an_aeroplane_in_3d_fades_with_its_presence(scenario, picture):
    aloft = {"z_m": scenario.traffic.field.level_m + 40.0}
    empty, *seen = (
        picture(over_runway(scenario, 400.0, 55.0, **plane), Sight.COCKPIT)
        for plane in ({}, *({"presence": each, **aloft} for each in (0.0, 0.3, 1.0)))
    )
    gone, faint, solid = (np.abs(each - empty).sum() for each in seen)
    assert gone < 1.0 < 50.0 < faint < 0.6 * solid


def test_the_map_draws_an_aeroplane_at_its_true_size_and_never_too_small_to_see(scenario, display, picture):
    def span_px(span_m):
        empty, parked = (
            picture(
                over_runway(scenario, -3000.0, 50.0, **plane),
                Sight.TACTICAL,
                span_m,
                on_runway(scenario, 500.0),
            )
            for plane in ({}, {"heading_rad": 0.0, "phase": TrafficPhase.TAXI})
        )
        # Its name is above it.
        return np.ptp(changed(empty, parked)[206:].nonzero()[1])

    assert 10 < span_px(5000.0) < 22
    assert span_px(160.0) == pytest.approx(4 * 35, abs=6)
    assert "Alder 1 · taxi" in words(display)


def test_the_map_names_the_field_from_afar_and_its_stands_from_near(scenario, display, picture):
    field = scenario.traffic.field
    frame, stand = posed(scenario, 3200, -4000, 50.0), field.stands[0]
    picture(frame, Sight.TACTICAL, 8000.0, stand.at)
    assert field.name in words(display) and stand.name not in words(display)
    picture(frame, Sight.TACTICAL, 300.0, stand.at)
    assert stand.name in words(display)


@pytest.mark.parametrize("sight", [Sight.COCKPIT, Sight.TACTICAL])
def test_the_key_shows_the_graph_and_hides_it_again(scenario, stage, picture, sight):
    reserved_m = on_runway(scenario, 450.0, -30.0), on_runway(scenario, 600.0, -30.0)
    frame, viewing = (
        over_runway(scenario, 200.0, 50.0, 10.0, cleared_m=reserved_m),
        Viewing(stage, sight, print),
    )
    for is_shown in (True, False):
        viewing.press(Action.GRAPH)
        image = picture(frame, sight, centre_m=on_runway(scenario, 480.0))
        for colour in (graph.APPROACH, graph.TOUCHDOWN, graph.EXIT, graph.RESERVED):
            assert (count(image, colour) > 30) == is_shown, colour


def test_a_busy_tower_neither_buries_the_flights_radio_nor_is_heard_from_afar(scenario, display, stage):
    calls = [Cleared(0, f"Tower: call {each}", 0, "tower", "taxi") for each in range(500)]
    near, far = over_runway(scenario, 0.0, 50.0), over_runway(scenario, -8000.0, 50.0)
    stage.follow(near, [Radio(0, NOBODY, "Base", "our own words", "message"), *calls], 0.0)
    for frame, heard in ((near, {"Tower: call 499"}), (far, set())):
        stage.show(frame, 1.0, 0.0, Sight.TACTICAL)
        assert {each for each in words(display) if "Tower" in each} == heard
        assert "Base: our own words" in words(display)
    log = radio_log(stage.hud.chatter.log, stage.hud.chatter.overheard).body
    assert log.index("our own words") < log.index("call 499") < log.index("call 450")


def test_the_map_frames_the_whole_field_for_a_crew_that_is_parked_with_nowhere_to_go(tmp_path):
    scenario = saint_elise(tmp_path, waypoints="")
    west_m, _, east_m, _ = scenario.traffic.field.bounds_m
    for on_ground in (1, 0):
        known = Knowledge(scenario.cast, posed(scenario, 3200, -6900, 0.0, on_ground=on_ground))
        (x_m, _), span_m = Framing(scenario).update(known, (3200, -6900), 0.0)
        assert (x_m - 0.8 * span_m < west_m < east_m < x_m + 0.8 * span_m) == on_ground
