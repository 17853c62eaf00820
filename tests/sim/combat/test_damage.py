import math

import pytest
from fighting import FIRST, battle, gunnery, of, shoot, unit, wait
from flying import now

from rotorwash import Caution, Fire, Gate, Jettison, SelectWeapon
from rotorwash.protocol.battle import COMPONENTS
from rotorwash.protocol.combat import Casualty, ComponentDamaged, Destroyed, Hit
from rotorwash.protocol.events import Crashed
from rotorwash.protocol.scenery import StructureCollapsed

TRUE_AIM = """[skill.regular]
based_on = "regular"
aim_error_mrad = 0
[launcher.dshk-launcher]
based_on = "dshk-launcher"
dispersion_mrad = 0
"""
SOURCE = 'source = "Made up for this test"'


def rated(kind, name, key, millimetres):
    rating = f'{{ rha_mm = {{ value = {millimetres}, {SOURCE} }}, condition = "square on", primary = true }}'
    return f'[{kind}.{name}]\nbased_on = "{name}"\n{key} = {rating}\n' if millimetres else ""


@pytest.mark.parametrize(
    ("penetration", "protection", "basis", "is_killed"),
    [
        (600, 500, "RHA_GATE", True),
        (400, 500, "RHA_GATE", False),
        (400, None, "SOURCE_BLOCKED", True),
        (None, 5000, "SOURCE_BLOCKED", True),
        (None, None, "QUALITATIVE_EFFECT_ONLY", True),
    ],
)
def test_millimetres_decide_a_hit_only_when_both_sides_have_them(penetration, protection, basis, is_killed):
    records = rated("warhead", "hellfire-warhead", "penetration", penetration)
    records += rated("armour", "heavy-armour", "protection", protection)
    events = shoot(battle(unit("t-72", 1500), records=records), "hellfire")
    hit = of(Hit, events)[0]
    assert (hit.hit_type, hit.basis, bool(of(Destroyed, events))) == ("ballistic", basis, is_killed)
    assert hit.direction[1] > 0.95 and math.hypot(*hit.direction) == pytest.approx(1)


def test_a_minigun_destroys_a_truck_with_those_aboard_and_does_nothing_to_a_tank():
    def after_a_burst(kind):
        still = f'[vehicle.{kind}]\nbased_on = "{kind}"\nspeed_mps = 0\n'
        sim = battle(unit(kind, 300), "oh-6a", records=still, height_m=30)
        return [
            each
            for _ in range(10)
            if sim.frame().battle.entities["alive"][FIRST]
            for each in shoot(sim, "m134")
        ]

    truck, tank = after_a_burst("truck"), after_a_burst("t-72")
    assert of(Destroyed, truck) and sum(each.killed + each.wounded for each in of(Casualty, truck)) == 2
    assert max(each.count for each in of(Hit, tank)) > 1 and not any(each.amount for each in of(Hit, tank))


def test_a_structure_that_has_a_side_is_a_target_and_its_fall_uncovers_what_stood_behind():
    depot = '[[structures]]\ntype = "barn"\nname = "Depot"\nside = "enemy"\nx_m = 0\ny_m = 1500\n'
    sim = battle(depot + unit("truck", 1520), height_m=60)
    truck, site = (
        [each.name for each in sim.scenario.cast.entities].index(name) for name in ("Truck", "Depot")
    )
    wait(sim, 15)
    assert sim.frame().battle.contacts["entity"].tolist() == [site]
    events = shoot(sim, "hellfire", site) + wait(sim, 15)
    assert of(StructureCollapsed, events) and (site, 0) in [
        (each.entity, each.by) for each in of(Destroyed, events)
    ]
    assert truck in sim.frame().battle.contacts["entity"]


def shot_in(part, toughness=20):
    """An Apache whose only exposed part is this one, until that is lost."""
    parts = (
        f"{each} = {{ exposure = {int(each == part)}, toughness = {toughness if each == part else 1e5} }}"
        for each in (*COMPONENTS, "people")
    )
    records = (
        TRUE_AIM + '[equipment.ah-64a-equipment]\nbased_on = "ah-64a-equipment"\narmour = "unarmoured"\n'
    )
    records += "[equipment.ah-64a-equipment.components]\n" + "\n".join(parts)
    sim = battle(unit("technical", 600, keys=""), records=records, height_m=300)
    events = wait(
        sim,
        60,
        lambda events: any(each.lost for each in of(ComponentDamaged, events)) or of(Destroyed, events),
    )
    assert {each.component for each in of(Hit, events)} == {part}
    return sim, events


@pytest.mark.parametrize(
    ("part", "caution"),
    [
        ("engines", Caution.NO_POWER),
        ("transmission", Caution.NO_POWER),
        ("tail_rotor", Caution.TAIL_ROTOR_LOST),
    ],
)
def test_losing_part_of_the_drive_is_the_failure_that_the_flight_model_knows(part, caution):
    sim, _ = shot_in(part)
    sim.step(12)
    assert now(sim).cautions & caution and gunnery(sim)[part] == 1


@pytest.mark.parametrize("part", ["airframe", "main_rotor", "people"])
def test_an_aircraft_falls_when_its_airframe_its_rotor_or_its_whole_crew_is_lost(part):
    sim, events = shot_in(part)
    events += wait(sim, 20)
    assert [each.cause for each in of(Crashed, events)] == ["shot_down"] and sim.outcome == "failure"
    assert now(sim).agl_m < 2 and sim.frame().battle.entities["kills"][FIRST] == 1


def test_a_holed_tank_drains():
    sim, _ = shot_in("fuel")
    before_kg = now(sim).fuel_kg
    wait(sim, 10)
    assert before_kg - now(sim).fuel_kg > 10 * sim.scenario.cast.flyers[0].equipment.fuel_leak_kgps


@pytest.mark.parametrize(("part", "gun"), [("weapons", Gate.DAMAGED), ("electrics", Gate.READY)])
def test_damage_puts_weapons_out_of_action(part, gun):
    sim, _ = shot_in(part)
    assert "out of action" in sim.step(0, [SelectWeapon("hellfire"), Fire()])[0].reason
    sim.step(0, [SelectWeapon("m230")])
    assert gunnery(sim)["gate"] == gun


def test_with_its_sensors_gone_the_crew_have_only_their_eyes():
    assert gunnery(shot_in("sensors")[0])[["band", "zoom"]].tolist() == (0, 1.0)


def test_stores_weigh_and_drag_and_lighten_as_they_go():
    clean, armed = (
        battle(unit("truck", 9000), loadout=each, speed_kt=120) for each in ('"clean"', '"anti-armour"')
    )
    stores = armed.scenario.profile.stores
    assert now(armed).mass_kg - now(clean).mass_kg == pytest.approx(
        sum(each.chain.loaded_kg for each in stores)
    )
    assert armed._state.aircraft[0].stores_drag_m2 == pytest.approx(0.05 + 4 * 0.19)

    def dry_kg():
        return now(armed).mass_kg - now(armed).fuel_kg

    before_kg = dry_kg()
    wait(armed, 2, commands=[Fire()])
    assert before_kg - dry_kg() == pytest.approx(10 * 0.35)
    armed.step(0, [Jettison()])
    assert before_kg - dry_kg() == pytest.approx(10 * 0.35 + 4 * (65 + 4 * 45))
    assert armed.step(0, [Jettison()])[0].reason == "there is nothing to jettison"
