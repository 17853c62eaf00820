"""Whole aircraft in trim, against flight tests, manuals and other simulators."""

import math
from typing import Any, NamedTuple

import numpy as np

from rotorwash.base.units import FOOT, GRAVITY_MPS2, HORSEPOWER, INCH, KNOT, POUND
from rotorwash.sim.analysis.steady import steady
from rotorwash.sim.flight.airframe import Airframe
from rotorwash.sim.flight.assembly import assemble
from rotorwash.sim.flight.drivetrain import fuel_flow_kgps
from rotorwash.sim.flight.trim import FREE_AIR_M, Condition, TrimError, Trimmed, shortfall
from rotorwash.sim.world.atmosphere import air_at
from validation.bench import USER_AIRCRAFT, Comparison, Series, airframe_of, greatest, read, spec_of

_UH60_STATION_IN = 358.0
_UH60_FORWARD_STATION_IN = 347.0
_TORQUE_TOLERANCE, _ATTITUDE_TOLERANCE, _CONTROL_TOLERANCE = 3.0, 1.5, 5.0


def _uh60_power_coefficient(thrust: float, advance: float, altitude_m: float, station_in: float) -> float:
    airframe = airframe_of("uh-60a")
    tip_mps = airframe.first.speed_radps * airframe.first.radius_m
    scale_n = air_at(altitude_m, 0.0).density * airframe.first.area_m2 * tip_mps**2
    condition, aft_m = Condition(advance * tip_mps, altitude_m), (station_in - _UH60_STATION_IN) * INCH
    trimmed = steady(airframe, 1e-4 * thrust * scale_n / GRAVITY_MPS2, condition, aft_m)
    return 1e5 * trimmed.aircraft.torque_w / (scale_n * tip_mps)


def uh60_hover() -> Comparison:
    thrusts, powers = read("uh60a_hover_oge_power").values()
    model = [_uh60_power_coefficient(each, 0.0, 0.0, _UH60_STATION_IN) for each in thrusts]
    series = [Series("", thrusts, powers, model)]
    return Comparison("UH-60A hover power", "CT × 10⁴", "CP × 10⁵", series, "%", _TORQUE_TOLERANCE, True)


def uh60_level() -> Comparison:
    thrusts, advances, powers = read("uh60a_level_power").values()
    series = []
    for thrust in np.unique(thrusts):
        x = advances[thrusts == thrust]
        model = [_uh60_power_coefficient(thrust, each, 1730.0, _UH60_FORWARD_STATION_IN) for each in x]
        series.append(Series(f"CT {thrust:g} × 10⁻⁴", x, powers[thrusts == thrust], model))
    return Comparison("UH-60A level power", "Advance ratio", "CP × 10⁵", series, "%", _TORQUE_TOLERANCE, True)


def uh60_ground_effect() -> Comparison:
    heights_ft, _, ratios = read("uh60a_ground_effect").values()

    def torque_w(agl_m: float) -> float:
        return steady(
            airframe_of("uh-60a"), 16_000 * POUND, Condition(0.0, 0.0, agl_m=agl_m)
        ).aircraft.torque_w

    series = [
        Series("", heights_ft, ratios, [torque_w(each * FOOT) / torque_w(FREE_AIR_M) for each in heights_ft])
    ]
    return Comparison(
        "UH-60A ground effect", "Wheel height, ft", "Torque over that in free air", series, "", 0.03
    )


class _Reference(NamedTuple):
    label: str
    speeds_kt: Any
    table: dict[str, Any]
    trims: list[Trimmed]


def _uh60_references() -> list[_Reference]:
    references = []
    for label, name, weight_lb, station_in, altitude_m in (
        ("GenHel", "genhel", 16_000, 351.0, 5250 * FOOT),
        ("Hilbert", "hilbert", 16_400, 360.4, 0.0),
    ):
        table = read(f"uh60a_level_trim_{name}")
        speeds_kt, aft_m = next(iter(table.values())), (station_in - _UH60_STATION_IN) * INCH
        conditions = (Condition(each * KNOT, altitude_m) for each in speeds_kt)
        trims = [steady(airframe_of("uh-60a"), weight_lb * POUND, each, aft_m) for each in conditions]
        references.append(_Reference(label, speeds_kt, table, trims))
    return references


