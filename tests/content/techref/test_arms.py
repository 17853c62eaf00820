import re

import pytest
from authoring import CATALOGUE_HEAD, fault_of, faults_of
from manual import page
from msgspec.structs import fields

from rotorwash.base.units import si_name
from rotorwash.content.document import parse_document
from rotorwash.content.schema import Spec
from rotorwash.content.techref import arms, forces, lifting
from rotorwash.content.techref.aircraft import AircraftSpec
from rotorwash.content.techref.catalogue import load_catalogue
from rotorwash.content.techref.chain import chain_of
from rotorwash.content.techref.figures import Status
from rotorwash.content.techref.forces import EquipmentSpec, VehicleLook, VehicleSpec
from rotorwash.content.techref.kinds import KINDS
from rotorwash.content.techref.loadout import fit_stores
from rotorwash.content.techref.penetration import judge_hit
from rotorwash.content.techref.profile import resolve_profile
from rotorwash.sim.analysis.level_flight import level_trim

MANUAL = page("weapons")


def extended(text):
    return load_catalogue().extended([parse_document("mine.toml", CATALOGUE_HEAD + text)])


def changed(record_id, changes):
    kind = load_catalogue().record(record_id).kind
    return extended(f'[{kind}.mine]\nbased_on = "{record_id}"\n{changes}')


def test_every_round_reaches_its_range_within_its_lifetime_and_lives_little_longer():
    catalogue = load_catalogue()
    for weapon in catalogue.ids("weapon"):
        shot = chain_of(catalogue, weapon).round
        speed_mps, flown_m, time_s, step_s = shot.launch_speed_mps, 0.0, 0.0, 0.01
        while flown_m < shot.range_m:
            thrust = shot.motor.acceleration_mps2 if shot.motor and time_s < shot.motor.burn_s else 0.0
            speed_mps += (thrust - 0.5 * 1.225 * speed_mps**2 / shot.ballistic_coefficient_kgpm2) * step_s
            flown_m, time_s = flown_m + speed_mps * step_s, time_s + step_s
        assert time_s < shot.lifetime_s < 1.5 * time_s, weapon


def test_every_type_hovers_at_700_m_with_its_heaviest_loadout_and_may_fill_its_tanks():
    catalogue = load_catalogue()
    for name in catalogue.ids("aircraft"):
        spec = catalogue.record(name).spec(AircraftSpec)
        loadouts = ["clean", *catalogue.record(spec.equipment).spec(EquipmentSpec).loadouts]
        profiles = [resolve_profile(spec, 0.6, stores=fit_stores(catalogue, spec, each)) for each in loadouts]
        heaviest_kg = max(each.gross_mass_kg for each in profiles)
        assert level_trim(spec, 0, heaviest_kg, 700).within_limits, name
        assert heaviest_kg + 0.4 * spec.mass.fuel_kg <= spec.mass.greatest_kg, name


def test_there_is_a_vehicle_of_every_look():
    catalogue = load_catalogue()
    looks = {catalogue.record(each).spec(VehicleSpec).look for each in catalogue.ids("vehicle")}
    assert looks == set(VehicleLook.__args__)


def rating(millimetres, source=', source = "Trial report 1"', condition="Flat plate", primary="true"):
    return (
        f'{{ rha_mm = {{ value = {millimetres}{source} }}, condition = "{condition}", primary = {primary} }}'
    )


@pytest.mark.parametrize(
    ("penetration", "protection", "verdict"),
    [
        (rating(400), rating(400), (1.0, "RHA_GATE")),
        (rating(399), rating(400), (0.0, "RHA_GATE")),
        (rating(399, condition="flat  PLATE"), rating(400), (0.0, "RHA_GATE")),
        (rating(900, condition="At 60 degrees"), rating(400), (0.9, "SOURCE_BLOCKED")),
        (rating(1), '"none"', (0.9, "SOURCE_BLOCKED")),
        ('"none"', rating(4000), (0.9, "SOURCE_BLOCKED")),
        (rating(1, source=""), rating(400), (0.9, "SOURCE_BLOCKED")),
        (rating(1), rating(400, primary="false"), (0.9, "SOURCE_BLOCKED")),
        (rating(1), '{ rha_mm = "PENDING" }', (0.9, "SOURCE_BLOCKED")),
        (rating(1, source=""), rating(400, source=""), (0.9, "QUALITATIVE_EFFECT_ONLY")),
        ('"none"', '"none"', (0.9, "QUALITATIVE_EFFECT_ONLY")),
    ],
)
def test_millimetres_count_only_if_both_are_primary_facts_under_one_condition(
    penetration, protection, verdict
):
    catalogue = extended(
        f'[warhead.charge]\nbased_on = "tow-warhead"\npenetration = {penetration}\n'
        f'[armour.plate]\nbased_on = "heavy-armour"\nprotection = {protection}'
    )
    assert judge_hit(catalogue, "charge", "plate") == verdict


