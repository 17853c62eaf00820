"""The generator's luck, which is the same on any machine."""

from collections.abc import Sequence
from typing import TypeVar

from rotorwash.base.draws import GENERATOR, draw

T = TypeVar("T")


class Dice:
    def __init__(self, seed: int, stream: int) -> None:
        self._seed, self._stream, self._thrown = seed, stream, 0

    def between(self, low: float, high: float) -> float:
        self._thrown += 1
        return low + (high - low) * 0.5 * (1.0 + draw(self._seed, GENERATOR, self._stream, self._thrown))

    def whole(self, low: int, high: int) -> int:
        """Both ends are among the choices."""
        return low + int(self.between(0.0, high - low + 1.0))

    def chance(self, share: float) -> bool:
        return self.between(0.0, 1.0) < share

    def pick(self, choices: Sequence[T]) -> T:
        return choices[self.whole(0, len(choices) - 1)]

    def shuffled(self, choices: Sequence[T]) -> list[T]:
        left = list(choices)
        return [left.pop(self.whole(0, len(left) - 1)) for _ in choices]
