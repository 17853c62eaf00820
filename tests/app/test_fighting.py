"""Weapons, orders and the author's tools in the game without its window: real stage and real simulation."""

import pytest
from skirmish import MISSION, Skirmish, write_skirmish

from rotorwash.app.controls.bindings import DIGITS, Action
from rotorwash.app.controls.mouse import Click, Drag
from rotorwash.app.controls.names import key_names
from rotorwash.app.play import viewing
from rotorwash.app.play.game import Game
from rotorwash.app.play.sortie import Flight
from rotorwash.app.summaries.cards import objectives, radio_log
from rotorwash.content.scenario import load_scenario
from rotorwash.protocol.combat import CeaseFire, CycleTarget, CycleWeapon, Fire, Jettison, SelectTarget
from rotorwash.protocol.commands import Key, Press, Release, SetAutoHover
from rotorwash.protocol.orders import Order, SetGroup
from rotorwash.readings import METRIC
from rotorwash.view.display import Display
from rotorwash.view.preferences import Preferences, Quality
from rotorwash.view.sight import Sight
from rotorwash.view.stage import Stage

pytestmark = pytest.mark.needs_opengl


@pytest.fixture(scope="module")
def fight(tmp_path_factory):
    return Skirmish(load_scenario(write_skirmish(tmp_path_factory.mktemp("skirmish"))))


@pytest.fixture(scope="module")
def display():
    with Display((260, 160), offscreen=True) as opened:
        yield opened


@pytest.fixture(scope="module")
def stage(display, fight):
    return Stage(display, fight.scenario, key_names(), Preferences(Quality.LOW))


class Seat:
    """A game on the map, just begun in auto hover."""

    def __init__(self, scenario, stage):
        self.stage, self.said = stage, []
        stage.restart()
        self.game = Game(Flight(scenario, 1), stage, Sight.TACTICAL, self.said.append)
        self.tap(Action.AUTO_HOVER)

    def tap(self, *keys):
        for key in keys:
            meaning = DIGITS[key - 1] if isinstance(key, int) else key
            self.game.press(meaning)
            self.game.release(meaning)
            self.game.advance(0.1)

    def wait(self, seconds):
        for _ in range(round(4 * seconds)):
            self.game.advance(0.25)

    def click(self, x_m, y_m, button="left"):
        (west_m, south_m), (east_m, north_m) = (self.stage.map.at(each, each)[0] for each in (-1.0, 1.0))
        across, up = (x_m - west_m) / (east_m - west_m), (y_m - south_m) / (north_m - south_m)
        self.game.point(Click(2.0 * across - 1.0, 2.0 * up - 1.0, button))
        self.game.advance(0.1)

    @property
    def sent(self):
        first, *rest = (each.command for each in self.game.sortie.recorder.recording().commands)
        assert first == SetAutoHover(True)
        return rest

    @property
    def known(self):
        return self.stage.knowledge(self.game.sortie.frame())


@pytest.fixture
def seat(fight, stage):
    return Seat(fight.scenario, stage)


def take(seat, weapon):
    for _ in range(3):
        if seat.known.weapon.id != weapon:
            seat.tap(Action.NEXT_WEAPON)
    assert seat.known.weapon.id == weapon


def test_the_right_hands_keys_alone_pick_a_target_and_destroy_it_with_a_missile(seat, fight):
    seat.wait(4)
    take(seat, "hellfire")
    seat.tap(Action.NEXT_TARGET)
    name = seat.known.target.name
    seat.wait(4)
    seat.tap(Action.FIRE)
    assert seat.known.ammunition()[fight.weapon("hellfire")] == 7
    seat.wait(10)
    assert f"{name} destroyed" in [line.text for line in seat.stage.hud.chatter.log]
    assert {type(each) for each in seat.sent} <= {CycleTarget, CycleWeapon, Fire}
    assert objectives(seat.stage.scenario, seat.game.sortie.frame(), METRIC).aside[1][:2] == (
        "Burn the trucks",
        "1 of 3 destroyed",
    )


