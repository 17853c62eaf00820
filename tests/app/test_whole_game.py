"""One evening with the game, in a real window with real clicks and keys, and then another."""

import pytest
from windows import game_window, x_server

from rotorwash.career.saves.profiles import latest_profile, load_profile
from rotorwash.protocol.commands import Key, Press, TakeControls
from rotorwash.records.rwr import read_recording
from rotorwash.records.verify import first_difference

pytestmark = pytest.mark.needs_xvfb

HOP = """
format = 1
title = "A Hop"
theatre = "cumberland"
pads = [
    { name = "Here", x_m = 3700, y_m = 1700, radius_m = 25 },
    { name = "There", x_m = 3640, y_m = 1670, radius_m = 25 },
]
player = { callsign = "Dawn 1", aircraft = "uh-60a", pad = "Here", heading_deg = 242, fuel = 0.3 }
route = { speed_kt = 40, height_ft = 50, land_at = "There" }
"""


def enlist_and_reach_the_briefing(player):
    # All at once, so that the letters come before the screen's first frame.
    player.click("Make your pilot")
    player.xdotool("type", "--delay", "0", "Ada Finch\rWren")
    player.wait_for("screen: NewPilot")
    player.click("Enlist", then="Title")
    player.click("Quick mission", then="Quick")
    player.click("A Hop", then="Briefing")
    player.click("Hangar", then="Hangar")
    player.click("Fuel")
    # The row is drawn again. Two clicks in one frame would both be where the pointer is last.
    player.wait_for(": Fuel")
    player.click("Done", then="Briefing")


def lift_off_save_and_quit(player):
    player.click("Fly", then="Flying")
    player.xdotool("keydown", "r")
    player.wait_for("Lifted off")
    player.xdotool("keyup", "r", "key", "Escape")
    player.wait_for("screen: Pause")
    player.click("Save", then="SaveAs")
    player.xdotool("type", "Half way\r\r")
    player.wait_for("screen: Pause")
    player.click("Quit the game")


def load_and_finish(player):
    player.click("Load", then="Saves")
    player.click("Half way", then="_Save")
    player.click("Load", then="Pause")
    player.click("Go on", then="Flying")
    player.xdotool("key", "z", *["period"] * 3)
    player.wait_for("screen: Ending")
    player.xdotool("key", "Return")
    player.wait_for("screen: Debrief")


def watch_and_take_over(player):
    player.click("Watch the replay", then="Watching")
    player.xdotool("key", "Down", "z")
    player.wait_for("Autopilot off")
    player.xdotool("key", "d", "z")
    player.wait_for("Autopilot on")
    player.xdotool("key", "F10", "F10")


def test_a_new_pilot_flies_saves_quits_loads_finishes_and_takes_over_the_replay(home):
    (home / "missions").mkdir()
    (home / "missions" / "a-hop.toml").write_text(HOP)
    with x_server() as x_display:
        with game_window(x_display, "--edition", "2d") as player:
            enlist_and_reach_the_briefing(player)
            lift_off_save_and_quit(player)
        (left,) = map(read_recording, home.glob("sorties/*/sortie.rwr"))
        with game_window(x_display, "--edition", "2d") as player:
            load_and_finish(player)
            watch_and_take_over(player)

    pilot = load_profile(latest_profile("2d")).pilot
    assert (pilot.name, pilot.callsign) == ("Ada Finch", "Wren") and not latest_profile("3d")
    finished, taken = map(read_recording, sorted(home.glob("sorties/*/sortie.rwr")))
    (entry,) = pilot.logbook
    assert (entry.mission, entry.result, entry.digest) == ("A Hop", "Complete", finished.digest)
    assert finished.scenario.mission.spec.player.fuel == 1.0
    assert finished.commands[: len(left.commands)] == left.commands
    assert left.commands[0].command == Press(Key.LEVER_UP)
    assert {TakeControls(), Press(Key.BANK_RIGHT)} <= {each.command for each in taken.commands}
    assert not first_difference(finished) and not first_difference(taken)
