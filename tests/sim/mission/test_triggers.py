from skirmishes import play, road, scenario, skirmish, table

from rotorwash import Simulation
from rotorwash.protocol.combat import Fired
from rotorwash.protocol.orders import Radio


def triggers(*entries):
    return table("triggers", *entries)


def said(events):
    return [
        (each.tick // 120, each.text) for each in events if isinstance(each, Radio) and each.kind == "message"
    ]


def test_a_trigger_fires_once_after_its_delay_and_a_chain_runs_through_in_any_order():
    sim = skirmish(
        triggers(
            'when.fired = "Second"; then.radio = "three"; then.score = -7',
            'name = "Second"; when.fired = "FIRST"; then.radio = "two"',
            'name = "First"; when.time_s = 2; delay_s = 3; then.radio = "one"',
        )
    )
    assert said(play(sim, 10)) == [(5, "one"), (5, "two"), (5, "three")]
    assert sim.frame().score == -7


def test_a_zone_trigger_fires_at_each_entry_only_if_it_repeats():
    patrol = table("units", 'type = "technical"; route = "Road"; behaviour = "patrol"; speed_kmh = 50')
    zone = table("zones", 'name = "End"; x_m = 7200; y_m = 0; radius_m = 80')
    entered = 'when = { entered = "End", by = "technical" }'
    both = triggers(f'{entered}; then.radio = "once"', f'{entered}; repeat = true; then.radio = "again"')
    texts = [text for _, text in said(play(skirmish(road((7000, 0), (7200, 0)), zone, patrol, both), 90))]
    assert texts.count("once") == 1
    assert 2 <= texts.count("again") <= 4


def test_chance_goes_by_the_seed_and_survives_a_snapshot():
    luck = scenario(triggers('when.every_s = 1; chance = 0.3; delay_s = 0; then.radio = "now"'))
    one, other = Simulation(luck, 1, False), Simulation(luck, 2, False)
    early = said(play(one, 30))
    twin = Simulation.restore(one.snapshot())
    late = said(play(one, 30))
    assert (said(play(twin, 30)), twin.digest()) == (late, one.digest())
    assert 9 <= len(early + late) <= 27
    assert said(play(other, 60)) != early + late


def test_a_trigger_calls_on_reserves_reveals_them_and_frees_their_weapons():
    units = table(
        "units",
        'name = "Ambush"; type = "t-72"; x_m = 9000; y_m = 0; reserve = true; rules = "hold"',
        'name = "Bait"; type = "truck"; side = "friendly"; x_m = 9000; y_m = 400',
    )
    script = triggers(
        'when.time_s = 2; then = { call_on = "Ambush", reveal = "Ambush" }',
        'when.time_s = 25; then.rules.Ambush = "free"',
        'when.spotted = "Bait"; then.radio = "seen"',
        'when.destroyed = "Bait"; then = { end = "failure", reason = "The truck is lost" }',
    )
    sim = skirmish(units, script)
    play(sim, 1)
    assert (sim.frame().battle.entities["present"][1], len(sim.frame().battle.contacts)) == (0, 0)
    play(sim, 1)
    assert (sim.frame().battle.entities["present"][1], list(sim.frame().battle.contacts["entity"])) == (
        1,
        [1],
    )
    events = play(sim, 90)
    assert min(each.tick for each in events if isinstance(each, Fired)) >= 25 * 120
    assert [text for _, text in said(events)] == ["seen"]
    assert (sim.outcome, sim.frame().reason) == ("failure", "The truck is lost")


def test_victory_waits_for_an_objective_that_a_trigger_is_about_to_add():
    goals = table(
        "objectives",
        'name = "Start"; kind = "reach"; at = "Home"',
        'name = "Twist"; kind = "reach"; at = "Away"; hidden = true; time_limit_s = 3',
    )
    script = triggers(
        'name = "News"; when.met = "Start"; delay_s = 4', 'when.fired = "News"; then.add = "Twist"'
    )
    sim = skirmish(goals, script)
    play(sim, 4)
    assert (sim.outcome, len(sim.frame().objectives)) == ("unfinished", 1)
    play(sim, 10)
    assert (sim.tick // 120, sim.outcome, sim.frame().objectives[1].standing) == (8, "failure", "failed")


def test_a_failed_secondary_objective_fires_a_trigger_and_does_not_lose_the_mission():
    goals = table(
        "objectives",
        'kind = "reach"; at = "Away"',
        'name = "Extra"; kind = "reach"; at = "Away"; primary = false; time_limit_s = 2',
    )
    sim = skirmish(goals, triggers('when.failed = "Extra"; then.radio = "Too late"'))
    assert (said(play(sim, 5)), sim.outcome) == ([(2, "Too late")], "unfinished")