def test_a_fact_about_one_warhead_opens_no_gate_for_another_that_is_based_on_it():
    catalogue = extended(
        f'[warhead.charge]\nbased_on = "tow-warhead"\npenetration = {rating(1)}\n'
        '[warhead.copy]\nbased_on = "charge"\n'
        f'[armour.plate]\nbased_on = "heavy-armour"\nprotection = {rating(400)}'
    )
    assert judge_hit(catalogue, "copy", "plate") == (0.9, "SOURCE_BLOCKED")


def test_no_shipped_hit_is_judged_in_millimetres():
    catalogue = load_catalogue()
    pairs = [(warhead, armour) for warhead in catalogue.ids("warhead") for armour in catalogue.ids("armour")]
    assert {judge_hit(catalogue, *pair).basis for pair in pairs} == {"QUALITATIVE_EFFECT_ONLY"}


@pytest.mark.parametrize("kind", KINDS)
def test_a_broken_link_or_an_uncited_fact_is_refused_with_the_record_named(kind):
    catalogue = load_catalogue()
    record = max((catalogue.record(each) for each in catalogue.ids(kind)), key=lambda each: len(each.links))
    figure = next(each for each in record.figures if "[" not in each.key and each.status != Status.PENDING)
    uncited = f'{figure.key} = {{ value = {figure.value}, status = "SOURCE_FACT" }}'
    assert f"{kind}.mine.{figure.key}: a SOURCE_FACT needs a citation" in fault_of(
        changed, record.id, uncited
    )
    for link in (each for each in record.links if all(isinstance(part, str) for part in each.path)):
        key = ".".join(link.path[2:])
        # A record of another kind is as wrong as none.
        for wrong in ("nothing", "regular"):
            message = fault_of(changed, record.id, f'{key} = "{wrong}"')
            assert f"{kind}.mine.{key}: no {link.kind} is called '{wrong}'" in message


@pytest.mark.parametrize(
    ("base", "changes", "message"),
    [
        ("t-72", 'weapons = ["dshk", "dshkk"]', "weapons[2]: no weapon is called 'dshkk'"),
        ("tow-launcher", 'projectile = "rifle-round"', "mine: give either a `projectile` or a `missile`"),
        ("tow-launcher", 'missile = "none"', "mine: give either"),
        ("tow-launcher", "lowest_deg = 40", "lowest_deg: must not be above"),
        ("tow", "least_range_km = 3.6", "effective_range_m: must be above the least range"),
        ("tow", "effective_range_km = 4", "effective_range_km: is beyond the range of its round, 3,750 m"),
        ("tow", "burst = 5", "burst: is more than the 4 rounds"),
        ("m230", "effective_range_m = 15", "its fuze arms only after 20 m"),
        ("tow-missile", "lifetime_s = 1", "lifetime_s: ends before the motor's burn"),
        ("impact-fuze", 'action = "delay"', "delay_s: a delay fuze needs this figure"),
        ("impact-fuze", 'action = "proximity"', "proximity_m: a proximity fuze needs"),
        ("impact-fuze", "delay_s = 1", "delay_s: only a delay fuze has"),
        ("tow-guidance", 'terminal.approach = "dive"', "terminal: a dive needs"),
        ("tow-warhead", 'fuze = "none"', "fuze: missing; a warhead with blast"),
        ("tow-warhead", "penetration.rha_mm = 600", "penetration: millimetres mean nothing without"),
        ("heavy-armour", "protection.rha_mm = 600", "protection: millimetres mean nothing without"),
        ("ah-1s-equipment", 'loadouts.odd.chin = "m197"', "loadouts.odd: the aircraft has no pylon 'chin'"),
        ("ah-1s-equipment", 'loadouts.odd.turret = "tow"', "the pylon 'turret' does not take 'tow'"),
        ("ah-1s-equipment", 'loadouts.odd = { turret = "m197", TURRET = "m197" }', "is given twice"),
        ("ah-1s-equipment", 'loadouts.Clean.turret = "m197"', "loadouts.Clean: this name is taken"),
        ("ah-64a-equipment", "greatest_stores_kg = 1310", "anti-armour: these stores weigh 1,320 kg"),
    ],
)
def test_figures_that_make_no_sense_together_are_refused(base, changes, message):
    assert message in fault_of(changed, base, changes)


