"""The four kinds of cockpit, and which kind an aircraft has, from its record and its shape."""

import tomllib
from pathlib import Path
from typing import NamedTuple

import numpy as np

from rotorwash.content.techref.aircraft import AircraftSpec
from rotorwash.content.techref.shape import ShapeSpec
from rotorwash.view.scene.shapes.mesh import Floats

_ABREAST_FROM_M, _TANDEM_NOSE_M, _BUBBLE_SQUARENESS = 0.2, 2.2, 0.3
_USUAL_ROOF_M = 0.4


class Canopy(NamedTuple):
    """The file that they are read from says what each field means."""

    hoops: list[list[list[float]]]
    bays: list[str]
    frame_m: float


_DRAWINGS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
TRANSPORT, TANDEM, BUBBLE, NARROW = (
    Canopy(**_DRAWINGS[name]) for name in ("transport", "tandem", "bubble", "narrow")
)


class Cabin(NamedTuple):
    """Its places are from the pilot's eye, in the aircraft's axes."""

    canopy: Canopy
    middle_m: float
    """The aircraft's centre line."""
    half_width_m: float
    roof_m: float

    @property
    def seats_m(self) -> tuple[float, ...]:
        """Those with a set of instruments."""
        return (
            (0.0, 2.0 * self.middle_m) if self.canopy is TRANSPORT and abs(self.middle_m) > 0.35 else (0.0,)
        )

    def shell_m(self) -> Floats:
        """The canopy's hoops, fitted to this aircraft, and from its centre line."""
        points: Floats = np.array(self.canopy.hoops, float).transpose(0, 2, 1) * (self.half_width_m, 1.0, 1.0)
        points[..., 2] *= np.where(points[..., 2] > 0.0, (self.roof_m / _USUAL_ROOF_M) ** 0.4, 1.0)
        return points


def cabin_of(aircraft: AircraftSpec, shape: ShapeSpec) -> Cabin:
    eye, fuselage = aircraft.fuselage.eye, shape.bodies[0]
    stations, _, tops, half_widths = np.array(sorted(fuselage.sections_m)).T
    aside_m = eye.buttline_m - fuselage.buttline_m
    if fuselage.squareness < _BUBBLE_SQUARENESS:
        canopy = BUBBLE
    elif abs(aside_m) > _ABREAST_FROM_M:
        canopy = TRANSPORT
    else:
        is_long = eye.station_m - stations[0] > _TANDEM_NOSE_M
        canopy = TANDEM if is_long and aircraft.mass.crew > 1 else NARROW
    # Whatever the drawing says, there must be room for a pilot and the panel.
    elbow_m = np.clip(np.interp(eye.station_m, stations, half_widths) - abs(aside_m), 0.48, 0.7)
    roof_m = np.clip(np.interp(eye.station_m, stations, tops) - eye.waterline_m, 0.35, 0.7)
    return Cabin(canopy, -aside_m, abs(aside_m) + float(elbow_m), float(roof_m))
