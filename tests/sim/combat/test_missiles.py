import math

import pytest
from fighting import FIRST, battle, gunnery, move, of, shoot, take_aim, unit, wait

from rotorwash import Dispense, Fire, RoundKind, SelectTarget, SelectWeapon, ThreatLevel
from rotorwash.protocol.battle import Struck
from rotorwash.protocol.combat import Destroyed, Fired, GuidanceLost, Hit, Warned

CROSSING = '[[routes]]\nname = "Road"\nspeed_kmh = 45\nwaypoints = [{ x_m = 3000, y_m = 3000 }]\n'
HELICOPTER = """[[helicopters]]
aircraft = "ka-32"
rules = "hold"
loadout = "clean"
route = "Road"
heading_deg = 90
airborne = { x_m = -500, y_m = 3000, height_m = 150, airspeed_kt = 80 }
"""


def missiles(sim):
    rounds = sim.frame().battle.rounds
    return rounds[rounds["kind"] == RoundKind.MISSILE]


def await_launch(sim):
    assert of(Fired, wait(sim, 60, lambda events: of(Fired, events)))


@pytest.mark.parametrize(("aircraft", "weapon"), [("ah-64a", "hellfire"), ("ah-1s", "tow")])
def test_an_anti_tank_missile_kills_a_crossing_tank_in_a_wind(aircraft, weapon):
    sim = battle(
        unit("t-72", 3000, -300, 'route = "Road"') + CROSSING,
        aircraft,
        weather="wind_from_deg = 90\nwind_kt = 15",
    )
    assert [(each.entity, each.by) for each in of(Destroyed, shoot(sim, weapon))] == [(FIRST, 0)]


def test_an_air_to_air_missile_hits_a_crossing_helicopter():
    route = CROSSING.replace("speed_kmh = 45", "speed_kt = 80")
    no_flares = '[seeker.stinger-seeker]\nbased_on = "stinger-seeker"\ndecoyed = 0\n'
    sim = battle(HELICOPTER + route, "ah-1s", '"escort"', no_flares, height_m=150)
    assert {each.hit_type for each in of(Hit, shoot(sim, "stinger"))} == {
        "ballistic",
        "explosive",
        "fragment",
    }


def test_a_dive_takes_a_missile_above_the_line_of_sight_and_a_wire_keeps_it_on_it():
    def highest_m(aircraft, weapon):
        sim = battle(unit("t-72", 3400), aircraft, height_m=30)
        take_aim(sim, weapon)
        sim.step(12, [Fire()])
        heights = [0.0]
        while len(flying := missiles(sim)):
            heights.append(flying["z_m"][0] - (132 - 30 * flying["y_m"][0] / 3400))
            sim.step(12)
        return max(heights)

    assert highest_m("ah-1s", "tow") < 12 < 40 < highest_m("ah-64a", "hellfire")


def test_each_refusal_says_which_part_of_the_gate_failed():
    def reason(*commands):
        wait(sim, 0.5, commands=commands)
        return sim.step(0, [Fire()])[0].reason.removeprefix("HELLFIRE: ")

    briefed = 'briefed = true\nrules = "hold"'
    places = [(300, 0), (7900, 0), (0, 2000), (2000, 0), (-2000, 0)]
    sim = battle("".join(unit("howitzer", y_m, x_m, briefed) for y_m, x_m in places))
    wait(sim, 8)
    assert reason(SelectWeapon("hellfire")) == "no target is chosen"
    assert reason(SelectTarget(1)) == "the target is too near"
    assert reason(SelectTarget(2)) == "no sensor that it needs has the target"
    assert reason(SelectTarget(3)) == reason(SelectTarget(5)) == "the target is outside its arc"
    assert reason(SelectTarget(4)) == "the sensor is still acquiring the target"
    assert not len(missiles(sim))


