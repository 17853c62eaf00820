"""What objectives that carry say of themselves, and what triggers make of people and cargo."""

import pytest
from flying import is_over
from working import HOSPITAL, cargo, objective, people, site, table, until

from rotorwash import StartWork
from rotorwash.base.errors import InputError
from rotorwash.protocol.orders import Radio

FIELD = table("zones", name="Field", x_m=0, y_m=2000, radius_m=80)


def trigger(when: str, then: str = 'radio = "Now"') -> str:
    return f"[[triggers]]\nwhen = {{ {when} }}\nthen = {{ {then} }}\n"


def is_told(sim, seconds, commands=()) -> bool:
    return any(isinstance(each, Radio) and each.text == "Now" for each in sim.step(120 * seconds, commands))


@pytest.mark.parametrize(
    ("aircraft", "tables", "detail"),
    [
        (
            "oh-6a",
            [people(), objective("hoist", "Patrol")],
            "0 of 1 hoisted; nobody in the flight has a hoist",
        ),
        (
            "oh-6a",
            [cargo(), objective("lift", "Load")],
            "nobody in the flight has the means to lift 1,400 kg",
        ),
        ("uh-60a", [cargo(mass_kg=3600), objective("lift", "Load")], "kg too heavy: it weighs 3,600 kg"),
        (
            "uh-60a",
            [people(y_m=2000, missing=True), FIELD, HOSPITAL, objective("rescue", "Patrol", at="Field")],
            "1 not found yet",
        ),
        (
            "uh-60a",
            [people(aboard="Lead", count=3), FIELD, objective("drop_off", "Patrol", at="Field")],
            "3 aboard",
        ),
        ("uh-60a", [people(health="wounded", lasts_s=10), objective("hoist", "Patrol")], "Patrol has died"),
        (
            "oh-6a",
            [people(health="wounded", lasts_s=10), objective("hoist", "Patrol")],
            "died; nobody in the",
        ),
    ],
)
def test_an_unmet_objective_says_why(aircraft, tables, detail):
    sim = site(*tables, aircraft=aircraft)
    sim.step(120 * 12)
    assert detail in sim.frame().objectives[0].detail


def test_an_objective_fails_when_the_last_who_could_do_it_is_down():
    tables = people(y_m=900), objective("hoist", "Patrol"), table("wingmen", aircraft="ka-32")
    sim = site(*tables, aircraft="oh-6a", height_m=None)
    sim.step(240)
    assert sim.outcome == "unfinished"
    sim._state.aircraft[1].alive = 0.0
    until(sim, is_over, 3.0)
    assert sim.frame().reason.endswith("nobody left in the flight has a hoist")


def test_a_trigger_fires_when_so_many_are_aboard():
    sim = site(people(count=3), trigger('aboard = "Patrol", count = 2'))
    until(sim, lambda sim: sim.frame().work.people[0].where == "aboard", commands=[StartWork("hoist")])
    assert not is_told(sim, 5) and is_told(sim, 30)


def test_a_trigger_fires_when_a_load_is_on_the_hook():
    sim = site(cargo(), trigger('aboard = "Load"'), height_m=6.0)
    assert not is_told(sim, 10) and is_told(sim, 20, [StartWork("lift")])


def test_a_trigger_fires_when_one_is_lost():
    sim = site(people(health="wounded", lasts_s=10), trigger('lost = "Patrol"'))
    assert not is_told(sim, 8) and is_told(sim, 5)


def test_a_trigger_locates_the_missing_and_another_hears_that_they_are_found():
    tables = trigger("time_s = 5", 'locate = "Patrol"'), trigger('found = "Patrol"')
    sim = site(people(y_m=2000, missing=True), *tables)
    assert not is_told(sim, 4) and is_told(sim, 3)


@pytest.mark.parametrize(
    ("when", "words"),
    [
        ('found = "Patrol"', "give it `missing = true`"),
        ('lost = "Patrol", count = 2', "`lost` names only 1"),
        ('aboard = "Petrol"', "Patrol"),
    ],
)
def test_a_trigger_that_makes_no_sense_of_people_is_refused(when, words):
    with pytest.raises(InputError, match=words):
        site(people(), trigger(when))
