import numpy as np
import pytest
from fighting import battle, of, unit, wait
from flying import now

from rotorwash import Order, SelectTarget, SetAutopilot, Simulation
from rotorwash.protocol.combat import Destroyed, Fired, GuidanceLost
from rotorwash.protocol.orders import Radio

DESTROY = '[[objectives]]\nkind = "destroy"\ntargets = "{}"\n'
BRIEFED = "briefed = true"


def led(more, aircraft="ah-64a", **mission):
    sim = battle(more, aircraft, **mission)
    return Simulation(sim.scenario, seed=1, ai_pilot=True)


def finish(sim, seconds=600):
    return wait(sim, seconds, lambda _: sim.outcome != "unfinished")


def test_the_ai_wins_the_gunnery_range_with_the_gun_for_trucks_and_missiles_for_tanks():
    sim = Simulation.load("gunnery-range")
    names = [each.name.split()[0] for each in sim.scenario.cast.entities]
    used = {(names[each.target], each.weapon) for each in of(Fired, finish(sim)) if each.entity == 0}
    assert sim.outcome == "success"
    assert {("Truck", "m230"), ("Tank", "hellfire"), ("Live", "hellfire")} <= used and (
        "Truck",
        "hellfire",
    ) not in used


def test_it_fires_at_a_radar_missile_from_just_over_a_ridge():
    sim = led(unit("sa-8", 4000, keys=BRIEFED) + DESTROY.format("sa-8"), ground="ridge", height_m=10)
    wait(sim, 200, lambda events: any(each.entity == 0 for each in of(Fired, events)))
    assert now(sim).y_m < 600 and now(sim).agl_m < 90 and now(sim).ground_speed_mps < 8
    finish(sim)
    assert sim.outcome == "success"


def test_it_keeps_out_of_the_reach_of_a_gun_that_it_outranges():
    sim = led(unit("zsu-23-4", 7000, keys=BRIEFED) + DESTROY.format("zsu-23-4"), "ah-1s")
    assert {each.entity for each in of(Fired, finish(sim))} == {0} and sim.outcome == "success"


def test_it_skirts_a_known_gun_on_its_way():
    sim = led(unit("technical", 4000, 150, BRIEFED), "uh-60a", loadout='"clean"', pad=(0, 8000))
    ranges_m = []
    while sim.outcome == "unfinished":
        sim.step(120)
        ranges_m.append(np.hypot(now(sim).x_m - 150, now(sim).y_m - 4000))
    assert sim.outcome == "success" and min(ranges_m) > 900


def test_it_answers_a_missile_with_flares():
    sim = led(unit("igla-team", 3000, 1500, ""), "uh-60a", loadout='"clean"', speed_kt=80)
    events = wait(sim, 90, lambda events: of(GuidanceLost, events))
    assert [each.cause for each in of(GuidanceLost, events)] == ["decoy"]


def test_an_aircraft_too_heavy_to_hover_attacks_in_passes():
    sim = led(
        unit("t-72", 6000, keys=BRIEFED) + DESTROY.format("t-72"),
        "ah-1s",
        ground="plateau",
        speed_kt=70,
        player="payload_kg = 250",
    )
    assert sim._state.crews.helms[0].is_weak
    finish(sim)
    assert sim.outcome == "success" and now(sim).airspeed_mps > 20


def test_an_enemy_helicopter_hunts_the_player_with_the_same_pilot():
    hunter = '[[helicopters]]\naircraft = "ka-32"\nbehaviour = "hunt"\nheading_deg = 180\n'
    sim = battle(hunter + "airborne = { x_m = 0, y_m = 2500, height_m = 100 }\n", "oh-6a", '"clean"')
    assert [
        (each.entity, each.by) for each in of(Destroyed, wait(sim, 240, lambda events: of(Destroyed, events)))
    ] == [(0, 1)]


@pytest.mark.parametrize(("loadout", "answer"), [("anti-armour", "done"), ("scout", "refused")])
def test_a_wingman_attacks_the_players_target_or_says_that_it_cannot(loadout, answer):
    kind = "ah-1s" if answer == "done" else "oh-6a"
    sim = battle(
        f'[[wingmen]]\naircraft = "{kind}"\nloadout = "{loadout}"\n' + unit("t-72", 5000, keys=BRIEFED)
    )
    orders = [Order("weapons_hold"), SelectTarget(2), Order("attack")]
    events = sim.step(0, orders)
    if answer == "done":
        events = wait(sim, 200, lambda events: of(Radio, events))
    assert of(Radio, events)[-1].kind == answer and bool(of(Destroyed, events)) == (answer == "done")


def test_a_badly_damaged_leader_goes_home_and_its_wingman_finishes_the_job():
    wingman = '[[wingmen]]\naircraft = "ah-64a"\nloadout = "usual"\n'
    sim = led(wingman + unit("t-72", 8000, keys=BRIEFED) + DESTROY.format("t-72"), pad=(0, -1500))
    sim._state.battle.actors[0].damage[0] = 0.7
    events = finish(sim)
    assert sim.outcome == "success" and {each.entity for each in of(Fired, events)} == {1}
    assert now(sim).y_m < -1000 and "Badly damaged" in of(Radio, events)[0].text


def test_it_keeps_its_sight_on_the_target_of_its_last_missile():
    tanks = unit("t-72", 1400, keys=BRIEFED) + unit("truck", 900, 300, BRIEFED)
    sim = led(tanks + DESTROY.format("t-72") + DESTROY.format("truck"), "ah-1s")
    actor, weapons = sim._state.battle.actors[0], sim.scenario.cast.weapons
    wait(sim, 200, lambda _: actor.trigger.guiding >= 0)
    for station in sim.frame().battle.stations:
        if weapons[station["weapon"]].guidance:
            sim._state.battle.mounts[station["store"]].rounds = 0
    target, sights = int(actor.trigger.guiding), set()
    while actor.trigger.guiding >= 0:
        sights.add(int(actor.sight.target))
        sim.step(12)
    assert sights == {target} and not sim._state.battle.actors[target].alive


def test_a_player_who_switches_the_autopilot_on_keeps_the_weapons():
    sim = battle(unit("truck", 900) + DESTROY.format("truck"))
    assert not of(Fired, wait(sim, 30, commands=[SetAutopilot(True)]))
