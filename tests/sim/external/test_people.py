import random
from collections import Counter
from itertools import pairwise

import pytest
from flying import now, set_state, taps, watch
from working import HOSPITAL, cargo, is_idle, objective, people, refusal, rig, site, table, until, whereabouts

from rotorwash import (
    Fail,
    HoverUnmet,
    Key,
    Order,
    ReleaseLoad,
    SetAutoHover,
    SetAutopilot,
    SetHoverGate,
    Simulation,
    StartWork,
    StopWork,
)
from rotorwash.protocol.work import Alighted, Boarded, CrewDown, Died, Found, WorkChanged


def hover_power_w(*tables, fuel=0.4):
    return watch(site(*tables, height_m=100.0, player=f"fuel = {fuel}"), 12)["power_w"][-1]


def test_hover_power_rises_with_fuel_and_with_each_passenger():
    powers_w = [hover_power_w(), *(hover_power_w(people(aboard="Lead", count=count)) for count in (1, 2, 3))]
    assert all(more > less + 10e3 for less, more in pairwise(powers_w))
    assert hover_power_w(fuel=0.8) > powers_w[0] + 10e3


def test_a_dead_passenger_still_weighs_the_same():
    sim = site(people(aboard="Lead", health="wounded", lasts_s=10), height_m=100.0)
    before = now(sim)
    until(sim, Died, 11.0)
    assert now(sim).mass_kg - now(sim).fuel_kg == pytest.approx(before.mass_kg - before.fuel_kg)
    assert hover_power_w(people(aboard="Lead", health="killed")) == hover_power_w(people(aboard="Lead"))


def test_those_who_are_wanted_walk_to_a_landed_aircraft_and_board_one_at_a_time():
    sim = site(people(count=3, x_m=80), objective("pick_up", "Patrol"), height_m=None)
    empty_kg = now(sim).mass_kg - now(sim).fuel_kg
    sim.step(120 * 10)
    assert all(50 < each.x_m < 70 and each.east_mps < -2.5 for each in sim.frame().work.people)
    for count in (1, 2, 3):
        until(sim, Boarded, 30.0)
        assert now(sim).mass_kg - now(sim).fuel_kg == pytest.approx(empty_kg + 110 * count)
    sim.step(120)
    assert sim.outcome == "success"


def test_bystanders_board_only_when_told_and_stay_where_they_are_put_off():
    sim = site(people(count=2, x_m=30), height_m=None)
    sim.step(120 * 20)
    assert whereabouts(sim) == ["ground"] * 2 and rig(sim).offer == "pick_up"
    until(sim, is_idle, commands=[StartWork()])
    assert whereabouts(sim) == ["aboard"] * 2
    until(sim, is_idle, commands=[StartWork()])
    sim.step(120 * 20)
    assert whereabouts(sim) == ["ground"] * 2


def test_a_full_cabin_leaves_the_rest_behind_and_says_so():
    sim = site(people(count=13, x_m=20), objective("pick_up", "Patrol"), height_m=None)
    sim.step(240)
    events = until(sim, is_idle)
    assert Counter(whereabouts(sim)) == {"aboard": 11, "ground": 2}
    assert str(events[-1]) == "Lead: 11 picked up; 2 left behind, as the cabin is full"
    assert refusal(sim, StartWork("pick_up")) == "the cabin is full"


def test_litters_take_the_room_of_seats_and_go_first():
    sim = site(people(count=6, x_m=20), people("Hurt", count=5, x_m=20, health="wounded"), height_m=None)
    sim.step(240)
    until(sim, is_idle, 200.0)
    assert (rig(sim).passengers, rig(sim).free_seats, rig(sim).free_litters) == (4, 3, 0)
    assert refusal(sim, StartWork("pick_up")) == "there is no room for another litter"


@pytest.mark.parametrize(
    ("aircraft", "job", "words"),
    [
        ("oh-6a", "hoist", "has no hoist"),
        ("ka-32", "rope_down", "has no fast rope"),
        ("ah-1s", "pick_up", "has no seats for passengers"),
        ("uh-60a", "drop_off", "there are no passengers aboard"),
        ("uh-60a", "deliver", "nothing is on the hook"),
        ("uh-60a", "juggle", "there is no job"),
    ],
)
def test_a_job_that_cannot_be_done_is_refused_and_changes_nothing(aircraft, job, words):
    sim = site(people(), aircraft=aircraft)
    before = sim.digest()
    assert words in refusal(sim, StartWork(job)) and sim.digest() == before


