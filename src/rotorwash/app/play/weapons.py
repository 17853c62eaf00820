"""Turns the keys and buttons of combat into commands."""

from collections.abc import Callable

from rotorwash.app.controls.bindings import Action
from rotorwash.app.play.holding import Hold
from rotorwash.app.play.sortie import Flight
from rotorwash.protocol.battle import Gunner
from rotorwash.protocol.combat import (
    CeaseFire,
    CycleTarget,
    CycleWeapon,
    Dispense,
    Fire,
    Jettison,
    SetWeaponsFree,
)
from rotorwash.protocol.commands import PLAYER, Command
from rotorwash.view.knowledge import Knowledge, is_gun

JETTISON_HOLD_S = 1.0
_COMMANDS: dict[Action, Command] = {
    Action.NEXT_TARGET: CycleTarget(1),
    Action.PREVIOUS_TARGET: CycleTarget(-1),
    Action.NEXT_WEAPON: CycleWeapon(1),
    Action.PREVIOUS_WEAPON: CycleWeapon(-1),
    Action.DISPENSE: Dispense(),
}


class WeaponHand:
    """One for each flight. It remembers what is held down."""

    def __init__(self, flight: Flight, tell: Callable[[str], None]) -> None:
        self._flight, self._tell = flight, tell
        self._is_firing = False
        self._jettison = Hold(JETTISON_HOLD_S)

    def press(self, action: Action, known: Knowledge) -> None:
        if action in (Action.NEXT_WEAPON, Action.PREVIOUS_WEAPON):
            # Or a trigger that is held on the gun would go on to empty the rocket pods.
            self.release(Action.FIRE)
        if action is Action.FIRE:
            is_changing = self._flight.has_waiting(CycleWeapon)
            self._is_firing = known.weapon is not None and is_gun(known.weapon) and not is_changing
            self._flight.send(Fire(keep=self._is_firing))
        elif action is Action.JETTISON:
            self._jettison.press()
            self._tell("Keep it held to jettison the stores")
        elif action is Action.DOOR_GUNS:
            stations = known.frame.battle.stations
            gunners = stations["gunner"][stations["aircraft"] == PLAYER]
            self._flight.send(SetWeaponsFree(Gunner.HOLDING in gunners.tolist()))
        elif action in _COMMANDS:
            self._flight.send(_COMMANDS[action])

    def release(self, action: Action) -> None:
        if action is Action.FIRE and self._is_firing:
            self._is_firing = False
            self._flight.send(CeaseFire())
        elif action is Action.JETTISON:
            self._jettison.release()

    def let_go(self) -> None:
        self.release(Action.FIRE)
        self.release(Action.JETTISON)

    def advance(self, elapsed_s: float) -> None:
        if self._jettison.advance(elapsed_s):
            self._flight.send(Jettison())
