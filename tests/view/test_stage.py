"""What the HUD and the map really put on the screen."""

import numpy as np
import pytest
from panda3d.core import TextNode
from readouts import frame_with

from rotorwash.app.controls.names import key_names
from rotorwash.base.units import DEGREE, FOOT, KNOT
from rotorwash.content.scenario import load_scenario
from rotorwash.content.theatres.ground import height_at
from rotorwash.protocol.commands import CentreTrim
from rotorwash.protocol.events import Refused, TouchedDown
from rotorwash.protocol.frame import Advisory, Caution, HoverUnmet
from rotorwash.protocol.realism import PRESETS, Realism
from rotorwash.readings import AVIATION, METRIC
from rotorwash.view.display import Display
from rotorwash.view.drawing import palette
from rotorwash.view.drawing.canvas import Canvas
from rotorwash.view.drawing.text import Label
from rotorwash.view.sight import Sight
from rotorwash.view.stage import Stage

pytestmark = pytest.mark.needs_opengl

SCENARIO = load_scenario("first-light")
# At this size a unit of the canvas is one pixel.
SIZE = (1040, 640)
MIDDLE = np.s_[120:520, 320:720]
ATTITUDE_DIAL = np.s_[472:596, 22:146]
DRIFT_DIAL = np.s_[468:600, 164:296]


@pytest.fixture(scope="module")
def display():
    with Display(SIZE, offscreen=True) as opened:
        yield opened


@pytest.fixture(scope="module")
def shared_stage(display):
    return Stage(display, SCENARIO, key_names())


@pytest.fixture
def stage(shared_stage):
    shared_stage.restart()
    shared_stage.units = AVIATION
    return shared_stage


@pytest.fixture
def picture(display, stage):
    def take(**columns):
        stage.show(frame_with(**columns), 1.0, 10.0, Sight.TACTICAL)
        return np.asarray(display.screenshot(), float) / 255

    return take


def words(display):
    roots = [region.camera.get_top() for region in display.output.active_display_regions if region.camera]
    labels = [label for root in roots for label in root.find_all_matches("**/+TextNode")]
    return {label.node().get_wtext() for label in labels if not label.is_hidden()}


def pixels_of(image, colour, tolerance=0.06):
    """Right and up from the middle of the image."""
    rows, columns = np.nonzero(np.abs(image - colour[:3]).max(axis=2) < tolerance)
    return np.stack([columns + 0.5 - image.shape[1] / 2, image.shape[0] / 2 - rows - 0.5], axis=1)


def test_the_figures_are_in_knots_and_feet_or_else_metric(display, stage, picture):
    flying = {"airspeed_mps": 85 * KNOT, "agl_m": 253 * FOOT, "climb_mps": -2.54, "waypoint_range_m": 3704}
    picture(**flying, heading_rad=359.8 * DEGREE, waypoint=1, wind_east_mps=5, torque=0.63, collective=0.525)
    assert {"85", "253", "−500", "2.0 nm", "000°", "Saddle", "from 270°", "63%", "52.5%"} <= words(display)
    stage.units = METRIC
    picture(**flying)
    assert {"157", "77", "−2.5", "3.7 km", "calm"} <= words(display)


@pytest.mark.parametrize("caution", Caution)
def test_every_caution_says_what_to_do_while_it_lasts(display, picture, caution):
    picture()
    quiet = words(display)
    picture(cautions=caution)
    added = words(display) - quiet
    assert any(each.isupper() and len(each) > 1 for each in added)
    assert any(each.islower() for each in added)
    picture()
    assert words(display) == quiet


def test_of_many_cautions_only_the_most_urgent_gives_advice(display, picture):
    picture(agl_m=200)
    quiet = words(display)
    many = Caution.LOW_FUEL | Caution.OFF_MAP | Caution.ENGINE_OUT | Caution.OVER_TORQUE | Caution.TOO_STEEP
    picture(agl_m=200, cautions=many | Caution.SINK_RATE | Caution.VORTEX_RING)
    advice = "nose down or sideways, not more lever"
    names = {"!! VORTEX RING", "! OVER-TORQUE", "! TOO STEEP", "! ENGINE OUT", "+2"}
    assert words(display) - quiet == {*names, advice, "! 0 lb"}


