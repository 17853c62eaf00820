"""Mistakes that an author makes at first, and what `check` says of them."""

import pytest
from authoring import fault_of, faults_of, write_mission
from flying import mission_file
from skirmishes import road, scenario, table

from rotorwash.content.checks.files import check_file

HERE = "x_m = 3000; y_m = 0"
RESERVE = table("units", f'name = "R"; type = "truck"; reserve = true; {HERE}')
HIDDEN = table("objectives", 'kind = "land"', f'name = "H"; kind = "reach"; hidden = true; {HERE}')
ROAD = road((1000, 0), (3000, 0))


def check(*parts, **mission):
    return check_file(mission_file(height_m=None, more="".join(parts), **mission))


def escort(unit="", objective=""):
    convoy = table("units", f'name = "C"; type = "truck"; side = "friendly"; route = "Road"; {unit}')
    return ROAD + convoy + table("objectives", f'kind = "escort"; targets = "C"; {objective}')


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (RESERVE + table("triggers", 'when.destroyed = "R"; then.call_on = "R"'), "reserve: no trigger"),
        (RESERVE + table("triggers", 'when.time_min = 301; then.call_on = "R"'), "reserve: no trigger"),
        (HIDDEN + table("triggers", 'when.met = "H"; then.add = "H"'), "hidden: no trigger"),
        (escort('behaviour = "guard"'), "never comes to the end"),
        (escort('behaviour = "patrol"'), "never comes to the end"),
        (escort("", "x_m = 2000; y_m = 900"), "no nearer than 900 m"),
        (table("objectives", f'kind = "reach"; {HERE}; hold_min = 9; time_limit_min = 5'), "after 5 minutes"),
        (
            table("units", f'type = "truck"; {HERE}') + table("objectives", f'kind = "destroy"; {HERE}'),
            "armed",
        ),
        (table("structures", 'type = "fuel-tank"; at = "Home"'), "is parked"),
        (table("zones", f'name = "home"; {HERE}'), "a zone elsewhere"),
        (table("zones", 'name = "Z"; lat = 0; longitude = 0'), "did you mean 'latitude'?"),
        (table("units", f'type = "Shilka"; {HERE}'), "did you mean 'zsu-23-4'?"),
        (table("units", f'type = "submarine"; {HERE}'), "techref list vehicle"),
        ('[units]\ntype = "truck"', "[[units]]"),
        ("[separation]\nhard_m = 80", "separation.hard_m: the hard distance"),
        ("[separation]\nsoft_ft = 600", "separation.player_m: the distance from the player"),
        ('[separation]\nsoft_m = "far"\nhard_m = 80', "separation.soft_m: must be a number"),
    ],
    ids=lambda each: each[-24:].strip(),
)
def test_a_mistake_is_named_once(text, words):
    assert words in fault_of(check, text)


def test_an_attack_needs_a_weapon_that_can_hurt_enough_of_its_targets():
    rifles = table("units", 'type = "infantry"; side = "friendly"; x_m = 2000; y_m = 0')
    forces = rifles + table("units", f'type = ["t-72", "truck"]; {HERE}')
    attack = f'kind = "destroy"; {HERE}'
    assert "no weapon on your side can hurt 'T-72'" in fault_of(check, forces, table("objectives", attack))
    assert check(forces, table("objectives", f"{attack}; count = 1")).objectives


def test_door_guns_count_only_against_what_their_gunners_would_fire_at():
    hawk = table(
        "helicopters",
        'aircraft = "uh-60a"; side = "friendly"; airborne = { x_m = 0, y_m = 0, height_m = 90 }',
    )
    attack = table("objectives", f'kind = "destroy"; {HERE}')
    assert check(hawk, table("units", f'type = "truck"; {HERE}'), attack).objectives
    for target in (
        table("units", f'type = "btr-70"; {HERE}'),
        table("structures", f'type = "barn"; side = "enemy"; {HERE}'),
    ):
        assert "no weapon on your side can hurt" in fault_of(check, hawk, target, attack)


def test_what_can_happen_in_the_end_is_no_fault():
    chain = table(
        "triggers",
        'when.destroyed = "R"; then.add = "H"',
        'when.fired = "First"; then.call_on = "R"',
        'name = "First"; when.time_s = 5',
    )
    passing = escort('behaviour = "patrol"', "x_m = 2000; y_m = 200")
    around_the_pad = table("zones", 'name = "Home"; x_m = 100; y_m = 0')
    assert len(check(RESERVE, HIDDEN, chain, passing, around_the_pad).objectives) == 3


@pytest.mark.parametrize(
    ("place", "hint"),
    [
        ("latitude = -84.18\nlongitude = 36.57", "swapped"),
        ("latitude = 36.57\nlongitude = 84.18", "negative"),
    ],
)
def test_a_slip_in_degrees_is_guessed(tmp_path, place, hint):
    path = write_mission(tmp_path, ("[player]", f'[[zones]]\nname = "Z"\n{place}\n[player]'))
    assert hint in fault_of(check_file, path)


def test_a_claim_to_edit_an_enemy_is_listed_even_beside_an_unknown_type():
    faults = faults_of(check, table("units", f'type = "t72"; player_editable = true; {HERE}'))
    assert [each.place.rpartition(".")[2] for each in faults] == ["type", "player_editable"]


def test_a_flight_that_starts_in_the_air_has_the_room_that_the_mission_asks_for():
    wide = "[separation]\nsoft_m = 300\nhard_m = 200\nplayer_m = 345"
    lead, wing = scenario(table("wingmen", ""), wide, height_m=100.0).cast.flyers
    assert (wing.x_m - lead.x_m, wing.y_m - lead.y_m) == pytest.approx((300, -240))
