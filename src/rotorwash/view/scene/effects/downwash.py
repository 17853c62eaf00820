"""What each rotor's wash raises from the ground or the water under it."""

from typing import NamedTuple

import numpy as np

from rotorwash.base.scalar import ramp
from rotorwash.content.scenario import Scenario
from rotorwash.content.scenery.scenery import WATER, WOODS, cover_at
from rotorwash.content.techref.geometry import rotor_mounts
from rotorwash.content.theatres.ground import height_at
from rotorwash.protocol.frame import Frame
from rotorwash.view.scene.effects.puffs import Effect, emitters
from rotorwash.view.scene.shapes.mesh import Floats

_STRONG_BELOW, _GONE_ABOVE = 0.7, 3.2
"""Heights, in radii of the rotor."""
_LEFT_BEHIND_MPS = 10.0, 28.0
_RIPPLES_REACH = 2.3
_FAINTEST = 0.03
_STILL_BELOW = 0.4


class _Surface(NamedTuple):
    effect: Effect
    raised: float
    ripples: tuple[float, float, float, float]
    """Their paint and their opacity."""


_WATER = _Surface(Effect.SPRAY, 1.0, (0.9, 0.96, 1.0, 0.6))
_SAND = _Surface(Effect.DOWNWASH, 1.5, (0.8, 0.7, 0.54, 0.4))
_GRASS = _Surface(Effect.DOWNWASH, 0.6, (0.66, 0.7, 0.46, 0.4))
_KEPT_CLEAN = _Surface(Effect.DOWNWASH, 0.35, (0.66, 0.66, 0.55, 0.16))


class Downwash:
    def __init__(self, scenario: Scenario, *, ripples_on_land: bool) -> None:
        self._scenario, self._ripples_on_land = scenario, ripples_on_land
        self._radii_m = [
            max(mount.rotor.radius_m for mount in rotor_mounts(flyer.aircraft))
            for flyer in scenario.cast.flyers
        ]

    def of(self, frame: Frame, blend: float, time_s: float) -> tuple[list[Floats], Floats]:
        """The emitters of dust and spray, and rows for the shader `ripple`."""
        found, ripples = [], []
        for row, agl_m in enumerate(frame.aircraft["agl_m"].tolist()):
            radius_m = self._radii_m[row]
            if agl_m >= _GONE_ABOVE * radius_m:
                continue
            now = frame.readout(row)
            if now.rotor_speed <= _STILL_BELOW or now.collective <= 0.0:
                continue
            strength = now.alive * ramp(agl_m / radius_m, _GONE_ABOVE, _STRONG_BELOW)
            strength *= ramp(now.rotor_speed, _STILL_BELOW, 1.0) * ramp(
                now.collective, 0.0, max(now.hover_collective, 0.3)
            )
            strength *= 1.0 - ramp(now.ground_speed_mps, *_LEFT_BEHIND_MPS)
            if strength < _FAINTEST:
                continue
            x_m, y_m, _ = frame.pose(row, blend).position_m
            if not (surface := self._surface_at(x_m, y_m)):
                continue
            z_m, drift_mps = height_at(self._scenario.ground, x_m, y_m), (now.east_mps, now.north_mps, 0.0)
            place_m, raised = np.array([(x_m, y_m, z_m + 0.3)]), strength * surface.raised
            found.append(emitters(surface.effect, place_m, radius_m, time_s + 100.0, row, drift_mps, raised))
            if surface is _WATER or self._ripples_on_land:
                *paint, opacity = surface.ripples
                ripples.append((x_m, y_m, z_m, _RIPPLES_REACH * radius_m, *paint, opacity * strength))
        return found, np.array(ripples)

    def _surface_at(self, x_m: float, y_m: float) -> _Surface | None:
        scenario = self._scenario
        if (kind := cover_at(scenario.scenery.cover, x_m, y_m)) in (WATER, WOODS):
            return _WATER if kind == WATER else None
        if any(abs(complex(x_m - pad.x_m, y_m - pad.y_m)) < pad.radius_m for pad in scenario.plan.pads):
            return _KEPT_CLEAN
        return _SAND if scenario.theatre.manifest.arid else _GRASS