def test_the_hoist_takes_one_at_a_time_and_the_mass_comes_on_with_each():
    sim = site(people(count=2, x_m=10), height_m=12.0)
    empty_kg, seen, longest_m = now(sim).mass_kg - now(sim).fuel_kg, [], 0.0
    sim.step(0, [StartWork()])
    while not is_idle(sim):
        sim.step(12)
        places, longest_m = Counter(whereabouts(sim)), max(longest_m, rig(sim).line_m)
        assert now(sim).mass_kg - now(sim).fuel_kg == pytest.approx(empty_kg + 110 * (2 - places["ground"]))
        seen += [(places["hoist"], places["aboard"])]
    assert list(dict.fromkeys(seen)) == [(0, 0), (1, 0), (0, 1), (1, 1), (0, 2)]
    assert 14.0 < longest_m < 16.0 and 55.0 < sim.tick / 120 < 70.0


def rider_halfway(job: str) -> Simulation:
    sim = site(people(count=3, **({"aboard": "Lead"} if job == "rope_down" else {})), height_m=14.0)
    until(
        sim,
        lambda sim: any(104 < each.z_m < 108 for each in sim.frame().work.people),
        commands=[StartWork(job)],
    )
    return sim


@pytest.mark.parametrize("job", ["hoist", "rope_down"])
def test_leaving_the_gate_holds_the_line_still_until_the_aircraft_is_back(job):
    sim = rider_halfway(job)
    (paused,) = (
        each for each in until(sim, WorkChanged, 1.0, [SetHoverGate(10.0)]) if isinstance(each, WorkChanged)
    )
    held = rig(sim).line_m, whereabouts(sim)
    sim.step(120 * 8)
    assert (paused.stage, rig(sim).unmet, rig(sim).words) == ("paused", HoverUnmet.TOO_HIGH, "come lower")
    assert (rig(sim).line_m, whereabouts(sim)) == held
    until(sim, is_idle, commands=[SetHoverGate(15.0)])
    assert whereabouts(sim) == ["aboard" if job == "hoist" else "ground"] * 3


@pytest.mark.parametrize("job", ["hoist", "rope_down"])
@pytest.mark.parametrize("command", [StopWork(), SetAutopilot(True)])
def test_stopping_or_flying_off_brings_the_rider_in_unhurt(job, command):
    sim = rider_halfway(job)
    until(sim, is_idle, 60.0, [command])
    assert whereabouts(sim).count("aboard") == (1 if job == "hoist" else 3)
    assert {each.health for each in sim.frame().work.people} == {"fit"} and rig(sim).line_m == 0.0


def test_a_rope_job_lapses_when_its_place_is_left_behind():
    sim = rider_halfway("rope_down")
    sim._state.aircraft[0].position_m.y += 2000.0
    sim._state.pilots[0].hover.y_m += 2000.0
    sim.step(120 * 40)
    assert is_idle(sim) and whereabouts(sim) == ["aboard"] * 3


def test_landing_in_mid_hoist_hands_over_to_the_doors():
    sim = site(people(count=3, health="wounded"))
    until(sim, lambda sim: rig(sim).line_m > 2.0, commands=[StartWork("hoist")])
    until(sim, lambda sim: whereabouts(sim) == ["aboard"] * 3, commands=[Fail("all_engines")])


def test_a_snapshot_in_mid_hoist_continues_to_the_same_digest():
    sim = rider_halfway("hoist")
    twin = Simulation.restore(sim.snapshot())
    assert sim.step(120 * 60) == twin.step(120 * 60) and twin.digest() == sim.digest()
    assert whereabouts(twin).count("aboard") >= 2


def test_the_gate_is_a_setting_of_the_mission_and_of_the_pilot():
    sim = site(people(), height_m=25.0)
    sim.step(120 * 20, [StartWork("hoist")])
    assert (rig(sim).line_m, rig(sim).gate_m) == (0.0, 15.0)
    assert "from 8 to 75 m" in refusal(sim, SetHoverGate(float("nan")))
    until(sim, Boarded, 90.0, [SetHoverGate(30.0)])


def test_a_casualty_dies_on_time_unless_it_reaches_a_hospital():
    def casualty(lasts_s, **keys):
        return site(
            people(aboard="Lead", health="wounded", lasts_s=lasts_s),
            objective("rescue", "Patrol"),
            HOSPITAL,
            **keys,
        )

    late, prompt = casualty(100), casualty(200, ai_pilot=True)
    assert late.frame().work.people[0].left_s == pytest.approx(100.0)
    assert until(late, Died)[-1].time_s == pytest.approx(100.0, abs=1.0)
    late.step(120)
    assert late.outcome == "failure"
    events = until(prompt, Alighted, 200.0)
    prompt.step(120 * 200)
    assert any(isinstance(each, Alighted) and each.place == "Clinic" for each in events)
    assert (prompt.outcome, prompt.frame().work.people[0].health) == ("success", "wounded")


