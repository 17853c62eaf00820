"""The figures of the cockpit gyro, by which the pilot feels the airframe. Its axes are right, up and aft."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta

from rotorwash.content.schema import Name, Spec
from rotorwash.content.techref.plausibility import Finding

STEPS_PER_SECOND = 30
# Past this, each step of a spring overshoots by more than the last.
_STABLE_BELOW = 2 * STEPS_PER_SECOND

Rate = Annotated[float, Meta(gt=0)]
Reach = Annotated[float, Meta(ge=-1, le=1)]
Gain = Annotated[float, Meta(ge=0, le=100)]
Term = Annotated[float, Meta(ge=-100, le=100)]
Joint = Literal["none", "hinge", "ball", "ball-with-translation"]


class EyeSpring(Spec, frozen=True, kw_only=True):
    upper_m: tuple[Reach, Reach, Reach]
    lower_m: tuple[Reach, Reach, Reach]
    stiffness: Rate
    damping: Rate


class BodySpring(Spec, frozen=True, kw_only=True):
    upper_rad: tuple[Reach, Reach, Reach]
    lower_rad: tuple[Reach, Reach, Reach]
    stiffness: tuple[Rate, Rate, Rate]
    damping: tuple[Rate, Rate, Rate]


class Sway(Spec, frozen=True, kw_only=True):
    normal: Gain
    damaged: Gain
    bias: Term
    rate: Rate
    """A second."""
    least: Gain
    greatest: Gain
    reach_rad: Annotated[float, Meta(ge=0, le=0.2)]
    """Of the sway joint's own channel."""


class Response(Spec, frozen=True, kw_only=True):
    """To one type of hit."""

    multiplier: Rate
    """The damage points that make a kick of 1."""
    translation: Term
    pitch_roll: Term
    yaw: Term
    vibration: Term


class Responses(Spec, frozen=True, kw_only=True):
    ballistic: Response
    fragment: Response
    explosive: Response
    incendiary: Response


class Buffet(Spec, frozen=True, kw_only=True):
    """The greatest kick of each step."""

    rotor: Gain
    translation: Gain
    """While the rotor leaves its own wake."""
    vortex_ring: Gain
    stall: Gain


class GyroSpec(Spec, frozen=True, kw_only=True):
    name: Name
    exaggeration: Gain
    eye_joint: Joint
    sway_joint: Joint
    eye: EyeSpring
    body: BodySpring
    sway: Sway
    hits: Responses
    buffet: Buffet
    recoil: Gain
    """The kick of a round of 1 kg. It goes with the square root of the mass."""
    touchdown: Gain
    """The kick for each metre a second of sink."""
    crunch_torque: Gain = 0.4
    crunch_impulse: Gain = 0.2
    """The kicks of going through a bush, a fence or a hut."""
    fatal_heat: Rate
    """In points of incendiary damage."""
    cooling: Gain
    """Points a second."""


def gyro_faults(spec: GyroSpec) -> Iterator[Finding]:
    eye, body = spec.eye, spec.body
    for name, stiffnesses, dampings, anchor, upper, lower in (
        ("eye", (eye.stiffness,), (eye.damping,), "upper_m", eye.upper_m, eye.lower_m),
        ("body", body.stiffness, body.damping, "upper_rad", body.upper_rad, body.lower_rad),
    ):
        if (most := max(k + c for k, c in zip(stiffnesses, dampings, strict=True))) >= _STABLE_BELOW:
            cause = f"with the damping it makes {most:g}, and the spring is stable only below {_STABLE_BELOW}"
            yield (name, "stiffness"), cause
        if any(high < low for high, low in zip(upper, lower, strict=True)):
            yield (name, anchor), "must not be below the lower anchor on any axis"
    if spec.sway.least > spec.sway.greatest:
        yield ("sway", "least"), "must not be above the greatest"
