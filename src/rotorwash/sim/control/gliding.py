"""The lever with no power: it keeps the rotor's speed, and at the last moment spends it on the touchdown."""

from rotorwash.base.kernel import kernel
from rotorwash.base.scalar import at_least, clamp
from rotorwash.base.units import TICK_S
from rotorwash.sim.control.handling import Handling
from rotorwash.sim.flight.airframe import Airframe
from rotorwash.sim.state.aircraft import Aircraft
from rotorwash.sim.state.pilot import CUSHION, FLARE, Pilot

_GLIDING_ROTOR_SPEED, _FLARING_ROTOR_SPEED = 1.02, 1.07
_ROTOR_PER_S, _ROTOR_LEAD = 3.0, 7.0
_FASTEST_LEVER_PER_S = 0.9
_LOWEST_PITCH_RAD = -0.01
_SINK_PER_S = 1.8
_HEAVE_PER_S = 7.0


@kernel
def glide_lever_per_s(
    airframe: Airframe, handling: Handling, pilot: Pilot, aircraft: Aircraft, rising_mps2: float
) -> float:
    demand = pilot.demand
    if demand.task == CUSHION:
        wanted_mps2 = at_least(_SINK_PER_S * (demand.climb_mps - aircraft.velocity_mps.z), -2.0)
        per_s = _HEAVE_PER_S * (wanted_mps2 - rising_mps2) / handling.heave_mps2
    else:
        wanted = _FLARING_ROTOR_SPEED if demand.task == FLARE else _GLIDING_ROTOR_SPEED
        gaining = (aircraft.rotor_speed - pilot.holds.last_rotor_speed) * (1.0 / TICK_S)
        per_s = _ROTOR_PER_S * (aircraft.rotor_speed - wanted) + _ROTOR_LEAD * gaining
    # A lever that reaches far below flat pitch would only push the aircraft down.
    pitch = airframe.first.pitch
    is_lowest = pitch.rest_rad + pitch.collective_rad * aircraft.controls.collective < _LOWEST_PITCH_RAD
    return clamp(per_s, 0.0 if is_lowest else -_FASTEST_LEVER_PER_S, _FASTEST_LEVER_PER_S)
