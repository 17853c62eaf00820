"""Throwaway flights, which get the kernels compiled before the player needs them."""

from contextlib import suppress

from rotorwash.app.play.sortie import Flight
from rotorwash.base.errors import RotorwashError
from rotorwash.base.units import TICKS_PER_SECOND
from rotorwash.content.scenario import Scenario, load_scenario
from rotorwash.protocol.combat import Fire, SelectWeapon

# Between them they use every kernel.
_REHEARSED = ("first-light", "gunnery-range", "dustoff")
_REHEARSAL_TICKS = 2 * TICKS_PER_SECOND


def rehearse_all() -> None:
    for mission in _REHEARSED:
        # A user's own file may have taken the id, and its faults are told when it is chosen.
        with suppress(RotorwashError):
            rehearse(load_scenario(mission))


def rehearse(scenario: Scenario) -> None:
    """Fly a throwaway moment, or the game would freeze to compile each thing when it is first used."""
    flight = Flight(scenario, 1)
    flight.toggle_autopilot()
    for weapon in dict.fromkeys(store.chain.id for store in scenario.profile.stores):
        flight.send(SelectWeapon(weapon))
        flight.send(Fire())
        flight.step(TICKS_PER_SECOND // 2)
    flight.step(_REHEARSAL_TICKS)
    flight.frame()