@pytest.mark.parametrize("ending", ["release", "pause", Action.NEXT_WEAPON])
def test_a_gun_fires_while_the_key_is_held_and_not_past_a_pause_or_a_change_of_weapon(seat, ending):
    take(seat, "m230")
    before = len(seat.sent)
    seat.game.press(Action.FIRE)
    seat.wait(0.5)
    assert seat.sent[before:] == [Fire(keep=True)]
    if ending == "release":
        seat.game.release(Action.FIRE)
    elif ending == "pause":
        seat.game.let_go()
    else:
        seat.tap(ending)
    seat.wait(0.25)
    assert seat.sent[before:][:2] == [Fire(keep=True), CeaseFire()]


def test_stores_are_jettisoned_by_a_long_hold_and_not_by_taps_or_one_slow_frame(seat):
    seat.tap(*[Action.JETTISON] * 12)
    seat.game.press(Action.JETTISON)
    seat.game.advance(5.0)
    assert seat.sent == []
    seat.wait(2)
    assert seat.sent == [Jettison()]


def test_digits_give_orders_while_the_other_hand_flies(seat):
    seat.game.press(Key.YAW_LEFT)
    seat.tap(1, 2, 7, 5, 2, 5, 3, 9, 5, 1, 9, 2, 6, 8, 2)
    seat.game.release(Key.YAW_LEFT)
    seat.wait(0.25)
    assert seat.sent == [
        Press(Key.YAW_LEFT),
        Order("regroup"),
        Order("scout", "B", ((4600.0, 2300.0),)),
        SetGroup(3, "A"),
        Order("formation", formation="trail"),
        Order("weapons_hold", "A"),
        Release(Key.YAW_LEFT),
    ]
    flight = seat.game.sortie.frame().flight
    assert [(each.group, each.weapons_free) for each in flight if each.aircraft] == [
        ("A", False),
        ("A", False),
        ("B", True),
    ]
    assert "Viper 4: " in radio_log(seat.stage.hud.chatter.log).body


def test_an_open_menu_takes_the_arrows_enter_and_escape_and_gives_them_back(seat):
    seat.tap(
        Action.ORDERS, Action.DOWN, Action.CONFIRM, Action.LEFT, Action.CONFIRM, Action.DOWN, Action.RIGHT
    )
    seat.tap(Action.ORDERS, Action.PAUSE, Action.LEFT, Action.PREVIOUS_TARGET)
    assert seat.sent == [Order("regroup"), CycleTarget(-1)]


def test_a_forgotten_menu_gives_the_trigger_back(seat):
    seat.tap(1)
    seat.wait(8.5)
    seat.tap(Action.FIRE)
    assert seat.sent == [Fire(keep=True), CeaseFire()]


def test_clicks_pick_a_contact_and_order_an_attack_a_landing_and_a_route(seat, fight):
    tank = fight.entity("Tank")
    seat.click(6000, 400)
    seat.click(5310, 2910)
    seat.click(5300, 2900, "right")
    seat.tap(6, 1, 4, 6)
    seat.click(3500, 2500)
    seat.tap(Action.SWAP_VIEW, 7, 4, 6)
    assert seat.game.viewing.sight is Sight.TACTICAL
    for place_m in ((3500, 2500), (4000, 3000), (3000, 1000)):
        seat.click(*place_m)
    seat.tap(2, Action.CONFIRM)
    *first, land, route = seat.sent
    assert first == [SelectTarget(tank), SelectTarget(tank), Order("attack", "A")]
    assert (land.task, land.to, route.task, route.to) == ("land", "4", "follow_route", "B")
    assert [each for point in land.points_m + route.points_m for each in point] == pytest.approx(
        [3500, 2500, 3500, 2500, 4000, 3000]
    )


def test_a_dragged_map_stays_put_and_a_shift_click_gives_toml_that_a_mission_takes(
    seat, tmp_path, monkeypatch
):
    monkeypatch.setattr(viewing, "copy_to_clipboard", lambda _: False)
    under_m, _ = seat.stage.map.at(0.5, 0.25)
    seat.game.point(Drag(-0.5, -0.25))
    seat.wait(0.5)
    seat.game.point(Click(0.0, 0.0, "shift"))
    (toml,) = seat.said
    text = MISSION.replace("zones =", "# ") + f'[[zones]]\nname = "Here"\n{toml}\n'
    (zone,) = load_scenario(write_skirmish(tmp_path, text)).plan.zones
    assert ((zone.x_m, zone.y_m), seat.sent) == (pytest.approx(under_m, abs=0.5), [])
