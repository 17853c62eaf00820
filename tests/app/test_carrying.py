"""Work with people and cargo in the game without its window: real stage and real simulation."""

import numpy as np
import pytest
from flying import mission_file
from working import HOSPITAL, cargo, objective, people, site, table

from rotorwash.app.controls.bindings import DIGITS, Action
from rotorwash.app.controls.mouse import Click
from rotorwash.app.controls.names import key_names
from rotorwash.app.play.game import Game
from rotorwash.app.play.sortie import Flight
from rotorwash.content.scenario import load_scenario
from rotorwash.protocol.commands import Key
from rotorwash.protocol.orders import Order
from rotorwash.protocol.work import SLIDES_FROM_M
from rotorwash.readings import METRIC
from rotorwash.view.advice.gunnery import gate_alert
from rotorwash.view.advice.work import work_alert
from rotorwash.view.chore import chore_of
from rotorwash.view.display import Display
from rotorwash.view.hud.working.panel import figures_of
from rotorwash.view.lead import lead_of
from rotorwash.view.preferences import Preferences, Quality
from rotorwash.view.sight import Sight
from rotorwash.view.stage import Stage

pytestmark = pytest.mark.needs_opengl

LIFT = cargo(), objective("deliver", "Load", x_m=3000, y_m=0)


@pytest.fixture(scope="module")
def display():
    with Display((260, 160), offscreen=True) as opened:
        yield opened


class Seat:
    """A game on the map, in auto hover over the centre."""

    def __init__(self, display, *tables, height_m=8.0, loadout="clean"):
        player = f'fuel = 0.4\nloadout = "{loadout}"'
        self.scenario = load_scenario(
            str(mission_file(height_m=height_m, player=player, more="\n".join(tables)))
        )
        self.stage, self.notices = Stage(display, self.scenario, key_names(), Preferences(Quality.LOW)), []
        self.stage.hud.notices.post = self.notices.append
        self.game = Game(Flight(self.scenario, 1), self.stage, Sight.TACTICAL)

    def tap(self, *keys):
        for key in keys:
            meaning = (Action.ZOOM_AUTO, *DIGITS)[key] if isinstance(key, int) else key
            self.game.press(meaning)
            self.game.release(meaning)
            self.game.advance(0.1)

    def until(self, done, seconds=90):
        for _ in range(4 * seconds):
            self.game.advance(0.25)
            if done():
                return
        raise AssertionError(f"not within {seconds} s: {self.alert} {self.notices}")

    @property
    def frame(self):
        return self.game.sortie.frame()

    @property
    def rig(self):
        return self.frame.work.rigs[0]

    @property
    def alert(self):
        return work_alert(chore_of(self.frame), self.frame.readout(), METRIC)

    @property
    def lead(self):
        return lead_of(self.scenario, self.stage.knowledge(self.frame))

    def figures(self):
        found = figures_of(self.stage.knowledge(self.frame), chore_of(self.frame), METRIC)
        return {title: text for title, text, _ in found}

    def last_command(self):
        return self.game.sortie.recorder.recording().commands[-1].command


@pytest.fixture
def sit(display):
    seats = []

    def seated(*tables, **more):
        seats.append(seat := Seat(display, *tables, **more))
        seat.tap(Action.AUTO_HOVER)
        return seat

    yield seated
    for seat in seats:
        for view in (seat.stage.map, seat.stage.hud, seat.stage._world):
            if view:
                view.close()


def test_obeying_the_advice_hoists_a_casualty_from_as_far_as_it_promises(sit):
    casualty = people(health="wounded", lasts_min=20, x_m=SLIDES_FROM_M - 2.0)
    seat, told = sit(HOSPITAL, casualty, objective("rescue", "Patrol"), height_m=25.0), []
    assert seat.figures()["WORST CASUALTY"] in ("19:59 left", "20:00 left")
    seat.tap(Action.WORK)

    def obey():
        if seat.alert and seat.alert.name not in told:
            told.append(seat.alert.name)
        if seat.alert and seat.alert.name == "TOO HIGH":
            assert "15 m" in seat.alert.advice
            seat.tap(Key.LEVER_DOWN)
        return not seat.rig.job

    seat.until(obey, 150)
    assert (told[:3], told[-1]) == (["OFF THE SPOT", "TOO HIGH", "COMING DOWN"], "WORKING")
    assert "1 ABOARD" in seat.figures()
    assert seat.lead.objective_m == (1500, 0)
    assert seat.rig.offer == "drop_off", "one more press would put the casualty down the rope"


def test_the_work_key_starts_and_stops_and_never_says_working_before_the_gate_is_tried(sit):
    seat = sit(*LIFT, height_m=40.0)
    seat.game.press(Action.WORK)
    seat.game.advance(1.5 / 120)
    assert seat.rig.job == "lift" and seat.alert.name != "WORKING"
    seat.tap(Action.WORK)
    assert seat.rig.job is None


