import codecs
import math
import unicodedata
from itertools import combinations, pairwise
from pathlib import Path

import pytest
from authoring import CATALOGUE_HEAD, fault_of, faults_of, write_mission, write_variant
from skirmishes import road, scenario, table

from rotorwash.base.errors import InputError
from rotorwash.content.checks.files import check_file
from rotorwash.content.missions.cast import Policy, Side
from rotorwash.content.scenario import load_scenario, unpack_scenario
from rotorwash.content.scenery.scenery import WOODS, cover_at
from rotorwash.content.theatres.ground import height_at

FOUR = table("wingmen", "", "", "", "")
HERE = "x_m = 3000; y_m = 0"
TRUCK = table("units", f'name = "Lorry"; type = "truck"; {HERE}')


def apart_m(entities):
    return min(math.dist((a.x_m, a.y_m), (b.x_m, b.y_m)) for a, b in combinations(entities, 2))


def test_wingmen_take_the_players_type_and_stores_unless_they_have_their_own():
    own = 'aircraft = "AH-1S"; loadout = "clean"; fuel = 0.5; skill = "elite"; group = "solo"'
    lead, two, three = scenario(
        table("wingmen", "", own), player='callsign = "Dawn 1"\nloadout = "usual"'
    ).cast.flyers
    assert (two.name, two.role, two.profile, two.route) == ("Dawn 2", "wingman", lead.profile, lead.route)
    assert lead.profile.stores
    assert (three.aircraft_id, three.profile.stores, three.policy.skill, three.group) == (
        "ah-1s",
        (),
        "elite",
        "SOLO",
    )
    assert three.profile.fuel_kg == 0.5 * three.aircraft.mass.fuel_kg


def test_aircraft_that_share_a_start_are_kept_apart():
    allies = table(
        "helicopters", 'aircraft = "oh-6a"; side = "friendly"; pad = "Home"; count = 4; heading_deg = 33'
    )
    parked = scenario(FOUR, allies)
    assert apart_m(parked.cast.flyers) >= 60
    assert (
        max(math.hypot(each.x_m, each.y_m) for each in parked.cast.flyers) + 20 < parked.plan.pads[0].room_m
    )
    assert apart_m(scenario(FOUR, height_m=100.0).cast.flyers) >= 115


def test_a_base_in_the_hills_is_level_and_clear_for_five(tmp_path):
    based = load_scenario(str(write_mission(tmp_path, ('name = "Away"', 'name = "Away"\nkind = "base"'))))
    home, away = based.plan.pads
    assert (home.rearms, away.rearms, away.side) == (False, True, Side.FRIENDLY)
    ring = [(away.x_m + 85 * math.sin(turn), away.y_m + 85 * math.cos(turn)) for turn in range(7)]
    assert [height_at(based.ground, *each) for each in ring] == pytest.approx(
        [height_at(based.ground, *away[1:3])] * 7
    )
    assert WOODS not in {cover_at(based.scenery.cover, *each) for each in ring}


def test_another_type_takes_its_usual_stores_and_less_fuel_where_it_must():
    loadout = 'aircraft = "ah-64a"\nfuel = 1\npayload_kg = 250\nloadout = { turret = "m230" }'
    path = Path(scenario().mission.document.file)
    path.write_text(path.read_text().replace('aircraft = "uh-60a"', loadout))
    apache = load_scenario(str(path))
    assert [store.chain.id for store in apache.profile.stores] == ["m230"]
    scout = load_scenario(str(path), "oh-6a")
    assert (scout.cast.flyers[0].policy.loadout, bool(scout.profile.stores)) == ("usual", True)
    assert 0 < scout.profile.fuel_kg < scout.aircraft.mass.fuel_kg
    assert scout.profile.gross_mass_kg <= scout.aircraft.mass.greatest_kg
    assert unpack_scenario(scout.packed(), "sortie.rwr").profile == scout.profile


