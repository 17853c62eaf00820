"""A type of helicopter as the kernels read it. A layout is only geometry and mixing coefficients."""

from typing import Annotated

from rotorwash.base.tables import Several
from rotorwash.base.vector import StoredVec3
from rotorwash.sim.state.aircraft import GEAR_POINTS

HULL_POINTS = 4


class Mixing:
    """The blade pitch that each control gives at its stop, and the pitch with all of them at 0."""

    rest_rad: float
    collective_rad: float
    forward_rad: float
    right_rad: float
    pedal_rad: float


class RotorSlot:
    hub_m: StoredVec3
    right: StoredVec3
    forward: StoredVec3
    up: StoredVec3
    spin: float
    lifts: float
    """1 for a lifting rotor, and 0 for a tail rotor."""
    radius_m: float
    area_m2: float
    solidity: float
    speed_radps: float
    twist_rad: float
    lift_slope: float
    lock_per_density: float
    hub_stiffness_nm: float
    """For each radian of flap, at the governed speed."""
    inertia_kgm2: float
    profile_drag: float
    induced_factor: float
    stall_loading: float
    unblocked: float
    pitch: Mixing
    tilt_forward: Mixing
    tilt_right: Mixing
    reverser: float
    """1 if the pedals' share of the pitch fades and reverses as the lever goes down."""
    reverser_per_rad: float
    speed_tilt_rad: float
    """Forward cyclic that comes in by itself, between these airspeeds."""
    speed_tilt_from_mps: float
    speed_tilt_at_mps: float
    # The share of the other rotor's inflow that passes through this one.
    wash_hovering: float
    wash_forward: float
    wash_backward: float
    shared_wake: float
    """The inflow in a hover, over what it would be for this rotor alone."""


class Plate:
    centre_m: StoredVec3
    area_m2: float
    lift_slope: float
    incidence_rad: float


class Body:
    drag_area_m2: StoredVec3
    gyration_m: float
    """How far from the centre the side area lies, as a root mean square."""
    download: float
    pitch_volume_m3: float
    yaw_volume_m3: float
    stabiliser: Plate
    slow_incidence_rad: float
    slow_mps: float
    fast_mps: float
    fin: Plate
    rudder_rad: float


class Drive:
    power_w: float
    transmission_limit_w: float
    accessories_w: float
    efficiency: float
    momentum_j: float
    """Its inertia times the square of the governed speed."""
    response_s: float
    heat_lapse: float
    wear_per_s: float
    """Times the square of the share by which the torque passes the limit."""
    idle_flow_kgps: float
    flow_kg_per_j: float


class Undercarriage:
    x_m: Annotated[Several[float], GEAR_POINTS]
    y_m: Annotated[Several[float], GEAR_POINTS]
    z_m: Annotated[Several[float], GEAR_POINTS]
    stiffness_n_per_m: Annotated[Several[float], GEAR_POINTS]
    damping_s: float
    """Damping over stiffness."""
    grip: float
    running_friction: float
    sink_limit_mps: float


class Airframe:
    first: RotorSlot
    second: RotorSlot
    body: Body
    drive: Drive
    gear: Undercarriage
    inertia_at_kg: float
    inertia_kgm2: StoredVec3
    product_kgm2: float
    hull_x_m: Annotated[Several[float], HULL_POINTS]
    hull_y_m: Annotated[Several[float], HULL_POINTS]
    hull_z_m: Annotated[Several[float], HULL_POINTS]
    half_width_m: float
    reach_m: float
    """No part is further than this from the origin."""
    fuel_capacity_kg: float
    never_exceed_mps: float
