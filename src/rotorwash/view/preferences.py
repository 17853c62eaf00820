"""How the player likes the game to look and sound. None of it reaches the simulation."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

from rotorwash.readings import AVIATION, METRIC, Units

Share = Annotated[float, Meta(ge=0.0, le=1.0)]
HUD_SIZES = (0.6, 1.1)


class Quality(StrEnum):
    LOW = "low"
    MEDIUM = "medium"
    HIGH = "high"


class Volumes(Struct, frozen=True, forbid_unknown_fields=True):
    master: Share = 0.8
    aircraft: Share = 1.0
    """Rotors, engines and wind."""
    battle: Share = 1.0
    cockpit: Share = 1.0
    """Warning tones and the radio."""


class Preferences(Struct, frozen=True, forbid_unknown_fields=True):
    quality: Quality | None = None
    """With none it is low in a window that is drawn in software, and high elsewhere."""
    shake: Share = 1.0
    """How much of the gyro's motion the cockpit shows. At 0 it is perfectly still."""
    volumes: Volumes = Volumes()
    metric: bool = False
    hud_size: Annotated[float, Meta(ge=HUD_SIZES[0], le=HUD_SIZES[1])] = 1.0
    colour_blind: bool = False
    """Makes green bluer and red lighter. Shapes tell things apart with it or without."""

    @property
    def readings(self) -> Units:
        return METRIC if self.metric else AVIATION


DEFAULTS = Preferences()
