"""The figures of a helicopter.

Places are given as on a maker's drawing, from any datum: the station grows aft, the buttline to the
right and the waterline upward.
"""

from typing import Annotated, Literal

from msgspec import Meta

from rotorwash.base.units import DEGREE
from rotorwash.content.schema import Name, Spec
from rotorwash.content.techref.links import link_to

Layout = Literal["tail-rotor", "tandem", "coaxial", "intermeshing"]
Offset = Annotated[float, Meta(ge=-100, le=100)]
Length = Annotated[float, Meta(gt=0, le=100)]
Span = Annotated[float, Meta(ge=0, le=100)]
Area = Annotated[float, Meta(ge=0, le=500)]
Volume = Annotated[float, Meta(ge=0, le=2000)]
Mass = Annotated[float, Meta(gt=0, le=200_000)]
Inertia = Annotated[float, Meta(gt=0, le=1e8)]
Power = Annotated[float, Meta(gt=0, le=5e7)]
Speed = Annotated[float, Meta(gt=0, le=200)]
Friction = Annotated[float, Meta(ge=0.02, le=1.5)]
Flow = Annotated[float, Meta(ge=0, le=5)]
Angle = Annotated[float, Meta(ge=-45 * DEGREE, le=45 * DEGREE)]
Travel = Annotated[float, Meta(gt=0, le=45 * DEGREE)]


class Place(Spec, frozen=True, kw_only=True):
    station_m: Offset
    waterline_m: Offset
    buttline_m: Offset = 0.0


class Masses(Spec, frozen=True, kw_only=True):
    empty_kg: Mass
    greatest_kg: Mass
    fuel_kg: Mass
    crew: Annotated[int, Meta(ge=0, le=12)]
    crew_member_kg: Mass
    centre: Place
    """The usual centre of gravity, and the origin of the airframe's axes."""
    inertia_at_kg: Mass
    roll_inertia_kgm2: Inertia
    pitch_inertia_kgm2: Inertia
    yaw_inertia_kgm2: Inertia
    roll_yaw_product_kgm2: Annotated[float, Meta(ge=-1e8, le=1e8)]


class Rotor(Spec, frozen=True, kw_only=True):
    hub: Place
    radius_m: Annotated[float, Meta(ge=0.2, le=30)]
    blades: Annotated[int, Meta(ge=2, le=12)]
    chord_m: Annotated[float, Meta(ge=0.02, le=3)]
    speed_radps: Annotated[float, Meta(ge=5, le=1000)]
    twist_rad: Angle
    lift_slope: Annotated[float, Meta(ge=2, le=7)]
    flap_inertia_kgm2: Inertia
    hinge_offset_m: Span
    profile_drag: Annotated[float, Meta(ge=0.003, le=0.05)]
    induced_factor: Annotated[float, Meta(ge=1, le=2)]
    stall_loading: Annotated[float, Meta(ge=0.05, le=0.3)]
    """The thrust coefficient over the solidity at which the blades begin to stall in a hover."""


class MainRotor(Rotor, frozen=True, kw_only=True):
    turns: Literal["anticlockwise", "clockwise"]
    """Seen from above."""
    lean_forward_rad: Angle
    lean_right_rad: Angle = 0.0


class TailRotor(Rotor, frozen=True, kw_only=True):
    cant_rad: Angle
    """How far its thrust points above the horizontal."""
    unblocked: Annotated[float, Meta(ge=0.3, le=1)]
    """The share of its thrust that is left after its wake strikes the fin."""
    pitch_centre_rad: Angle


class TwinRotor(Spec, frozen=True, kw_only=True):
    """A second lifting rotor. It has the main rotor's blades, and turns the other way."""

    hub: Place
    lean_forward_rad: Angle
    lean_right_rad: Angle = 0.0


class Controls(Spec, frozen=True, kw_only=True):
    """Blade pitch at three quarters of the radius, with each control at its stop."""

    collective_low_rad: Angle
    collective_high_rad: Angle
    cyclic_forward_rad: Travel
    """In a tandem it comes in with airspeed, and not with the stick."""
    cyclic_right_rad: Travel
    # Each layout has some of these, and not the others.
    tail_pitch_rad: Travel | None = None
    differential_collective_rad: Travel | None = None
    differential_cyclic_rad: Travel | None = None
    cyclic_comes_in_mps: Speed = 30.0
    """A tandem's forward cyclic grows from this airspeed to the next."""
    cyclic_is_full_mps: Speed = 75.0
    pedals_reverse_rad: Annotated[float, Meta(ge=0.5 * DEGREE, le=45 * DEGREE)] = 0.055
    """Where yaw is by differential collective: the lever's pitch below which it must work backward."""


