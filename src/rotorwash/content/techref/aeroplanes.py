"""The aeroplanes of an airfield's traffic. They follow paths, so these are sizes and speeds, not physics."""

from typing import Annotated, Literal

from msgspec import Meta

from rotorwash.base.units import DEGREE
from rotorwash.content.schema import Name, Spec

AeroplaneLook = Literal["high_wing", "twin_prop", "rear_jet", "airliner", "airlifter"]
Size = Annotated[float, Meta(ge=1, le=90)]
Speed = Annotated[float, Meta(ge=15, le=150)]
Run = Annotated[float, Meta(ge=40, le=4000)]
Attitude = Annotated[float, Meta(ge=-5 * DEGREE, le=25 * DEGREE)]


class AeroplaneSpec(Spec, frozen=True, kw_only=True):
    name: Name
    look: AeroplaneLook
    span_m: Size
    length_m: Size
    height_m: Size
    mass_kg: Annotated[float, Meta(ge=100, le=700_000)]
    runway_width_m: Annotated[float, Meta(ge=0, le=60)]
    """The narrowest that it uses."""
    needs_pavement: bool = False
    taxi_mps: Annotated[float, Meta(ge=2, le=20)]
    turn_radius_m: Annotated[float, Meta(ge=2, le=60)]
    lift_off_mps: Speed
    climb_speed_mps: Speed
    approach_mps: Speed
    take_off_run_m: Run
    landing_run_m: Run
    """Both on the ground, in still air."""
    climb_angle_rad: Annotated[float, Meta(ge=2 * DEGREE, le=25 * DEGREE)]
    approach_pitch_rad: Attitude
    flare_pitch_rad: Attitude
