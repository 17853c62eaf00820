from fighting import battle, unit

from rotorwash import Gunner
from rotorwash.app.controls.bindings import Action
from rotorwash.app.play.weapons import WeaponHand
from rotorwash.view.knowledge import Knowledge


def test_one_key_has_the_gunners_hold_fire_and_frees_them_again():
    sim = battle(unit("truck", 2000), "uh-60a")

    class Flight:
        def send(self, command):
            sim.step(12, [command])

    hand = WeaponHand(Flight(), print)
    for expected in (Gunner.HOLDING, Gunner.WATCHING):
        hand.press(Action.DOOR_GUNS, Knowledge(sim.scenario.cast, sim.frame()))
        assert sim.frame().battle.stations["gunner"].tolist() == [expected] * 2
