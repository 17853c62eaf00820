"""What the HUD and the map show of a battle, and what they must not."""

import dataclasses
import itertools
import math

import numpy as np
import pytest
from panda3d.core import ColorScaleAttrib
from skirmish import Skirmish, table, write_skirmish

from rotorwash.app.controls.names import key_names
from rotorwash.content.scenario import load_scenario
from rotorwash.content.scenery.scenery import FIELD, WOODS
from rotorwash.maps.relief import Window, relief
from rotorwash.protocol.battle import Gate, RoundKind, ThreatLevel
from rotorwash.protocol.combat import Destroyed, Fire, Fired, Hit, Spotted
from rotorwash.protocol.events import Crashed, Refused
from rotorwash.protocol.orders import Order, Radio
from rotorwash.protocol.scenery import Damaged, Mark, SceneryChanges
from rotorwash.readings import AVIATION
from rotorwash.view.advice.chatter import Chatter
from rotorwash.view.advice.gunnery import gate_alert
from rotorwash.view.display import Display
from rotorwash.view.drawing.palette import WARNING
from rotorwash.view.knowledge import Knowledge
from rotorwash.view.preferences import Preferences, Quality
from rotorwash.view.sight import Sight
from rotorwash.view.stage import Stage
from rotorwash.view.tactical.framing import Held

pytestmark = pytest.mark.needs_opengl

# At this size a unit of the canvas is one pixel.
SIZE = (1040, 640)


@pytest.fixture(scope="module")
def fight(tmp_path_factory):
    return Skirmish(load_scenario(write_skirmish(tmp_path_factory.mktemp("skirmish"))))


@pytest.fixture(scope="module")
def display():
    with Display(SIZE, offscreen=True) as opened:
        yield opened


@pytest.fixture(scope="module")
def stage(display, fight):
    return Stage(display, fight.scenario, key_names(), Preferences(Quality.LOW))


@pytest.fixture
def picture(display, stage):
    stage.restart()

    def take(frame, sight=Sight.TACTICAL):
        stage.show(frame, 1.0, 10.0, sight)
        return np.asarray(display.screenshot(), float) / 255

    return take


@pytest.fixture
def words(display, stage):
    def read(frame, sight=Sight.TACTICAL):
        stage.show(frame, 1.0, 10.0, sight)
        roots = [each.camera.get_top() for each in display.output.active_display_regions if each.camera]
        labels = [label for root in roots for label in root.find_all_matches("**/+TextNode")]
        return {label.node().get_wtext() for label in labels if not label.is_hidden()}

    return read


def test_the_map_and_the_hud_show_nothing_of_what_the_players_side_does_not_know(fight, picture):
    tank, shilka = fight.entity("Tank"), fight.entity("Shilka")
    seen = fight.contact("Tank", in_sight=0, age_s=30)
    plain = picture(fight.frame(seen, target=tank))
    shot = fight.place(shilka) | {"shooter": shilka, "kind": RoundKind.MISSILE}
    burst = fight.place(shilka) | {"radius_m": 20}
    secret = fight.frame(seen, target=tank, rounds=[shot], bursts=[burst])
    for index, who in enumerate(fight.cast.entities):
        if who.side:
            secret.battle.entities[index] = (1, 0, 4400, 2000, 300, *[1] * 11)
    for column in ("x_m", "y_m", "alive"):
        secret.aircraft[column][fight.entity("Bandit")] = {"x_m": 4400, "y_m": 1500, "alive": 0}[column]
    assert np.array_equal(picture(secret), plain)

    moved_friend = fight.frame(seen, target=tank)
    moved_friend.battle.entities["x_m"][fight.entity("Picket")] += 200
    for known in (
        moved_friend,
        fight.frame(seen, fight.contact("Shilka"), target=tank),
        fight.frame(seen, target=tank, rounds=[shot | {"known": 1}]),
        fight.frame(seen, target=tank, bursts=[burst | {"known": 1}]),
        fight.frame(seen | {"age_s": 100}, target=tank),
    ):
        assert not np.array_equal(picture(known), plain)