def uh60_pitch() -> Comparison:
    series = [
        Series(label, speeds_kt, table["pitch_deg"], [math.degrees(each.pitch_rad) for each in trims])
        for label, speeds_kt, table, trims in _uh60_references()
    ]
    return Comparison("UH-60A pitch attitude", "Airspeed, kt", "Degrees", series, "°", _ATTITUDE_TOLERANCE)


def uh60_roll() -> Comparison:
    series = [
        Series(label, speeds_kt, table["roll_deg"], [math.degrees(each.roll_rad) for each in trims])
        for label, speeds_kt, table, trims in _uh60_references()
    ]
    remark = "At speed the references fly wings level with sideslip, and this model banks instead."
    return Comparison(
        "UH-60A bank", "Airspeed, kt", "Degrees", series, "°", _ATTITUDE_TOLERANCE, remark=remark
    )


def uh60_controls() -> Comparison:
    _, speeds_kt, table, trims = _uh60_references()[0]
    lever, forward, right, pedal = np.array([each.aircraft.controls.item() for each in trims]).T
    series = [
        Series("Collective", speeds_kt, table["collective_pct"], 100.0 * lever),
        Series("Stick aft", speeds_kt, table["long_stick_pct_from_full_fwd"], 50.0 - 50.0 * forward),
        Series("Stick right", speeds_kt, table["lat_stick_pct_from_full_left"], 50.0 + 50.0 * right),
        Series("Pedal right", speeds_kt, table["pedal_pct_from_full_left"], 50.0 + 50.0 * pedal),
    ]
    remark = "The real aircraft's mixing unit and rigging offsets are not modelled."
    title = "UH-60A control positions"
    return Comparison(
        title, "Airspeed, kt", "% of travel", series, " points", _CONTROL_TOLERANCE, remark=remark
    )


def _ah1s_shp(weight_lb: float, speed_kt: float, altitude_m: float) -> float:
    trimmed = steady(airframe_of("ah-1s"), weight_lb * POUND, Condition(speed_kt * KNOT, altitude_m))
    return trimmed.aircraft.torque_w / HORSEPOWER


def ah1s_hover() -> Comparison:
    weights_lb, _, powers = read("ah1s_hover_oge_torque").values()
    series = [Series("", weights_lb, powers, [_ah1s_shp(each, 0.0, 2600 * FOOT) for each in weights_lb])]
    return Comparison("AH-1S hover power", "Weight, lb", "shp", series, "%", _TORQUE_TOLERANCE, True)


def ah1s_level() -> Comparison:
    weights_lb, speeds_kt, _, powers = read("ah1s_cruise_torque").values()
    model = [_ah1s_shp(weight, speed, 750.0) for weight, speed in zip(weights_lb, speeds_kt, strict=True)]
    series = [Series("", speeds_kt, powers, model)]
    return Comparison("AH-1S level power", "Airspeed, kt", "shp", series, "%", _TORQUE_TOLERANCE, True)


def ah1s_fuel() -> Comparison:
    altitudes_ft, torques_psi, flows = read("ah1s_fuel_flow").values()
    drive, series = airframe_of("ah-1s").drive, []
    for altitude_ft in np.unique(altitudes_ft):
        chosen = altitudes_ft == altitude_ft
        power_w = torques_psi[chosen] / 56.0 * drive.transmission_limit_w
        flow_kgps = fuel_flow_kgps(drive, 1.0, power_w, air_at(altitude_ft * FOOT, 0.0))
        series.append(
            Series(f"{altitude_ft:,.0f} ft", torques_psi[chosen], flows[chosen], flow_kgps * 3600 / POUND)
        )
    return Comparison("AH-1S fuel flow", "Torque, psi", "lb/h", series, fitted=True)


def _can_fly(airframe: Airframe, mass_kg: float, condition: Condition, warmer_c: float = 0.0) -> bool:
    try:
        return not shortfall(airframe, steady(airframe, mass_kg, condition, warmer_c=warmer_c).aircraft)
    except TrimError:
        return False


