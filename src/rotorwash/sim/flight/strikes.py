"""The ways that touching the ground with anything but the gear ends a flight."""

from rotorwash.base.kernel import kernel
from rotorwash.base.scalar import at_least
from rotorwash.base.trig import atan2, hypot
from rotorwash.base.units import DEGREE
from rotorwash.base.vector import Axes, Vec3, axes_of, dot, length, out_of, quat, store, vec
from rotorwash.content.theatres.ground import Ground, height_at, surface_at
from rotorwash.sim.flight.airframe import HULL_POINTS, Airframe, RotorSlot
from rotorwash.sim.state.aircraft import Aircraft, RotorState
from rotorwash.sim.state.effects import (
    AIRFRAME_STRIKE,
    DITCHED,
    MID_AIR,
    ROLLOVER,
    ROTOR_STRIKE,
    RUBBLE_STRIKE,
    SHOT_DOWN,
    STRUCTURE_STRIKE,
    TAIL_ROTOR_STRIKE,
    TREE_STRIKE,
    Effects,
    report,
)

# A strike while the aircraft leans this far on its gear is the end of a rollover.
_ROLLED_OVER_RAD = 15.0 * DEGREE
_PIVOTING_TICKS = 60
_SLIDING_SHARE = 0.4


@kernel
def wreck(aircraft: Aircraft, effects: Effects, kind: int, figure: float, limit: float) -> None:
    report(effects, aircraft, kind, figure, limit)
    aircraft.alive = 0.0
    aircraft.torque_w = 0.0
    carried_on_mps = _carried_on_mps(vec(aircraft.velocity_mps), kind)
    take_impact(aircraft, vec(aircraft.velocity_mps) - carried_on_mps)
    store(aircraft.velocity_mps, carried_on_mps)
    store(aircraft.rates_radps, Vec3(0.0, 0.0, 0.0))


@kernel
def take_impact(aircraft: Aircraft, lost_mps: Vec3) -> None:
    aircraft.impact_mps = at_least(aircraft.impact_mps, severity_mps(lost_mps))


@kernel
def severity_mps(lost_mps: Vec3) -> float:
    """Speed along the ground is lost in a slide, which is gentler than a fall."""
    return hypot(lost_mps.z, _SLIDING_SHARE * hypot(lost_mps.x, lost_mps.y))


@kernel
def _carried_on_mps(velocity_mps: Vec3, kind: int) -> Vec3:
    """The ground stops a wreck dead. Any other is started downward, as one that is still is at rest."""
    if kind in (SHOT_DOWN, MID_AIR):
        kept = 1.0
    elif kind in (TREE_STRIKE, DITCHED):
        kept = 0.25
    elif kind in (STRUCTURE_STRIKE, RUBBLE_STRIKE):
        kept = 0.0
    else:
        return Vec3(0.0, 0.0, 0.0)
    return velocity_mps * kept - Vec3(0.0, 0.0, 0.01)


@kernel
def check_strikes(airframe: Airframe, aircraft: Aircraft, ground: Ground, effects: Effects) -> None:
    axes = axes_of(quat(aircraft.attitude))
    origin_m = vec(aircraft.position_m) - out_of(axes, vec(aircraft.centre_m))
    kind = -1
    for index in range(HULL_POINTS):
        place_m = Vec3(airframe.hull_x_m[index], airframe.hull_y_m[index], airframe.hull_z_m[index])
        if _is_buried(ground, origin_m + out_of(axes, place_m)):
            kind = AIRFRAME_STRIKE
    for slot, state in ((airframe.second, aircraft.second), (airframe.first, aircraft.first)):
        if _is_buried(ground, _lowest_tip_m(slot, state, origin_m, axes, ground)):
            kind = ROTOR_STRIKE if slot.lifts > 0.0 else TAIL_ROTOR_STRIKE
    if kind < 0:
        return
    roll_rad = atan2(abs(axes.right.z), axes.up.z)
    if aircraft.airborne_ticks < _PIVOTING_TICKS and roll_rad > _ROLLED_OVER_RAD:
        wreck(aircraft, effects, ROLLOVER, roll_rad, 0.0)
    else:
        tilt_rad = atan2(hypot(axes.up.x, axes.up.y), axes.up.z)
        wreck(aircraft, effects, kind, tilt_rad, 0.0)


@kernel
def _is_buried(ground: Ground, point_m: Vec3) -> bool:
    return point_m.z < height_at(ground, point_m.x, point_m.y)


@kernel
def _lowest_tip_m(slot: RotorSlot, state: RotorState, origin_m: Vec3, axes: Axes, ground: Ground) -> Vec3:
    """The point of the disc's rim that is nearest to the slope beneath the hub."""
    hub_m = origin_m + out_of(axes, vec(slot.hub_m))
    tilted = (
        vec(slot.up) + vec(slot.right) * state.flap_right_rad + vec(slot.forward) * state.flap_forward_rad
    )
    normal = out_of(axes, tilted)
    surface = surface_at(ground, hub_m.x, hub_m.y)
    down = Vec3(surface.slope_x, surface.slope_y, -1.0)
    outward = down - normal * (dot(down, normal) / dot(normal, normal))
    return hub_m + outward * (slot.radius_m / at_least(length(outward), 1e-9))