def test_with_no_power_the_advice_follows_the_height_in_the_pilots_units(display, stage, picture):
    stage.units, falling = METRIC, Caution.NO_POWER | Caution.SINK_RATE | Caution.LOW_ROTOR_SPEED
    picture(agl_m=200, cautions=falling)
    assert {"lever down, and glide at 130 km/h", "!! LOW ROTOR SPEED"} <= words(display)
    picture(agl_m=5, cautions=falling)
    assert "flare, level, then cushion with the lever" in words(display)
    assert not {"!! LOW ROTOR SPEED", "!! SINK RATE"} & words(display)


@pytest.mark.parametrize("advisory", Advisory)
def test_every_advisory_is_named(display, picture, advisory):
    picture(advisories=advisory)
    assert advisory.name.replace("_", " ") in {each.upper().lstrip("! ") for each in words(display)}


@pytest.mark.parametrize(
    ("columns", "gate"),
    [
        ({"agl_m": 5}, {"Hover: ready"}),
        (
            {"agl_m": 20, "hover_unmet": HoverUnmet.TOO_HIGH | HoverUnmet.DRIFTING},
            {"Hover: too high, drifting"},
        ),
        ({"agl_m": 200, "hover_unmet": HoverUnmet.TOO_HIGH}, set()),
        ({"ground_speed_mps": 30, "hover_unmet": HoverUnmet.DRIFTING}, set()),
        ({"hover_unmet": HoverUnmet.ON_THE_GROUND}, set()),
    ],
)
def test_the_hover_gate_shows_only_when_slow_and_low(display, picture, columns, gate):
    picture(**columns)
    assert {each for each in words(display) if each.startswith("Hover:")} == gate


def test_auto_hover_names_its_height_and_marks_it_on_the_radar_tape(display, picture):
    tape = picture(auto_hover=1, agl_m=10 * FOOT, hover_height_m=40 * FOOT)[236:436, 870:930]
    assert "AUTO HOVER · 40 ft" in words(display)
    assert pixels_of(tape, palette.SETTING)[:, 1].mean() == pytest.approx(30, abs=1)


def test_the_torque_gauges_mark_is_where_the_bar_would_reach(picture):
    gauge = picture(torque=0.3, torque_available=0.6)[498:516, 870:1020]
    bar, mark = pixels_of(gauge[:6], palette.WHITE)[:, 0], pixels_of(gauge, palette.CAUTION)[:, 0]
    assert mark.mean() - bar.min() == pytest.approx(2 * np.ptp(bar), abs=3)


def test_the_realism_and_the_controls_show_only_when_they_matter(display, picture):
    shown = {"EASY", "REALISTIC", "CUSTOM REALISM", "STANDARD", "CONTROLS"}
    for realism, expected in [
        (PRESETS["standard"], set()),
        (PRESETS["easy"], {"EASY"}),
        (PRESETS["realistic"], {"REALISTIC", "CONTROLS"}),
        (Realism.TORQUE_COMPENSATION, {"CUSTOM REALISM", "CONTROLS"}),
    ]:
        box = picture(realism=realism, cyclic_forward=0.5, cyclic_right=-0.25)[523:603, 308:388]
        assert words(display) & shown == expected
    assert pixels_of(box, palette.SETTING).mean(axis=0) == pytest.approx((-8, 16), abs=1)


def test_a_refusal_is_shown_for_a_few_seconds(display, stage, picture):
    for events, elapsed_s, shown in [
        ([Refused(0, CentreTrim(), "no")], 0, True),
        ([], 2, True),
        ([], 5, False),
    ]:
        stage.follow(frame_with(), events, elapsed_s)
        picture()
        assert ("Refused: no" in words(display)) is shown


