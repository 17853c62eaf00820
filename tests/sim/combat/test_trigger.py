import numpy as np
import pytest
from fighting import FIRST, battle, gunnery, move, of, shoot, take_aim, unit, wait

from rotorwash import CycleTarget, Fire, Gate, SelectTarget, SelectWeapon, SetControls
from rotorwash.protocol.battle import COMPONENTS
from rotorwash.protocol.combat import Destroyed, Fired, GuidanceLost, Hit

BRIEFED = 'briefed = true\nrules = "hold"'


def shots(sim):
    return int(sim._state.battle.actors[0].shots)


@pytest.mark.parametrize(("aircraft", "weapon"), [("ah-64a", "hellfire"), ("ah-1s", "tow")])
def test_a_missile_is_let_go_when_the_sight_leaves_its_target(aircraft, weapon):
    sim = battle(unit("t-72", 3000), aircraft)
    take_aim(sim, weapon)
    assert not of(GuidanceLost, wait(sim, 3, commands=[Fire()]))
    assert [each.cause for each in of(GuidanceLost, wait(sim, 1, commands=[SelectTarget(-1)]))] == [
        "line_of_sight"
    ]


def test_a_held_gun_stops_when_it_is_shot_away():
    sim = battle(unit("t-72", 900))
    take_aim(sim, "m230")
    wait(sim, 0.5, commands=[Fire(keep=True)])
    sim._state.battle.actors[0].damage[COMPONENTS.index("weapons")] = 1.0
    before = shots(sim)
    wait(sim, 3)
    assert shots(sim) == before > 0


def test_a_salvo_of_missiles_ends_when_the_target_is_masked():
    salvo = '[weapon.hellfire]\nbased_on = "hellfire"\nburst = 4\n'
    sim = battle(unit("t-72", 3000), ground="ridge", height_m=120, records=salvo)
    take_aim(sim, "hellfire")
    wait(sim, 0.1, commands=[Fire()])
    move(sim, "z", -110)
    wait(sim, 12)
    assert 0 < shots(sim) < 4


def test_a_turret_does_not_fire_ahead_at_a_hidden_target_behind():
    sim = battle(unit("t-72", 1500, keys=BRIEFED), ground="ridge", height_m=15, heading_deg=180)
    wait(sim, 1, commands=[SelectTarget(FIRST), SelectWeapon("m230")])
    assert "outside its arc" in sim.step(0, [Fire()])[0].reason


def test_the_gate_goes_by_where_a_hidden_target_was_last_seen():
    sim = battle(unit("t-72", 400, keys=BRIEFED), ground="ridge", height_m=15)
    sim._state.battle.actors[FIRST].position_m.y = 1500.0
    wait(sim, 1, commands=[SelectTarget(FIRST), SelectWeapon("hellfire")])
    assert gunnery(sim)["gate"] == Gate.NO_SENSOR


def test_changing_weapons_does_not_cut_a_pause_short():
    slow = '[weapon.m230]\nbased_on = "m230"\npause_s = 20\n'
    sim = battle(unit("t-72", 900), records=slow)
    shoot(sim, "m230")
    assert not of(Fired, wait(sim, 5, commands=[SelectWeapon("hellfire"), SelectWeapon("m230"), Fire()]))
    assert of(Fired, wait(sim, 20))


def test_a_structure_of_the_enemys_is_hit_like_any_entity():
    sim = battle('[[structures]]\ntype = "bunker"\nside = "enemy"\nx_m = 0\ny_m = 1500\n', height_m=60)
    (hit,) = of(Hit, shoot(sim, "hellfire"))
    damage = sim.frame().scenery.structures["damage"].max()
    assert (hit.entity, hit.hit_type) == (FIRST, "explosive") and hit.direction[1] > 0.9
    assert hit.amount == pytest.approx(damage * sim.scenario.scenery.structures[0].toughness, rel=1e-3)


def test_rounds_meet_a_very_long_vehicle_at_its_end():
    train = '[vehicle.train]\nbased_on = "truck"\nlength_m = 90\nheight_m = 12\ntoughness = 9000\n'
    sim = battle(unit("train", 60, 35, 'heading_deg = 90\nrules = "hold"'), height_m=5, records=train)
    assert of(Hit, wait(sim, 2, commands=[SelectWeapon("m230"), Fire()]))


def test_a_truck_that_is_flown_into_is_wrecked_too():
    sim = battle(unit("truck", 30), height_m=1.5, speed_kt=60)
    assert {each.entity for each in of(Destroyed, wait(sim, 3))} == {0, FIRST}


@pytest.mark.parametrize(
    "command",
    [SelectTarget(1.0), SelectTarget(None), CycleTarget(1.5), SelectWeapon(3), SetControls("1", 0, 0, 0)],
)
def test_a_figure_of_the_wrong_type_is_refused(command):
    sim = battle(unit("truck", 900, keys=BRIEFED))
    before = sim.digest()
    assert " must be " in sim.step(0, [command])[0].reason and sim.digest() == before
    assert not sim.step(0, [SelectTarget(np.int64(FIRST))])
