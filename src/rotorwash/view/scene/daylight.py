"""The sun's place, and the colours of light, sky and haze that go with it."""

import datetime
import math
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from rotorwash.base.scalar import ramp
from rotorwash.base.vector import Vec3, dot
from rotorwash.content.scenario import Scenario
from rotorwash.content.sun import toward_sun

_DARK_BELOW_DEG = -5.0
_LUMINANCE = Vec3(0.3, 0.5, 0.2)
_INTENSIFIED_GROUND, _LEAST_GAIN = 1.2, 4.0
"""The light on the ground that an intensifier turns its gain to reach, and how far down that gain goes."""


class Vision(Enum):
    EYES = auto()
    THERMAL = auto()
    INTENSIFIED = auto()


class Palette(NamedTuple):
    """Colours in linear light. The screen shows their square roots."""

    direct: Vec3
    ambient: Vec3
    zenith: Vec3
    horizon: Vec3
    mist: Vec3
    """Haze in the middle distance, before it pales to the horizon."""
    glow: Vec3
    """Added to the haze on the side of the light."""
    cloud: Vec3


class Daylight(NamedTuple):
    toward_light: Vec3
    """The sun or, at night, a full moon, which stands opposite it."""
    palette: Palette
    darkness: float
    """From 0 while the sun is well up, through the lighting of lamps, to 1 at night."""
    is_dark: bool
    """Whether a pilot would want a vision aid."""


# By the sun's elevation in degrees. Direct light dies at the horizon, where sun and moon change over.
_PALETTES = {
    -12: Palette(
        direct=Vec3(0.11, 0.18, 0.42),
        ambient=Vec3(0.05, 0.068, 0.155),
        zenith=Vec3(0.002, 0.004, 0.02),
        horizon=Vec3(0.03, 0.06, 0.15),
        mist=Vec3(0.01, 0.022, 0.07),
        glow=Vec3(0.02, 0.03, 0.05),
        cloud=Vec3(0.04, 0.065, 0.14),
    ),
    -4: Palette(
        direct=Vec3(0.03, 0.04, 0.07),
        ambient=Vec3(0.13, 0.15, 0.29),
        zenith=Vec3(0.02, 0.04, 0.14),
        horizon=Vec3(0.24, 0.19, 0.3),
        mist=Vec3(0.07, 0.09, 0.22),
        glow=Vec3(0.0, 0.0, 0.0),
        cloud=Vec3(0.28, 0.17, 0.26),
    ),
    0: Palette(
        direct=Vec3(0.0, 0.0, 0.0),
        ambient=Vec3(0.27, 0.27, 0.44),
        zenith=Vec3(0.05, 0.11, 0.31),
        horizon=Vec3(0.66, 0.4, 0.38),
        mist=Vec3(0.19, 0.19, 0.38),
        glow=Vec3(0.0, 0.0, 0.0),
        cloud=Vec3(0.8, 0.38, 0.34),
    ),
    3: Palette(
        direct=Vec3(1.7, 0.75, 0.32),
        ambient=Vec3(0.25, 0.29, 0.46),
        zenith=Vec3(0.06, 0.16, 0.42),
        horizon=Vec3(0.86, 0.52, 0.42),
        mist=Vec3(0.22, 0.26, 0.47),
        glow=Vec3(0.6, 0.26, 0.02),
        cloud=Vec3(1.0, 0.55, 0.42),
    ),
    13: Palette(
        direct=Vec3(2.5, 1.5, 0.66),
        ambient=Vec3(0.25, 0.39, 0.66),
        zenith=Vec3(0.04, 0.17, 0.42),
        horizon=Vec3(0.98, 0.68, 0.48),
        mist=Vec3(0.24, 0.33, 0.55),
        glow=Vec3(0.4, 0.26, 0.06),
        cloud=Vec3(1.0, 0.72, 0.56),
    ),
    35: Palette(
        direct=Vec3(1.25, 1.1, 0.9),
        ambient=Vec3(0.28, 0.37, 0.52),
        zenith=Vec3(0.07, 0.24, 0.65),
        horizon=Vec3(0.66, 0.76, 0.86),
        mist=Vec3(0.27, 0.42, 0.66),
        glow=Vec3(0.18, 0.14, 0.06),
        cloud=Vec3(0.97, 0.97, 0.97),
    ),
}


THERMAL = Palette(*(Vec3(level, level, level) for level in (0.4, 0.38, 0.002, 0.02, 0.045, 0.0, 0.015)))
"""What a thermal sight makes of any hour: an even, mild ground under a cold sky."""


def daylight_at(time: datetime.time, latitude_deg: float) -> Daylight:
    sun = toward_sun(time, latitude_deg)
    elevation_deg = math.degrees(math.asin(sun.z))
    weights = [np.interp(elevation_deg, list(_PALETTES), each) for each in np.eye(len(_PALETTES))]
    colours = np.tensordot(weights, list(_PALETTES.values()), axes=1)
    return Daylight(
        sun if sun.z >= 0.0 else sun * -1.0,
        Palette(*(Vec3(*each) for each in colours.tolist())),
        ramp(-elevation_deg, -4.0, 9.0),
        elevation_deg < _DARK_BELOW_DEG,
    )


def daylight_of(scenario: Scenario) -> Daylight:
    return daylight_at(scenario.mission.spec.time, scenario.theatre.manifest.latitude)


def palette_for(daylight: Daylight, vision: Vision) -> Palette:
    if vision is not Vision.INTENSIFIED:
        return THERMAL if vision is Vision.THERMAL else daylight.palette
    levels = [dot(colour, _LUMINANCE) for colour in daylight.palette]
    gain = max(_INTENSIFIED_GROUND / (levels[0] * daylight.toward_light.z + levels[1]), _LEAST_GAIN)
    # By day the tube floods.
    gain *= 1.0 + _LEAST_GAIN * (1.0 - daylight.darkness) ** 2
    # Haze is faint in the near infrared, so the land gains more than the air.
    gains = (gain, 0.7 * gain, *[0.16 * gain] * 5)
    return Palette(*(Vec3(*[level * by] * 3) for level, by in zip(levels, gains, strict=True)))