def test_the_sky_is_on_the_left_in_a_right_bank_and_shrinks_in_a_dive(picture):
    def sky(**attitude):
        return pixels_of(picture(**attitude)[ATTITUDE_DIAL], (0.17, 0.41, 0.66))

    assert sky(roll_rad=60 * DEGREE)[:, 0].mean() < -15
    assert len(sky(pitch_rad=-10 * DEGREE)) < 0.7 * len(sky())


def test_the_drift_cue_points_at_the_pad_when_the_aircraft_moves_towards_it(picture):
    east_with_the_nose_north = {
        "ground_speed_mps": 4,
        "drift_right_mps": 4,
        "waypoint_bearing_rad": 90 * DEGREE,
    }
    dial = picture(**east_with_the_nose_north, waypoint=3, waypoint_range_m=40)[DRIFT_DIAL]
    pad, line = pixels_of(dial, palette.ROUTE), pixels_of(dial, palette.MOTION)
    assert pad.mean(axis=0) == pytest.approx((line[:, 0].max() - 4, 0), abs=2)
    assert pad[:, 0].mean() > 20


def test_a_vertical_climb_shows_no_airspeed_and_a_touchdown_is_told_in_the_pilots_units(
    display, stage, picture
):
    stage.follow(frame_with(), [TouchedDown(0, 0, 2.54)], 0.0)
    picture(airspeed_mps=17 * KNOT, climb_mps=17 * KNOT)
    assert "Touched down at 500 ft/min" in words(display) and "17" not in words(display)
    picture(airspeed_mps=17 * KNOT)
    assert "17" in words(display)


def test_the_velocity_vector_is_north_up_and_to_scale(picture):
    vector = pixels_of(picture(east_mps=-45, north_mps=60, agl_m=2000)[MIDDLE], palette.MOTION)
    # Ten seconds ahead, where 640 pixels are 4,800 m, and then the radius of its dot.
    assert (vector[:, 0].min(), vector[:, 1].max()) == pytest.approx((-60 - 4, 80 + 4), abs=2)


def test_the_ground_that_is_marked_is_ahead_and_higher_than_the_aircraft(picture):
    x_m, y_m, westward = 300, 700, {"heading_rad": 270 * DEGREE, "east_mps": -40, "ground_speed_mps": 40}
    low, high = (picture(x_m=x_m, y_m=y_m, agl_m=agl_m, **westward)[MIDDLE] for agl_m in (80, 2000))
    reddened = np.zeros_like(low)
    reddened[(high - low)[..., 1] > 0.08] = 1
    marked_m = pixels_of(reddened, (1, 1, 1)) * 7.5 + (x_m, y_m)
    assert len(marked_m) > 1000
    assert marked_m[:, 0].max() < x_m
    lowest_m = min(height_at(SCENARIO.ground, *point) for point in marked_m.tolist())
    assert lowest_m == pytest.approx(height_at(SCENARIO.ground, x_m, y_m) + 80, abs=8)


def test_the_map_closes_in_on_the_pad_and_zooms_out_to_the_whole_theatre(stage, picture):
    pad = SCENARIO.plan.pads[-1]
    over_the_pad = {"x_m": pad.x_m, "y_m": pad.y_m, "agl_m": 500}
    rim = pixels_of(picture(**over_the_pad)[MIDDLE], palette.ROUTE)
    assert rim[:, 1].max() == pytest.approx(pad.radius_m * 640 / 190, abs=2)
    stage.map.zoom(-50)
    beside_the_heading_tape = picture(**over_the_pad)[:, 280]
    on_the_map = beside_the_heading_tape[:, 1] > beside_the_heading_tape[:, 2]
    assert not on_the_map[:20].any()
    assert on_the_map[40:440].mean() > 0.9


def test_a_missions_own_words_are_never_markup_and_never_overflow(display):
    canvas = Canvas(display.output, sort=0)
    canvas.set_active(False)
    label = Label(canvas.root, (0, 0), 20, "\x01red\x01{quit} Zürich " + "W" * 80, width=200)
    shown: TextNode = label.node.node()
    assert shown.get_wtext().startswith(" red {quit} Zürich")
    assert shown.get_wtext().endswith("…")
    assert label.width <= 200