def duck_after_firing(aircraft, weapon, target):
    sim = battle(target, aircraft, ground="ridge", height_m=120)
    take_aim(sim, weapon)
    wait(sim, 5, commands=[Fire()])
    assert gunnery(sim)["guiding_s"] > 2
    move(sim, "z", -110)
    events = wait(sim, 30, lambda _: not len(missiles(sim)))
    assert [each.cause for each in of(GuidanceLost, events)] == ["line_of_sight"]
    return sim, events


def test_a_wire_guided_missile_falls_when_its_shooter_loses_sight():
    sim, events = duck_after_firing("ah-1s", "tow", unit("t-72", 3000))
    burst = sim.frame().battle.bursts[-1]
    assert not of(Hit, events) and burst["struck"] == Struck.GROUND and burst["y_m"] < 2500


def test_a_laser_guided_missile_goes_on_to_the_last_point_where_only_a_still_target_is():
    assert of(Destroyed, duck_after_firing("ah-64a", "hellfire", unit("t-72", 3000))[1])
    sim, events = duck_after_firing("ah-64a", "hellfire", unit("t-72", 3000, 0, 'route = "Road"') + CROSSING)
    burst, tank = sim.frame().battle.bursts[-1], sim.frame().battle.entities[FIRST]
    assert not of(Hit, events) and abs(burst["y_m"] - 3000) < 30 < tank["x_m"] - burst["x_m"]


def duck_under(launcher, records=""):
    sim = battle(unit(launcher, 3500, keys=""), ground="ridge", height_m=120, records=records)
    await_launch(sim)
    wait(sim, 2)
    move(sim, "z", -115)
    return sim, wait(sim, 1)


def test_a_radar_missile_destroys_itself_when_its_radar_loses_the_target():
    sim, events = duck_under("sa-8")
    assert of(GuidanceLost, events) and not len(missiles(sim))
    assert sim.frame().battle.bursts[-1]["struck"] == Struck.AIR


@pytest.mark.parametrize(("on_loss", "is_hit"), [("ballistic", False), ("reacquire", True)])
def test_a_heat_seeker_finds_its_target_again_only_if_its_record_says_so(on_loss, is_hit):
    records = f'[guidance.strela-guidance]\nbased_on = "strela-guidance"\non_target_loss = "{on_loss}"\n'
    sim, events = duck_under("sa-13", records)
    assert of(GuidanceLost, events) and len(missiles(sim))
    move(sim, "z", 115)
    assert bool(of(Hit, wait(sim, 15, lambda _: not len(missiles(sim))))) == is_hit


def test_a_proximity_fuze_bursts_beside_an_aircraft_that_it_would_have_missed():
    blunt = '[guidance.osa-guidance]\nbased_on = "osa-guidance"\nturn_g = 1.5\n'
    sim = battle(unit("sa-8", 3000, keys=""), records=blunt)
    await_launch(sim)
    wait(sim, 20, lambda _: missiles(sim)["y_m"][0] < 120)
    move(sim, "x", 8)
    hits = of(Hit, wait(sim, 1))
    burst = sim.frame().battle.bursts[-1]
    assert hits and {each.hit_type for each in hits} <= {"explosive", "fragment"}
    assert burst["struck"] == Struck.AIR and math.hypot(burst["x_m"] - 8, burst["y_m"]) < 15


@pytest.mark.parametrize("launcher", ["sa-13", "sa-8"])
def test_a_launch_is_warned_of_and_decoys_draw_most_missiles_off(launcher):
    def is_hit(seed, dispenses):
        sim = battle(unit(launcher, 3000, keys=""), seed=seed, speed_kt=40, heading_deg=90, height_m=300)
        warned = lambda events: ThreatLevel.MISSILE in [each.level for each in of(Warned, events)]  # noqa: E731
        assert warned(wait(sim, 60, warned))
        events = []
        for _ in range(9):
            events += wait(sim, 1, commands=[Dispense()] * dispenses)
        return bool(of(Hit, events))

    assert is_hit(1, dispenses=False)
    assert sum(is_hit(seed, dispenses=True) for seed in range(5)) <= 2
