from rotorwash.app.hangar import Hangar
from rotorwash.content.scenario import load_scenario


def begin(scenario):
    return scenario


def loadout_of(scenario):
    return scenario.cast.flyers[0].policy.loadout


def test_the_loadouts_come_round_to_the_missions_own_with_none_twice():
    hangar = Hangar(load_scenario("night-owl"))
    picked = [loadout_of(hangar.next_loadout(begin)) for _ in range(5)]
    assert picked == ["anti-armour", "support", "escort", "clean", "mixed"]


def test_a_reload_keeps_the_loadout_and_another_aircraft_drops_it():
    hangar = Hangar(load_scenario("night-owl", loadout="escort"))
    assert loadout_of(hangar.reload(begin)) == "escort"
    assert loadout_of(hangar.next_aircraft(-1, begin)) == "usual"
