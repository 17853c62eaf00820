"""A record that sets one of the figures that have a default changes what happens."""

import numpy as np
import pytest
from fighting import FIRST, battle, of, take_aim, unit, wait
from flying import now, watch

from rotorwash import Dispense, Fire, InputError, Key, Press
from rotorwash.protocol.events import Failed


def adjusted(kind: str, name: str, keys: str) -> str:
    return f'[{kind}.{name}]\nbased_on = "{name}"\n{keys}\n'


def test_a_transmission_lasts_as_long_as_its_record_says():
    def lasts_s(life_s):
        sim = battle(
            "", "ah-1s", records=adjusted("aircraft", "ah-1s", f"powerplant.over_torque_life_s = {life_s}")
        )
        sim.step(0, [Press(Key.NOSE_UP), Press(Key.LEVER_UP)])
        return of(Failed, wait(sim, 60, lambda events: of(Failed, events)))[0].time_s

    assert lasts_s(2) < lasts_s(100) - 2


def test_a_tandems_forward_cyclic_comes_in_at_the_speeds_of_its_record():
    def pitch_rad(keys):
        return now(battle("", "ch-47d", records=adjusted("aircraft", "ch-47d", keys), speed_kt=100)).pitch_rad

    assert pitch_rad("controls.cyclic_is_full_mps = 40") > pitch_rad("") + 0.02
    with pytest.raises(InputError, match="more than the speed at which it comes in"):
        pitch_rad("controls.cyclic_is_full_mps = 30")


def test_a_vehicle_pulls_away_and_turns_as_its_record_says():
    corner = "{ x_m = 0, y_m = 8020 }, { x_m = 500, y_m = 8020 }"
    road = f'[[routes]]\nname = "Road"\nspeed_kmh = 50\nwaypoints = [{corner}]\n'
    records = adjusted("vehicle", "truck", "acceleration_mps2 = 1\nturn_degps = 20")
    sim, seen = battle(unit("truck", 8000, keys='route = "Road"') + road, records=records), []
    for _ in range(10):
        sim.step(120)
        seen.append(sim.frame().battle.entities[FIRST])
    assert seen[0]["north_mps"] == pytest.approx(1.0)
    assert np.degrees(np.diff([each["heading_rad"] for each in seen]).max()) == pytest.approx(20.0)


def test_a_missile_leaves_as_far_above_the_line_as_its_record_says():
    def climb_mps(rise):
        records = adjusted("guidance", "hellfire-guidance", f"launch_rise = {rise}")
        take_aim(sim := battle(unit("truck", 2000), records=records), "hellfire")
        sim.step(4, [Fire()])
        return sim.frame().battle.rounds["climb_mps"][0]

    assert climb_mps(0.5) > climb_mps(0.0) + 3


def test_decoys_leave_from_where_the_dispenser_is():
    dispenser = 'dispensers = [{ countermeasure = "flare", count = 5, aft_m = 7, below_m = 0 }]'
    sim = battle("", records=adjusted("equipment", "ah-64a-equipment", dispenser))
    sim.step(0, [Dispense()])
    assert sim.frame().battle.rounds["y_m"][0] == pytest.approx(now(sim).y_m - 7, abs=0.1)


def test_a_structure_with_no_signature_is_never_seen():
    def found(keys):
        bunker = '[[structures]]\ntype = "bunker"\nside = "enemy"\nx_m = 0\ny_m = 600\n'
        watch(sim := battle(bunker, records=adjusted("structure", "bunker", keys)), 3)
        return sim.frame().battle.contacts["in_sight"].any()

    assert (found(""), found("signature = { eyes = 0, thermal = 0, radar = 0 }")) == (True, False)
