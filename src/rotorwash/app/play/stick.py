"""Turns the axes of a stick or a gamepad into commands, and sends one only when something has moved."""

from rotorwash.app.controls.axes import Axes
from rotorwash.app.play.sortie import Flight
from rotorwash.base.scalar import clamp
from rotorwash.protocol.commands import Key, MoveStick

_NOISE = 0.003
_LEVER_PER_S = 0.5
_AS_A_KEY = 0.25
_THROTTLE_WAKES = 0.06
_LONGEST_STEP_S = 0.1
_CENTRED = (0.0, 0.0, 0.0)


class StickHand:
    """One for each flight, so that a throttle left open does not launch the next."""

    def __init__(self) -> None:
        self._sent: tuple[float, ...] = _CENTRED
        self._key: Key | None = None
        self._lever: float | None = None
        self._throttle_sent: float | None = None
        self._throttle_found_at = 0.0

    def fly(self, flight: Flight, axes: Axes | None, elapsed_s: float) -> bool:
        """Returns whether a hand is at work on a sprung axis."""
        if axes is None:
            self._throttle_sent, self._throttle_found_at, axes = None, 0.0, Axes(0.0, 0.0)
        places, rate = axes[:3], axes.lever_rate
        collective = self._sprung_lever(flight, rate, min(elapsed_s, _LONGEST_STEP_S))
        if rate:
            # A throttle must be moved again to take the lever back.
            self._throttle_sent, self._throttle_found_at = None, 0.0
        elif axes.throttle is not None:
            collective = self._throttle(axes.throttle)
        pairs = zip(places, self._sent, strict=True)
        if collective is not None or any(abs(new - old) > (_NOISE if new else 0.0) for new, old in pairs):
            self._sent = places
            flight.send(MoveStick(*places, collective))
        return places != _CENTRED or rate != 0.0

    def _sprung_lever(self, flight: Flight, rate: float, elapsed_s: float) -> float | None:
        """It moves the lever on from where it stands. Under an automatic pilot it is the lever keys."""
        now = flight.frame().readout() if rate else None
        is_automatic = now is not None and bool(now.autopilot or now.auto_hover)
        key = (
            (Key.LEVER_UP if rate > 0 else Key.LEVER_DOWN) if is_automatic and abs(rate) > _AS_A_KEY else None
        )
        if key != self._key:
            if self._key:
                flight.release(self._key)
            if key:
                flight.press(key)
            self._key = key
        if now is None or is_automatic:
            self._lever = None
            return None
        before = now.collective if self._lever is None else self._lever
        self._lever = clamp(before + _LEVER_PER_S * rate * elapsed_s, 0.0, 1.0)
        return None if self._lever == before else self._lever

    def _throttle(self, axis: float) -> float | None:
        collective = round(clamp(0.5 + 0.5 * axis, 0.0, 1.0), 3)
        if self._throttle_sent is None:
            # SDL reads exactly 0 until a device has first reported where the axis is.
            self._throttle_found_at = self._throttle_found_at or axis
            if abs(axis - self._throttle_found_at) < _THROTTLE_WAKES:
                return None
        elif abs(collective - self._throttle_sent) < _NOISE:
            return None
        self._throttle_sent = collective
        return collective
