"""What the control laws need to know of a type. It is measured from the flight model, never tuned by hand."""

import numpy as np

from rotorwash.base.kernel import kernel
from rotorwash.base.linear import solve
from rotorwash.base.scalar import at_least, blend, ramp
from rotorwash.base.tables import Table, new_table
from rotorwash.base.units import KNOT
from rotorwash.base.vector import StoredVec3, Vec3, store
from rotorwash.content.techref.profile import Profile
from rotorwash.sim.flight.airframe import Airframe
from rotorwash.sim.flight.performance import (
    drag_power_w,
    hover_pitch_rad,
    power_limit_w,
    rotor_power_w,
    weight_n,
)
from rotorwash.sim.flight.trim import (
    CONTROLS,
    MOTION,
    Condition,
    TrimError,
    control_at_stop,
    derivatives,
    new_aircraft,
    trim,
)
from rotorwash.sim.state.aircraft import Aircraft, Controls

_CRUISE_MPS = 70.0 * KNOT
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


def measure_handling(airframe: Airframe, profile: Profile) -> Table[Handling]:
    """From trims at sea level."""
    table = new_table(Handling, 1)
    handling = table[0]
    loaded = new_aircraft(profile.dry_mass_kg, profile.fuel_kg)
    hover, cruise = (trim(airframe, loaded, Condition(speed, 0.0)) for speed in (0.0, _CRUISE_MPS))
    aircraft = hover.aircraft
    if stop := control_at_stop(aircraft.controls):
        raise TrimError(f"it cannot hover: {stop}")
    handling.hover = aircraft.controls
    handling.hover_pitch_rad, handling.hover_roll_rad = hover.pitch_rad, hover.roll_rad
    handling.cruise_roll_rad, handling.hover_torque_w = cruise.roll_rad, aircraft.torque_w
    tail = airframe.second
    handling.unloaded_pedal = 0.0 if tail.lifts else -tail.pitch.rest_rad / tail.pitch.pedal_rad

    response = derivatives(airframe, hover, (*CONTROLS, *MOTION[3:]))
    turning = response[3:]
    handling.heave_mps2, handling.lever_n = response[2, 0], response[2, 0] * profile.gross_mass_kg
    store(handling.collective_radps2, Vec3(turning[0, 0], turning[1, 0], 0.0))
    store(handling.damping_per_s, Vec3(*(-turning[:, 4:].diagonal())))
    inverse = solve(turning[:, 1:4], np.eye(3))
    store(handling.forward_per_radps2, Vec3(*inverse[0]))
    store(handling.right_per_radps2, Vec3(*inverse[1]))
    store(handling.pedal_per_radps2, Vec3(*inverse[2]))

    weight, density = weight_n(aircraft), aircraft.sensed.density
    handling.lever_offset = aircraft.controls.collective - hover_collective(airframe, handling, aircraft)
    handling.hover_overhead = aircraft.torque_w / rotor_power_w(airframe, weight, density, 0.0)
    cruise_w = rotor_power_w(airframe, weight, density, _CRUISE_MPS) + drag_power_w(
        airframe, density, _CRUISE_MPS
    )
    handling.cruise_overhead = cruise.aircraft.torque_w / cruise_w
    return table


@kernel
def hover_collective(airframe: Airframe, handling: Handling, aircraft: Aircraft) -> float:
    """Where the lever holds a hover out of ground effect, at the present mass and density."""
    pitch_rad = hover_pitch_rad(airframe, weight_n(aircraft), aircraft.sensed.density)
    return handling.lever_offset + pitch_rad / airframe.first.pitch.collective_rad


@kernel
def level_roll_rad(handling: Handling, airspeed_mps: float) -> float:
    """The bank at which the aircraft flies straight."""
    return blend(handling.hover_roll_rad, handling.cruise_roll_rad, ramp(airspeed_mps, 0.0, _CRUISE_MPS))


@kernel
def overhead(handling: Handling, airspeed_mps: float) -> float:
    """Engine power over the estimate for the lifting rotors."""
    return blend(handling.hover_overhead, handling.cruise_overhead, ramp(airspeed_mps, 0.0, _CRUISE_MPS))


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
