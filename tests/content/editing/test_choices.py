"""What the player changes before a sortie reaches the simulation, and reaches nothing else."""

import math

import pytest
from skirmish import MISSION, write_skirmish

from rotorwash.base.errors import InputError
from rotorwash.base.units import KNOT, TICKS_PER_SECOND
from rotorwash.content.editing import routing
from rotorwash.content.editing.amending import amended
from rotorwash.content.editing.choices import Choices
from rotorwash.content.editing.outfits import Outfit, hindrances, most_fuel
from rotorwash.content.missions.mission import installed_missions
from rotorwash.content.scenario import load_scenario
from rotorwash.protocol.commands import SetAutopilot
from rotorwash.records.recorder import Recorder
from rotorwash.records.rwr import read_recording, write_recording
from rotorwash.records.verify import first_difference
from rotorwash.sim.simulation import Simulation


@pytest.fixture(scope="module")
def shipped():
    return [load_scenario(each) for each in installed_missions()]


def refitted(scenario, member=0, **changes):
    outfits = list((choices := Choices.none(scenario)).outfits)
    outfits[member] = outfits[member]._replace(**changes)
    return choices._replace(outfits=tuple(outfits))


def test_refitting_the_player_changes_no_wingman_ally_or_enemy(shipped):
    for issued in shipped:
        scenario = refitted(issued, aircraft="ch-47d", loadout="clean", fuel=0.21, group="SOLO").scenario()
        player, *others = scenario.cast.flyers
        assert (player.aircraft_id, player.profile.stores, player.group) == ("ch-47d", (), "SOLO")
        assert player.profile.fuel_kg == 0.21 * player.aircraft.mass.fuel_kg
        for now, was in zip(others, issued.cast.flyers[1:], strict=True):
            assert now.profile.fuel_kg == pytest.approx(was.profile.fuel_kg, abs=1e-9)
            assert now._replace(profile=now.profile._replace(fuel_kg=was.profile.fuel_kg)) == was
        assert scenario.cast.units == issued.cast.units


def test_the_hangar_overrides_the_command_line_even_with_the_files_own_choice():
    authors = Choices.none(load_scenario("ridge-raid")).outfits
    choices = Choices.none(load_scenario("ridge-raid", "oh-6a", "scout"))
    assert choices.outfits[0][:2] == ("oh-6a", "scout") and choices.outfits[1:] == authors[1:]
    assert choices._replace(outfits=authors).scenario().profile == load_scenario("ridge-raid").profile


def test_what_cannot_be_flown_is_refused_without_a_line_of_a_file_that_does_not_exist():
    issued = amended(load_scenario("little-bird"), lambda data: data["player"].update(payload_kg=200))
    armed = Outfit("oh-6a", "support", 1.0, "A")
    with pytest.raises(InputError, match=r"^with this fuel and payload the Hughes"):
        refitted(issued, **armed._asdict()).scenario()
    fuel = most_fuel(issued, 0, armed)
    profile = refitted(issued, **armed._replace(fuel=fuel)._asdict()).scenario().profile
    assert 0 < profile.airframe.mass.greatest_kg - profile.gross_mass_kg < 4


def test_a_flight_that_cannot_do_the_job_is_told_so(shipped):
    assert not any(map(hindrances, shipped))
    assert (
        "a hoist"
        in hindrances(refitted(load_scenario("dustoff"), aircraft="ah-64a", loadout="usual").scenario())[0]
    )
    assert "armed" in hindrances(refitted(load_scenario("gunnery-range"), loadout="clean").scenario())[0]


