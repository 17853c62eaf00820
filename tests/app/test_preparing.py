"""The screens before and after a sortie, worked as a player works them."""

import time
import webbrowser
from dataclasses import replace
from pathlib import Path

import pytest
from sitting import sitting
from skirmish import MISSION, write_skirmish

from rotorwash.app.controls.bindings import Action
from rotorwash.app.controls.mouse import Click, Drag, Hover, Wheel
from rotorwash.app.screens.planning.briefing import Briefing
from rotorwash.app.screens.planning.made_to_order import MadeToOrder
from rotorwash.app.screens.planning.quick import Quick
from rotorwash.app.summaries.mission_facts import essential_keys
from rotorwash.app.summaries.plots import briefed_plot
from rotorwash.app.summaries.wording import in_units
from rotorwash.career.assignment import Assignment, Purpose
from rotorwash.content.editing.amending import amended
from rotorwash.content.missions.cast import Side
from rotorwash.content.scenario import load_scenario
from rotorwash.readings import AVIATION, METRIC

pytestmark = pytest.mark.needs_opengl


@pytest.fixture
def seat():
    with sitting() as seated:
        yield seated


def brief(seat, mission, **assignment):
    scenario = load_scenario(mission) if isinstance(mission, str) else mission
    seat.shell.push(screen := Briefing(seat.shell, Assignment(scenario, **assignment)))
    return screen


def until(seat, is_so):
    """The limit is long enough for a first compile."""
    for _ in range(30_000):
        seat.shell.advance(0.0)
        if is_so():
            return
        time.sleep(0.01)
    pytest.fail(seat.words)


def in_window(seat, place_m):
    screen, canvas = seat.shell.top, seat.shell.board.canvas
    (left, top, width, height), (x, y) = screen.place, screen.chart.place(*place_m)
    return (left + 0.5 * width + x) / canvas.half_width, (top - 0.5 * height + y) / canvas.half_height


def test_the_list_shows_a_broken_file_with_its_fault_and_still_opens_the_others(seat, home):
    (home / "missions").mkdir()
    (home / "missions" / "broken.toml").write_text(MISSION.replace("title =", "titel ="), "utf-8")
    seat.shell.push(screen := Quick(seat.shell))
    until(seat, lambda: "did you mean 'title'" in seat.words and screen.land)
    assert screen.land.mission.id == "first-light" and "Tamarind · UH-60A" in seat.words
    seat.click("Broken")
    assert seat.screen == "Trouble" and "broken.toml" in seat.words
    seat.click("Go on", "Dustoff")
    assert seat.shell.top.assignment.purpose.kind == "quick" and "Hoist the two wounded" in seat.words
    assert "Stop the pickup" not in seat.words


def test_a_sortie_is_made_to_order_and_has_no_file_to_read_again(seat):
    seat.shell.push(screen := MadeToOrder(seat.shell))
    # With no preview, only the sortie that is asked for is made.
    screen.order, screen.advance = replace(screen.order, seed=4), lambda _: None
    seat.click("Kind", "Aircraft", "Seed", "Briefing")
    scenario = seat.shell.top.assignment.scenario
    assert (scenario.mission.id, scenario.aircraft_id) == ("destroy-5", "ah-1s")
    seat.tap(Action.RELOAD)
    assert "no file of its own" in seat.words


def test_the_map_shows_only_the_enemies_that_were_briefed():
    for scenario in map(load_scenario, ("ridge-raid", "night-owl", "big-push", "dustoff")):
        plot = briefed_plot(scenario)
        shown = {each.place_m for each in plot.marks if each.kind == "unit" and each.side is Side.ENEMY}
        units = [each for each in scenario.cast.units if each.side is Side.ENEMY]
        assert shown == {(each.x_m, each.y_m) for each in units if each.briefed and not each.reserve}
        assert {each.centre_m for each in plot.rings if each.is_threat} <= shown
        assert not {each.title for each in scenario.objectives if each.hidden} & {
            each.name for each in plot.marks
        }


def test_the_keys_under_the_map_are_those_of_the_aircraft_and_the_job():
    plain, armed, working = (
        "".join(essential_keys(load_scenario(each))) for each in ("first-light", "ridge-raid", "dustoff")
    )
    assert [("{fire}" in each, "{work}" in each) for each in (plain, armed, working)] == [
        (False, False),
        (True, False),
        (False, True),
    ]


def test_the_mouse_adds_moves_and_deletes_waypoints_and_zooms_about_its_place(seat):
    briefing = brief(seat, "ridge-raid")
    upland, creek, *_ = briefing.assignment.scenario.plan.route
    seat.click("Route")
    screen, beside_m = seat.shell.top, (creek.x_m - 900, creek.y_m - 500)
    screen.point(Wheel(*(before := in_window(seat, creek[1:3])), 1))
    assert in_window(seat, creek[1:3]) == pytest.approx(before)
    screen.point(Click(*in_window(seat, beside_m)))
    screen.point(Hover(*before))
    for _ in range(4):
        screen.point(Drag(0.0, 0.05))
    assert in_window(seat, screen.stops[2].place_m) == pytest.approx((before[0], before[1] + 0.2))
    across, up = in_window(seat, upland[1:3])
    screen.point(Hover(across + 0.1, up))
    for _ in range(4):
        screen.point(Drag(0.05, 0.0))
    assert in_window(seat, upland[1:3]) == pytest.approx((across + 0.2, up))
    screen.point(Click(*in_window(seat, upland[1:3]), "right"))
    seat.tap(Action.PAUSE)
    added, moved, *_ = briefing.assignment.scenario.plan.route
    assert (added[1:3], moved.name) == (pytest.approx(beside_m), creek.name) and moved.y_m > creek.y_m + 300


