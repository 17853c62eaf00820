"""Checks that an aircraft's figures, each sound alone, make a helicopter together."""

import functools
import math
from collections.abc import Iterator

from rotorwash.base.units import DEGREE, GRAVITY_MPS2
from rotorwash.content.techref.aircraft import AircraftSpec
from rotorwash.content.techref.geometry import gear_points, rotor_mounts

Finding = tuple[tuple[str, ...], str]

_PARTS_OF_LAYOUTS = {
    ("tail_rotor",): ("tail-rotor",),
    ("twin_rotor",): ("tandem", "coaxial", "intermeshing"),
    ("controls", "tail_pitch_rad"): ("tail-rotor",),
    ("controls", "differential_collective_rad"): ("tandem", "coaxial", "intermeshing"),
    ("controls", "differential_cyclic_rad"): ("tandem", "intermeshing"),
}
_SEA_LEVEL_DENSITY = 1.225
_FASTEST_TIP_MPS = 300.0
_SECOND_ROTOR = 1.07
# Published inertias are rough, so they may pass what a real body allows by this much.
_ROUGHNESS = 1.25


def aircraft_faults(spec: AircraftSpec) -> Iterator[Finding]:
    """Each fault, with the path of the figure to blame."""
    if misfits := list(_parts(spec)):
        yield from misfits
        return
    yield from _orderings(spec)
    yield from _twins(spec)
    # What a faulty rotor can lift is beside the point.
    yield from list(_rotors(spec)) or _lift(spec)
    yield from _stance(spec)


def _parts(spec: AircraftSpec) -> Iterator[Finding]:
    for path, layouts in _PARTS_OF_LAYOUTS.items():
        is_given = functools.reduce(getattr, path, spec) is not None
        if spec.layout in layouts and not is_given:
            yield path, f"missing or PENDING; the {spec.layout} layout needs it"
        elif is_given and spec.layout not in layouts:
            yield path, f'the {spec.layout} layout has none; if it is inherited, set it to "none"'


def _twins(spec: AircraftSpec) -> Iterator[Finding]:
    first, second = rotor_mounts(spec)
    apart, radius_m = second.hub_m - first.hub_m, first.rotor.radius_m
    if spec.layout == "tail-rotor" and -apart.y < 0.8 * radius_m:
        yield ("tail_rotor", "hub"), "must be behind the main rotor's disc"
    if spec.layout == "tandem" and not (first.hub_m.y > 0.0 > second.hub_m.y and -apart.y > 0.5 * radius_m):
        yield ("twin_rotor", "hub"), "a tandem's main rotor is well ahead of its centre, and its twin behind"
    if spec.layout == "coaxial" and max(abs(apart.x), abs(apart.y)) > 0.1 * radius_m:
        yield ("twin_rotor", "hub"), "a coaxial's two hubs are on one shaft"
    if spec.layout == "intermeshing" and abs(apart.x) < 0.02 * radius_m:
        yield ("twin_rotor", "hub"), "intermeshing rotors stand side by side, so their buttlines must differ"


def _orderings(spec: AircraftSpec) -> Iterator[Finding]:
    mass, engine = spec.mass, spec.powerplant
    if mass.greatest_kg <= mass.empty_kg + mass.crew * mass.crew_member_kg:
        yield ("mass", "greatest_kg"), "must be more than the empty mass with the crew"
    product = mass.roll_yaw_product_kgm2
    if product * product >= 0.5 * mass.roll_inertia_kgm2 * mass.yaw_inertia_kgm2:
        yield ("mass", "roll_yaw_product_kgm2"), "is too large for the roll and yaw inertias"
    inertias = {
        key: getattr(mass, key) for key in ("roll_inertia_kgm2", "pitch_inertia_kgm2", "yaw_inertia_kgm2")
    }
    least, middle, greatest = sorted(inertias, key=inertias.__getitem__)
    if inertias[greatest] > _ROUGHNESS * (inertias[least] + inertias[middle]):
        yield ("mass", greatest), "no body has one inertia greater than the sum of the other two"
    blades_kgm2 = spec.main_rotor.blades * spec.main_rotor.flap_inertia_kgm2 * (2 if spec.twin_rotor else 1)
    if engine.drive_inertia_kgm2 < 0.5 * blades_kgm2:
        yield (
            ("powerplant", "drive_inertia_kgm2"),
            f"is far less than the blades' own {blades_kgm2:,.0f} kg m²",
        )
    if spec.controls.collective_high_rad <= spec.controls.collective_low_rad:
        yield ("controls", "collective_high_rad"), "must be more than the low end"
    if spec.controls.cyclic_is_full_mps <= spec.controls.cyclic_comes_in_mps:
        yield ("controls", "cyclic_is_full_mps"), "must be more than the speed at which it comes in"
    if engine.full_flow_each_kgps < engine.idle_flow_each_kgps:
        yield ("powerplant", "full_flow_each_kgps"), "must be at least the idle flow"
    schedule = spec.stabiliser.schedule if spec.stabiliser else None
    if schedule and schedule.fast_mps <= schedule.slow_mps:
        yield ("stabiliser", "schedule", "fast_mps"), "must be more than the slow speed"


