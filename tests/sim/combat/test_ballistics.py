import math

import msgspec
import numpy as np
import pytest
from fighting import FIRST, battle, gunnery, of, shoot, take_aim, unit, wait

from rotorwash import CeaseFire, Fire, InputError, SelectTarget, SelectWeapon, Simulation
from rotorwash.protocol.battle import Struck
from rotorwash.protocol.combat import FireWithheld, Hit
from rotorwash.sim.world.atmosphere import air_at

GRAVITY = np.array([0.0, 0.0, -9.80665])
POSITION, VELOCITY = ["x_m", "y_m", "z_m"], ["east_mps", "north_mps", "climb_mps"]
TRUE_AIM = '[skill.regular]\nbased_on = "regular"\naim_error_mrad = 0\nlead_error = 0\n'


def changed(kind, name, keys):
    return f'[{kind}.{name}]\nbased_on = "{name}"\n{keys}\n'


def without_dispersion(*weapons):
    return TRUE_AIM + "".join(
        changed("launcher", f"{each}-launcher", "dispersion_mrad = 0") for each in weapons
    )


def first_round(sim, weapon, seconds):
    """Its row just after launch and `seconds` later."""
    sim.step(4, [SelectWeapon(weapon), Fire()])
    first = sim.frame().battle.rounds[0]
    sim.step(round(seconds * 120))
    rounds = sim.frame().battle.rounds
    (last,) = rounds[rounds["id"] == first["id"]]
    return (
        np.array(first[POSITION].tolist()),
        np.array(first[VELOCITY].tolist()),
        first["age_s"],
        np.array(last[POSITION].tolist()),
    )


def test_with_no_drag_a_round_follows_the_parabola():
    sim = battle(
        "", height_m=1000, records=changed("projectile", "m230-round", "ballistic_coefficient_kgpm2 = 1e15")
    )
    start, velocity, _, end = first_round(sim, "m230", 3.0)
    assert end == pytest.approx(start + 3.0 * velocity + 4.5 * GRAVITY, abs=1e-6)


@pytest.mark.parametrize(
    ("weapon", "seconds", "warmer_c", "height_m"),
    [("m230", 8, 0, 1500), ("m230", 5, 25, 600), ("hydra-19", 7, -20, 1500)],
)
def test_with_drag_and_wind_a_round_matches_a_fine_integration(weapon, seconds, warmer_c, height_m):
    sim = battle("", height_m=height_m, weather=f"wind_from_deg = 270\nwind_mps = 12\nwarmer_c = {warmer_c}")
    shot = next(each.round for each in sim.scenario.cast.weapons if each.id == weapon)
    start, velocity, age_s, end = first_round(sim, weapon, seconds)
    nose = np.array(sim._state.battle.shots[0]["nose"].tolist())
    place, wind, step_s = start.copy(), np.array([12.0, 0.0, 0.0]), 0.0005
    for step in range(round(seconds / step_s)):
        air = velocity - wind
        drag = (
            air_at(place[2], warmer_c).density
            * math.sqrt(air @ air)
            * air
            / (2 * shot.ballistic_coefficient_kgpm2)
        )
        is_burning = shot.motor and age_s + (step + 0.5) * step_s < shot.motor.burn_s
        change = (GRAVITY - drag + (nose * shot.motor.acceleration_mps2 if is_burning else 0.0)) * step_s
        place, velocity = place + (velocity + 0.5 * change) * step_s, velocity + change
    assert math.dist(end, place) < 0.001 * math.dist(start, place)
    # The drop and the drift are small beside the range, so each is held to half a per cent by itself.
    assert end - start == pytest.approx(place - start, rel=0.005)


def test_rounds_scatter_by_the_launchers_dispersion():
    sim = battle("", "oh-6a", height_m=1000, loadout='"scout"')
    wait(sim, 15)
    sim.step(0, [Fire(keep=True)])
    ways = {}
    for _ in range(100):
        sim.step(12)
        for shot in sim._state.battle.shots[: len(sim.frame().battle.rounds)]:
            ways[shot["id"]] = shot["nose"]["x"]
    assert len(ways) > 150 and np.std(list(ways.values())) == pytest.approx(0.005, rel=0.2)


@pytest.mark.parametrize("weapon", ["m230", "hydra-19"])
def test_the_gunner_allows_for_drop_wind_and_the_targets_motion(weapon):
    route = '[[routes]]\nname = "Road"\nspeed_kmh = 40\nwaypoints = [{ x_m = 3000, y_m = 1600 }]\n'
    moving = unit("t-72", 1600, -80, 'route = "Road"\nrules = "hold"\nskill = "novice"') + route
    sim = battle(
        moving, weather="wind_from_deg = 90\nwind_mps = 8", records=without_dispersion("m230", "hydra-19")
    )
    wait(sim, 7)
    direct = [each for each in of(Hit, shoot(sim, weapon)) if each.hit_type == "ballistic"]
    assert sum(each.count for each in direct) >= {"m230": 8, "hydra-19": 1}[weapon]


