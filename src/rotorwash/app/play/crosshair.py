"""Picks a place on the map with the arrows, for a player who has no hand free for a mouse."""

from rotorwash.app.controls.bindings import Action
from rotorwash.view.drawing.sketch import Point
from rotorwash.view.tactical.tactical import TacticalView

_WAYS = {Action.LEFT: (-1, 0), Action.RIGHT: (1, 0), Action.UP: (0, 1), Action.DOWN: (0, -1)}
# In shares of half the map's height.
_TAP, _FASTEST_PER_S, _GAINS_PER_S = 0.02, 1.2, 1.2
_HELD_AFTER_S = 0.15
# Past this share of the window it would go under the instruments, so the map moves instead.
_REACH = 0.5


class Crosshair:
    """It stays on its piece of ground while the aircraft flies on, and gives the map back as it found it."""

    def __init__(self, chart: TacticalView, place_m: Point) -> None:
        self._map, self.place_m, self._held_before = chart, place_m, chart.framing.held
        self._held_s: dict[Action, float] = {}

    def press(self, action: Action) -> None:
        if action in _WAYS:
            self._held_s[action] = -_HELD_AFTER_S
            self._move(action, _TAP)

    def release(self, action: Action) -> None:
        self._held_s.pop(action, None)

    def advance(self, elapsed_s: float) -> None:
        for action in self._held_s:
            self._held_s[action] += (step_s := min(elapsed_s, 0.1))
            self._move(action, step_s * min(_GAINS_PER_S * max(self._held_s[action], 0.0), _FASTEST_PER_S))

    def show(self) -> Point:
        """Returns where it is in the window, from −1 to 1 each way. Call it once the map is laid out."""
        across, up = self._map.window_place(self.place_m)
        kept = min(max(across, -_REACH), _REACH), min(max(up, -_REACH), _REACH)
        if kept != (across, up):
            self._map.pan(kept[0] - across, kept[1] - up)
        return across, up

    def close(self) -> None:
        self._map.framing.held = self._held_before

    def _move(self, action: Action, share: float) -> None:
        step_m = share * (self._map.at(0.0, 1.0)[0][1] - self._map.at(0.0, 0.0)[0][1])
        east, north = _WAYS[action]
        self.place_m = self._map.framing.within(
            self.place_m[0] + east * step_m, self.place_m[1] + north * step_m
        )
