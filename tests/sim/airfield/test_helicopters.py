"""Helicopters among an airfield's traffic, in the whole simulation."""

from pathlib import Path

from rotorwash import CallTower, Order, SetAutoHover, SetAutopilot, Simulation, TrafficPhase
from rotorwash.content.airfields.flat import Xy, gap_m
from rotorwash.content.document import parse_document
from rotorwash.content.scenario import scenario_from
from rotorwash.content.theatres.ground import height_at
from rotorwash.protocol.events import Crashed, LiftedOff, Refused
from rotorwash.protocol.orders import Radio
from rotorwash.protocol.traffic import Cleared, TripEnded

SECOND = 120
HELIPORT = 'pad = "Saint Elise Heliport"'
UNCONTROLLED = 'mode = "arrival", clearances = "timers", types = ["narrow-body"]'
MISSION = """
format = 1
title = "At the field"
theatre = "tamarind"
weather = {{ wind_from_deg = 70, wind_kt = 8 }}
traffic = {{ aircraft = 3, {traffic} }}
pads = [
    {{ name = "Runway", x_m = 3200, y_m = -7200 }},
    {{ name = "Touchdown", x_m = 2448, y_m = -7474 }},
    {{ name = "South", x_m = 4600, y_m = -9000 }},
]
player = {{ aircraft = "uh-60a", heading_deg = 160, {start} }}
route = {{ {route} }}
{more}
"""


def flight(start=HELIPORT, traffic='mode = "arrival"', route='land_at = "South"', more="", ai_pilot=False):
    text = MISSION.format(start=start, traffic=traffic, route=route, more=more)
    return Simulation(scenario_from(Path("field.toml"), parse_document("field.toml", text)), 1, ai_pilot)


def until(sim, is_done, commands=(), seconds=600):
    events, end = sim.step(0, commands), sim.tick + seconds * SECOND
    while not is_done(events):
        assert sim.tick < end
        events += sim.step(SECOND)
    return events


def towers(events):
    return [each for each in events if isinstance(each, Radio) and each.callsign == "Tower"]


def is_cleared(events):
    return any(each.kind == "acknowledged" for each in towers(events))


def calls(events):
    return [each.call for each in events if isinstance(each, Cleared)]


def phases(sim):
    return {each.phase for each in sim.frame().traffic.aeroplanes}


def test_one_that_sits_on_the_runway_makes_arrivals_go_around_until_it_leaves():
    sim = flight('pad = "Runway"')
    events = until(sim, lambda events: calls(events).count("go_around") == 2)
    assert "land" not in calls(events) and "a helicopter is on the runway" in " ".join(map(str, events))
    events = until(
        sim, lambda events: any(isinstance(each, TripEnded) for each in events), [SetAutopilot(True)]
    )
    assert "leave the runway at once" in towers(events)[0].text
    assert sim.outcome == "success"


def test_the_tower_holds_the_player_for_an_arrival_and_then_keeps_the_runway_for_a_while():
    sim = flight()
    until(sim, lambda _: TrafficPhase.APPROACH in phases(sim))
    events = until(sim, is_cleared, [CallTower()])
    assert "hold position, for" in towers(events)[0].text and "land" in calls(events)
    assert not phases(sim) & {TrafficPhase.APPROACH, TrafficPhase.TOUCHDOWN}
    assert "approach" not in calls(sim.step(80 * SECOND))
    until(sim, lambda events: "approach" in calls(events), seconds=120)


def test_an_ai_pilot_waits_on_the_ground_for_its_clearance_and_its_wingman_with_it():
    sim = flight(more="wingmen = [{}]")
    until(sim, lambda _: TrafficPhase.APPROACH in phases(sim))
    events = until(sim, lambda _: sim.outcome != "unfinished", [SetAutopilot(True)])
    hold, clearance = towers(events)[:2]
    assert clearance.time_s > hold.time_s + 30
    assert min(each.tick for each in events if isinstance(each, LiftedOff)) > clearance.tick
    assert sim.outcome == "success"


