import pytest
from fighting import FIRST, battle, contacts, gunnery, move, of, take_aim, unit, wait

from rotorwash import CycleTarget, Fire, Gate, SelectTarget, SelectWeapon, ThreatLevel
from rotorwash.protocol.combat import Fired, Spotted, Warned
from rotorwash.protocol.events import Refused

GUN = unit("zsu-23-4", 1500, keys="briefed = true")
MASKS = {
    "ridge": {"ground": "ridge", "more": GUN},
    "building": {"more": GUN + '[[structures]]\ntype = "hangar"\nx_m = 0\ny_m = 200\n'},
    "forest": {"more": GUN + "[[scenery.woods]]\nx_m = 0\ny_m = 400\nradius_m = 250\n"},
}


@pytest.mark.parametrize("mask", MASKS)
def test_behind_cover_nobody_sees_or_fires_and_unmasked_both_follow_after_a_delay(mask):
    sim = battle(height_m=3, **MASKS[mask])
    hidden = wait(sim, 30, commands=[SelectTarget(FIRST), SelectWeapon("hellfire")])
    (refusal,) = sim.step(0, [Fire()])
    assert not of(Fired | Warned, hidden) and not len(sim.frame().battle.threats)
    assert not sim.frame().battle.contacts["in_sight"].any()
    assert refusal.reason == "HELLFIRE: there is no line of sight to the target"

    move(sim, "z", 150)
    unmasked = sim.tick
    wait(sim, 20, lambda _: gunnery(sim)["gate"] == Gate.READY)
    assert 1.5 < (sim.tick - unmasked) / 120 < 10
    (reply, *_) = of(Fired, wait(sim, 30, lambda events: of(Fired, events)))
    assert reply.entity == FIRST and (reply.tick - unmasked) / 120 > 3


def seconds_to_spot(range_m, aircraft="ah-1s", kind="truck", **mission):
    sim = battle(unit(kind, range_m), aircraft, **mission)
    spotted = of(Spotted, wait(sim, 40, lambda events: of(Spotted, events)))
    return spotted[0].time_s if spotted else None


def test_finding_takes_longer_with_range_and_with_a_smaller_signature():
    assert 0.5 < seconds_to_spot(1500) < seconds_to_spot(1500, kind="infantry") < seconds_to_spot(4500)
    assert seconds_to_spot(7000) is None


def test_darkness_and_haze_blind_the_eye_but_not_a_thermal_sight():
    for poor in ({"top": 'time = "01:00"'}, {"weather": "visibility_m = 1500"}):
        assert seconds_to_spot(3000, "ah-1s", **poor) is None
        assert seconds_to_spot(3000, "ah-64a", **poor)


def test_radar_finds_a_high_aircraft_that_it_loses_against_the_ground():
    def levels(height_m):
        sim = battle(unit("sa-8", 7500), height_m=height_m)
        wait(sim, 20)
        return sim.frame().battle.threats["level"].tolist()

    assert levels(150) == [ThreatLevel.TRACKING]
    assert levels(3) == [ThreatLevel.SEARCHING]


def test_a_contact_that_goes_out_of_sight_stays_where_it_was_last_seen():
    route = '[[routes]]\nname = "Road"\nwaypoints = [{ x_m = 3000, y_m = 2000 }]\n'
    sim = battle(unit("truck", 2000, keys='route = "Road"') + route, ground="ridge", height_m=150)
    take_aim(sim, "hellfire")
    move(sim, "z", -140)
    wait(sim, 2)
    (lost,) = sim.frame().battle.contacts
    wait(sim, 20)
    (later,), truth = sim.frame().battle.contacts, sim.frame().battle.entities[FIRST]
    assert later["x_m"] == lost["x_m"] < truth["x_m"] - 100
    assert later["age_s"] > 20 and not later["in_sight"]
    assert gunnery(sim)["sight_x_m"] < truth["x_m"] - 100


def test_only_a_contact_can_be_chosen_and_cycling_goes_from_the_nearest():
    sim = battle(unit("truck", 2500) + unit("t-72", 1500) + unit("truck", 9000))
    assert [each.reason for each in sim.step(0, [CycleTarget(), SelectTarget(1)])] == [
        "you have no contacts",
        "entity 1 is not one of your contacts",
    ]
    wait(sim, 10)
    assert contacts(sim) == [1, 2]
    chosen = [int(gunnery(sim)["target"]) for _ in range(3) if not of(Refused, sim.step(0, [CycleTarget()]))]
    assert chosen == [2, 1, 2]