def test_a_convoy_stands_in_order_on_its_route_and_each_has_a_name_of_its_own():
    column = table(
        "units", 'name = "Column"; type = ["t-72", "truck"]; count = 2; route = "Road"; spacing_m = 50'
    )
    staged = scenario(road((0, 3000), (100, 3000), (100, 5000)), column, TRUCK.replace("Lorry", "Truck 2"))
    *convoy, _ = units = staged.cast.units
    assert [each.name for each in units] == ["T-72 1", "Truck 1", "T-72 2", "Truck 3", "Truck 2"]
    assert [(each.x_m, each.y_m) for each in convoy] == [(100, 3050), (100, 3000), (50, 3000), (0, 3000)]
    assert [each.follows for each in convoy] == [-1, 1, 2, 3]
    assert [len(each.route_m) for each in convoy] == [1, 1, 2, 2]
    assert all(a.speed_mps == b.speed_mps > 0 for a, b in pairwise(convoy))
    assert staged.layout.tracks == (((0, 3000), (100, 3000), (100, 5000)),)


def test_a_group_is_spread_about_a_place_that_may_count_from_a_named_one():
    squads = scenario(table("units", 'type = "infantry"; count = 20; at = "away"; x_km = 1')).cast.units
    assert (squads[0].x_m, squads[0].y_m) == (1000, 6000)
    assert apart_m(squads) > 20
    assert max(math.dist((1000, 6000), (each.x_m, each.y_m)) for each in squads) < 130


def test_a_structure_with_a_side_is_a_target_with_its_id_in_the_scenery():
    staged = scenario(
        table("structures", f'type = "hut"; {HERE}', 'type = "Bunker"; x_m = 0; y_m = 900; side = "enemy"')
    )
    (bunker,) = staged.cast.units
    assert (bunker.name, bunker.vehicle, staged.scenery.structures[bunker.structure].y_m) == (
        "Bunker",
        None,
        900,
    )


def test_a_policy_is_the_missions_then_the_types_then_the_instances_and_spares_the_flight():
    policy = (
        '[policy]\nskill = "novice"\nrules = "hold"\ntypes.T-72 = { skill = "veteran", loadout = "clean" }\n'
    )
    units = table(
        "units",
        f'type = "technical"; {HERE}',
        f'type = "t-72"; {HERE}',
        f'type = "t-72"; {HERE}; skill = "elite"',
    )
    cast = scenario(policy, units, table("wingmen", "")).cast
    assert [each.policy for each in cast.units] == [
        Policy("MISSION_AUTHOR", False, loadout, skill, "hold")
        for loadout, skill in (("usual", "novice"), ("clean", "veteran"), ("clean", "elite"))
    ]
    assert [bool(each.weapons) for each in cast.units] == [True, False, False]
    assert {each.policy for each in cast.flyers} == {Policy("PLAYER", True, "clean")}


def test_a_packed_scenario_carries_every_record_of_its_cast():
    folder = Path(scenario().mission.document.file).parent
    write_variant(folder, name="raider")
    (folder / "own.toml").write_text(f'{CATALOGUE_HEAD}[vehicle.mule]\nbased_on = "technical"\n')
    path = Path(
        scenario(
            "[policy.types.sa-8]\nskill = 'elite'\n",
            table("helicopters", f'aircraft = "raider.toml"; {HERE}'),
            TRUCK,
        ).mission.document.file
    )
    path.write_text('catalogue = "own.toml"\n' + path.read_text().replace('"truck"', '"mule"'))
    staged = load_scenario(str(path))
    for name in ("raider.toml", "own.toml"):
        (folder / name).unlink()
    assert unpack_scenario(staged.packed(), "sortie.rwr").cast.entities == staged.cast.entities
    assert [staged.cast.flyers[1].aircraft_id, staged.cast.units[0].type_id] == ["raider", "mule"]


