"""The rotor model against rotors on rigs and in wind tunnels. Each rig is built as a bare aircraft."""

import math

import numpy as np
from msgspec.structs import replace

from rotorwash.base.units import FOOT, GRAVITY_MPS2, HORSEPOWER
from rotorwash.content.techref.aircraft import Place
from rotorwash.sim.analysis.steady import steady
from rotorwash.sim.flight import blades
from rotorwash.sim.flight.airframe import Airframe
from rotorwash.sim.flight.assembly import assemble
from rotorwash.sim.flight.trim import Condition
from rotorwash.sim.world.atmosphere import SEA_LEVEL_DENSITY
from validation.bench import Comparison, Series, airframe_of, read, spec_of

_TIP_MPS = 500 * FOOT
_LOCK_NUMBER = 4.0


def _rig(
    like: str,
    radius_m: float,
    solidity: float,
    apart_m: tuple[float, float],
    drag_area_m2: float,
    **blade: float,
) -> Airframe:
    """Two untwisted two-bladed rotors, the second `apart_m` aft of and below the first."""
    spec, (aft_m, below_m) = spec_of(like), apart_m
    chord_m = solidity * math.pi * radius_m / 2.0
    rotor = replace(
        spec.main_rotor,
        hub=Place(station_m=-0.5 * aft_m, waterline_m=1.0),
        radius_m=radius_m,
        blades=2,
        chord_m=chord_m,
        speed_radps=_TIP_MPS / radius_m,
        twist_rad=0.0,
        lean_forward_rad=0.0,
        hinge_offset_m=0.0,
        flap_inertia_kgm2=SEA_LEVEL_DENSITY
        * spec.main_rotor.lift_slope
        * chord_m
        * radius_m**4
        / _LOCK_NUMBER,
        **blade,
    )
    twin = replace(
        spec.twin_rotor, hub=Place(station_m=0.5 * aft_m, waterline_m=1.0 - below_m), lean_forward_rad=0.0
    )
    bare = dict.fromkeys(
        ("side_drag_area_m2", "top_drag_area_m2", "download", "pitch_volume_m3", "yaw_volume_m3"), 0.0
    )
    fuselage = replace(spec.fuselage, drag_area_m2=drag_area_m2, **bare)
    mass = replace(spec.mass, centre=Place(station_m=0.0, waterline_m=0.0))
    built = replace(
        spec, main_rotor=rotor, twin_rotor=twin, fuselage=fuselage, mass=mass, fin=None, stabiliser=None
    )
    airframe = assemble(built)[0]
    airframe.first.reverser = airframe.second.reverser = 0.0
    return airframe


def harrington() -> Comparison:
    table = read("harrington_coaxial_hover")
    thrusts, torques = 1e-4 * table["CT_x1e4"], 1e-5 * table["CQ_x1e5"]
    alone, solidity = table["configuration"] == "single", 0.027
    # The blades' two coefficients come from the tests of one rotor alone, and not from the coaxial's.
    lift_drag = [
        blades.blade_drag(0.0, each / solidity, 0.0, 0.0) * solidity / 8.0 for each in thrusts[alone]
    ]
    terms = np.column_stack((np.full(alone.sum(), solidity / 8.0), np.sqrt(thrusts[alone] ** 3 / 2.0)))
    drag, factor = np.linalg.lstsq(terms, torques[alone] - lift_drag)[0]
    airframe = _rig(
        "ka-32", 12.5 * FOOT, solidity, (0.0, 2.33 * FOOT), 0.0, profile_drag=drag, induced_factor=factor
    )
    scale_n = SEA_LEVEL_DENSITY * airframe.first.area_m2 * _TIP_MPS**2
    model = []
    for thrust in thrusts[~alone]:
        aircraft = steady(airframe, thrust * scale_n / GRAVITY_MPS2, Condition(0.0, 0.0)).aircraft
        model.append(1e5 * (aircraft.first.power_w + aircraft.second.power_w) / (scale_n * _TIP_MPS))
    series = [Series("", table["CT_x1e4"][~alone], table["CQ_x1e5"][~alone], model)]
    remark = "The blades are fitted to the single rotor, and the interference's form to these tests."
    return Comparison("Coaxial hover torque", "CT × 10⁴", "CQ × 10⁵", series, fitted=True, remark=remark)


def castles_gray(fastest: float = 1.5) -> Comparison:
    table = read("castles_gray_vertical_descent")
    chosen = table["descent_rate_over_vh"] <= fastest
    descents, inflows = table["descent_rate_over_vh"][chosen], table["induced_velocity_over_vh"][chosen]
    airframe, curve = airframe_of("uh-60a"), []
    for descent_mps in np.arange(0.0, 11.8 * fastest + 0.5, 0.5):
        aircraft = steady(airframe, 7000.0, Condition(0.0, 0.0, climb_mps=-descent_mps)).aircraft
        rotor = aircraft.first
        hover_mps = math.sqrt(rotor.thrust_n / (2.0 * SEA_LEVEL_DENSITY * airframe.first.area_m2))
        induced_mps = airframe.first.induced_factor * rotor.inflow_mps + rotor.ring_mps
        curve.append((descent_mps / hover_mps, induced_mps / hover_mps))
    series = [Series("", descents, inflows, np.interp(descents, *np.transpose(curve)))]
    remark = "The UH-60A, trimmed in vertical descents, against Castles and Gray's model rotor."
    labels = ("Descent over hover inflow", "Inflow over hover inflow")
    return Comparison("Inflow in descent", *labels, series, fitted=True, remark=remark)


def dingeldein() -> Comparison:
    names, advances, powers = read("dingeldein_tandem").values()
    radius_m = 7.5 * FOOT
    airframe = _rig("ch-47d", radius_m, 0.054, (2.0 * radius_m, 0.0), 2.0 * FOOT**2)
    mass_kg = 2.0 * 0.0034 * SEA_LEVEL_DENSITY * airframe.first.area_m2 * _TIP_MPS**2 / GRAVITY_MPS2
    series = []
    for name, label, front, rear in (
        ("tandem_total", "Both", 1, 1),
        ("rear_rotor", "Rear", 0, 1),
        ("front_rotor", "Front", 1, 0),
    ):
        x = advances[names == name]
        trims = (steady(airframe, mass_kg, Condition(each * _TIP_MPS, 0.0)).aircraft for each in x)
        model = [(front * each.first.power_w + rear * each.second.power_w) / HORSEPOWER for each in trims]
        series.append(Series(label, x, powers[names == name], model))
    remark = "Dingeldein's rotors helped each other in a hover, which this model does not predict."
    return Comparison("Tandem rotor power", "Advance ratio", "hp", series, fitted=True, remark=remark)
