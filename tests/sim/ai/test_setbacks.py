"""What a flight that the AI leads does when the plan has gone wrong."""

from fighting import battle, of, unit, wait
from flying import is_over
from working import HOSPITAL, cargo, objective, people, site, table, until, whereabouts

from rotorwash import CycleTarget, Simulation
from rotorwash.protocol.commands import TakeControls
from rotorwash.protocol.events import Refused
from rotorwash.protocol.orders import Radio
from rotorwash.protocol.work import Boarded
from rotorwash.sim.mission.stalemate import STANDS_DOWN_S

DESTROY = objective("destroy", "truck")


def crippled(sim: Simulation) -> Simulation:
    sim._state.aircraft[0].engines_running = 0.5
    return sim


def test_a_wingman_seeks_out_the_targets_when_its_leader_has_withdrawn():
    gunship = table("wingmen", aircraft="ah-64a", loadout="usual")
    sim = crippled(site(unit("truck", -7000), DESTROY, gunship, ai_pilot=True, height_m=None))
    until(sim, is_over, 400)
    assert sim.outcome == "success" and sim.frame().battle.entities["kills"][1] == 1


def test_a_wingman_does_the_carrying_though_its_withdrawn_leader_never_flew_the_route():
    route = "[[route.waypoints]]\nx_m = 0\ny_m = -2000\n"
    tables = route, people(y_m=-3000), objective("pick_up", "Patrol"), table("wingmen"), HOSPITAL
    events = until(crippled(site(*tables, ai_pilot=True, height_m=None)), Boarded, 400)
    assert of(Boarded, events)[0].aircraft == 1


def test_a_gunship_takes_a_chance_passenger_to_hospital_and_then_fights():
    tables = people(aboard="Lead", health="wounded"), HOSPITAL, unit("truck", 2500), DESTROY
    sim = site(
        *tables, aircraft="ka-32", ai_pilot=True, height_m=None, player='fuel = 0.3\nloadout = "support"'
    )
    until(sim, is_over, 500)
    assert sim.outcome == "success" and whereabouts(sim) == ["safe"]


def test_a_wide_separation_does_not_keep_the_leader_off_a_pad_beside_a_parked_aircraft():
    wide = "[separation]\nsoft_m = 300\nhard_m = 200\nplayer_m = 300\n"
    parked = table("helicopters", aircraft="oh-6a", side="friendly", behaviour="guard", x_m=90, y_m=1500)
    until(sim := site(wide, parked, ai_pilot=True, height_m=40.0, pad=(0, 1500)), is_over, 240)
    assert sim.outcome == "success"


def test_the_sortie_ends_when_nobody_is_left_who_could_do_the_work():
    sim = site(unit("t-72", 5000), objective("destroy", "t-72"), ai_pilot=True, height_m=None, pad=(0, 300))
    until(sim, is_over, STANDS_DOWN_S + 120)
    assert sim.frame().reason == "The flight can do no more. Destroy t-72: 0 of 1 destroyed"


def test_a_withdrawn_leader_says_so_once_though_it_is_refuelled():
    base = table("pads", name="Base", kind="base", x_m=0, y_m=200)
    sim = crippled(site(unit("truck", 5000), DESTROY, base, ai_pilot=True, height_m=None, pad=(0, 0.1)))
    sim._state.aircraft[0].fuel_kg *= 0.5
    said = [each.text for each in of(Radio, sim.step(120 * 40))]
    assert said == ["Badly damaged. Going home.", "Refuelled."]


def test_a_person_may_sit_on_the_ground_for_as_long_as_the_mission_allows():
    sim = site(unit("truck", 5000), DESTROY, ai_pilot=True, height_m=None)
    sim.step(120 * (STANDS_DOWN_S + 10), [TakeControls()])
    assert sim.outcome == "unfinished"


def test_an_impossible_lift_is_tried_three_times_and_then_left():
    mast = table("structures", type="radio-mast", x_m=412, y_m=0)
    sim = site(cargo(x_m=400), mast, objective("lift", "Load"), ai_pilot=True, height_m=None, pad=(0, 300))
    said = [each.kind for each in of(Radio, until(sim, is_over, 700))]
    assert said.count("stuck") == 3 and sim.frame().reason.startswith("The flight can do no more")


def test_a_neutral_is_attacked_if_an_objective_names_it_and_only_then():
    named = unit("truck", 2000, keys='side = "neutral"\nbriefed = true')
    bystander = unit("fuel-truck", 2000, 600, 'side = "neutral"\nbriefed = true')
    player = battle(named + bystander + DESTROY)
    assert not of(Refused, player.step(0, [CycleTarget(), CycleTarget()]))
    assert player.frame().battle.gunnery["target"][0] == 1
    wait(sim := Simulation(player.scenario), 200, lambda _: is_over(sim))
    assert sim.outcome == "success" and sim.frame().battle.entities["health"].tolist()[1:] == [0.0, 1.0]
