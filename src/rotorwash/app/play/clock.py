"""Turns real seconds into whole ticks, and a blend between the last two."""

from rotorwash.base.units import TICKS_PER_SECOND

COMPRESSIONS = (1, 2, 4, 8, 16)
REPLAY_SPEEDS = (0.125, 0.25, 0.5, *COMPRESSIONS, 32)
LONGEST_FRAME_S = 0.25
"""After a longer stall the flight loses the time, rather than leap on with nobody at the controls."""

# Thirty thirtieths of a second must make exactly 120 ticks.
_ROUNDING_TICKS = 1e-6


class Clock:
    def __init__(self) -> None:
        self.compression: float = 1
        self.speeds: tuple[float, ...] = COMPRESSIONS
        self._owed_ticks = 0.0

    @property
    def blend(self) -> float:
        """How far to draw the aircraft from the tick before towards the latest."""
        return max(0.0, self._owed_ticks)

    def advance(self, elapsed_s: float) -> int:
        """The ticks that are due after this much more real time."""
        self._owed_ticks += min(max(elapsed_s, 0.0), LONGEST_FRAME_S) * self.compression * TICKS_PER_SECOND
        ticks = int(self._owed_ticks + _ROUNDING_TICKS)
        self._owed_ticks -= ticks
        return ticks

    def shift(self, steps: int) -> None:
        """Faster, or slower for a negative number."""
        index = self.speeds.index(self.compression) + steps
        self.compression = self.speeds[min(max(index, 0), len(self.speeds) - 1)]
