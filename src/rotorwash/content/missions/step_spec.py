"""What a mission file may say of the steps of a lesson."""

from typing import Annotated, Literal

from msgspec import Meta

from rotorwash.base.units import DEGREE, KNOT
from rotorwash.content.missions.script_spec import Names
from rotorwash.content.missions.terms import Formation, Job, Part
from rotorwash.content.schema import Name, Spec

Height = Annotated[float, Meta(ge=0, le=10_000)]
Speed = Annotated[float, Meta(ge=0, le=300 * KNOT)]
Climb = Annotated[float, Meta(ge=-50, le=50)]
Heading = Annotated[float, Meta(ge=0, le=360 * DEGREE)]
RotorSpeed = Annotated[float, Meta(ge=0, le=2)]
Lever = Annotated[float, Meta(ge=-1, le=1)]
Flier = Literal["hand", "auto_hover", "autopilot"]
Duty = Literal["formation", "go_to", "hold", "attack", "scout", "land", "home"]
# These fit the HUD's panel.
Instruction = Annotated[str, Meta(min_length=1, max_length=240)]
Remark = Annotated[str, Meta(min_length=1, max_length=100)]


class CheckSpec(Spec, frozen=True, kw_only=True):
    """All that is given must hold at once. Each pair is the least and the most."""

    height_m: tuple[Height, Height] | None = None
    airspeed_mps: tuple[Speed, Speed] | None = None
    ground_speed_mps: tuple[Speed, Speed] | None = None
    climb_mps: tuple[Climb, Climb] | None = None
    heading_rad: tuple[Heading, Heading] | None = None
    """Clockwise from the first to the second."""
    rotor: tuple[RotorSpeed, RotorSpeed] | None = None
    lever: tuple[Lever, Lever] | None = None
    """From the hover mark."""
    at: Name | None = None
    landed: bool | None = None
    powered: bool | None = None
    flown_by: Flier | None = None
    target: Names = ()
    weapon: Name | None = None
    destroyed: Names = ()
    job: Job | None = None
    hooked: bool | None = None
    wingmen: Duty | None = None
    formation: Formation | None = None
    weapons_free: bool | None = None
    met: Names = ()


class HintSpec(Spec, frozen=True, kw_only=True):
    when: CheckSpec
    say: Remark


class StepSpec(Spec, frozen=True, kw_only=True):
    title: Name
    say: Instruction
    check: CheckSpec
    hold_s: Annotated[float, Meta(ge=0, le=600)] = 0.0
    praise: Remark = "Good."
    hints: Annotated[tuple[HintSpec, ...], Meta(max_length=20)] = ()
    unless: CheckSpec | None = None
    """It is passed over once this holds, so that a pupil who runs ahead is not left behind it."""
    coached: bool = False
    """The coach's prompts are its hints, in place of those that its check implies."""
    fail: Part | None = None
    """What breaks as it begins."""