def test_a_change_that_upsets_a_shipped_record_is_the_fault_of_the_change():
    fault = faults_of(extended, '[missile.tow-missile]\nbased_on = "tow-missile"\ncarried_kg = 200')[0]
    assert (fault.file, fault.place) == ("mine.toml", "line 3, missile.tow-missile")
    assert fault.cause.startswith("this upsets equipment.ah-1s-equipment.loadouts.anti-armour: these stores")


def test_a_record_cannot_take_the_id_of_another_kind():
    assert "taken by the weapon" in fault_of(extended, '[vehicle.tow]\nbased_on = "truck"')


def test_a_weapon_with_a_pending_figure_loads_but_cannot_be_carried():
    catalogue = extended('[missile.tow-missile]\nbased_on = "tow-missile"\nrange_m = "PENDING"')
    cobra = catalogue.record("ah-1s").spec(AircraftSpec)
    assert len(fit_stores(catalogue, cobra, "support")) == 3
    assert "tow-missile.range_m: this figure is PENDING" in fault_of(fit_stores, catalogue, cobra, "usual")


def test_the_manual_has_every_key_every_weapons_range_and_an_example_that_works():
    documented = {si_name(word) for word in re.findall(r"`(\w+)[` ]", MANUAL + page("catalogue"))}
    found = [*vars(arms).values(), *vars(forces).values(), *vars(lifting).values()]
    tables = [each for each in found if isinstance(each, type) and issubclass(each, Spec)]
    keys = {si_name(field.name) for table in tables if table.__name__ != "Place" for field in fields(table)}
    assert keys - documented == set()

    catalogue = extended(re.findall(r"```toml\n.*?\n\n(.*?)```", MANUAL, re.DOTALL)[0])
    rows = re.findall(r"^\| (`.*?) \|.*?\| ([\d,]+) \|", MANUAL, re.MULTILINE)
    ranges_m = {
        each: int(text.replace(",", "")) for ids, text in rows for each in re.findall(r"`(.*?)`", ids)
    }
    shipped = load_catalogue().ids("weapon")
    assert ranges_m == {each: chain_of(catalogue, each).weapon.effective_range_m for each in shipped}
    left, right = fit_stores(catalogue, catalogue.record("airburst-apache").spec(AircraftSpec), "usual")
    assert (left.chain.fuze.action, left.place_m.x) == ("proximity", -right.place_m.x)


@pytest.mark.parametrize(
    ("weapon", "keys", "message"),
    [
        ("m60-door", "paired = true, crewed_by = [3]", "one gunner of its own"),
        ("m60-door", "paired = true, crewed_by = [3, 3]", "one gunner of its own"),
        ("stinger", "crewed_by = [3]", "cannot guide a missile"),
    ],
)
def test_a_door_gun_needs_a_gunner_of_its_own_and_is_unguided(weapon, keys, message):
    pylon = (
        f'{{ name = "doors", place = {{ station_m = 3, waterline_m = 2 }}, takes = ["{weapon}"], {keys} }}'
    )
    loadouts = "".join(
        f'loadouts.{each} = {{ doors = "{weapon}" }}\n' for each in ("transport", "support", "escort")
    )
    assert message in str(faults_of(changed, "ch-47d-equipment", f"pylons = [{pylon}]\n{loadouts}"))
