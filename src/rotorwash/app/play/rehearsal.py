"""Throwaway flights, which get the kernels compiled before the player needs them."""

from contextlib import suppress
from itertools import islice
from pathlib import Path

from rotorwash.app.play.sortie import Flight
from rotorwash.base.errors import RotorwashError
from rotorwash.base.units import TICKS_PER_SECOND
from rotorwash.career.profile import Profile
from rotorwash.career.saves.sortie_files import under_way_in
from rotorwash.career.saves.sorties import open_sortie
from rotorwash.content.scenario import Scenario, load_scenario
from rotorwash.protocol.combat import Fire, SelectWeapon

# Between them they use every kernel.
_REHEARSED = ("first-light", "gunnery-range", "dustoff")
_REHEARSAL_TICKS = 2 * TICKS_PER_SECOND


def rehearse_all(saves: Path, profile: Profile | None) -> None:
    """Last comes the save that Continue would load, so that its scenery and its trims are ready."""
    for mission in _REHEARSED:
        # A user's own file may have taken the id, and its faults are told when it is chosen.
        with suppress(RotorwashError):
            rehearse(load_scenario(mission))
    with suppress(RotorwashError):
        for path, _ in islice(under_way_in(saves, profile), 1):
            open_sortie(path)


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
