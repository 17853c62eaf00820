"""The screens for controls, and what their changes do in flight."""

import pytest
from flying import mission_file
from plugs import FLIGHT_STICK, GAMEPAD, Handed, devices_for
from sitting import sitting

from rotorwash.app.controls.axes import Duty
from rotorwash.app.controls.bindings import MEANINGS, Action
from rotorwash.app.controls.file import controls_path, load_controls
from rotorwash.app.controls.mouse import Drag, Wheel
from rotorwash.app.loop import open_shell
from rotorwash.app.screens.options.options import Options
from rotorwash.app.shell.settings import settings_path
from rotorwash.content.scenario import load_scenario
from rotorwash.protocol.commands import Key, MoveStick, Press, Release

pytestmark = pytest.mark.needs_opengl


@pytest.fixture
def player(home):
    with sitting((160, 100)) as seated, devices_for(seated.shell.controls) as devices:
        yield Handed(seated, devices)


def fly(player):
    player.seated.fly(load_scenario(str(mission_file())))
    return player.seated.flying


def test_a_key_that_is_taken_is_swapped_and_prompts_the_flight_and_the_file_follow_at_once(player):
    fly(player)
    player.key("escape")
    player.seated.click("Settings", "Controls", "Nose down")
    player.key("arrow_up")
    assert "↑ is already “Previous weapon”" in player.seated.words
    player.key("enter")
    assert (player.shell.keys["nose_down"], player.shell.keys["previous_weapon"]) == ("↑", "W")
    assert load_controls().keyboard.buttons == player.shell.controls.keyboard.buttons
    player.key("escape", "escape", "escape", "w", "arrow_up")
    assert player.seated.commands == [Press(Key.NOSE_DOWN), Release(Key.NOSE_DOWN)]


def test_with_every_key_unbound_or_misused_the_menus_still_lead_to_the_reset(player):
    fly(player)
    keyboard = player.shell.controls.keyboard
    keyboard.buttons = dict.fromkeys(keyboard.bindable, Action.QUIT)
    player.shell.keep_controls()
    assert player.shell.keys["fire"] == "none"
    player.key("escape")
    player.seated.click("Settings")
    player.key("enter", *["arrow_down"] * 3, "enter", "arrow_down", "enter")
    assert {*keyboard.buttons.values()} == {*MEANINGS}
    assert controls_path().read_text() == "format = 1\n"


def test_an_axis_that_rests_off_centre_is_not_taken_and_one_that_moves_is_and_can_be_recentred(player):
    stick = player.plug(FLIGHT_STICK, 6)
    kit = player.shell.controls.sticks[0]
    player.seated.click("Settings", "Controls", kit.name, "Pedals", "Axis")
    player.frame()
    # It first reports only now, with a throttle at its stop and a pedal that sags.
    stick.move(3, -1.0), stick.move(5, 0.2)
    player.wait(0.5)
    assert player.seated.screen == "_Finding"
    stick.move(5, -0.7)
    player.frame()
    stick.move(5, 0.2)
    player.frame()
    assert (kit.axes[Duty.PEDALS].axis, kit.axes[Duty.PEDALS].shaped(0.2) < 0.0) == (6, True)
    player.seated.click("Recentre")
    assert load_controls().sticks[0].axes[Duty.PEDALS].shaped(0.2) == 0.0


@pytest.mark.parametrize("loss", ["focus", "device"])
def test_a_loss_pauses_and_lets_go_of_keys_and_buttons(player, loss):
    pad = player.plug(GAMEPAD)
    player.shell.controls.gamepad.bind("x", Key.YAW_LEFT)
    fly(player)
    player.key("r", states=[True])
    pad.set("x", True)
    player.wait(0.2)
    if loss == "focus":
        player.has_focus = False
        player.push("a")
    else:
        pad.unplug()
    player.wait(0.2)
    assert player.seated.screen == "Pause"
    player.has_focus = True
    player.key("enter")
    assert {*player.seated.commands[2:]} == {Release(Key.LEVER_UP), Release(Key.YAW_LEFT)}


def test_the_mouse_flies_only_from_the_middle_and_lets_go_for_a_drag(player):
    flying, mouse = fly(player), player.shell.controls.mouse
    player.key("`")
    for mouse.places in [(1.0, 0.0), (0.0, 0.0), (0.0, -1.0), None, (1.0, 1.0), (0.1, 0.0), (1.0, 0.0)]:
        player.frame()
        if mouse.places is None:
            flying.point(Drag(0.1, 0.1))
    flying.point(Wheel(0.0, 0.0, 1))
    player.frame()
    forward, let_go, _, right, wheel, _ = player.seated.commands
    assert [forward, let_go, right] == [MoveStick(1.0, 0.0), MoveStick(0.0, 0.0), MoveStick(0.0, 1.0)]
    assert wheel == Press(Key.LEVER_UP) and flying.game.stage.map.framing.held.centre_m


@pytest.mark.parametrize("path", [settings_path, controls_path])
def test_a_bad_file_gives_one_message_and_is_never_written_over(player, path):
    path().write_text(typed := "format = 1\nsped = 3\n")
    shell = open_shell(player.shell.display, Options, print)
    assert f"{path().name}: line 2, sped" in str(shell.top.page())
    shell.top.press(Action.CONFIRM)
    shell.change_preferences(metric=True)
    shell.keep_controls()
    assert (type(shell.top), path().read_text()) == (Options, typed)
    shell.close()
