"""The air's loads on the fuselage, the stabiliser and the fin."""

import math

from rotorwash.base.kernel import kernel
from rotorwash.base.scalar import blend, ramp, square, within
from rotorwash.base.vector import Vec3, cross, dot
from rotorwash.sim.flight.airframe import Body, Plate
from rotorwash.sim.flight.inflow import wake_beneath
from rotorwash.sim.flight.loads import Flow, Loads, arm_to, together, velocity_at

_PLATE_STALL_RAD = 0.26
_PLATE_BROADSIDE_DRAG = 1.1
# The main rotor's wake at the tail, over the inflow at the disc, once it is blown back that far.
_TAIL_DOWNWASH = 1.5
_WAKE_AT_THE_AIRFRAME = 1.5


@kernel
def airframe_loads(
    body: Body, flow: Flow, lift_n: float, inflow_mps: float, pedal_right: float, stores_m2: float
) -> Loads:
    right, forward, up = flow.velocity_mps
    beneath = wake_beneath(square(right) + square(forward), inflow_mps)
    half_density = 0.5 * flow.density
    area = body.drag_area_m2
    # In a hover the airframe stands in the rotor's wake, so even a slow drift meets fast air.
    wake_m2ps2 = square(_WAKE_AT_THE_AIRFRAME * inflow_mps) * beneath
    speed_mps = math.sqrt(dot(flow.velocity_mps, flow.velocity_mps) + wake_m2ps2)
    drag_n = Vec3(area.x * right, (area.y + stores_m2) * forward, area.z * up) * (-half_density * speed_mps)
    yaw_radps, gyration_m2 = flow.rates_radps.z, square(body.gyration_m)
    swept_mps = math.sqrt(gyration_m2 * square(yaw_radps) + wake_m2ps2)
    damping_nm = Vec3(0.0, 0.0, -half_density * area.x * gyration_m2 * swept_mps * yaw_radps)
    force_n = drag_n - Vec3(0.0, 0.0, body.download * lift_n * beneath)
    # A slender body turns broadside to the flow if it can (Munk's moment).
    upsetting_nm = Vec3(-body.pitch_volume_m3 * up, 0.0, body.yaw_volume_m3 * right) * (
        half_density * forward
    )
    fuselage = Loads(force_n, upsetting_nm + damping_nm - cross(flow.centre_m, force_n))

    slow = ramp(forward, body.fast_mps, body.slow_mps)
    tilt = blend(body.stabiliser.incidence_rad, body.slow_incidence_rad, slow)
    downwash_mps = _TAIL_DOWNWASH * inflow_mps * ramp(forward, 2.0, 14.0)
    stabiliser = _plate_loads(body.stabiliser, flow, Vec3(0.0, 0.0, 1.0), tilt, downwash_mps)
    fin_rad = body.fin.incidence_rad - body.rudder_rad * pedal_right
    fin = _plate_loads(body.fin, flow, Vec3(1.0, 0.0, 0.0), fin_rad, 0.0)
    return together(fuselage, together(stabiliser, fin))


@kernel
def _plate_loads(plate: Plate, flow: Flow, facing: Vec3, incidence_rad: float, downwash_mps: float) -> Loads:
    """Lift that grows with the angle of attack until it stalls, and a flat plate's drag across the flow."""
    arm_m = arm_to(flow, plate.centre_m)
    velocity_mps = velocity_at(flow, arm_m) + Vec3(0.0, 0.0, downwash_mps)
    sine = incidence_rad * (1.0 - square(incidence_rad) * (1.0 / 6.0))
    cosine = math.sqrt(1.0 - square(sine))
    normal = facing * cosine - Vec3(0.0, sine, 0.0)
    across_mps = dot(velocity_mps, normal)
    along_mps = abs(velocity_mps.y * cosine + dot(velocity_mps, facing) * sine)
    lift = plate.lift_slope * along_mps * within(across_mps, _PLATE_STALL_RAD * along_mps)
    drag = _PLATE_BROADSIDE_DRAG * abs(across_mps) * across_mps
    force_n = normal * (-0.5 * flow.density * plate.area_m2 * (lift + drag))
    return Loads(force_n, cross(arm_m, force_n))
