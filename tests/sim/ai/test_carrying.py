import pytest
from flying import is_over, now
from working import HOSPITAL, cargo, load, objective, people, rig, site, table, until, whereabouts

from rotorwash import Order
from rotorwash.protocol.orders import Radio
from rotorwash.protocol.work import CrewDown, LoadDamaged

WIND = "wind_kt = 12\ngust_kt = 4\nwind_from_deg = 250"
ZONE = table("zones", name="Field", x_m=0, y_m=2000, radius_m=80)


def won(*tables, seconds=600.0, **mission):
    sim = site(*tables, ai_pilot=True, **{"height_m": None, "weather": WIND} | mission)
    events = until(sim, is_over, seconds)
    assert sim.outcome == "success", [str(each) for each in events[-8:]]
    assert [each.text for each in events if isinstance(each, Radio) and each.kind == "stuck"] == []
    return sim, events


def answer(sim, order, seconds=400.0) -> Radio:
    """The wingman's last word on an order."""
    events = []
    until(
        sim,
        lambda _: any(
            isinstance(each, Radio) and each.kind in ("done", "stuck", "refused") for each in events
        ),
        seconds,
        [order],
        events,
    )
    return [each for each in events if isinstance(each, Radio)][-1]


@pytest.mark.parametrize(
    ("aircraft", "kind"),
    [
        ("uh-60a", "generator"),
        ("oh-6a", "medical-stores"),
        ("ch-47d", "container"),
        ("ka-32", "utility-vehicle"),
        ("k-max", "logs"),
    ],
)
def test_each_type_with_a_hook_delivers_a_load_unharmed(aircraft, kind):
    sim, events = won(cargo(kind, x_m=120), ZONE, objective("deliver", "Load", at="Field"), aircraft=aircraft)
    assert load(sim).delivered_to == "Field" and not any(isinstance(each, LoadDamaged) for each in events)


def test_a_flight_shares_out_loads_that_stand_side_by_side():
    loads = [cargo(name=f"Gun {each}", x_m=400 + 20 * each) for each in range(3)]
    deliver = table("objectives", kind="deliver", targets=["Gun 0", "Gun 1", "Gun 2"], at="Field")
    _, events = won(*loads, ZONE, deliver, table("wingmen", loadout="clean"), seconds=900.0)
    assert {each.aircraft for each in events if type(each).__name__ == "LoadHooked"} == {0, 1}


@pytest.mark.parametrize("kind", ["drop_off", "rope_down"])
def test_a_flight_fetches_troops_and_puts_them_down_where_they_are_bound(kind):
    tables = people(count=16, x_m=500), ZONE, objective(kind, "Patrol", at="Field"), table("wingmen")
    sim, events = won(*tables)
    assert whereabouts(sim) == ["ground"] * 16
    left_by = {(each.aircraft, each.by) for each in events if type(each).__name__ == "Alighted"}
    assert left_by == {(each, "rope" if kind == "rope_down" else "door") for each in (0, 1)}


@pytest.mark.parametrize("aircraft", ["uh-60a", "ka-32", "ch-47d"])
def test_it_hoists_casualties_and_flies_them_to_the_hospital(aircraft):
    tables = (
        people(count=2, y_m=1500, health="wounded"),
        objective("hoist", "Patrol"),
        objective("rescue", "Patrol"),
    )
    sim, _ = won(*tables, HOSPITAL, aircraft=aircraft)
    assert whereabouts(sim) == ["safe"] * 2


def test_it_searches_for_the_missing_and_lands_for_them():
    moor = table("zones", name="Moor", x_m=0, y_m=3000, radius_m=1500)
    lost = people(x_m=-900, y_m=3900, missing=True)
    _, events = won(lost, moor, objective("rescue", "Patrol", at="Moor"), HOSPITAL, seconds=1200.0)
    assert [each.by for each in events if type(each).__name__ == "Boarded"] == ["door"]


def test_a_gunship_leader_leaves_the_carrying_to_its_wingman():
    tables = people(y_m=2500, health="wounded"), objective("rescue", "Patrol"), HOSPITAL
    _, events = won(*tables, table("wingmen", aircraft="uh-60a"), aircraft="ah-1s")
    assert [each.aircraft for each in events if type(each).__name__ == "Boarded"] == [1]


def test_an_ally_puts_down_those_that_it_carries():
    ally = table("helicopters", name="Mule", aircraft="uh-60a", side="friendly", pad="Clinic")
    tables = (
        people(aboard="Mule", count=4),
        ZONE,
        objective("rope_down", "Patrol", at="Field"),
        HOSPITAL,
        ally,
    )
    won(*tables)


def test_a_wingman_takes_each_order_to_carry():
    sim = site(people(count=3, x_m=600), cargo(y_m=-500), table("wingmen", loadout="clean"), height_m=None)
    for task, point, aboard, hooked in [
        ("pick_up", (600, 0), 3, -1),
        ("rope_down", (900, 500), 0, -1),
        ("hoist", (900, 500), 3, -1),
        ("drop_off", (400, 800), 0, -1),
        ("lift", None, 0, 0),
        ("deliver", (-600, 0), 0, -1),
    ]:
        said = answer(sim, Order(task, points_m=(point,) if point else ()))
        assert (task, said.kind, rig(sim, 1).passengers, rig(sim, 1).load) == (task, "done", aboard, hooked)
    assert (load(sim).x_m, load(sim).y_m, load(sim).damage) == pytest.approx((-600, 0, 0), abs=5.0)


