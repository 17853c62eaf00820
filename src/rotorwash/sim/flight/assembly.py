"""Works out an `Airframe` from an aircraft's catalogue figures."""

import math

from rotorwash.base.tables import Table, new_table
from rotorwash.base.trig import PI
from rotorwash.base.units import GRAVITY_MPS2
from rotorwash.base.vector import Vec3, length, store
from rotorwash.content.techref.aircraft import AircraftSpec, Surface
from rotorwash.content.techref.geometry import RotorMount, gear_points, located, rotor_mounts
from rotorwash.sim.flight.airframe import Airframe, Body, Drive, Plate, RotorSlot, Undercarriage
from rotorwash.sim.flight.interference import wash_from
from rotorwash.sim.flight.mixing import mix_controls


def assemble(spec: AircraftSpec) -> Table[Airframe]:
    """A table of one row, which is how the kernels take it."""
    table = new_table(Airframe, 1)
    airframe, mass = table[0], spec.mass
    mounts = rotor_mounts(spec)
    _fit_rotor(airframe.first, mounts[0])
    _fit_rotor(airframe.second, mounts[1])
    _fit_interference(airframe, mounts)
    if spec.tail_rotor:
        airframe.second.unblocked = spec.tail_rotor.unblocked
    mix_controls(airframe, spec)
    _fit_body(airframe.body, spec)
    _fit_drive(airframe.drive, spec)
    _fit_gear(airframe.gear, spec)
    airframe.inertia_at_kg = mass.inertia_at_kg
    store(airframe.inertia_kgm2, Vec3(mass.pitch_inertia_kgm2, mass.roll_inertia_kgm2, mass.yaw_inertia_kgm2))
    airframe.product_kgm2 = mass.roll_yaw_product_kgm2
    airframe.fuel_capacity_kg, airframe.never_exceed_mps = mass.fuel_kg, spec.never_exceed_mps

    airframe.half_width_m = spec.fuselage.half_width_m
    side = Vec3(spec.fuselage.half_width_m, 0.0, 0.0)
    hull = (located(spec, spec.fuselage.nose), located(spec, spec.fuselage.tail), side, side * -1.0)
    for index, point in enumerate(hull):
        airframe.hull_x_m[index], airframe.hull_y_m[index], airframe.hull_z_m[index] = point
    tips_m = (length(mount.hub_m) + mount.rotor.radius_m for mount in mounts)
    airframe.reach_m = max(*tips_m, *(length(point) for point in hull + gear_points(spec)))
    return table


def _fit_rotor(slot: RotorSlot, mount: RotorMount) -> None:
    rotor = mount.rotor
    store(slot.hub_m, mount.hub_m)
    store(slot.right, mount.axes.right)
    store(slot.forward, mount.axes.forward)
    store(slot.up, mount.axes.up)
    slot.spin, slot.lifts = mount.spin, float(mount.lifts)
    slot.radius_m, slot.area_m2, slot.solidity = rotor.radius_m, mount.area_m2, mount.solidity
    slot.speed_radps, slot.twist_rad, slot.lift_slope = rotor.speed_radps, rotor.twist_rad, rotor.lift_slope
    slot.profile_drag, slot.induced_factor = rotor.profile_drag, rotor.induced_factor
    slot.stall_loading, slot.unblocked = rotor.stall_loading, 1.0
    radius_m2 = rotor.radius_m * rotor.radius_m
    slot.lock_per_density = rotor.lift_slope * rotor.chord_m * radius_m2 * radius_m2 / rotor.flap_inertia_kgm2
    slot.inertia_kgm2 = rotor.blades * rotor.flap_inertia_kgm2
    # The centrifugal pull of a uniform blade, acting at its hinge.
    offset = rotor.hinge_offset_m / (rotor.radius_m - rotor.hinge_offset_m)
    slot.hub_stiffness_nm = 0.75 * offset * slot.inertia_kgm2 * rotor.speed_radps * rotor.speed_radps


