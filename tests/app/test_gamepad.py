"""The whole game by a gamepad alone: a virtual one, through SDL, the bindings and the real screens."""

import math

import pytest
from flying import mission_file
from plugs import GAMEPAD, Handed, devices_for
from sitting import sitting
from working import cargo, objective, people, table

from rotorwash.app.screens.planning.briefing import Briefing
from rotorwash.career.assignment import Assignment
from rotorwash.content.scenario import load_scenario
from rotorwash.protocol.combat import Dispense
from rotorwash.protocol.orders import Order
from rotorwash.view.sight import Sight

pytestmark = pytest.mark.needs_opengl


@pytest.fixture
def player(home):
    with sitting((160, 100)) as seated, devices_for(seated.shell.controls) as devices:
        (handed := Handed(seated, devices)).plug(GAMEPAD)
        yield handed


def begin(player, /, *tables, aircraft=None, **mission):
    scenario = load_scenario(str(mission_file(more="\n".join(tables), **mission)), aircraft)
    player.shell.push(Briefing(player.shell, Assignment(scenario)))
    player.choose("Fly")
    assert player.seated.screen == "Flying"
    return player.seated.flying


def order(player, *lines):
    orders = player.seated.flying.game.cockpit.orders
    for line in lines:
        wanted = next(index for index, (_, words) in enumerate(orders.menu().lines) if words.startswith(line))
        player.push(*["down"] * ((wanted - orders.menu().chosen) % len(orders.menu().lines)), "a")


def test_it_enlists_a_pilot_by_spelling_and_a_held_direction_repeats(player):
    player.push("down")
    assert (player.shell.keys["confirm"], player.shell.keys["pause"]) == ("A", "B")
    player.choose("Pilots", "New pilot", "Name")
    player.push("up", "left", "a", "right", "down", "a")
    player.pad.move(0, 1.0)
    player.wait(0.7)
    player.pad.move(0, 0.0)
    player.push("a", "b")
    player.choose("Enlist")
    first, second = player.shell.profile.pilot.name
    assert first == "B" and "D" <= second <= "M"


def test_it_fights_and_commands_a_mission_to_its_end_and_then_takes_over_the_replay(player):
    truck = table("units", name="Truck", type="truck", x_m=0, y_m=700, briefed=True)
    flying = begin(
        player,
        truck,
        objective("destroy", "Truck"),
        "[[wingmen]]",
        aircraft="ah-64a",
        height_m=None,
        pad=(0, 200),
        player='loadout = "mixed"\nfuel = 0.3',
    )
    game, frame = flying.game, flying.flight.frame
    player.pad.move(1, -1.0)
    player.until(lambda: not frame().readout().on_ground)
    player.pad.move(1, 0.0)
    player.frame()
    lever = frame().readout().collective
    player.wait(1.0, 0.25)
    assert frame().readout().collective == pytest.approx(lever, abs=0.01)
    player.pad.move(3, -0.6)
    player.wait(1.0, 0.25)
    assert frame().readout().pitch_rad < -0.05
    player.pad.move(3, 0.0)
    player.push("b", "rb", "back")
    order(player, "The flight", "Weapons", "Weapons hold")
    player.push("back")
    order(player, "The flight", "Go to", "A place on the map")
    start_m = game.viewing.crosshair.place_m
    player.push("left", seconds=1.5)
    player.push("up", "a")
    sent = player.seated.commands[-1]
    assert isinstance(sent, Order) and sent.task == "go_to" and Dispense() in player.seated.commands
    assert sent.points_m[0][0] < start_m[0] - 50 and sent.points_m[0][1] > start_m[1]
    assert frame().readout().auto_hover and game.stage.map.framing.held == (None, None)

    player.push("lt+a", "lb+right")
    assert game.stage.map.framing.held.span_m and game.clock.compression == 2
    player.push("lb+left", "start")
    assert player.seated.screen == "Pause"
    player.push("b", "right")
    for _ in range(3):
        if game.stage.knowledge(frame()).weapon.id != "m230":
            player.push("down")
    player.pad.set("rt", True)
    player.until(lambda: frame().objectives[0].standing == "met", 30)
    player.pad.set("rt", False)
    if player.seated.screen == "Flying":
        player.push("lb+up", "lb+right", "lb+right", "lb+right")
    player.until(lambda: player.seated.screen != "Flying")
    assert frame().outcome == "success"

    player.wait(2.0, 0.5)
    player.push("a")
    player.choose("Watch the replay")
    player.push("a", "right")
    assert player.shell.top.playback.tick >= 5 * 120
    player.push("lb+up")
    assert player.seated.screen in ("Flying", "Pause")


def test_it_hoists_hooks_on_drops_the_load_and_plots_a_route(player):
    tables = people(), cargo(x_m=5), objective("deliver", "Load", x_m=3000, y_m=0), "[[wingmen]]"
    flying = begin(player, *tables, height_m=8.0, player='fuel = 0.4\nloadout = "clean"')

    def rig():
        return flying.flight.frame().work.rigs[0]

    player.push("b", "back")
    order(player, "The flight", "Go to", "A route on the map")
    for way in ("up", "right"):
        order(player, "Add a point")
        player.push(way, way, "a")
    order(player, "Send it")
    first, second = player.seated.commands[-1].points_m
    assert second[0] > first[0] and math.isclose(second[1], first[1])
    player.push("lb+x")
    order(player, "Hoist")
    player.push(*["lb+right"] * 3)
    player.until(lambda: rig().passengers == 1 and not rig().job)
    player.push("lb+x")
    order(player, "Hook")
    player.push(*["lb+right"] * 3)
    player.until(lambda: rig().load >= 0)
    player.push("lb+b")
    assert rig().load >= 0
    player.push("lb+b", seconds=0.6)
    assert rig().load < 0
    sights = []
    for chord in ("lb+y", "rs", "lt+ls", "y", "y", "ls"):
        # Without a frame between, which would build the 3D world.
        player.shell.advance = lambda _: None
        player.push(chord)
        sights.append(flying.game.viewing.sight)
    assert sights == [Sight.BELOW, Sight.SENSOR, Sight.FLYBY, Sight.CHASE, Sight.COCKPIT, Sight.TACTICAL]
