"""Spares work that the eye does not need in every frame."""

from rotorwash.base.units import TICKS_PER_DECISION


class Seldom:
    """Is due once in so many ticks. Give each a `phase` of its own, so that they fall in different frames."""

    def __init__(self, ticks: int, phase: int = 0) -> None:
        self._ticks, self._phase = ticks, phase
        self._asked: int | None = None

    def is_due(self, tick: int) -> bool:
        """Always, while time stands still or when it goes back, so a pause never shows anything stale."""
        before, self._asked = self._asked, tick
        if before is None or tick <= before:
            return True
        return (tick + self._phase) // self._ticks != (before + self._phase) // self._ticks


def between_decisions(ticks: int = TICKS_PER_DECISION, turn: int = 0) -> Seldom:
    """It falls in the frames in which the simulation has least to do.

    Slow jobs that have different `turn`s fall between different decisions.
    """
    return Seldom(ticks, TICKS_PER_DECISION // 2 + turn * TICKS_PER_DECISION)