@pytest.mark.parametrize(
    ("aircraft", "task", "words"),
    [
        ("oh-6a", "pick_up", "Unable. The cabin is full."),
        ("oh-6a", "hoist", "Unable. The Hughes OH-6A Cayuse has no hoist."),
        ("oh-6a", "lift", "kg too heavy: it weighs 1,400 kg"),
    ],
)
def test_after_a_refusal_a_wingman_takes_its_next_order(aircraft, task, words):
    wingman = table("wingmen", aircraft=aircraft, callsign="Two", loadout="clean", fuel=0.5)
    sim = site(
        people(x_m=500), people("Riders", count=2, aboard="Two"), cargo(x_m=300), wingman, height_m=None
    )
    said = answer(sim, Order(task))
    assert said.kind == "refused" and words in said.text
    assert answer(sim, Order("drop_off", points_m=((700, 700),))).kind == "done"


def test_a_downed_crew_waits_at_the_wreck_and_is_rescued_in_the_same_sortie():
    sim = site(table("wingmen", aircraft="oh-6a"), table("wingmen"), HOSPITAL, height_m=None)
    assert answer(sim, Order("land", "2", ((-1200, 600),))).kind == "done"
    sim._state.aircraft[1].engines_running = 0.0
    until(sim, CrewDown, 15.0)
    sim.step(120 * 60)
    assert all(each.is_waiting and abs(each.x_m + 1200) < 60 for each in sim.frame().work.people)
    assert answer(sim, Order("rescue", "3"), 600.0).kind == "done"
    sim.step(120)
    assert set(whereabouts(sim)) == {"safe"} and sim.frame().score == 50 * len(whereabouts(sim))


@pytest.mark.parametrize(
    ("task", "subject"),
    [("hoist", people(x_m=800)), ("lift", cargo(x_m=800)), ("rope_down", people(aboard="Two", count=6))],
)
def test_a_wingman_that_is_forced_down_in_mid_job_is_abandoned(task, subject):
    sim = site(table("wingmen", loadout="clean", callsign="Two"), subject, height_m=None)
    until(sim, lambda sim: rig(sim, 1).job and not rig(sim, 1).unmet, 300.0, [Order(task, "2", ((800, 0),))])
    sim.step(240)
    sim._state.aircraft[1].engines_running = 0.0
    until(sim, CrewDown, 40.0)
    assert rig(sim, 1).job is None and set(whereabouts(sim)) == {"ground"}


def test_an_abandoned_wingman_leaves_its_load_for_another():
    sim = site(table("wingmen", loadout="clean"), cargo(x_m=300), height_m=None)
    assert [answer(sim, Order(task)).kind for task in ("lift", "land")] == ["done"] * 2
    assert load(sim).aircraft == 1
    sim._state.aircraft[1].engines_running = 0.0
    until(sim, CrewDown, 15.0)
    assert load(sim).aircraft == -1


def test_a_wingman_that_is_crippled_at_the_hospital_still_hands_over_its_casualties():
    tables = table("wingmen", callsign="Two"), people(aboard="Two", count=3, health="wounded"), HOSPITAL
    sim = site(*tables, height_m=None)
    until(
        sim,
        lambda sim: sim.frame().readout(1).x_m > 1200 and sim.frame().readout(1).on_ground,
        300.0,
        [Order("land", "2", ((1500, 0),))],
    )
    sim._state.aircraft[1].engines_running = 0.0
    until(sim, CrewDown, 60.0)
    assert whereabouts(sim).count("safe") == 3


def test_a_pilot_who_loses_an_engine_drops_the_load():
    sim = site(cargo(x_m=120), ZONE, objective("deliver", "Load", at="Field"), ai_pilot=True, height_m=None)
    until(sim, lambda sim: now(sim).y_m > 700, 200.0)
    sim._state.aircraft[0].engines_running = 0.5
    sim.step(120 * 30)
    assert now(sim).alive and load(sim).aircraft == -1


def test_the_rest_of_a_party_get_out_once_enough_have_arrived():
    tables = people(aboard="Lead", count=8), ZONE, objective("drop_off", "Patrol", at="Field", count=2)
    sim, _ = won(*tables, table("objectives", kind="land"))
    assert whereabouts(sim) == ["ground"] * 8


def test_it_hoists_those_who_could_not_walk_to_a_landing():
    lake = "[scenery]\nlakes = [{ x_m = 0, y_m = 2000, radius_m = 300 }]\n"
    _, events = won(people(y_m=1990), objective("pick_up", "Patrol"), lake)
    assert [each.by for each in events if type(each).__name__ == "Boarded"] == ["hoist"]


def test_a_load_that_has_been_delivered_is_left_where_it_is():
    tables = cargo(x_m=120), ZONE, objective("deliver", "Load", at="Field"), table("objectives", kind="land")
    sim = site(*tables, table("wingmen", loadout="clean"), height_m=None)
    assert [answer(sim, Order(task)).kind for task in ("lift", "deliver")] == ["done"] * 2
    assert answer(sim, Order("lift")).text == "Unable. There is no load for me."
