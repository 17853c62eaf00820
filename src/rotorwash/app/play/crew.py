"""Turns the keys of work with people and cargo into commands."""

from collections.abc import Callable

from rotorwash.app.play.holding import Hold
from rotorwash.app.play.sortie import Flight
from rotorwash.protocol.messages import PLAYER
from rotorwash.protocol.work import ReleaseLoad, RigSeen, StartWork, StopWork

RELEASE_HOLD_S = 0.4


class CrewHand:
    """One for each flight."""

    def __init__(self, flight: Flight, tell: Callable[[str], None]) -> None:
        self._flight, self._tell = flight, tell
        self._release = Hold(RELEASE_HOLD_S)

    @property
    def has_load(self) -> bool:
        return (rig := self._rig()) is not None and rig.load >= 0

    def start_or_stop(self) -> None:
        is_working = (rig := self._rig()) is not None and rig.job is not None
        self._flight.send(StopWork() if is_working or self._flight.has_waiting(StartWork) else StartWork())

    def hold_release(self) -> None:
        if self.has_load:
            self._release.press()
        self._tell("Keep it held to drop the load" if self.has_load else "Nothing is on the hook")

    def let_go(self) -> None:
        self._release.release()

    def advance(self, elapsed_s: float) -> None:
        if self._release.advance(elapsed_s):
            self._flight.send(ReleaseLoad())

    def _rig(self) -> RigSeen | None:
        rigs = self._flight.frame().work.rigs
        return rigs[PLAYER] if rigs else None
