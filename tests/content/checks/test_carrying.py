"""What `check` finds of people and cargo that could never be carried."""

import json

import pytest
from flying import mission_file
from working import HOSPITAL, cargo, objective, people, table

FIELD = table("zones", name="Field", x_m=0, y_m=2000, radius_m=80)
LAKE = "[scenery]\nlakes = [{ x_m = 0, y_m = 2000, radius_m = 300 }]\n"
WOOD = "[scenery]\nwoods = [{ x_m = 0, y_m = 2000, radius_m = 800 }]\n"
DELIVER = objective("deliver", "Load", at="Field")
HURT = people(y_m=2000, health="wounded")


def faults(cli, *tables, aircraft="uh-60a"):
    path = mission_file(more="\n".join(tables), height_m=None, player='callsign = "Lead"')
    path.write_text(path.read_text("utf-8").replace("uh-60a", aircraft), "utf-8")
    return json.loads(cli("check", path, "--json").out)["faults"]


@pytest.mark.parametrize(
    ("aircraft", "tables", "place", "words"),
    [
        (
            "oh-6a",
            [HURT, objective("hoist", "Patrol")],
            "objectives",
            "has a hoist for 'Patrol'; use 'ch-47d'",
        ),
        ("k-max", [HURT, objective("pick_up", "Patrol")], "objectives", "has a litter"),
        ("ah-1s", [people(), objective("pick_up", "Patrol")], "objectives", "has a passenger seat"),
        ("ah-1s", [cargo(x_m=99), FIELD, DELIVER], "objectives", "has a cargo hook"),
        ("k-max", [cargo("container", x_m=99), FIELD, DELIVER], "objectives", "kg; use 'ch-47d'"),
        ("uh-60a", [cargo(x_m=99, mass_kg=15000), FIELD, DELIVER], "objectives", "lower its `mass_kg`"),
        ("uh-60a", [cargo(x_m=99, mass_kg=3600), FIELD, DELIVER], "cargo", "even with half its fuel gone"),
        (
            "ka-32",
            [people(aboard="Lead"), FIELD, objective("rope_down", "Patrol", at="Field")],
            "objectives",
            "aboard 'Lead', which lacks a fast rope",
        ),
        ("uh-60a", [people(y_m=2000), LAKE], "people", "no `hoist` objective fetches them; there is firm"),
        ("uh-60a", [cargo(y_m=2000), LAKE], "cargo", "stands in water"),
        ("uh-60a", [cargo(x_m=99), FIELD, DELIVER, LAKE], "objectives", "Field has no dry ground"),
        ("uh-60a", [cargo(x_m=99), FIELD, DELIVER, WOOD], "objectives", "make it a pad"),
        ("uh-60a", [cargo(y_m=2000), objective("lift", "Load"), WOOD], "cargo", "no room to hover"),
        ("uh-60a", [HURT, objective("hoist", "Patrol"), WOOD], "people", "raise `hover_gate_m`"),
        ("uh-60a", [HURT, objective("pick_up", "Patrol"), WOOD], "people", "add a pad there"),
        *(
            (
                "uh-60a",
                [people(aboard="Lead"), FIELD, objective(kind, "Patrol", at="Field"), WOOD],
                "objectives",
                words,
            )
            for kind, words in (
                ("rope_down", "near Field there is no room"),
                ("drop_off", "within 380 m of Field"),
            )
        ),
        (
            "uh-60a",
            [people(y_m=2500, health="wounded", lasts_s=90), objective("rescue", "Patrol"), HOSPITAL],
            "lasts_s",
            "dies after 1.5 minutes",
        ),
    ],
)
def test_a_dead_end_is_told_with_its_place_and_a_way_out(cli, aircraft, tables, place, words):
    (fault,) = faults(cli, *tables, aircraft=aircraft)
    assert place in fault["place"] and words in fault["cause"]


@pytest.mark.parametrize(
    "tables",
    [
        [HURT, objective("hoist", "Patrol"), LAKE],
        [HURT, objective("hoist", "Patrol"), WOOD, "clearings = [{ x_m = 0, y_m = 2000, radius_m = 90 }]"],
        [
            cargo(x_m=99),
            cargo("container", name="Box", x_m=-99),
            FIELD,
            table("objectives", kind="deliver", targets=["Load", "Box"], count=1, at="Field"),
        ],
    ],
)
def test_what_can_be_done_has_no_fault(cli, tables):
    assert faults(cli, *tables) == []
