"""The soak finds nothing in a short sortie, and each of its checks finds what is broken on purpose."""

import copy
import math
from random import Random
from typing import get_args

import pytest
from fighting import unit
from msgspec.structs import replace
from working import cargo, objective, people, site, table

from benchmarks.soak import progress
from benchmarks.soak.commands import MAKERS, NONSENSE, Choices, sensible
from benchmarks.soak.sortie import Report, Sortie, soak
from rotorwash import Order, Simulation
from rotorwash.protocol.commands import Command


@pytest.fixture(scope="module")
def start() -> Simulation:
    """Two armed transports, with people, a load and a far target."""
    tables = (
        people(aboard="Lead", count=2),
        cargo(x_m=900),
        unit("truck", 9000),
        objective("destroy", "truck"),
    )
    return site(*tables, table("wingmen"), ai_pilot=True, height_m=60.0, player='loadout = "usual"')


@pytest.fixture
def sortie(start) -> Sortie:
    return Sortie(copy.copy(start), Report(start.seed))


def kinds_of_fault(sortie: Sortie) -> set[str]:
    sortie.audit()
    sortie.compare_twin()
    return {each.kind for each in sortie.report.faults}


def test_two_minutes_of_a_soaked_sortie_have_no_fault():
    report = soak(8, longest_s=120.0)
    assert report.faults == []
    assert report.counts["commands"] > report.counts["refused"] > 0 < report.counts["ticks aloft"]


def test_no_nonsense_in_any_field_of_any_command_raises_or_spoils_the_state(sortie):
    assert set(MAKERS) == set(get_args(Command))
    choices = Choices(Random(1), sortie.sim.scenario, sortie.sim.frame())
    for kind in MAKERS:
        command = sensible(kind, choices)
        for field in kind.__struct_fields__:
            sortie.sim.step(0, [replace(command, **{field: each}) for each in NONSENSE])
    sortie.sim.step(120)
    assert "finite" not in kinds_of_fault(sortie)


def _people(state):
    return state.external.manifest.people


@pytest.mark.parametrize(
    ("kinds", "where", "field", "value"),
    [
        (set(), lambda state: state.mission, "score", 0),
        ({"finite"}, lambda state: state.battle.actors[2].driving, "detour_x_m", math.inf),
        ({"finite"}, lambda state: state.crews.tactics.engagements[1], "pop_m", math.nan),
        ({"people", "mass"}, lambda state: _people(state)[-1], "aircraft", 1),
        ({"people"}, lambda state: _people(state)[-1], "where", "ground"),
        ({"people"}, lambda state: _people(state)[-1], "where", "rope"),
        ({"people"}, lambda state: _people(state)[-1], "injury", -0.1),
        ({"ammunition", "mass"}, lambda state: state.battle.mounts[0], "rounds", 7),
        ({"ammunition"}, lambda state: state.battle.actors[0], "shots", 1),
        ({"ammunition"}, lambda state: state.battle.tally[0], "launched", 1),
        ({"cargo"}, lambda state: state.external.loads[0], "aircraft", 1),
        ({"cargo"}, lambda state: state.aircraft[0].slung, "mass_kg", 5.0),
        ({"mass"}, lambda state: state.aircraft[1], "dry_mass_kg", 6000.0),
    ],
)
def test_each_law_notices_a_state_that_breaks_it(sortie, kinds, where, field, value):
    sortie.step(120)
    setattr(where(sortie.sim._state), field, value)
    assert kinds_of_fault(sortie) == kinds


@pytest.mark.parametrize("nudge_m", [0.0, 1e-9])
def test_a_restored_twin_is_noticed_if_it_strays_by_a_hair(sortie, nudge_m):
    sortie.restore_twin()
    sortie.twin.sim._state.aircraft[1].position_m.z += nudge_m
    sortie.step(240, [Order("hold")])
    assert kinds_of_fault(sortie) == ({"twin"} if nudge_m else set())


def test_a_refusal_that_changes_the_state_is_noticed(sortie, monkeypatch):
    def refuse_and_meddle(model, state, command):
        state.mission.score += 1
        return "no"

    monkeypatch.setattr("rotorwash.sim.ai.orders._objection", refuse_and_meddle)
    sortie.step(0, [Order("hold")] * 30)
    assert kinds_of_fault(sortie) == {"refusal"}


@pytest.mark.parametrize("is_dropped", [False, True])
def test_an_order_that_is_never_answered_for_is_noticed(sortie, monkeypatch, is_dropped):
    monkeypatch.setattr(progress, "LONGEST_ORDER_S", 100 if is_dropped else 2)
    sortie.step(360, [Order("go_to", "2", ((5000.0, 0.0),))])
    sortie.sim._state.crews.roster.crews[1].task.is_owed = not is_dropped
    assert kinds_of_fault(sortie) == {"order"}


def test_a_sortie_of_which_nothing_comes_is_noticed(start, monkeypatch):
    monkeypatch.setattr(progress, "LONGEST_LULL_S", 2)
    headway = progress.Headway(sim := copy.copy(start), undisturbed_from_s=0.0)
    assert not list(headway.faults())
    sim.step(360)
    assert "nothing has come of the last 2 s" in next(headway.faults())
