"""An aircraft's physical state. Flight writes it, but for the controls and what commands set."""

from typing import Annotated

from rotorwash.base.tables import Several
from rotorwash.base.vector import StoredQuat, StoredVec3

GEAR_POINTS = 4


class Controls:
    collective: float
    cyclic_forward: float
    cyclic_right: float
    pedal_right: float


class RotorState:
    driven: float
    """The share of its blades' area that still works: 1 when whole, and 0 once it is lost."""
    inflow_mps: float
    """What momentum theory gives, before the losses and the ground."""
    ring_mps: float
    """The inflow that its own vortex ring adds."""
    # The tilt of the tip-path plane against the shaft.
    flap_forward_rad: float
    flap_right_rad: float
    # As of the last tick, for the instruments.
    thrust_n: float
    power_w: float
    stall: float
    """The blade loading over that at which stall begins."""


class Weather:
    wind_east_mps: float
    wind_north_mps: float
    gust_mps: float
    warmer_c: float
    gust: StoredVec3
    gust_goal: StoredVec3


class Switches:
    """The reality switches that bear on the physics. Each is 1 or 0."""

    vortex_ring: float
    wind: float
    forgiving: float


class Sensed:
    """What the sensors read on the last tick."""

    air_mps: StoredVec3
    """Motion through the air, in the aircraft's axes."""
    wind_mps: StoredVec3
    density: float
    power_available_w: float
    gear_load_n: float


class Slung:
    """The load on the hook, as the airframe and the pilot feel it. With none, all of it is 0."""

    mass_kg: float
    drag_m2: float
    hang_m: float
    """How far below the gear its underside is, with the sling taut."""
    fastest_mps: float
    """The airspeed at which it trails as far as is wise."""
    # The sling's pull, in the aircraft's axes and about its centre of gravity.
    pull_n: StoredVec3
    pull_nm: StoredVec3
    weight_n: float
    """What the ground does not bear. It leaves out the load's inertia, which a lever must not chase."""
    steadying_mps2: StoredVec3
    """The acceleration that would take the swing out."""


class Aircraft:
    seed: int
    entity: int
    age_ticks: int
    alive: float
    """1 or 0. It scales the time step, so that a wreck needs no branch."""
    # Of the centre of gravity, in the world.
    position_m: StoredVec3
    velocity_mps: StoredVec3
    attitude: StoredQuat
    rates_radps: StoredVec3
    """About its own axes: nose up, right side down, nose left."""
    dry_mass_kg: float
    fuel_kg: float
    slung: Slung
    centre_m: StoredVec3
    """The centre of gravity, from its usual place."""
    controls: Controls
    first: RotorState
    second: RotorState
    rotor_speed: float
    rotor_angle_rad: float
    torque_w: float
    """The engines' torque, as the power that it gives at the governed speed."""
    throttle: float
    engines_running: float
    """A share of those fitted."""
    leak_kgps: float
    stores_drag_m2: float
    transmission_wear: float
    """It grows with over-torque, and the drive fails at 1."""
    impact_mps: float
    """Of a wreck: how hard it struck, as a speed straight down."""
    switches: Switches
    weather: Weather
    sensed: Sensed
    # How far each tyre or skid is stretched along the ground from where it grips.
    grip_east_m: Annotated[Several[float], GEAR_POINTS]
    grip_north_m: Annotated[Several[float], GEAR_POINTS]
    airborne_ticks: int
    """Since the gear last touched."""