def test_line_endings_a_byte_order_mark_accents_and_letter_case_change_nothing():
    plain = scenario(
        table("zones", f'name = "Pont-l\'Évêque"; {HERE}'),
        table("units", 'name = "Bérets"; type = "t-72"; count = 2; at = "Pont-l\'Évêque"'),
        table("objectives", 'title = "Go"; kind = "point_attack"; targets = "Bérets"'),
        table("triggers", 'when.destroyed = "Bérets"; then.rules."Bérets 2" = "return_fire"'),
    )
    path = Path(plain.mission.document.file)
    text = path.read_text(encoding="utf-8")
    for old in ('"t-72"', '"uh-60a"', '"point_attack"', '"return_fire"', '"Bérets 2"'):
        text = text.replace(old, old.upper())
    text = text.replace('targets = "Bérets"', 'targets = "BÉRETS"')
    path.write_bytes(codecs.BOM_UTF8 + unicodedata.normalize("NFD", text).replace("\n", "\r\n").encode())
    saved = load_scenario(str(path))
    assert (saved.cast.entities, saved.objectives, saved.triggers) == (
        plain.cast.entities,
        plain.objectives,
        plain.triggers,
    )


@pytest.mark.parametrize(
    ("parts", "place", "cause"),
    [
        (TRUCK.replace('"truck"', '"truk"'), "units[1].type", "did you mean 'truck'?"),
        (TRUCK + 'route = "Raod"\n' + road((0, 1), (0, 900)), "units[1].route", "did you mean 'Road'?"),
        (
            TRUCK
            + 'route = "Raod"\n'
            + road((0, 1), (0, 900))
            + table("objectives", 'kind = "intercept"; targets = "Lorry"'),
            "units[1].route",
            "no route is called",
        ),
        (TRUCK + 'authority = "PLAYER"', "units[1].authority", "only the mission's author"),
        (TRUCK + "player_editable = true", "units[1].player_editable", "only the mission's author"),
        ("[policy]\nplayer_editable = true", "policy.player_editable", "refused"),
        ("[policy.types.t-72]\nauthority = 'PLAYER'", "policy.types.t-72.authority", "refused"),
        ("[policy.types.t72]\nskill = 'elite'", "policy.types.t72", "did you mean 't-72'?"),
        (TRUCK + 'loadout = "heavy"', "units[1].loadout", "has no loadout 'heavy'"),
        (TRUCK + "count = 10_000", "units", "10,001 aircraft, units and structures; the limit is 10,000"),
        (TRUCK + 'count = 9\nroute = "Road"\n' + road((3000, 100)), "units[1].route", "it holds 3"),
        (TRUCK + "reserve = true", "units[1].reserve", "nothing calls on this reserve"),
        (
            TRUCK + "[[scenery.lakes]]\nx_m = 3000\ny_m = 0\nradius_m = 90",
            "units[1]",
            "firm ground at x 3,000 m, y 120 m",
        ),
        (TRUCK + 'route = "Road"\n' + road(*[(-9000, 0), (9000, 0)] * 60), "routes", "limit of 2,000 km"),
        (
            table(
                "helicopters",
                'aircraft = "oh-6a"; airborne = { x_m = 3000, y_m = 0, height_m = 8 }; land_at = "Away"',
            )
            + table("scenery.woods", f"{HERE}; radius_m = 200"),
            "helicopters[1].airborne",
            "starts among trees",
        ),
        (FOUR + table("wingmen", ""), "wingmen", "from 0 to 4 entries"),
        (table("wingmen", 'loadout = { nose = "tow" }'), "wingmen[1].loadout", "has no pylon 'nose'"),
        (table("wingmen", "fuel = 1; payload_kg = 3200"), "wingmen[1]", "which allows `fuel = "),
        (table("helicopters", 'aircraft = "ka-32"'), "helicopters[1]", "give one start"),
        (
            table("helicopters", 'aircraft = "ka-32"; x_m = 9; y_m = 0'),
            "helicopters[1]",
            "starts 9 m from 'Lead'",
        ),
        (
            TRUCK + table("objectives", 'kind = "destroy"; targets = "Lory"'),
            "objectives[1].targets",
            "mean 'Lorry'?",
        ),
        (
            TRUCK + table("objectives", 'kind = "destroy"; targets = "Lorry"; count = 2'),
            "objectives[1].count",
            "only 1",
        ),
        (
            TRUCK + table("objectives", 'kind = "escort"; targets = "Lorry"'),
            "objectives[1].targets",
            "is enemy",
        ),
        (
            TRUCK + table("objectives", 'kind = "intercept"; targets = "Lorry"'),
            "objectives[1].targets",
            "no `route`",
        ),
        (
            table("objectives", 'kind = "point_attack"; at = "Away"'),
            "objectives[1]",
            "no enemy stands within",
        ),
        (table("objectives", 'kind = "reach"'), "objectives[1]", "give a place"),
        (table("objectives", 'kind = "land"; primary = false'), "objectives", "none is primary"),
        (table("triggers", 'when = {}; then.radio = "Hello"'), "triggers[1].when", "give a condition"),
        (
            table("triggers", 'when.time_s = 1; then.rules.flight = "hold"'),
            "triggers[1].then.rules.flight",
            "the player",
        ),
        (
            table("triggers", 'name = "A"; when.fired = "B"; repeat = true', 'name = "B"; when.fired = "a"'),
            "triggers[1].when.fired",
            "fire each other without end: 'A' → 'B' → 'A'",
        ),
    ],
    ids=lambda value: value[-24:],
)
def test_a_fault_of_the_forces_or_the_script_is_told_once_with_its_place(parts, place, cause):
    path = Path(scenario().mission.document.file)
    path.write_text(path.read_text() + parts)
    (fault,) = faults_of(check_file, path)
    assert fault.place.partition(", ")[2] == place
    assert cause in fault.cause