@pytest.mark.parametrize("key", [Action.RELEASE, Action.JETTISON])
def test_a_load_is_dropped_by_a_hold_and_not_by_a_brush(sit, key):
    seat = sit(*LIFT)
    seat.tap(Action.WORK)
    seat.until(lambda: seat.rig.load >= 0)
    assert seat.alert.name == "SLING SLACK" and seat.figures()["TENSION"] == "slack / 1,400 kg"
    assert seat.lead.objective_m == (3000, 0)
    seat.tap(key, key, key, key, key)
    assert seat.rig.load == 0
    seat.game.press(key)
    seat.until(lambda: seat.rig.load < 0, 2)


def test_a_squad_that_boards_is_two_notices(sit):
    seat = sit(people(count=9, x_m=20), objective("pick_up", "Patrol"), height_m=2.0)
    seat.tap(Action.JOBS, 1, Key.LEVER_DOWN, Key.LEVER_DOWN)
    seat.until(lambda: seat.rig.passengers == 9 and not seat.rig.job)
    assert [each for each in seat.notices if "Patrol" in each and "Objective" not in each] == []
    assert "9 picked up" in seat.notices


def test_a_refusal_is_in_the_players_units(sit):
    seat = sit(cargo(mass_kg=9000))
    seat.tap(Action.WORK)
    seat.stage.units = METRIC
    seat.tap(Action.WORK)
    imperial, metric = (each for each in seat.notices if "too heavy" in each)
    assert "19,840 lb" in imperial and "kg" not in imperial
    assert "9,000 kg" in metric


def test_each_order_to_carry_is_given_by_keys_and_by_a_click(sit):
    seat = sit(people(), table("wingmen", aircraft="uh-60a"), height_m=60.0)
    seat.stage.map.zoom(-3)
    for digit, task in enumerate(
        ("pick_up", "drop_off", "hoist", "rope_down", "lift", "deliver", "rescue"), 1
    ):
        seat.tap(2, 0, digit, 1)
        assert seat.last_command() == Order(task, "2")
        place_m, _ = seat.stage.map.at(0.1, 0.5)
        seat.game.point(Click(0.1, 0.5, "right"))
        seat.tap(1, 0, digit)
        assert seat.last_command() == Order(task, "flight", (place_m,))
    assert seat.stage.map.framing.held.span_m, "the menu's 0 also reset the zoom"


def test_the_map_closes_in_on_work_and_never_shows_the_missing(sit):
    lost = people("Lost", x_m=900, missing=True)
    seat = sit(people(x_m=15), lost, objective("pick_up", "Patrol"))
    seat.until(lambda: seat.stage.map.at(0, 1)[0][1] < 60.0, 3)
    assert len(seat.stage.map.carriage.marks) == 1
    seat.stage.map.zoom(-9)
    seat.until(lambda: seat.stage.map.at(1, 0)[0][0] > 1000.0, 3)
    shown = {key[0] for key in seat.stage.map.names._labels}
    assert "Patrol" in shown and "Lost" not in shown


@pytest.mark.parametrize(
    "thing", [cargo("container"), people(type="civilian", count=8)], ids=["load", "people"]
)
def test_looking_down_shows_what_is_under_the_aircraft(sit, display, thing):
    def red_pixels(seat):
        seat.stage.hud.set_active(False)
        red, green, _ = np.asarray(display.screenshot()).astype(int).transpose(2, 0, 1)
        return (red > 1.6 * green + 10).sum()

    seat = sit(thing)
    seat.tap(Action.SWAP_CAMERA)
    ahead = red_pixels(seat)
    seat.tap(Action.LOOK_DOWN)
    assert red_pixels(seat) > ahead + 10
    seat.tap(Action.LOOK_DOWN)
    assert seat.game.viewing.sight is Sight.COCKPIT


@pytest.mark.parametrize(
    ("keys", "smokes"), [({"y_m": 150}, True), ({"y_m": 15}, False), ({"y_m": 700, "missing": True}, False)]
)
def test_smoke_marks_those_who_wait_but_not_under_the_rotor_nor_the_missing(sit, display, keys, smokes):
    seat = sit(people(**keys), objective("pick_up", "Patrol"))
    seat.tap(Action.SWAP_CAMERA)
    seat.stage.hud.set_active(False)
    red, green, _ = np.asarray(display.screenshot()).astype(int).transpose(2, 0, 1)
    over_the_panel = np.s_[: round(0.7 * len(red))]
    assert ((red > green + 25)[over_the_panel].sum() > 5) == smokes


def test_door_guns_are_the_gunners_and_leave_the_pilot_unarmed(sit):
    seat = sit(people(), table("units", name="Squad", type="infantry", x_m=300, y_m=0), loadout="transport")
    full = max(each.rounds for each in seat.stage.knowledge(seat.frame).door_guns)
    seat.until(lambda: min(each.rounds for each in seat.stage.knowledge(seat.frame).door_guns) < full, 30)
    known = seat.stage.knowledge(seat.frame)
    assert (
        not seat.scenario.profile.pilots_stores
        and not known.ammunition()
        and gate_alert(known, METRIC) is None
    )


def test_a_gunship_is_shown_no_work_that_it_cannot_do():
    waiting = people(x_m=30), objective("pick_up", "Patrol"), table("wingmen", aircraft="uh-60a")
    assert chore_of(site(*waiting, height_m=60.0).frame()).spot_m
    assert chore_of(site(*waiting, aircraft="ah-64a", height_m=60.0).frame()) is None