def _rotors(spec: AircraftSpec) -> Iterator[Finding]:
    for key, rotor in (("main_rotor", spec.main_rotor), ("tail_rotor", spec.tail_rotor)):
        if rotor is None:
            continue
        if (tip_mps := rotor.speed_radps * rotor.radius_m) > _FASTEST_TIP_MPS:
            cause = (
                f"with this radius the tips move at {tip_mps:.0f} m/s; the limit is {_FASTEST_TIP_MPS:.0f}"
            )
            yield (key, "speed_radps"), cause
        if rotor.hinge_offset_m > 0.3 * rotor.radius_m:
            yield (key, "hinge_offset_m"), "must be under 30% of the radius"


def _lift(spec: AircraftSpec) -> Iterator[Finding]:
    lifting = [mount for mount in rotor_mounts(spec) if mount.lifts]
    rotor, area_m2 = spec.main_rotor, len(lifting) * lifting[0].area_m2
    tip_mps = rotor.speed_radps * rotor.radius_m
    most_kg = rotor.stall_loading * lifting[0].solidity * _SEA_LEVEL_DENSITY * area_m2 * tip_mps * tip_mps
    most_kg /= GRAVITY_MPS2
    if most_kg < spec.mass.empty_kg:
        yield (
            ("main_rotor", "radius_m"),
            f"with this radius, chord and speed the blades stall at {most_kg:,.0f} kg, "
            f"and cannot lift the empty airframe of {spec.mass.empty_kg:,.0f} kg",
        )
        return
    weight_n = spec.mass.empty_kg * GRAVITY_MPS2
    least_w = rotor.induced_factor * weight_n * math.sqrt(weight_n / (2.0 * _SEA_LEVEL_DENSITY * area_m2))
    loading = rotor.stall_loading * spec.mass.empty_kg / most_kg
    pitch_rad = 6.0 * loading / rotor.lift_slope + 1.5 * least_w / (weight_n * tip_mps)
    if not spec.controls.collective_low_rad < pitch_rad < spec.controls.collective_high_rad:
        key = "collective_high_rad" if pitch_rad > spec.controls.collective_low_rad else "collective_low_rad"
        cause = (
            f"the lever's travel must take in {pitch_rad / DEGREE:.1f}°, at which the empty airframe hovers"
        )
        yield ("controls", key), cause
    engine = spec.powerplant
    # Twin rotors lose a little to each other, and a tail rotor takes its own power.
    profile_w = 0.125 * rotor.profile_drag * tip_mps * weight_n / loading
    rotors_w = (least_w * (1.0 + 1.5 * spec.fuselage.download) + profile_w) * _SECOND_ROTOR
    least_w = (rotors_w + engine.accessories_w) / (1.0 - engine.gearbox_loss)
    powers = {"power_each_w": engine.engines * engine.power_each_w}
    powers["transmission_limit_w"] = engine.transmission_limit_w
    for key, power_w in powers.items():
        if power_w < least_w:
            cause = f"lifting the empty airframe takes over {least_w / 1e3:,.0f} kW"
            yield ("powerplant", key), f"gives {power_w / 1e3:,.0f} kW, and {cause}"


def _stance(spec: AircraftSpec) -> Iterator[Finding]:
    _, front, _, rear = gear_points(spec)
    if front.y <= 0.0:
        yield ("gear", "front"), "must be ahead of the centre of gravity"
    if rear.y >= 0.0:
        yield ("gear", "rear"), "must be behind the centre of gravity"
    if max(front.z, rear.z) >= 0.0:
        yield ("gear",), "must be below the centre of gravity"
    if max(front.x, rear.x) <= 0.0:
        yield ("gear",), "the front or the rear pair needs a buttline above 0, or the aircraft falls over"
