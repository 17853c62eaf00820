"""A key that must be held for a moment, so that a brush against it drops nothing."""

_FEWEST_FRAMES = 4


class Hold:
    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._held_s: float | None = None

    def press(self) -> None:
        self._held_s = 0.0

    def release(self) -> None:
        self._held_s = None

    def advance(self, elapsed_s: float) -> bool:
        """True once, when it has been held for long enough."""
        if self._held_s is None:
            return False
        # One long frame must not turn a tap into a hold.
        self._held_s += min(elapsed_s, self._seconds / _FEWEST_FRAMES)
        if is_due := self._held_s >= self._seconds:
            self.release()
        return is_due