@pytest.mark.parametrize("deletes", [False, True])
def test_no_edit_of_the_route_changes_the_rest_of_a_mission(shipped, deletes):
    for issued in shipped:
        choices = Choices.none(issued)
        stops = [routing.new_stop(issued, choices.stops, 0, (1e9, 0.0)), *choices.stops]
        for index, stop in enumerate(stops):
            stops[index] = (
                stop if stop.fixed_by else routing.moved(issued, stops, index, (500.0 * index, 9.0))
            )
        stops = [each for each in stops if each.fixed_by or not deletes]
        scenario = choices._replace(stops=tuple(stops)).scenario()
        assert [(each.name, each[1:3], *each[4:]) for each in scenario.plan.route] == [
            each[:4] for each in stops
        ]
        assert (scenario.objectives, scenario.triggers) == (issued.objectives, issued.triggers)
        assert (scenario.cast.units, scenario.layout) == (issued.cast.units, issued.layout)
        assert (
            scenario.cast.flyers[len(issued.cast.flight) :] == issued.cast.flyers[len(issued.cast.flight) :]
        )


def test_a_waypoint_that_the_mission_names_is_fixed_and_keeps_its_name_and_place(tmp_path):
    def rewrite(data):
        data.setdefault("route", {})["waypoints"] = [
            {"name": "Free", "x_km": 1, "y_km": 1, "speed_kt": 50},
            {"at": "Free", "x_m": 700},
            {"name": "Alpha", "x_m": 2000, "y_m": 0},
        ]
        data["triggers"] = [{"when": {"entered": "waypoint 2"}, "then": {"score": 5}}]
        data["objectives"].append({"kind": "reach", "title": "Get there", "at": "Alpha"})

    choices = Choices.none(issued := amended(load_scenario(write_skirmish(tmp_path)), rewrite))
    free, waited_for, needed, _ = choices.stops
    assert not free.fixed_by and "waits" in waited_for.fixed_by and "Get there" in needed.fixed_by
    added = routing.new_stop(issued, choices.stops, 0, (0.0, 0.0))
    scenario = choices._replace(stops=(added, added._replace(name="Echo"), *choices.stops[1:])).scenario()
    assert added.name == "Bravo" and scenario.triggers[0].when.entered[1:3] == (1700.0, 1000.0)
    assert not any(each.fixed_by for each in Choices.none(load_scenario("first-light")).stops[:-1])


def test_choices_outlive_an_edit_of_the_file_unless_it_changes_the_same_thing(tmp_path):
    choices = refitted(load_scenario(write_skirmish(tmp_path)), fuel=0.33)
    retitled = load_scenario(write_skirmish(tmp_path, MISSION.replace("Destroy the tank", "Kill it")))
    assert choices.carried_to(retitled) == choices._replace(issued=retitled)
    refuelled = amended(retitled, lambda data: data["player"].update(fuel=0.6))
    assert choices.carried_to(refuelled).outfits[0].fuel == 0.6


def test_the_flight_flies_the_edited_route_and_a_snapshot_and_a_recording_hold_every_choice(tmp_path):
    issued = load_scenario("heavy-lift")
    choices = refitted(issued, 1, aircraft="ah-1s", loadout={"outboard": "stinger"}, fuel=0.3, group="A")
    (x_m, y_m), first = issued.plan.points_m[0], issued.plan.route[0]
    away = -2000.0 / math.dist((x_m, y_m), first[1:3])
    behind_m = x_m + away * (first.x_m - x_m), y_m + away * (first.y_m - y_m)
    added = routing.new_stop(issued, choices.stops, 0, behind_m)._replace(speed_mps=50 * KNOT)
    scenario = choices._replace(stops=(added, *choices.stops)).scenario()
    recorder = Recorder(sim := Simulation(scenario, ai_pilot=False))
    recorder.step(45 * TICKS_PER_SECOND, [SetAutopilot(True)])
    leader, wingman = (sim.frame().readout(each) for each in (0, 1))
    assert leader.airspeed_mps == pytest.approx(50 * KNOT, abs=3)
    assert leader.waypoint_range_m == pytest.approx(math.dist((leader.x_m, leader.y_m), behind_m), abs=1)
    assert max(math.dist((each.x_m, each.y_m), behind_m) for each in (leader, wingman)) < 1500

    write_recording(tmp_path / "sortie.rwr", recorder.recording())
    recording = read_recording(tmp_path / "sortie.rwr")
    assert recording.scenario.cast.flyers == scenario.cast.flyers and first_difference(recording) is None
    assert Simulation.restore(sim.snapshot()).scenario.cast.flyers == scenario.cast.flyers
