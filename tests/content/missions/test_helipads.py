"""Missions that use an airfield."""

import pytest

from rotorwash.base.errors import InputError
from rotorwash.content.checks.files import check_file
from rotorwash.content.scenario import load_scenario

HELIPORT = "Saint Elise Heliport"
CIRCUIT = """
format = 1
title = "Circuit"
theatre = "tamarind"
traffic = {{}}
pads = [{pads}]
wingmen = [{wingmen}]
player = {{ aircraft = "uh-60a", pad = "{pad}", heading_deg = {heading} }}
route = {{ land_at = "{pad}" }}
"""


@pytest.fixture
def check(tmp_path):
    def checked(pad=HELIPORT, pads="", wingmen="", heading=160):
        text = CIRCUIT.format(pad=pad, pads=pads, wingmen=wingmen, heading=heading)
        (path := tmp_path / "circuit.toml").write_text(text, encoding="utf-8")
        return check_file(path)

    return checked


def test_a_mission_starts_on_a_helipad_that_it_has_not_declared(check):
    scenario = check(HELIPORT.lower(), wingmen="{}, {}")
    assert scenario.plan.points_m[0] == scenario.theatre.airfields[0].helipads[0].at
    assert [each.name for each in scenario.plan.pads] == [HELIPORT]


def test_a_helipad_that_is_not_named_is_no_part_of_the_mission():
    assert [each.name for each in load_scenario("first-light").plan.pads] == ["Valley Field", "Hollow Camp"]


def test_a_missions_own_pad_keeps_its_name(check):
    assert check(pads=f'{{ name = "{HELIPORT}", x_m = 0, y_m = -4000 }}').plan.points_m[0] == (0, -4000)


def test_a_near_miss_suggests_the_helipad(check):
    with pytest.raises(InputError, match=HELIPORT):
        check("Saint Elise Helipot")


def test_check_finds_a_pad_on_the_runway(check):
    with pytest.raises(InputError, match="this is on runway 07/25"):
        check("Mine", '{ name = "Mine", x_m = 3200, y_m = -7200 }')


def test_check_finds_a_wingman_that_is_parked_on_a_taxiway(check):
    pads = f'{{ name = "Mine", at = "{HELIPORT}", x_m = 24, y_m = -66 }}'
    check("Mine", pads, "{}", heading=160)
    with pytest.raises(InputError, match=r"'Two' is parked on taxiway A.*heading_deg"):
        check("Mine", pads, "{}", heading=340)
