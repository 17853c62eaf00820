"""The angle at which to draw a rotor, so that it never seems to stand still or to turn backwards."""

import math

from rotorwash.content.techref.geometry import RotorMount

# The eye follows blades that move well under half of the gap between them from one frame to the next.
_GAPS_A_FRAME = 0.3
_GAPS_A_SECOND = 9.0


def phases_rad(first: RotorMount, second: RotorMount) -> tuple[float, float]:
    """Where each rotor's first blade starts: from the right, in the direction that the rotor turns.

    Twin rotors that were mirror images would meet blade to blade between their hubs. Half a gap
    from that, the blades of each pass midway between the other's.
    """
    half_gap_rad = math.pi / first.rotor.blades
    apart_m = second.hub_m - first.hub_m
    mirrored_rad = math.pi + 2.0 * second.spin * math.atan2(apart_m.y, apart_m.x)
    start_rad = 0.3 * half_gap_rad
    return start_rad, start_rad + mirrored_rad + half_gap_rad


class Spin:
    """Starts at the true angle, and follows it as fast as the frame rate can show."""

    def __init__(self, blades: int, phase_rad: float = 0.0) -> None:
        self._gap_rad = math.tau / blades
        self._true_rad: float | None = None
        self.shown_rad = phase_rad

    def follow(self, true_rad: float, elapsed_s: float) -> None:
        if self._true_rad is None:
            step_rad = true_rad
        else:
            most_rad = self._gap_rad * min(_GAPS_A_FRAME, _GAPS_A_SECOND * elapsed_s)
            step_rad = min(most_rad, abs(true_rad - self._true_rad))
        self._true_rad = true_rad
        self.shown_rad = (self.shown_rad + step_rad) % math.tau
