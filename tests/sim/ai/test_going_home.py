import numpy as np
from wingmen import answered, flight, fly, range_m

from rotorwash import SetAutoHover, SetAutopilot
from rotorwash.protocol.events import Failed
from rotorwash.protocol.orders import Order
from rotorwash.sim.combat import status

BASE_M = (1500.0, 0.0)
BASE = '[[pads]]\nname = "Base"\nkind = "base"\nx_m = 1500\ny_m = 0\n'
GUNSHIP = 'aircraft = "ah-1s"\nloadout = "usual"'


def hovering(wingman: str, more: str = BASE, **mission):
    sim = flight(wingman, more=more, **mission)
    sim.step(1, [SetAutoHover(True)])
    return sim


def test_a_wingman_low_on_fuel_goes_home_refuses_orders_meanwhile_refuels_and_rejoins():
    sim = hovering("fuel = 0.04")
    flown = fly(sim, 60, until=lambda now: now.heard("Low on fuel. Going home."))
    assert fly(sim, 0.5, Order("hold")).heard("Unable. Low on fuel.")
    flown = fly(sim, 200, until=lambda now: now.heard("Rejoining"))
    wingman = flown.rows[-1, 1]
    assert wingman["on_ground"] and range_m(wingman, BASE_M) < 30 and wingman["fuel_kg"] > 400
    assert range_m(fly(sim, 100).rows[-1, 1], (0, 0)) < 160


def test_an_order_beyond_its_fuel_is_refused():
    flown = fly(hovering("fuel = 0.07"), 0.5, Order("go_to", "2", ((-9000.0, 9000.0),)))
    assert flown.said("refused") == [1] and flown.heard("fuel")


def test_with_no_base_in_reach_it_lands_in_a_field_and_stops_its_engines_before_they_run_dry():
    sim = hovering("fuel = 0.025", more="", pad=(9000, 9000))
    flown = fly(sim, 500, until=lambda now: now.rows["torque_available"][0, 1] == 0)
    wingman = flown.rows[-1, 1]
    assert flown.heard("Putting down in a field") and not [e for e in flown.events if isinstance(e, Failed)]
    assert wingman["alive"] and wingman["on_ground"] and wingman["torque_available"] == 0 < wingman["fuel_kg"]


def test_with_no_ammunition_it_goes_home_and_is_rearmed():
    sim = hovering(GUNSHIP)
    sim._state.battle.actors[1].trigger.rounds_left = 0
    flown = fly(sim, 200, until=lambda now: now.heard("Rearmed"))
    assert flown.heard("Out of ammunition") and status.has_ammunition(sim._state, 1)


def test_badly_damaged_it_breaks_off_its_order_and_stays_at_home():
    sim = hovering(GUNSHIP)
    sim.step(120, [Order("go_to", "2", ((-3000.0, 0.0),))])
    sim._state.battle.actors[1].damage[0] = 0.7
    flown = fly(sim, 180)
    assert flown.said("stuck") == [1] and flown.heard("Badly damaged")
    assert flown.rows[-60:, 1]["on_ground"].all() and range_m(flown.rows[-1, 1], BASE_M) < 30


def test_an_order_to_go_home_is_still_answered_for_after_someone_has_borrowed_the_controls():
    sim = hovering(GUNSHIP)
    sim._state.battle.actors[1].damage[0] = 0.7
    sim.step(120)
    sim.step(120, [Order("return_to_base"), SetAutopilot(False, aircraft=1)])
    assert fly(sim, 150, SetAutopilot(True, aircraft=1), until=answered(1)).said("done") == [1]


def test_others_advance_patrol_or_wait_in_reserve_as_their_policy_says():
    more = (
        '[[routes]]\nname = "Beat"\nwaypoints = [{ x_m = 3000, y_m = 600 }, { x_m = 3900, y_m = 600 }]\n'
        + "".join(
            f'[[helicopters]]\naircraft = "uh-60a"\nside = "friendly"\nroute = "Beat"\n'
            f"x_m = {x_m}\ny_m = 0\n{keys}\n"
            for x_m, keys in ((3000, ""), (3400, 'behaviour = "patrol"'), (3800, "reserve = true"))
        )
    )
    sim = flight(more=more)
    rows = fly(sim, 260, SetAutoHover(True)).rows
    assert range_m(rows[:, 1], (3900, 600)).min() < 250 and rows[-1, 1]["on_ground"]
    assert np.count_nonzero(np.diff(range_m(rows[:, 2], (3900, 600)) < 300)) > 3
    assert rows[:, 3]["on_ground"].all()
    status.call_on(sim._state, 3)
    assert not fly(sim, 15).rows[-1, 3]["on_ground"]