def test_an_air_defence_has_a_ring_at_its_reach_until_it_is_destroyed(fight, stage, picture):
    shilka = fight.cast.entities[fight.entity("Shilka")]
    stage.map.framing.held = Held(12_800.0, (shilka.x_m, shilka.y_m))
    radius_px = round(shilka.weapons[0].weapon.effective_range_m / 20.0)

    def redness(**columns):
        across = picture(fight.frame(fight.contact("Shilka", **columns)))[
            320, 517 + radius_px : 523 + radius_px
        ]
        return (across[:, 0] - across[:, 1]).max()

    assert redness() > 0.3 > redness(destroyed=1)


def test_names_on_a_crowded_map_cover_no_other_and_the_targets_is_among_them(fight, stage, words):
    crowd = [fight.contact(name) for name in ("Tank", "Shilka", "Truck 1", "Truck 2", "Truck 3", "Barn")]
    stage.map.framing.held = Held(9000.0)
    assert "Truck 2" in words(fight.frame(*crowd, target=fight.entity("Truck 2")))
    boxes = stage.map.names.boxes
    assert len(boxes) > 4
    for a, b in itertools.combinations(boxes, 2):
        assert abs(a[0] - b[0]) > a[2] + b[2] + 10 or abs(a[1] - b[1]) > a[3] + b[3] + 5


def test_a_collapsed_building_turns_to_rubble_and_a_retry_stands_it_up_again(fight, stage, picture):
    barn = fight.cast.entities[fight.entity("Barn")]
    stage.map.framing.held = Held(200.0, (barn.x_m, barn.y_m))
    down = table(Damaged, {"structure": barn.structure, "damage": 1, "collapsed": 1})
    blast = fight.place(fight.entity("Barn")) | {"known": 1, "tick": -1000}
    ruin = dataclasses.replace(fight.frame(bursts=[blast]), scenery=SceneryChanges(1, down))
    levels = [picture(each)[312:328, 512:528].mean() for each in (fight.frame(), ruin, fight.frame())]
    assert levels[0] == levels[2] < 0.2 < 0.5 < levels[1]


def test_the_map_has_only_the_ruins_and_craters_that_were_seen_and_remembers_them(fight, stage, picture):
    barn, at = fight.cast.entities[fight.entity("Barn")], fight.place(fight.entity("Barn"))
    stage.map.framing.held = Held(200.0, (barn.x_m, barn.y_m))
    down = table(Damaged, {"structure": barn.structure, "damage": 1, "collapsed": 1})
    crater = table(Mark, at | {"x_m": barn.x_m + 40.0, "radius_m": 5, "structure": -1})

    def levels(tick, **burst):
        frame = fight.frame(tick=tick, bursts=[at | burst | {"tick": -1000}])
        seen = picture(dataclasses.replace(frame, scenery=SceneryChanges(1, down, marks=crater)))
        return seen[312:328, 512:528].mean(), seen[316:324, 644:652, 1].mean()

    (hidden_barn, field), seen, later = levels(0, known=0), levels(120, known=1), levels(240, known=0)
    assert hidden_barn < 0.2 < 0.5 < seen[0] and seen[1] < 0.6 * field and later == seen