def test_an_ai_pilot_that_is_inbound_keeps_off_the_runway_until_it_is_cleared():
    start = "airborne = { x_m = 5500, y_m = -10500, height_m = 80 }"
    sim = flight(start, route='land_at = "Saint Elise Heliport"', ai_pilot=True)
    events = until(sim, is_cleared)
    assert "hold clear of the runway" in towers(events)[0].text
    assert sim.frame().readout().y_m < -7500
    events = until(sim, lambda _: sim.outcome != "unfinished")
    assert sim.outcome == "success" and "go_around" not in calls(events)


def test_a_wingman_that_is_ordered_onto_the_runway_lands_beside_it():
    sim = flight(more="wingmen = [{}]")
    order = Order("land", points_m=((3670.0, -7029.0),))
    until(sim, lambda events: any("On the ground" in str(each) for each in events), [order])
    wingman = sim.frame().readout(1)
    assert 45 < gap_m(*sim.scenario.traffic.field.runways[0].ends, Xy(wingman.x_m, wingman.y_m)) < 200
    events = until(sim, lambda events: "land" in calls(events))
    assert "go_around" not in calls(events)


def test_a_call_that_makes_no_sense_is_refused_with_a_reason():
    for sim, command, reason in (
        (Simulation.load("first-light"), CallTower(), "no tower"),
        (flight(traffic='clearances = "timers"'), CallTower(), "no tower"),
        (flight(), CallTower("landing"), "on the ground already"),
        (flight(), CallTower("tea"), "departure or landing"),
        (flight('pad = "South"'), CallTower(), "not at Saint Elise"),
    ):
        (event,) = sim.step(0, [command])
        assert isinstance(event, Refused) and reason in event.reason


def test_an_aeroplane_that_meets_a_helicopter_wrecks_it():
    sim = flight('pad = "Touchdown"', UNCONTROLLED)
    events = until(sim, lambda _: sim.outcome != "unfinished")
    (crash,) = (each for each in events if isinstance(each, Crashed))
    assert f"Collided with {sim.frame().traffic.schedule[0].callsign}" in crash.detail


def test_an_ai_pilot_that_hovers_on_the_approach_gets_out_of_the_way():
    def hovering_on_the_approach(is_flown_by_ai):
        sim = flight(traffic=UNCONTROLLED)
        x_m, y_m, z_m = sim.frame().traffic.schedule[0].approach_m[1]
        place = f"x_m = {x_m}, y_m = {y_m}, height_m = {z_m - height_at(sim.scenario.ground, x_m, y_m)}"
        guard = f'aircraft = "uh-60a", side = "friendly", behaviour = "guard", airborne = {{ {place} }}'
        if is_flown_by_ai:
            sim = flight(traffic=UNCONTROLLED, more=f"helicopters = [{{ {guard} }}]")
        else:
            sim = flight(f"airborne = {{ {place} }}", UNCONTROLLED)
            sim.step(0, [SetAutoHover(True)])
        until(sim, lambda _: TrafficPhase.TOUCHDOWN in phases(sim))
        return sim.frame().aircraft["alive"].all()

    assert hovering_on_the_approach(True)
    assert not hovering_on_the_approach(False)


def test_a_snapshot_in_the_midst_of_traffic_goes_on_to_the_same_digest():
    sim = flight(traffic='mode = "cycle"')
    until(sim, lambda _: TrafficPhase.APPROACH in phases(sim))
    sim.step(SECOND + 5, [SetAutopilot(True)])
    twin = Simulation.restore(sim.snapshot())
    events = until(sim, is_cleared)
    assert twin.step(sim.tick - twin.tick) == events
    assert (twin.digest(), twin.frame().traffic) == (sim.digest(), sim.frame().traffic)


def test_the_ai_wins_the_shipped_mission_and_sends_nobody_around():
    sim = Simulation.load("island-shuttle")
    events = until(sim, lambda _: sim.outcome != "unfinished", seconds=900)
    assert sim.outcome == "success" and "go_around" not in calls(events)
    assert sum(each.kind == "acknowledged" for each in towers(events)) == 2