def md500_ceilings() -> Comparison:
    airframe = airframe_of(USER_AIRCRAFT)

    def ceiling_ft(weight_lb: float, warmer_c: float, effect: str) -> float:
        agl_m = 3.5 * FOOT if effect == "IGE" else FREE_AIR_M
        return greatest(
            lambda ft: _can_fly(
                airframe, weight_lb * POUND, Condition(0.0, ft * FOOT, agl_m=agl_m), warmer_c
            ),
            0.0,
            20_000.0,
        )

    weights_lb, warmers_c, effects, ceilings = read("md500e_hover_ceiling").values()
    model = np.array([ceiling_ft(*row) for row in zip(weights_lb, warmers_c, effects, strict=True)])
    series = [
        Series(f"{effect}, ISA + {warmer_c:g}", weights_lb[chosen], ceilings[chosen], model[chosen])
        for effect in ("IGE", "OGE")
        for warmer_c in (0.0, 20.0)
        if (chosen := (effects == effect) & (warmers_c == warmer_c)).any()
    ]
    remark = "A user's file, based on the OH-6A. The engines' gain in the cold was set with these in view."
    return Comparison("MD 500E hover ceiling", "Weight, lb", "ft", series, " ft", fitted=True, remark=remark)


class Performance(NamedTuple):
    aircraft: str
    figure: str
    mass_kg: float
    published: float
    model: float
    limit: str


def performance(aircraft: str) -> list[Performance]:
    """Top speed in knots and best climb in feet a minute, at sea level, wherever one is published."""
    airframe, published = airframe_of(aircraft), spec_of(aircraft).published
    mass_kg, rows = published.mass_kg or 0.0, []
    if published.top_speed_mps:
        top_mps = greatest(lambda mps: _can_fly(airframe, mass_kg, Condition(mps, 0.0)), 40.0, 110.0)
        limit = shortfall(airframe, steady(airframe, mass_kg, Condition(top_mps + 0.1, 0.0)).aircraft)
        limit = "power" if "kW" in limit else "never-exceed speed" if "never" in limit else "controls"
        rows.append(
            Performance(
                aircraft, "Top speed, kt", mass_kg, published.top_speed_mps / KNOT, top_mps / KNOT, limit
            )
        )
    if published.climb_mps:

        def climb_mps(speed_mps: float) -> float:
            return greatest(
                lambda mps: _can_fly(airframe, mass_kg, Condition(speed_mps, 0.0, climb_mps=mps)), 0, 30
            )

        best_mps = max(climb_mps(speed_kt * KNOT) for speed_kt in (55, 65, 75))
        figures = (60.0 * published.climb_mps / FOOT, 60.0 * best_mps / FOOT)
        rows.append(Performance(aircraft, "Climb, ft/min", mass_kg, *figures, "power"))
    return rows


def service_ceiling(aircraft: str) -> list[Performance]:
    """Where the best climb has fallen to 100 feet a minute."""
    airframe, published = airframe_of(aircraft), spec_of(aircraft).published
    if not (published.ceiling_m and published.mass_kg):
        return []
    mass_kg = published.mass_kg

    def can_climb(altitude_m: float) -> bool:
        conditions = (Condition(kt * KNOT, altitude_m, climb_mps=100 * FOOT / 60) for kt in (70, 55, 85))
        return any(_can_fly(airframe, mass_kg, each) for each in conditions)

    figures = (published.ceiling_m / FOOT, greatest(can_climb, 2000.0, 10_000.0) / FOOT)
    return [Performance(aircraft, "Service ceiling, ft", mass_kg, *figures, "power")]


def unlimited_top_speed_kt(aircraft: str) -> float:
    """As if it had no never-exceed speed."""
    airframe, mass_kg = assemble(spec_of(aircraft))[0], spec_of(aircraft).published.mass_kg or 0.0
    airframe.never_exceed_mps = math.inf
    return greatest(lambda mps: _can_fly(airframe, mass_kg, Condition(mps, 0.0)), 40.0, 110.0) / KNOT