def test_faults_of_every_stage_are_listed_together_and_none_is_an_echo_of_another():
    path = Path(scenario().mission.document.file)
    parts = (
        table(
            "units",
            f'name = "Guns"; type = "zsu23"; {HERE}',
            'type = "truck"; x_m = 0; y_m = 900; skil = "elite"',
        ),
        table(
            "objectives",
            'kind = "destroy"; targets = "Guns"; count = 2',
            'kind = "reach"; at = "Awy"',
            'kind = "destroy"; targets = "Gunns"',
        ),
        "[[scenery.lakes]]\nx_m = 0\ny_m = 900\nradius_m = 90",
    )
    path.write_text(path.read_text() + "".join(parts))
    places = [fault.place.partition(", ")[2] for fault in faults_of(check_file, path)]
    assert places == [
        "units[1].type",
        "units[2]",
        "units[2].skil",
        "objectives[2].at",
        "objectives[3].targets",
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[[units]]\n" * 10_001, "units: has 10,001 entries"),
        ("a = [" + "1," * 250_001, "limit of 250,000 values"),
    ],
    ids=["entities", "values"],
)
def test_a_crowded_file_is_refused_before_it_is_parsed(text, cause, tmp_path):
    (tmp_path / "crowd.toml").write_text(f"not valid TOML\n{text}")
    assert cause in fault_of(load_scenario, str(tmp_path / "crowd.toml"))


def test_a_file_over_eight_megabytes_is_refused_and_one_under_is_read(tmp_path):
    path = write_mission(tmp_path)
    text = path.read_text()
    path.write_text(f"{text}#{'x' * 7_000_000}")
    assert load_scenario(str(path)).mission.spec.title == "Hop"
    path.write_text(f"{text}#{'x' * 8_400_000}")
    assert "limit of 8 MB" in fault_of(load_scenario, str(path))


def test_a_chosen_loadout_is_the_players_alone_and_survives_being_packed():
    given = load_scenario("ridge-raid")
    chosen = given.with_loadout("Support")
    assert {store.chain.id for store in chosen.profile.stores} == {"m230", "hydra-delay", "hydra-19"}
    assert [each.profile for each in chosen.cast.flyers[1:]] == [
        each.profile for each in given.cast.flyers[1:]
    ]
    assert unpack_scenario(chosen.packed(), "sortie.rwr").profile == chosen.profile
    assert chosen.with_loadout(None).profile == given.profile
    with pytest.raises(InputError, match=r"no loadout 'suport'.*support"):
        given.with_loadout("suport")