class Powerplant(Spec, frozen=True, kw_only=True):
    engines: Annotated[int, Meta(ge=1, le=4)]
    power_each_w: Power
    transmission_limit_w: Power
    accessories_w: Annotated[float, Meta(ge=0, le=5e6)]
    gearbox_loss: Annotated[float, Meta(ge=0, le=0.3)]
    drive_inertia_kgm2: Inertia
    """Of all that turns, as the main rotor's shaft feels it."""
    response_s: Annotated[float, Meta(ge=0.05, le=3)]
    heat_lapse: Annotated[float, Meta(ge=0, le=0.02)]
    """The share of power lost for each kelvin."""
    over_torque_life_s: Annotated[float, Meta(ge=1, le=1e6)] = 100.0
    """How long the transmission lasts at 110% of its limit."""
    idle_flow_each_kgps: Flow
    full_flow_each_kgps: Flow


class Fuselage(Spec, frozen=True, kw_only=True):
    nose: Place
    """The lowest point of the nose, which strikes the ground first."""
    tail: Place
    half_width_m: Length
    eye: Place
    drag_area_m2: Annotated[float, Meta(gt=0, le=100)]
    side_drag_area_m2: Area
    top_drag_area_m2: Area
    download: Annotated[float, Meta(ge=0, le=0.25)]
    """The push of the rotor's wake on the airframe in a hover, as a share of thrust."""
    pitch_volume_m3: Volume
    """The upsetting moment for each radian of incidence, over the dynamic pressure."""
    yaw_volume_m3: Volume


class Surface(Spec, frozen=True, kw_only=True):
    centre: Place
    area_m2: Area
    span_m: Length
    incidence_rad: Angle
    """Leading edge up; for a fin, leading edge right."""


class Fin(Surface, frozen=True, kw_only=True):
    rudder_rad: Angle = 0.0
    """The incidence that full pedal adds, if it has a rudder."""


class Schedule(Spec, frozen=True, kw_only=True):
    """A stabilator that lowers its trailing edge at low speed, out of the rotor's wake."""

    slow_incidence_rad: Angle
    slow_mps: Speed
    fast_mps: Speed


class Stabiliser(Surface, frozen=True, kw_only=True):
    schedule: Schedule | None = None


class Gear(Spec, frozen=True, kw_only=True):
    kind: Literal["wheels", "skids"]
    front: Place
    """Where the right one of the pair touches the ground. A single wheel has a buttline of 0."""
    rear: Place
    sag_m: Annotated[float, Meta(ge=0.04, le=0.5)]
    """How far it gives under the greatest mass."""
    damping: Annotated[float, Meta(ge=0.1, le=1)] = 0.55
    """As a share of the critical damping."""
    grip: Friction
    """Friction at rest."""
    running_friction: Friction
    sink_limit_mps: Speed


class Published(Spec, frozen=True, kw_only=True):
    """Figures to compare the model with. Flight never reads them."""

    mass_kg: Mass | None = None
    """That the speed and the climb are taken to be for."""
    top_speed_mps: Speed | None = None
    climb_mps: Speed | None = None
    ceiling_m: Annotated[float, Meta(gt=0, le=15_000)] | None = None


class AircraftSpec(Spec, frozen=True, kw_only=True):
    name: Name
    shape: Annotated[str, link_to("shape")]
    equipment: Annotated[str, link_to("equipment")] = "basic-equipment"
    gyro: Annotated[str, link_to("gyro")] = "basic-gyro"
    layout: Layout
    never_exceed_mps: Speed
    mass: Masses
    main_rotor: MainRotor
    tail_rotor: TailRotor | None = None
    twin_rotor: TwinRotor | None = None
    controls: Controls
    powerplant: Powerplant
    fuselage: Fuselage
    stabiliser: Stabiliser | None = None
    fin: Fin | None = None
    gear: Gear
    published: Published = Published()