def test_the_impact_point_is_where_the_round_lands():
    sim = battle(
        "", height_m=40, records=without_dispersion("m230"), weather="wind_from_deg = 90\nwind_mps = 8"
    )
    wait(sim, 20, commands=[SelectWeapon("m230")])
    sight = gunnery(sim)
    wait(sim, 12, lambda _: len(sim.frame().battle.bursts), [Fire()])
    burst = sim.frame().battle.bursts[0]
    assert sight["has_impact"] and burst["struck"] == Struck.GROUND
    assert math.dist(burst[POSITION].tolist(), sight[["impact_x_m", "impact_y_m", "impact_z_m"]].tolist()) < 5


@pytest.mark.parametrize("speed_mps", [1500, 1777, 2500])
def test_the_fastest_round_never_passes_through_a_small_target(speed_mps):
    records = without_dispersion("m230") + changed(
        "projectile", "m230-round", f"launch_speed_mps = {speed_mps}"
    )
    records += changed("vehicle", "technical", "toughness = 1e5\nlength_m = 1\nspeed_mps = 0")
    hits = of(Hit, shoot(battle(unit("technical", 700), records=records), "m230"))
    assert sum(each.count for each in hits if each.hit_type == "ballistic") == 10


def fire_through(cover, weapon="m134", aircraft="oh-6a", loadout='"scout"'):
    """At a truck that the briefing has placed behind it."""
    records = without_dispersion("m134", "hydra-19", "hydra-delay") + changed(
        "vehicle", "truck", "toughness = 1e5\nspeed_mps = 0"
    )
    sim = battle(unit("truck", 500, keys="briefed = true") + cover, aircraft, loadout, records, height_m=4)
    wait(sim, 5, commands=[SelectTarget(FIRST), SelectWeapon(weapon)])
    return sim, [each for each in of(Hit, wait(sim, 4, commands=[Fire()])) if each.entity == FIRST]


def test_cover_weakens_fire_or_stops_it():
    def points(cover):
        return sum(each.amount * each.count for each in fire_through(cover)[1])

    def behind(kind):
        return f'[[structures]]\ntype = "{kind}"\nx_m = 0\ny_m = 480\n'

    assert points("") > points(behind("tent")) > points(behind("house")) == 0
    assert points("[[scenery.woods]]\nx_m = 0\ny_m = 330\nradius_m = 120\n") == 0


def test_a_delay_fuze_bursts_inside_a_house_and_does_it_more_harm():
    def damage(weapon):
        house = '[[structures]]\ntype = "house"\nx_m = 0\ny_m = 470\n'
        return fire_through(house, weapon, "ah-64a", '"support"')[0].frame().scenery.structures["damage"][0]

    assert damage("hydra-delay") > 1.5 * damage("hydra-19") > 0


def test_a_full_pool_holds_fire_says_so_and_spends_nothing():
    records = changed("launcher", "m230-launcher", "shots_per_minute = 12000\nrounds = 1200")
    records += changed("weapon", "m230", "burst = 200\npause_s = 0")
    sim = battle("", loadout='{ turret = "m230" }', height_m=2000, records=records)
    events = wait(sim, 4.5, commands=[Fire(keep=True)])
    picture = sim.frame().battle
    assert len(of(FireWithheld, events)) == 1
    assert len(picture.rounds) == len(sim._state.battle.shots) == 1200 - picture.stations["rounds"][0]
    wait(sim, 10)
    wait(sim, 10, commands=[CeaseFire()])
    assert sim.frame().battle.entities["shots"][0] == 1200


def test_a_snapshot_with_missiles_in_the_air_goes_on_to_the_same_digest_however_it_is_stepped():
    sim = battle(unit("t-72", 4000) + unit("sa-13", 3000, 500, "") + unit("zsu-23-4", 2000, -600, ""))
    wait(sim, 40, lambda _: 3 in sim.frame().battle.rounds["kind"])
    take_aim(sim, "hellfire")
    sim.step(101, [Fire()])
    assert (sim.frame().battle.rounds["kind"] == 3).sum() >= 1
    twin = Simulation.restore(sim.snapshot())
    events = sim.step(2100)
    assert [each for _ in range(300) for each in twin.step(7)] == events and of(Hit, events)
    assert twin.digest() == sim.digest()


def test_a_snapshot_with_a_wild_index_is_refused_with_its_place():
    sim = battle(unit("zsu-23-4", 1500, keys=""))
    wait(sim, 30, lambda _: len(sim.frame().battle.rounds))
    for table, name in [
        ("actors", "sight.target"),
        ("shots", "shooter"),
        ("tally", "flying"),
        ("actors", "policy.skill"),
    ]:
        stored = msgspec.msgpack.decode(sim.dump_state())
        stored["state"][f"battle.{table}"][name][0] = 10**9
        with pytest.raises(InputError, match=f"battle.{table}.{name}: does not fit"):
            sim.load_state(msgspec.msgpack.encode(stored))
