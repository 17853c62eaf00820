from rotorwash.content.scenario import load_scenario
from rotorwash.maps.consignments import consignments
from rotorwash.maps.preview import mission_preview


def test_the_chart_marks_the_wounded_with_their_time_and_the_hospital():
    scenario = load_scenario("dustoff")
    marks = [each[:2] for each in consignments(scenario)]
    assert {("hospital", ""), ("wounded", "Sergeant Okafor, 16 min"), ("people", "Medic")} <= set(marks)
    assert mission_preview(scenario).startswith(b"\x89PNG")


def test_it_marks_cargo_with_its_mass_and_no_hospital_where_nobody_needs_one():
    marks = list(consignments(load_scenario("heavy-lift")))
    assert marks[0][1] == "Generator, 1,400 kg" and {each[0] for each in marks} == {"cargo"}