def test_the_arrows_alone_edit_the_route_and_a_fixed_waypoint_stays(seat):
    briefing = brief(seat, "first-light")
    was = briefing.assignment.scenario.plan.route
    down, right, confirm = Action.DOWN, Action.RIGHT, Action.CONFIRM
    seat.tap(down, down, confirm, down, right, down, Action.LEFT, down, down)
    assert [bool(each.fixed_by) for each in seat.shell.top.stops] == [False, False, False, True]
    seat.tap(down, confirm, Action.UP, Action.PAUSE, confirm, Action.UP, Action.UP, confirm, Action.PAUSE)
    added, gap, *rest = (plan := briefing.assignment.scenario.plan).route
    assert added.y_m > 0.5 * (plan.start_y_m + gap.y_m) + 100 and tuple(rest) == was[1:]
    assert gap[:4] == was[0][:4] and gap.speed_mps > was[0].speed_mps and gap.height_m < was[0].height_m
    seat.click("Route", "Reset")
    seat.click(*["Waypoint"] * (len(was) - 1 - seat.shell.top.index), "Delete it", "Move it")
    assert "It stays here" in seat.words and "Put it down" not in seat.words
    seat.tap(Action.PAUSE)
    assert briefing.assignment.scenario.plan.route == was


def test_the_hangar_warns_of_a_job_that_cannot_be_done_and_of_thin_air(seat):
    def hot_and_laden(data):
        data["weather"]["warmer_c"], data["player"]["payload_kg"] = 45, 800

    brief(seat, amended(load_scenario("dustoff"), hot_and_laden))
    seat.click("Hangar")
    weighing = seat.shell.top.weighing
    until(seat, lambda: weighing.warnings is not None)
    light = weighing.margin.spare
    assert "Take note" not in seat.words
    seat.click("Fuel", across=0.8)
    seat.click("Outriggers")
    until(seat, lambda: weighing.warnings is not None)
    assert weighing.margin.spare < min(light - 0.1, 0.0) and "cannot hover" in seat.words
    seat.click("Aircraft")
    assert "Nobody in the flight has a hoist" in seat.words


def test_the_hangar_passes_over_an_aircraft_with_no_room_for_the_passengers(seat):
    briefing = brief(seat, "air-assault")
    seat.click("Hangar", "Aircraft")
    assert briefing.assignment.scenario.aircraft_id == "ch-47d" and "The AH-1S is refused" in seat.words
    assert "10,000 lb" in seat.words


def test_choices_outlast_a_reload_a_restart_and_the_debrief(
    seat, tmp_path, home, monkeypatch, real_debrief_html
):
    monkeypatch.setattr("rotorwash.records.debrief.page.debrief_html", real_debrief_html)
    briefing = brief(seat, path := write_skirmish(tmp_path))
    seat.click("Hangar", "Member", "Loadout", "Turret", "Group", "Done", "Route", "Add one")
    seat.tap(Action.CONFIRM, Action.PAUSE, Action.PANEL, Action.RIGHT, Action.PAUSE)
    chosen = briefing.assignment
    assert chosen.scenario.cast.flyers[1].profile != load_scenario(path).cast.flyers[1].profile
    Path(path).write_text(MISSION.replace("Destroy the tank", "Kill {it} [now]"), "utf-8")
    seat.tap(Action.RELOAD)
    assert "Kill {it} [now]" in seat.words
    seat.click("Fly")
    seat.tap(Action.RELOAD, Action.PAUSE, Action.RESTART)
    seat.wait(0.2)
    first = seat.flying
    assert first.assignment.chosen.issued.plan == load_scenario(path).plan
    seat.tap(Action.QUICK_SAVE, Action.QUICK_LOAD)
    assert seat.flying is not first
    seat.tap(*[Action.PAUSE] * (seat.screen == "Flying"))
    seat.click("End the sortie")
    monkeypatch.setattr(webbrowser, "open", (opened := []).append)
    seat.click("Open the full report")
    assert "no browser" in seat.words and "Kill {it} [now]" in (home / "debrief.html").read_text("utf-8")
    assert opened == [(home / "debrief.html").as_uri()]
    seat.click("Go on", "Fly again")
    again = seat.shell.top.assignment
    assert (again.scenario.cast.flyers, again.realism) == (chosen.scenario.cast.flyers, chosen.realism)
    assert again.scenario.plan != load_scenario(path).plan


def test_a_lesson_is_flown_as_it_is_set(seat):
    brief(seat, "first-light", purpose=Purpose("training"))
    seat.tap(Action.LOADOUT)
    seat.shell.top.point(Click(0.5, 0.2))
    assert seat.screen == "Briefing" and "Hangar" not in seat.words


def test_written_distances_and_masses_are_put_into_the_players_units():
    words = "It is 7 km west, 500 m from a 30 mm gun. Lift 1,000 kg at 3 m/s."
    assert in_units(words, METRIC) == words
    assert (
        in_units(words, AVIATION) == "It is 3.8 nm west, 1,600 ft from a 30 mm gun. Lift 2,200 lb at 3 m/s."
    )
