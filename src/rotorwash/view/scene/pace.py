"""Trades the 3D picture's sharpness for speed, on a machine that cannot keep up."""

import statistics

SCALES = (1.0, 0.8, 0.64, 0.5)

_FRAMES_JUDGED = 40
# Far enough apart that a step one way never calls for a step back.
_SLOW_S, _QUICK_S = 1 / 19.5, 1 / 31


class Pace:
    def __init__(self) -> None:
        self._step = 0
        self._frames_s: list[float] = []

    def scale_after(self, elapsed_s: float) -> float:
        """The share of the display's width and height to draw at. A stall now and then changes nothing."""
        if elapsed_s > 0.0:
            self._frames_s.append(elapsed_s)
        if len(self._frames_s) == _FRAMES_JUDGED:
            usual_s = statistics.median(self._frames_s)
            self._step = min(max(self._step + (usual_s > _SLOW_S) - (usual_s < _QUICK_S), 0), len(SCALES) - 1)
            self._frames_s.clear()
        return SCALES[self._step]