def _fit_interference(airframe: Airframe, mounts: tuple[RotorMount, RotorMount]) -> None:
    first, second = airframe.first, airframe.second
    if second.lifts:
        apart_m = mounts[1].hub_m - mounts[0].hub_m
        first.wash_hovering, first.wash_forward, first.wash_backward = wash_from(apart_m, first.radius_m)
        second.wash_hovering, second.wash_forward, second.wash_backward = wash_from(
            apart_m * -1.0, first.radius_m
        )
    first.shared_wake = second.shared_wake = math.sqrt(
        1.0 + 0.5 * (first.wash_hovering + second.wash_hovering)
    )


def _fit_body(body: Body, spec: AircraftSpec) -> None:
    fuselage = spec.fuselage
    store(
        body.drag_area_m2, Vec3(fuselage.side_drag_area_m2, fuselage.drag_area_m2, fuselage.top_drag_area_m2)
    )
    # As if the side area were spread evenly from the nose to the tail.
    nose_m, tail_m = located(spec, fuselage.nose).y, located(spec, fuselage.tail).y
    body.gyration_m = math.sqrt((nose_m * nose_m + nose_m * tail_m + tail_m * tail_m) / 3.0)
    body.download = fuselage.download
    body.pitch_volume_m3, body.yaw_volume_m3 = fuselage.pitch_volume_m3, fuselage.yaw_volume_m3
    _fit_plate(body.fin, spec.fin, spec)
    body.rudder_rad = spec.fin.rudder_rad if spec.fin else 0.0
    _fit_plate(body.stabiliser, spec.stabiliser, spec)
    if spec.stabiliser and (schedule := spec.stabiliser.schedule):
        body.slow_incidence_rad = schedule.slow_incidence_rad
        body.slow_mps, body.fast_mps = schedule.slow_mps, schedule.fast_mps
    else:
        body.slow_incidence_rad, body.fast_mps = body.stabiliser.incidence_rad, 1.0


def _fit_plate(plate: Plate, surface: Surface | None, spec: AircraftSpec) -> None:
    if surface is None or surface.area_m2 == 0.0:
        return
    store(plate.centre_m, located(spec, surface.centre))
    plate.area_m2, plate.incidence_rad = surface.area_m2, surface.incidence_rad
    # Helmbold's formula, which holds down to the stubbiest surfaces.
    aspect = surface.span_m * surface.span_m / surface.area_m2
    plate.lift_slope = 2.0 * PI * aspect / (2.0 + math.sqrt(aspect * aspect + 4.0))


def _fit_drive(drive: Drive, spec: AircraftSpec) -> None:
    engine, speed_radps = spec.powerplant, spec.main_rotor.speed_radps
    drive.power_w = engine.engines * engine.power_each_w
    drive.transmission_limit_w, drive.accessories_w = engine.transmission_limit_w, engine.accessories_w
    drive.efficiency = 1.0 - engine.gearbox_loss
    drive.momentum_j = engine.drive_inertia_kgm2 * speed_radps * speed_radps
    drive.response_s, drive.heat_lapse = engine.response_s, engine.heat_lapse
    # Wear goes with the square of the excess, which at 110% is a hundredth.
    drive.wear_per_s = 100.0 / engine.over_torque_life_s
    drive.idle_flow_kgps = engine.engines * engine.idle_flow_each_kgps
    drive.flow_kg_per_j = (engine.full_flow_each_kgps - engine.idle_flow_each_kgps) / engine.power_each_w


def _fit_gear(gear: Undercarriage, spec: AircraftSpec) -> None:
    points = gear_points(spec)
    front_y_m, rear_y_m = points[0].y, points[-1].y
    stiffness = spec.mass.greatest_kg * GRAVITY_MPS2 / spec.gear.sag_m
    for index, point in enumerate(points):
        gear.x_m[index], gear.y_m[index], gear.z_m[index] = point
        # Each is as stiff as its share of the weight, so that all four sag alike.
        other_y_m = rear_y_m if point.y > 0.0 else front_y_m
        gear.stiffness_n_per_m[index] = 0.5 * stiffness * abs(other_y_m) / (front_y_m - rear_y_m)
    gear.damping_s = 2.0 * spec.gear.damping * math.sqrt(spec.gear.sag_m / GRAVITY_MPS2)
    gear.grip, gear.running_friction = spec.gear.grip, spec.gear.running_friction
    gear.sink_limit_mps = spec.gear.sink_limit_mps
