"""The reality switches. Each is independent of the others."""

from enum import IntFlag


class Realism(IntFlag):
    STABILITY = 1 << 0
    """The cyclic is flown for you, to hold the trimmed attitude."""
    TORQUE_COMPENSATION = 1 << 1
    """The pedals are worked for you, to hold the heading and to coordinate turns."""
    VORTEX_RING = 1 << 2
    WIND = 1 << 3
    FORGIVING_LANDINGS = 1 << 4
    """The gear takes twice the sink, and slides sideways where it would trip."""
    COLLISION_AVOIDANCE = 1 << 5
    """Collective is added when the ground is about to be hit, and only then."""


_ASSISTED = Realism.STABILITY | Realism.TORQUE_COMPENSATION
_HAZARDS = Realism.VORTEX_RING | Realism.WIND

PRESETS = {
    "easy": _ASSISTED | Realism.FORGIVING_LANDINGS | Realism.COLLISION_AVOIDANCE,
    "standard": _ASSISTED | _HAZARDS,
    "realistic": _HAZARDS,
}


def preset_name(switches: int) -> str | None:
    return next((name for name, each in PRESETS.items() if each == switches), None)


def described(switches: int) -> str:
    """A preset's name, or else the switches that are on."""
    if preset := preset_name(switches):
        return preset
    return ", ".join(str(each.name).lower().replace("_", " ") for each in Realism(switches)) or "all off"
