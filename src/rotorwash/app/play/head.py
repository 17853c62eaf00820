"""Turns the pilot's head, or the chase camera, by keys and by the mouse."""

import math

from rotorwash.app.controls.bindings import Action
from rotorwash.base.scalar import within
from rotorwash.base.trig import wrap_angle
from rotorwash.base.units import DEGREE
from rotorwash.view.sight import AHEAD, MOST_NOD_DEG, MOST_TURN_DEG, Gaze

TURNS = {
    Action.HEAD_LEFT: (-1.0, 0.0),
    Action.HEAD_RIGHT: (1.0, 0.0),
    Action.HEAD_UP: (0.0, 0.6),
    Action.HEAD_DOWN: (0.0, -0.6),
}

_RATE_RADPS, _TAP_S = 100.0 * DEGREE, 0.1
_DRAG_RAD = (110.0 * DEGREE, 60.0 * DEGREE)
_LAG_S = 0.07


class Head:
    """`gaze` follows a moment behind where it is asked to look. One that `goes_round` has no stop."""

    def __init__(self, goes_round: bool) -> None:
        self._goes_round = goes_round
        self.gaze = self._wanted = AHEAD
        self._held_s: dict[Action, float] = {}

    def press(self, key: Action) -> None:
        """A tap is one step, however short it is. Holding goes on from there."""
        self._held_s[key] = -_TAP_S
        self._turn(*(share * _RATE_RADPS * _TAP_S for share in TURNS[key]))

    def release(self, key: Action) -> None:
        self._held_s.pop(key, None)

    def drag(self, across: float, up: float) -> None:
        self._turn(across * _DRAG_RAD[0], up * _DRAG_RAD[1])

    def centre(self) -> None:
        self.gaze, self._wanted = self.gaze._replace(right_rad=wrap_angle(self.gaze.right_rad)), AHEAD

    def advance(self, elapsed_s: float) -> None:
        for key, held_s in self._held_s.items():
            self._held_s[key] = held_s + elapsed_s
            turning_s = min(elapsed_s, max(0.0, held_s + elapsed_s))
            self._turn(*(share * _RATE_RADPS * turning_s for share in TURNS[key]))
        if math.dist(self.gaze, self._wanted) < 1e-3:
            self.gaze = self._wanted
            return
        lag = math.exp(-elapsed_s / _LAG_S)
        self.gaze = Gaze(*(to + (at - to) * lag for at, to in zip(self.gaze, self._wanted, strict=True)))

    def _turn(self, right_rad: float, up_rad: float) -> None:
        right_rad += self._wanted.right_rad
        self._wanted = Gaze(
            right_rad if self._goes_round else within(right_rad, MOST_TURN_DEG * DEGREE),
            within(self._wanted.up_rad + up_rad, MOST_NOD_DEG * DEGREE),
        )
