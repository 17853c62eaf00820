"""Measures a type's `Handling` from the flight model, so that no aircraft is tuned by hand."""

import numpy as np

from rotorwash.base.linear import solve
from rotorwash.base.tables import Table, new_table
from rotorwash.base.vector import Vec3, store
from rotorwash.content.techref.profile import Profile
from rotorwash.sim.control.handling import CRUISE_MPS, Handling, hover_collective
from rotorwash.sim.flight.airframe import Airframe
from rotorwash.sim.flight.performance import (
    drag_power_w,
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


def measure_handling(airframe: Airframe, profile: Profile) -> Table[Handling]:
    """From trims at sea level."""
    table = new_table(Handling, 1)
    handling = table[0]
    loaded = new_aircraft(profile.dry_mass_kg, profile.fuel_kg)
    hover, cruise = (trim(airframe, loaded, Condition(speed, 0.0)) for speed in (0.0, CRUISE_MPS))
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
    cruise_w = rotor_power_w(airframe, weight, density, CRUISE_MPS) + drag_power_w(
        airframe, density, CRUISE_MPS
    )
    handling.cruise_overhead = cruise.aircraft.torque_w / cruise_w
    return table