def test_the_map_and_the_relief_have_woods_where_the_simulation_does(fight, stage, picture):
    scenery = fight.scenario.scenery
    cover, window = scenery.cover, Window(1000.0, -3000.0, 5000.0, 1000.0)
    stage.map.framing.held = Held(6400.0, (3000.0, -1000.0))
    live = picture(fight.frame())[120:520, 320:720]
    bare, clothed = (
        np.asarray(relief(scenery.ground, window, (400, 400), False, each).image) / 255
        for each in (None, scenery)
    )
    steps_m = 10.0 * np.arange(400) + 5.0
    rows = ((window.north_m - steps_m - cover.south_m) // cover.cell_m).astype(int)
    kinds = cover.kinds[np.ix_(rows, ((window.west_m + steps_m - cover.west_m) // cover.cell_m).astype(int))]
    left = clothed[..., 0] / bare[..., 0]
    assert np.median(left[kinds == WOODS]) < 0.75 < 0.85 < np.median(left[kinds == FIELD])
    redness = live[..., 0] / live[..., 1]
    assert np.median(redness[kinds == WOODS]) < 0.92 < 0.97 < np.median(redness[kinds == FIELD])


def test_the_hud_tells_ammunition_damage_and_the_flight(fight, words):
    whole = words(fight.frame())
    assert {
        "HELLFIRE",
        "8",
        "38",
        "3 B",
        fight.cast.flyers[2].name,
        "Formation",
    } <= whole and "DAMAGE" not in whole
    frame = fight.frame(tail_rotor=1.0, engines=0.3, wounded=1, flares=7)
    frame.battle.stations["fitted"][frame.battle.stations["weapon"] == fight.weapon("hellfire")] = 0
    frame.aircraft["alive"][2] = 0
    harmed = words(frame)
    assert {"Tail rotor", "LOST", "Engines", "Crew wounded", "7", "Lost"} <= harmed
    assert not {"8", "Fuel"} & harmed


def test_a_threat_is_named_only_once_it_is_found_and_a_missile_reddens_the_edge(fight, words, picture):
    threat = {"entity": fight.entity("Shilka"), "level": ThreatLevel.TRACKING, "bearing_rad": -math.pi / 2}
    assert "from 9 o'clock" in words(fight.frame(threats=[threat]))
    assert "Shilka, 9 o'clock" in words(fight.frame(fight.contact("Shilka"), threats=[threat]))
    assert picture(fight.frame(threats=[threat]))[200, 3] != pytest.approx(WARNING[:3], abs=0.1)
    missile = fight.frame(threats=[threat, threat | {"level": ThreatLevel.MISSILE, "seeker": 2}])
    assert {"!! MISSILE  9 o'clock", "flares, and get down"} <= words(missile)
    assert picture(missile)[200, 3] == pytest.approx(WARNING[:3], abs=0.02)


@pytest.mark.parametrize("gate", [each for each in Gate if each is not Gate.UNARMED])
def test_every_gate_has_words_and_only_a_ready_one_invites_a_shot(fight, gate):
    sight = {"target": fight.entity("Tank"), "target_in_sight": 1, "weapon": fight.weapon("hellfire")}
    frame = fight.frame(fight.contact("Tank"), gate=gate, **sight)
    alert = gate_alert(Knowledge(fight.cast, frame), AVIATION)
    assert alert.advice.format_map(key_names())
    assert ("{fire}" in alert.advice) == (gate is Gate.READY)


def test_the_gate_says_which_way_to_turn_and_how_long_to_keep_sight(fight):
    def advice(heading_rad=0.0, **sight):
        frame = fight.frame(
            fight.contact("Tank"), target=fight.entity("Tank"), weapon=fight.weapon("hellfire"), **sight
        )
        frame.aircraft["heading_rad"] = heading_rad
        return gate_alert(Knowledge(fight.cast, frame), AVIATION).advice

    assert [advice(each, gate=Gate.OUT_OF_ARC) for each in (-1.0, 2.5)] == ["turn right", "turn left"]
    assert advice(gate=Gate.RELOADING, guiding_s=6.2) == "7 s to impact"


def test_what_befalls_an_unseen_enemy_is_not_heard_and_a_burst_is_one_line(fight):
    tank, shilka, bandit = map(fight.entity, ("Tank", "Shilka", "Bandit"))
    known, chatter = Knowledge(fight.cast, fight.frame(fight.contact("Tank"))), Chatter()

    def hit(entity, by):
        return Hit(0, "Shilka", entity, by, "gun", "ballistic", 5.0, (0, 0, 1), 1, "RHA_GATE", "")

    secrets = [hit(shilka, 0), Destroyed(0, "Shilka", shilka, 0), Fired(0, "Shilka", shilka, "gun", 0)]
    secrets += [Crashed(0, bandit, "terrain", "Bandit"), Radio(0, bandit, "Bandit", "Tally", "report")]
    assert (chatter.hear(known, secrets, AVIATION), list(chatter.log)) == ([], [])
    calls = [Spotted(0, f"truck {each}", tank, 0) for each in range(9)]
    assert chatter.hear(known, [*[hit(0, shilka), hit(tank, 0)] * 20, *calls], AVIATION) == ["We are hit!"]
    assert [line.text for line in chatter.log] == [
        "Gunner: hits on Tank",
        "Gunner: Tank, 2 o'clock, 0.9 nm (+8)",
    ]


def test_a_refused_order_stays_in_the_radio_log_and_a_refused_shot_does_not(fight):
    known, chatter = Knowledge(fight.cast, fight.frame()), Chatter()
    refusals = [Refused(0, Order("attack"), "you have no target"), Refused(0, Fire(), "no rounds are left")]
    assert len(chatter.hear(known, refusals, AVIATION)) == 2
    assert [line.text for line in chatter.log] == ["Refused: you have no target"]


@pytest.mark.parametrize(
    ("share", "right_m", "up_m", "name", "advice"),
    [
        (1.0, 5.0, 0.0, "READY", "on target"),
        (0.88, 0.0, 0.0, "FALLS SHORT", "climb"),
        (1.0, 120.0, 0.0, "OFF TARGET", "turn left"),
        (1.0, -120.0, 0.0, "OFF TARGET", "turn right"),
        (1.4, 0.0, 60.0, "OFF TARGET", "lower the nose"),
    ],
)
def test_rockets_are_ready_only_when_they_would_reach_the_target(fight, share, right_m, up_m, name, advice):
    here, there = (np.array([*fight.place(each).values()]) for each in (0, fight.entity("Tank")))
    east, north, _ = (there - here) / np.linalg.norm(there - here)
    impact = here + share * (there - here) + (right_m * north, -right_m * east, up_m)
    sight = {f"impact_{axis}_m": value for axis, value in zip("xyz", impact, strict=True)}
    sight |= {"has_impact": 1, "target_in_sight": 1, "weapon": fight.weapon("hydra-19")}
    frame = fight.frame(fight.contact("Tank"), target=fight.entity("Tank"), **sight)
    alert = gate_alert(Knowledge(fight.cast, frame), AVIATION)
    assert alert.name == name and advice in alert.advice


def test_only_the_players_own_seen_kill_is_confirmed_and_not_for_long(fight, stage, words):
    tank, wreck = fight.entity("Tank"), fight.contact("Tank", destroyed=1)
    for contact, by, is_confirmed in ((fight.contact("Tank"), 0, False), (wreck, 1, False), (wreck, 0, True)):
        stage.restart()
        stage.follow(fight.frame(contact), [Destroyed(0, "Tank", tank, by)], 0.1)
        assert ("KILL" in words(fight.frame(contact, tick=60))) == is_confirmed
    assert "KILL" not in words(fight.frame(wreck, tick=600))


def test_a_tape_fades_while_the_target_is_behind_it(fight, display, stage):
    def faded_tape(off_deg):
        frame = fight.frame(fight.contact("Tank"), target=fight.entity("Tank"))
        for axis, way in (("x", math.sin), ("y", math.cos)):
            here_m = frame.aircraft[f"{axis}_m"][0]
            frame.battle.gunnery[f"sight_{axis}_m"][0] = here_m + 1500.0 * way(math.radians(off_deg))
        stage.show(frame, 1.0, 10.0, Sight.CHASE)
        roots = [each.camera.get_top() for each in display.output.active_display_regions if each.camera]
        labels = (label for root in roots for label in root.find_all_matches("**/+TextNode"))
        title = next(label for label in labels if label.node().get_wtext() == "RADAR")
        return title.get_net_state().get_attrib(ColorScaleAttrib).get_scale()[3] < 0.3

    assert [faded_tape(each) for each in (0.0, 12.0, 0.0)] == [False, True, False]
