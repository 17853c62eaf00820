import pytest
from authoring import CATALOGUE_HEAD, fault_of, faults_of, write_mission, write_variant

from rotorwash.content.document import parse_document
from rotorwash.content.scenario import load_scenario
from rotorwash.content.techref.aircraft import AircraftSpec
from rotorwash.content.techref.catalogue import find_aircraft, load_catalogue
from rotorwash.content.techref.figures import Status


def extended(text, head=CATALOGUE_HEAD):
    return load_catalogue().extended([parse_document("mine.toml", head + text)])


def variant(changes):
    return extended(f'[aircraft.mine]\nbased_on = "uh-60a"\n{changes}').record("mine")


def figure(record, key):
    (found,) = (each for each in record.figures if each.key == key)
    return found


def test_every_shipped_fact_has_a_citation_and_every_shipped_record_can_be_used():
    records = load_catalogue().records.values()
    facts = [each for record in records for each in record.figures if each.status is Status.SOURCE_FACT]
    assert facts
    assert all(len(fact.citation) > 15 for fact in facts)
    assert not [record.id for record in records if record.pending]


@pytest.mark.parametrize(
    ("written", "status", "citation"),
    [
        ("0.6", Status.SIMULATION_BASELINE, ""),
        ('{ value = 0.6, note = "a guess" }', Status.SIMULATION_BASELINE, ""),
        ('{ value = 0.6, source = "book" }', Status.SOURCE_FACT, "A Book, page 1"),
        ('{ value = 0.6, source = "A Paper" }', Status.SOURCE_FACT, "A Paper"),
        (
            '{ value = 0.6, source = "A Paper", status = "SIMULATION_BASELINE" }',
            "SIMULATION_BASELINE",
            "A Paper",
        ),
    ],
)
def test_a_figure_with_a_source_is_a_fact_and_one_without_is_an_estimate(written, status, citation):
    record = variant(f'main_rotor.chord_m = {written}\n[sources]\nbook = "A Book, page 1"')
    assert figure(record, "main_rotor.chord_m")[1:4] == (0.6, status, citation)
    assert record.spec(AircraftSpec).main_rotor.chord_m == 0.6


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ('main_rotor.chord_m = { value = 1, status = "SOURCE_FACT" }', "needs a citation"),
        ('main_rotor.chord_m = { value = 1, source = " " }', "needs a citation"),
        ('main_rotor.chord_m = { value = 1, source = "bok" }', "[sources] has no 'bok'"),
        ('main_rotor.chord_m = { value = 1, status = "GUESS" }', "is not a status"),
        ('main_rotor.chord_m = { value = 1, status = "PENDING" }', "a PENDING figure has no value"),
        ('main_rotor.chord_m = { note = "later" }', "has no value"),
        ("main_rotor.chord_m = { value = 1, sorce = 2 }", "did you mean 'source'?"),
        ("main_rotor.chord_m = { value = 1, note = 2 }", "must be text"),
        ("main_rotor.chord_m = { value = nan }", "finite"),
        ("main_rotor.blades = 3.5", "whole number"),
        ("main_rotor.cord_m = 1", "did you mean 'chord_m'?"),
        ('main_rotor.turns = "left"', "not allowed"),
        ("mass.empty_lb = -1", "must be above 0"),
        ("main_rotor.radius_m = 2", "cannot lift the empty airframe"),
        ("main_rotor.speed_rpm = 900", "the tips move at"),
        ('shape = "black-hwak"', "did you mean 'black-hawk'?"),
    ],
)
def test_a_faulty_figure_is_named_with_its_line(changes, cause):
    (fault,) = faults_of(variant, changes)
    assert (fault.file, fault.place) == ("mine.toml", f"line 5, aircraft.mine.{changes.split()[0]}")
    assert cause in fault.cause


@pytest.mark.parametrize("key", ["main_rotor.chord_m", "main_rotor.lean_right_deg", "fin.area_m2"])
def test_a_pending_figure_that_flight_needs_is_an_error_and_never_a_default(key, tmp_path):
    path = write_variant(tmp_path, f'{key} = "PENDING"')
    assert figure(find_aircraft(str(path))[1], key).status is Status.PENDING
    message = fault_of(load_scenario, str(write_mission(tmp_path)), str(path))
    assert f"mine.toml: line 5, aircraft.mine.{key}: this figure is PENDING" in message


def test_a_pending_figure_that_flight_never_reads_stops_nothing():
    record = variant('published.ceiling_m = { status = "PENDING", note = "no source yet" }')
    assert record.spec(AircraftSpec).published.ceiling_m is None


@pytest.mark.parametrize(
    ("head", "cause"),
    [("format = 1\n", "missing"), ('format = 1\nauthority = "WIKI"\n', "'WIKI' is refused")],
)
def test_any_other_authority_is_refused(head, cause):
    assert f"authority: {cause}" in fault_of(extended, "", head)


def test_a_variant_keeps_all_but_what_it_changes_and_a_changed_figure_loses_its_citation():
    base, mine = load_catalogue().record("uh-60a"), variant("main_rotor.radius_m = 8")
    assert {each[:2] for each in mine.figures} - {each[:2] for each in base.figures} == {
        ("main_rotor.radius_m", 8)
    }
    assert figure(mine, "main_rotor.radius_m")[2:] == ("SIMULATION_BASELINE", "", "")
    assert figure(base, "main_rotor.blades").status is Status.SOURCE_FACT
    assert Status.SOURCE_FACT not in {each.status for each in mine.figures}
    assert len(mine.figures) == len(base.figures)


def test_none_removes_an_inherited_part():
    assert variant('fin = "none"').spec(AircraftSpec).fin is None


def test_a_record_may_be_based_on_one_further_down_its_file():
    catalogue = extended('[aircraft.a]\nbased_on = "B"\n[aircraft.b]\nbased_on = "uh-60a"\nname = "Bee"')
    assert catalogue.record("A").name == "Bee"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[aircraft.a]\nbased_on = "b"\n[aircraft.b]\nbased_on = "a"', "goes round in a circle"),
        ('[aircraft.a]\nbased_on = "uh-60"', "did you mean 'uh-60a'?"),
        ('[aircraft.a]\nbased_on = "black-hawk"', "no aircraft is called"),
        ("[aircraft.a]\nbased_on = 1", "must be an id"),
        ('[aircraft."a b"]', "an id is made of"),
        ('[aircraft]\nname = "A"', "headed with its id"),
        ("[aircarft.a]", "did you mean 'aircraft'?"),
        ('[aircraft.a]\nbased_on = "uh-60a"\n[aircraft.A]', "also used in"),
        ('[sources]\nbook = ""', "must not be empty"),
        ("".join(f"[aircraft.a{n}]\n" for n in range(501)), "the limit is 500"),
    ],
    ids=lambda value: value[:24],
)
def test_a_faulty_record_is_refused_with_the_cause(text, cause):
    fault = faults_of(extended, text)[0]
    assert fault.place.startswith("line ")
    assert cause in fault.cause


def test_a_users_file_adds_an_aircraft_or_adjusts_a_shipped_one(home):
    write_variant(home / "techref")
    write_variant(home / "techref", "main_rotor.chord_m = 0.6", name="uh-60a")
    for name in ("MINE", "uh-60a"):
        assert find_aircraft(name)[1].spec(AircraftSpec).main_rotor.chord_m == 0.6


def test_a_file_that_is_flown_by_its_path_must_hold_one_aircraft(tmp_path):
    path = write_variant(tmp_path, '[aircraft.other]\nbased_on = "mine"')
    assert "holds 2 aircraft" in fault_of(find_aircraft, str(path))
