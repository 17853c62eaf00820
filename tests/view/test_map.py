"""The map's lettering, in the thick of a real battle."""

import dataclasses
import itertools
import math

import numpy as np
import pytest

from rotorwash import Simulation
from rotorwash.app.controls.names import key_names
from rotorwash.content.scenario import load_scenario
from rotorwash.content.theatres.ground import height_at
from rotorwash.view.display import Display
from rotorwash.view.drawing.palette import CAUTION
from rotorwash.view.lead import wanted_entities
from rotorwash.view.seldom import Seldom
from rotorwash.view.sight import Sight
from rotorwash.view.stage import Stage
from rotorwash.view.tactical.framing import Held

SIZE = (1040, 640)
"""A pixel for each unit of the canvas."""


@pytest.fixture(scope="module")
def battle():
    scenario = load_scenario("big-push")
    sim = Simulation(scenario, seed=1, ai_pilot=True)
    with Display(SIZE, offscreen=True) as display:
        stage = Stage(display, scenario, key_names())
        for _ in range(22):
            events = sim.step(1200)
            stage.follow(sim.frame(), events, 10.0)
        yield display, stage, sim


def show(stage, sim, span_m):
    stage.map.framing.held = Held(span_m)
    for _ in range(2):
        stage.show(sim.frame(), 1.0, 10.0, Sight.TACTICAL)


def are_apart(a, b):
    return abs(a[0] - b[0]) >= a[2] + b[2] or abs(a[1] - b[1]) >= a[3] + b[3]


@pytest.mark.needs_opengl
@pytest.mark.parametrize("span_m", [2500.0, 6000.0, 15_000.0])
def test_no_words_on_a_crowded_map_touch_each_other_a_symbol_or_an_instrument(battle, span_m):
    display, stage, sim = battle
    for notice in ("We are hit!", "Objective met: break the northern column of armour", "Cockpit gyro on"):
        stage.hud.notices.post(notice)
    show(stage, sim, span_m)
    names, small_print = stage.map.names.boxes, stage.map.lettering.boxes
    assert len(names) >= 5 and len(small_print) >= 3 and len(stage.map.marks) > 15
    assert all(itertools.starmap(are_apart, itertools.combinations(names + small_print, 2)))
    # The target's name comes first, and may cover a symbol sooner than be left out.
    for box in names[1:] + small_print:
        assert all(are_apart(box, (x, y, radius, radius)) for (x, y), radius in stage.map.marks)
    stage.map.set_active(False)
    instruments = np.asarray(display.screenshot()).any(axis=2)
    assert instruments.mean() > 0.2
    for x, y, across, up in names + small_print:
        rows, columns = (
            slice(round(at - half), round(at + half)) for at, half in ((320 - y, up), (520 + x, across))
        )
        assert not instruments[rows, columns].any()


@pytest.mark.needs_opengl
def test_over_the_whole_theatre_no_symbol_of_a_side_lies_on_another(battle):
    _, stage, sim = battle
    show(stage, sim, 33_000.0)
    forces, known = stage.map.forces, stage.knowledge(sim.frame())
    apart = {*known.cast.flight, known.gunnery.target}
    drawn = [each for each in forces.symbols if each.thing.entity not in apart and not each.thing.destroyed]
    assert sum(each.members for each in drawn) > 60
    for a, b in itertools.combinations(drawn, 2):
        assert a.thing.side != b.thing.side or math.dist(a.place, b.place) > 2.0 * forces.radius


@pytest.mark.needs_opengl
def test_only_what_an_open_objective_is_to_attack_has_an_amber_rim(battle):
    display, stage, sim = battle
    frame = sim.frame()
    wanted = wanted_entities(sim.scenario.objectives, frame)
    thing = next(each for each in stage.knowledge(frame).all if each.is_hostile and each.entity in wanted)

    def amber_pixels(standing):
        objectives = tuple(each._replace(standing=standing, place_m=None) for each in frame.objectives)
        stage.map.framing.held = Held(400.0, thing.place_m[:2])
        stage.show(dataclasses.replace(frame, objectives=objectives), 1.0, 10.0, Sight.TACTICAL)
        around = np.asarray(display.screenshot())[300:340, 500:540] / 255
        return (np.abs(around - CAUTION[:3]).max(axis=2) < 0.05).sum()

    assert amber_pixels("open") > 50 > 5 > amber_pixels("met")


@pytest.mark.needs_opengl
def test_the_printed_heights_are_the_grounds_and_the_grid_is_numbered_in_kilometres(battle):
    _, stage, sim = battle
    ground, kinds, figures = sim.scenario.ground, set(), []
    for span_m in (3000.0, 6000.0, 12_000.0):
        show(stage, sim, span_m)
        figures += stage.map.lettering.shown
    for text, x_m, y_m, _, _, is_summit in figures:
        if x_m is None or y_m is None:
            kinds.add("grid")
            assert float(text.split()[0]) * (-1 if text[-1] in "WS" else 1) == (x_m or y_m or 0.0) / 1000
            continue
        kinds.add("summit" if is_summit else "contour")
        assert int(text) * 0.3048 == pytest.approx(height_at(ground, x_m, y_m), abs=8.0)
        if is_summit:
            around_m = [height_at(ground, x_m + a, y_m + b) for a in (-90, 90) for b in (-90, 90)]
            assert max(around_m) <= height_at(ground, x_m, y_m)
    assert kinds == {"grid", "summit", "contour"}


@pytest.mark.needs_opengl
def test_between_layouts_all_that_is_on_the_map_slides_with_the_ground(battle):
    display, stage, sim = battle
    frame, unit_m, slide = sim.frame(), 5.0, 7
    x_m, y_m, _ = frame.pose().position_m

    def picture(east, ticks):
        # The battle stands still, so what differs is the layout's doing, whatever the AI has done.
        stage.map.framing.held = Held(SIZE[1] * unit_m, (x_m + east * unit_m, y_m))
        stage.show(dataclasses.replace(frame, tick=frame.tick + ticks), 1.0, 10.0, Sight.TACTICAL)
        stage.hud.set_active(False)
        return np.asarray(display.screenshot(), int)[120:520, 200:730]

    def share_that_differs(first, second):
        return (np.abs(first - second).max(axis=2) > 80).mean()

    laid_out, slid = picture(0, 0), picture(slide, 1)
    assert stage.map.lettering.arranged.centre_m == (x_m, y_m)
    assert share_that_differs(laid_out, slid) > 0.02
    assert share_that_differs(laid_out[:, slide:], slid[:, :-slide]) < 0.0002


def test_what_is_done_seldom_is_always_done_in_a_pause_and_after_a_retry():
    seldom = Seldom(12)
    assert [seldom.is_due(tick) for tick in (0, 4, 8, 12, 16, 16, 2)] == [1, 0, 0, 1, 0, 1, 1]
