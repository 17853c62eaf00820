"""The real game in a real window, on an X server of its own, flown with real key presses."""

import os

import pytest
from command_line import in_new_process
from skirmish import write_skirmish
from windows import game_window, x_server

from rotorwash.protocol.combat import CeaseFire, CycleTarget, Dispense, Fire
from rotorwash.protocol.commands import Key, MoveStick, Press, Release
from rotorwash.records.rwr import read_recording

pytestmark = pytest.mark.needs_xvfb


@pytest.fixture(scope="module")
def x_display():
    with x_server() as name:
        yield name


def test_real_keys_fly_the_aircraft_in_both_views(x_display, home):
    with game_window(x_display, "fly", "first-light") as player:
        player.click("Fly", then="Flying")
        for sight in ("chase", "tactical"):
            # The hold is long enough for the X server to repeat the key, and each tap is inside one frame.
            player.xdotool("keydown", "r")
            player.wait_for("Lifted off")
            player.xdotool("keyup", "r", "key", "--delay", "0", "shift+w", "d", "z")
            player.wait_for("Autopilot on")
            player.xdotool("key", "Escape")
            player.wait_for(f"pause: {sight}")
            player.xdotool("key", "Tab", "BackSpace" if sight == "chase" else "F10")
            player.wait_for("screen: Flying") if sight == "chase" else None
        saved = player.wait_for("recording and debrief")

    flights = sorted(home.glob("sorties/*/sortie.rwr"))
    assert len(flights) == 2
    assert str(flights[0].parent) in saved
    for flight in map(read_recording, flights):
        keys = [each.command for each in flight.commands if isinstance(each.command, Press | Release)]
        assert keys == [
            kind(key) for key in (Key.LEVER_UP, Key.NOSE_DOWN, Key.BANK_RIGHT) for kind in (Press, Release)
        ]


def test_real_keys_and_clicks_pick_a_target_fire_give_an_order_and_ask_for_a_place(x_display, home, tmp_path):
    with game_window(x_display, "fly", write_skirmish(tmp_path), "--view", "2d") as player:
        player.click("Fly", then="Flying")
        player.xdotool("key", "h")
        player.wait_for("Truck")
        player.xdotool("key", "Right", "slash", "Return")
        player.wait_for("Viper 1 fires")
        player.xdotool("mousemove", "--window", player.window, "280", "120", "click", "3")
        player.wait_for("button='right'")
        player.xdotool("key", "7", "5")
        player.wait_for("Viper 4: ")
        player.xdotool("keydown", "shift", "click", "1", "keyup", "shift")
        clicked_m = [float(player.wait_for(name).split("=")[1]) for name in ("x_m = ", "y_m = ")]
        player.xdotool("key", "F10", "F10")

    (flight,) = map(read_recording, home.glob("sorties/*/sortie.rwr"))
    *weapons, order = (each.command for each in flight.commands[1:])
    assert weapons == [CycleTarget(1), Dispense(), Fire(keep=True), CeaseFire()]
    # The map may still be sliding towards the target.
    assert (order.task, order.to, order.points_m[0]) == ("scout", "B", pytest.approx(clicked_m, abs=1500))


def lose_the_focus_with_a_key_held(player):
    player.xdotool("keydown", "r")
    player.wait_for("Lifted off")
    # Window 0 is none, so the key's release goes nowhere.
    player.xdotool("windowfocus", "0", "keyup", "r")
    player.wait_for("lost the focus")
    player.xdotool("windowfocus", "--sync", player.window, "key", "Return")
    player.wait_for("screen: Flying")
    player.xdotool("key", "z")
    player.wait_for("Autopilot on")


def rebind_the_lever_and_fly_by_mouse(player):
    player.xdotool("key", "Escape")
    player.wait_for("screen: Pause")
    player.click("Settings", then="Options")
    player.click("Controls", then="ControlsScreen")
    player.click("Lever up", then="Rebinding")
    player.xdotool("key", "Shift_L", "Escape", "Escape", "Escape", "r", "Shift_L")
    player.xdotool("mousemove", "--window", player.window, "320", "180", "key", "grave")
    player.wait_for("Mouse flying on")
    # Each key's answer shows that a frame has passed with the pointer where it is.
    for place in (("320", "180"), ("600", "180")):
        player.xdotool("mousemove", "--window", player.window, *place)
        for _ in range(3):
            player.xdotool("key", "F3")
            player.wait_for("graph: ")


def test_losing_the_focus_lets_go_of_a_key_and_a_rebound_key_and_the_real_mouse_fly(x_display, home):
    with game_window(x_display, "fly", "first-light", "--view", "2d") as player:
        player.click("Fly", then="Flying")
        lose_the_focus_with_a_key_held(player)
        player.xdotool("key", "BackSpace", "BackSpace")
        player.wait_for("screen: Flying")
        rebind_the_lever_and_fly_by_mouse(player)
        player.xdotool("key", "F10", "F10")

    flights = map(read_recording, sorted(home.glob("sorties/*/sortie.rwr")))
    first, second = ([each.command for each in flight.commands] for flight in flights)
    assert first[:2] == [Press(Key.LEVER_UP), Release(Key.LEVER_UP)]
    assert second[:3] == [Press(Key.LEVER_UP), Release(Key.LEVER_UP), MoveStick(0.0, 1.0)]


def test_a_display_that_has_stopped_is_named_and_the_autopilot_flies_instead(tmp_path):
    # A number that no other server will take next, and "unix/" so that no port is tried in its place.
    with x_server(f":{20_000 + os.getpid() % 30_000}") as name:
        stale = f"unix/{name}"
        assert "Fly it" in in_new_process("run", "first-light", "--seconds", 0, DISPLAY=stale).out
    refusal = in_new_process("fly", "first-light", DISPLAY=stale).refusal
    assert f"DISPLAY is '{stale}'" in refusal and "run first-light`" in refusal
    bare = in_new_process(cwd=tmp_path, DISPLAY=stale)
    assert bare.status == 0 and "the display cannot be opened" in bare.err and "Fly it" not in bare.out
    assert (tmp_path / "rotorwash-out" / "debrief.html").is_file()
