"""The one readiness gate for work from a hover, whoever is flying."""

from rotorwash.base.kernel import kernel
from rotorwash.base.trig import hypot
from rotorwash.base.units import TICKS_PER_SECOND
from rotorwash.protocol.frame import HoverUnmet
from rotorwash.sim.state.aircraft import Aircraft
from rotorwash.sim.state.pilot import Pilot

_DRIFT_MPS, _CLIMB_MPS = 1.0, 0.6
_STEADY_TICKS = TICKS_PER_SECOND


@kernel
def count_steady_ticks(pilot: Pilot, aircraft: Aircraft) -> None:
    pilot.steady_ticks = 0 if _unsteadiness(aircraft) else pilot.steady_ticks + 1


@kernel
def hover_unmet(pilot: Pilot, aircraft: Aircraft, agl_m: float) -> int:
    """`HoverUnmet` flags. At 0 the gate is open."""
    unmet = _unsteadiness(aircraft)
    if not unmet and pilot.steady_ticks < _STEADY_TICKS:
        unmet |= HoverUnmet.SETTLING.value
    if agl_m > pilot.gate_m:
        unmet |= HoverUnmet.TOO_HIGH.value
    return unmet


@kernel
def _unsteadiness(aircraft: Aircraft) -> int:
    unmet = 0
    if aircraft.airborne_ticks == 0 or aircraft.alive == 0.0:
        unmet |= HoverUnmet.ON_THE_GROUND.value
    if hypot(aircraft.velocity_mps.x, aircraft.velocity_mps.y) > _DRIFT_MPS:
        unmet |= HoverUnmet.DRIFTING.value
    if abs(aircraft.velocity_mps.z) > _CLIMB_MPS:
        unmet |= HoverUnmet.CHANGING_HEIGHT.value
    return unmet
