"""What movement may ask of whoever controls the field, and the simplest answer."""

from typing import Protocol

from rotorwash.base.units import TICKS_PER_SECOND
from rotorwash.protocol.traffic import TrafficPhase
from rotorwash.sim.state.traffic import NEVER, TrafficState


class Clearances(Protocol):
    def is_cleared(self, aeroplane: int, phase: TrafficPhase, tick: int) -> bool:
        """For the next stretch of its trip. On short final it goes on asking, and goes around at a no."""


class Timers:
    """It clears each phase after a fixed wait, and keeps nobody apart."""

    WAITS_S = {TrafficPhase.PUSHBACK: 5, TrafficPhase.LINEUP_AND_WAIT: 6, TrafficPhase.TAKEOFF_ROLL: 2}  # noqa: RUF012

    def __init__(self, state: TrafficState) -> None:
        self._state = state

    def is_cleared(self, aeroplane: int, phase: TrafficPhase, tick: int) -> bool:
        strip = self._state.strips[aeroplane]
        strip.refused_tick = tick if strip.refused_tick == NEVER else strip.refused_tick
        if tick - strip.refused_tick < self.WAITS_S.get(phase, 0) * TICKS_PER_SECOND:
            return False
        strip.refused_tick = NEVER
        return True
