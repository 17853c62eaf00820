"""A wreck that still moves: it falls to the ground and stays there, or it sinks."""

from rotorwash.base.kernel import kernel
from rotorwash.base.units import GRAVITY_MPS2, TICK_S
from rotorwash.base.vector import Vec3, length, quat, store, store_quat, turned, vec
from rotorwash.content.scenery.scenery import WATER, Scenery, cover_at
from rotorwash.content.theatres.ground import height_at
from rotorwash.sim.flight.airframe import Airframe
from rotorwash.sim.flight.strikes import take_impact
from rotorwash.sim.state.aircraft import Aircraft

SUNK_M = 6.0

_TERMINAL_MPS = 55.0
_SINKING_MPS = 0.7
_WATER_BRAKES_S = 0.1
_SPIN_RADPS = Vec3(0.0, 0.05, -1.5)


@kernel
def fall(airframe: Airframe, aircraft: Aircraft, scenery: Scenery) -> None:
    """On land, a wreck is at rest once its velocity is nothing."""
    place_m, velocity_mps = vec(aircraft.position_m), vec(aircraft.velocity_mps)
    speed_mps = length(velocity_mps)
    is_wet = cover_at(scenery.cover, place_m.x, place_m.y) == WATER
    if not (speed_mps > 0.0 or is_wet):
        return
    ground_m = height_at(scenery.ground, place_m.x, place_m.y)
    # It lies on its belly, which is about as far below its centre as its side is.
    resting_m = ground_m + airframe.half_width_m
    if place_m.z > resting_m:
        drag = velocity_mps * (speed_mps / (_TERMINAL_MPS * _TERMINAL_MPS))
        velocity_mps -= (drag + Vec3(0.0, 0.0, 1.0)) * (GRAVITY_MPS2 * TICK_S)
        store_quat(aircraft.attitude, turned(quat(aircraft.attitude), _SPIN_RADPS * TICK_S))
    elif not is_wet:
        take_impact(aircraft, velocity_mps)
        place_m, velocity_mps = Vec3(place_m.x, place_m.y, resting_m), Vec3(0.0, 0.0, 0.0)
    elif place_m.z > ground_m - SUNK_M:
        take_impact(aircraft, velocity_mps)
        velocity_mps += (Vec3(0.0, 0.0, -_SINKING_MPS) - velocity_mps) * (TICK_S / _WATER_BRAKES_S)
    else:
        velocity_mps = Vec3(0.0, 0.0, 0.0)
    store(aircraft.position_m, place_m + velocity_mps * TICK_S)
    store(aircraft.velocity_mps, velocity_mps)
