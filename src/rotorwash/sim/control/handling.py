"""What the control laws need to know of a type, and the estimates that are made from it."""

from rotorwash.base.kernel import kernel
from rotorwash.base.scalar import at_least, blend, ramp
from rotorwash.base.units import KNOT
from rotorwash.base.vector import StoredVec3
from rotorwash.sim.flight.airframe import Airframe
from rotorwash.sim.flight.performance import (
    drag_power_w,
    hover_pitch_rad,
    power_limit_w,
    rotor_power_w,
    weight_n,
)
from rotorwash.sim.state.aircraft import Aircraft, Controls

CRUISE_MPS = 70.0 * KNOT
_CRUISE_POWER_SHARE = 0.85
_CRUISE_SPEED_SHARE = 0.93


class Handling:
    hover: Controls
    hover_pitch_rad: float
    hover_roll_rad: float
    cruise_roll_rad: float
    hover_torque_w: float
    unloaded_pedal: float
    """Where the pedals balance a rotor that takes no torque."""
    heave_mps2: float
    lever_n: float
    """Both for the whole travel of the lever."""
    damping_per_s: StoredVec3
    collective_radps2: StoredVec3
    """How the lever pitches and rolls the aircraft."""
    # How far to move each control for an angular acceleration.
    forward_per_radps2: StoredVec3
    right_per_radps2: StoredVec3
    pedal_per_radps2: StoredVec3
    # These bring the estimates of `performance` into line with the full model.
    lever_offset: float
    hover_overhead: float
    cruise_overhead: float


@kernel
def hover_collective(airframe: Airframe, handling: Handling, aircraft: Aircraft) -> float:
    """Where the lever holds a hover out of ground effect, at the present mass and density."""
    pitch_rad = hover_pitch_rad(airframe, weight_n(aircraft), aircraft.sensed.density)
    return handling.lever_offset + pitch_rad / airframe.first.pitch.collective_rad


@kernel
def level_roll_rad(handling: Handling, airspeed_mps: float) -> float:
    """The bank at which the aircraft flies straight."""
    return blend(handling.hover_roll_rad, handling.cruise_roll_rad, ramp(airspeed_mps, 0.0, CRUISE_MPS))


@kernel
def overhead(handling: Handling, airspeed_mps: float) -> float:
    """Engine power over the estimate for the lifting rotors."""
    return blend(handling.hover_overhead, handling.cruise_overhead, ramp(airspeed_mps, 0.0, CRUISE_MPS))


@kernel
def level_power_w(airframe: Airframe, handling: Handling, aircraft: Aircraft, airspeed_mps: float) -> float:
    density = aircraft.sensed.density
    # What is left of damaged blades is loaded more heavily.
    whole = at_least(aircraft.first.driven, 0.1)
    rotors_w = whole * rotor_power_w(airframe, weight_n(aircraft) / whole, density, airspeed_mps)
    draggier = 1.0 + (aircraft.stores_drag_m2 + aircraft.slung.drag_m2) / airframe.body.drag_area_m2.y
    return overhead(handling, airspeed_mps) * (
        rotors_w + draggier * drag_power_w(airframe, density, airspeed_mps)
    )


@kernel
def top_speed_mps(airframe: Airframe, handling: Handling, aircraft: Aircraft) -> float:
    """The fastest level airspeed that leaves a little power in hand."""
    power_w = _CRUISE_POWER_SHARE * power_limit_w(airframe, aircraft)
    slow_mps, fast_mps = 0.35 * airframe.never_exceed_mps, _CRUISE_SPEED_SHARE * airframe.never_exceed_mps
    for _ in range(10):
        middle_mps = 0.5 * (slow_mps + fast_mps)
        if level_power_w(airframe, handling, aircraft, middle_mps) < power_w:
            slow_mps = middle_mps
        else:
            fast_mps = middle_mps
    return slow_mps


@kernel
def spare_climb_mps(airframe: Airframe, handling: Handling, aircraft: Aircraft, airspeed_mps: float) -> float:
    level_w = level_power_w(airframe, handling, aircraft, abs(airspeed_mps))
    return (power_limit_w(airframe, aircraft) - level_w) / weight_n(aircraft)
