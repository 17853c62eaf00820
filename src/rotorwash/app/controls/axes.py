"""What an axis can be for, and how its travel is shaped."""

import math
from enum import StrEnum
from typing import Annotated, NamedTuple

from msgspec import Meta

from rotorwash.base.scalar import clamp
from rotorwash.content.schema import Share, Spec

MOST_DEAD_ZONE, MOST_OFF_CENTRE = 0.5, 0.75


class Axes(NamedTuple):
    """What all the devices ask for between them, from −1 to 1, with forward, right and up positive."""

    forward: float
    right: float
    pedal_right: float = 0.0
    lever_rate: float = 0.0
    """From a sprung axis."""
    throttle: float | None = None
    """From an axis that stays where it is left."""


class Duty(StrEnum):
    """In the order of `Axes`."""

    PITCH = "pitch"
    ROLL = "roll"
    PEDALS = "pedals"
    SPRUNG_LEVER = "sprung_lever"
    LEVER = "lever"


class Axis(Spec, frozen=True, kw_only=True):
    axis: Annotated[int, Meta(ge=1, le=64)]
    inverted: bool = False
    dead_zone: Annotated[float, Meta(ge=0.0, le=MOST_DEAD_ZONE)] = 0.08
    curve: Share = 0.65
    """0 is a straight line, and 1 a cube."""
    centre: Annotated[float, Meta(ge=-MOST_OFF_CENTRE, le=MOST_OFF_CENTRE)] = 0.0
    """Where it rests."""

    def shaped(self, place: float) -> float:
        """Nothing near the centre, then gentle, and the whole range at either stop."""
        off = place - self.centre
        travel = abs(off) / (1.0 - self.centre if off > 0.0 else 1.0 + self.centre)
        past = clamp((travel - self.dead_zone) / (1.0 - self.dead_zone), 0.0, 1.0)
        size = past * (1.0 - self.curve + self.curve * past * past)
        return round(math.copysign(size, -off if self.inverted else off), 3) + 0.0


def usual_axis(duty: Duty, number: int, inverted: bool = False) -> Axis:
    if duty is Duty.LEVER:
        return Axis(axis=number, inverted=inverted, dead_zone=0.0, curve=0.0)
    # A gamepad's lever shares a thumb with its pedals, and must not creep while they are worked.
    return Axis(axis=number, inverted=inverted, dead_zone=0.2 if duty is Duty.SPRUNG_LEVER else 0.08)