def test_the_missing_are_found_only_from_near_by():
    zone = table("zones", name="Moor", x_m=0, y_m=3000, radius_m=1000)
    sim = site(
        people(y_m=3000, missing=True),
        zone,
        objective("rescue", "Patrol", at="Moor"),
        HOSPITAL,
        height_m=60.0,
    )
    assert not sim.frame().work.people[0].is_known
    until(sim, Found, commands=[SetAutopilot(True)])
    assert 2400 <= now(sim).y_m < 2480 and sim.frame().work.people[0].is_known


@pytest.mark.parametrize(("sink_mps", "health"), [(7.5, {"fit"}), (16.0, {"wounded"}), (55.0, {"killed"})])
def test_a_crash_reaches_those_aboard_by_how_hard_it_is(sink_mps, health):
    sim = site(people(aboard="Lead", count=4), height_m=1.0)
    set_state(sim, "velocity_mps.z", lambda _: -sink_mps)
    until(sim, CrewDown, 20.0)
    out = sim.frame().work.people
    assert {each.health for each in out} == health
    assert len(out) == 4 + sim.scenario.cast.flyers[0].profile.crew and {each.where for each in out} == {
        "ground"
    }


COMMANDS = [
    *(StartWork(job) for job in (None, None, "pick_up", "drop_off", "hoist", "rope_down", "lift", "deliver")),
    *(
        Order(job)
        for job in ("pick_up", "drop_off", "hoist", "rope_down", "lift", "deliver", "rescue", "land")
    ),
    StopWork(),
    ReleaseLoad(),
    SetAutoHover(True),
    SetHoverGate(9.0),
    SetHoverGate(30.0),
]


@pytest.mark.parametrize("seed", range(4))
def test_nobody_and_nothing_is_duplicated_or_lost_under_random_commands(seed):
    luck = random.Random(seed)
    sim = site(
        people(count=5, x_m=15),
        people("Hurt", count=3, y_m=150, health="wounded", lasts_s=300),
        people("Troops", count=6, aboard="Lead"),
        cargo(mass_kg=700, y_m=10),
        cargo(name="Other", mass_kg=500, x_m=-200),
        table("wingmen", aircraft="ch-47d", loadout="clean"),
        HOSPITAL,
        seed=seed,
        height_m=6.0,
    )
    cast, frame, moves = sim.scenario.cast, sim.frame(), 0

    def unladen_kg(aircraft: int) -> float:
        carried = [
            cast.people[n].mass_kg for n, one in enumerate(manifest.people) if one.aircraft == aircraft
        ]
        carried += [cast.cargo[each.load].mass_kg for each in frame.work.loads if each.aircraft == aircraft]
        return frame.readout(aircraft).mass_kg - frame.readout(aircraft).fuel_kg - sum(carried)

    manifest = sim._state.external.manifest
    bare_kg = [unladen_kg(each) for each in (0, 1)]
    for turn in range(400):
        commands = [luck.choice(COMMANDS)] if luck.random() < 0.15 else []
        commands += taps(luck.choice([Key.LEVER_UP, Key.LEVER_DOWN])) if luck.random() < 0.1 else []
        events = sim.step(luck.randrange(1, 360), commands + [Fail("all_engines")] * (turn == 380))
        frame, moves = sim.frame(), moves + sum(isinstance(each, Boarded | Alighted) for each in events)
        assert [unladen_kg(each) for each in (0, 1)] == pytest.approx(bare_kg)
        assert all(
            (one.aircraft >= 0) == (one.where in ("aboard", "hoist", "rope")) for one in manifest.people
        )
        for each in frame.work.rigs:
            riders = [
                one for one in frame.work.people if one.aircraft == each.aircraft and one.where != "aboard"
            ]
            assert (
                len(riders) <= bool(each.line)
                and each.passengers <= cast.flyers[each.aircraft].equipment.cabin.seats
            )
            assert sum(one.aircraft == each.aircraft for one in frame.work.loads) == (each.load >= 0)
    assert moves >= 5 and len(frame.work.loads) == 2 and len(frame.work.people) >= 14
