"""Trim: the controls and attitude at which one tick of the real flight model changes nothing."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rotorwash.base.errors import RotorwashError
from rotorwash.base.linear import Matrix, product, solve
from rotorwash.base.scalar import square
from rotorwash.base.tables import Table, as_array, column, joined, new_table
from rotorwash.base.trig import cos, sin
from rotorwash.base.units import KNOT, TICK_S
from rotorwash.base.vector import Vec3, attitude_from, axes_of, dot, into, length, store, store_quat, vec
from rotorwash.content.theatres.ground import level_ground
from rotorwash.sim.flight.airframe import Airframe
from rotorwash.sim.flight.gear import LIFT_OFF_TICKS
from rotorwash.sim.flight.loads import Surroundings
from rotorwash.sim.flight.performance import hover_inflow_mps, hover_pitch_rad, power_limit_w, weight_n
from rotorwash.sim.flight.step import fly
from rotorwash.sim.state.aircraft import Aircraft, Controls
from rotorwash.sim.state.effects import new_effects
from rotorwash.sim.world.atmosphere import air_at
from rotorwash.sim.world.wind import wind_at

CONTROLS = tuple(
    f"controls.{name}" for name in ("collective", "cyclic_forward", "cyclic_right", "pedal_right")
)
MOTION = tuple(f"{part}.{axis}" for part in ("velocity_mps", "rates_radps") for axis in "xyz")
ROTOR_STATES = tuple(
    f"{slot}.{name}"
    for slot in ("first", "second")
    for name in ("inflow_mps", "ring_mps", "flap_forward_rad", "flap_right_rad")
)
_ANGLES = ("pitch_rad", "roll_rad")
# Each of these settles where the rate of its partner is 0.
_FAST, _FAST_PARTNERS = (*ROTOR_STATES, "torque_w"), (*ROTOR_STATES, "rotor_speed")
_UNKNOWNS = (*CONTROLS, *_ANGLES, *_FAST)
_RATES = (*MOTION, *_FAST_PARTNERS)

FREE_AIR_M = 100_000.0
_NUDGE = 1e-6
_TOLERANCE, _ROUGHLY = 1e-8, 0.3
_MOST_ITERATIONS = 40
_GREATEST_CHANGE = 0.15
_FIRST_STEP_MPS = 1.0
# At no height, rounding must not put the gear into the ground.
_CLEAR_M = 0.001


class TrimError(RotorwashError):
    """No steady flight was found."""


class Condition(NamedTuple):
    airspeed_mps: float
    """True, level, and along the heading."""
    altitude_m: float
    heading_rad: float = 0.0
    agl_m: float = FREE_AIR_M
    climb_mps: float = 0.0
    sideways_mps: float = 0.0


class Trimmed(NamedTuple):
    fleet: Table[Aircraft]
    """One aircraft, in steady flight."""
    condition: Condition
    pitch_rad: float
    roll_rad: float

    @property
    def aircraft(self) -> Aircraft:
        return self.fleet[0]


def new_aircraft(dry_mass_kg: float, fuel_kg: float) -> Table[Aircraft]:
    """One aircraft in still air, with its rotors at speed."""
    fleet = new_table(Aircraft, 1)
    aircraft = fleet[0]
    aircraft.alive = aircraft.rotor_speed = aircraft.attitude.w = 1.0
    aircraft.throttle = aircraft.engines_running = aircraft.first.driven = aircraft.second.driven = 1.0
    aircraft.switches.vortex_ring = aircraft.switches.wind = 1.0
    aircraft.dry_mass_kg, aircraft.fuel_kg = dry_mass_kg, fuel_kg
    return fleet


def trim(airframe: Airframe, loaded: Table[Aircraft], condition: Condition) -> Trimmed:
    """`loaded` gives the mass and the weather. The controls and the power may come out past their limits."""
    values = _hover_guess(airframe, loaded[0], condition)
    fastest_mps = max(abs(condition.airspeed_mps), abs(condition.climb_mps), abs(condition.sideways_mps))
    stages = math.ceil(math.sqrt(fastest_mps / _FIRST_STEP_MPS))
    # Newton's method needs a near guess, so the speed is built up from a hover, slowly at first.
    for stage in range(stages + 1):
        share = square(stage / stages) if stages else 1.0
        partway = condition._replace(
            airspeed_mps=condition.airspeed_mps * share,
            climb_mps=condition.climb_mps * share,
            sideways_mps=condition.sideways_mps * share,
        )
        values = _converge(
            _Rig(airframe, loaded, partway), values, _TOLERANCE if stage == stages else _ROUGHLY
        )
    rig = _Rig(airframe, loaded, condition)
    before, after = rig.tick(_UNKNOWNS, values[None])
    for reading in ("sensed", "first", "second"):
        as_array(before)[reading] = as_array(after)[reading]
    return Trimmed(before, condition, *values[len(CONTROLS) : len(CONTROLS) + 2].tolist())


def shortfall(airframe: Airframe, aircraft: Aircraft) -> str:
    """Why a trimmed aircraft could not really fly so, or nothing if it could."""
    if aircraft.torque_w > (limit_w := power_limit_w(airframe, aircraft)):
        return f"it needs {aircraft.torque_w / 1e3:,.0f} kW and has {limit_w / 1e3:,.0f}"
    if length(vec(aircraft.sensed.air_mps)) > airframe.never_exceed_mps + 1e-6:
        return f"it may never exceed {airframe.never_exceed_mps / KNOT:.0f} kt"
    return control_at_stop(aircraft.controls)


def control_at_stop(controls: Controls) -> str:
    if not 0.0 <= controls.collective <= 1.0:
        return "the collective is past its stop"
    if max(abs(controls.cyclic_forward), abs(controls.cyclic_right)) > 1.0:
        return "the cyclic is past its stop"
    return "the pedals are past their stop" if abs(controls.pedal_right) > 1.0 else ""


def derivatives(airframe: Airframe, trimmed: Trimmed, inputs: Sequence[str]) -> Matrix:
    """How the rates of `MOTION` answer each input column, once the rotors and the engines have settled."""
    names = (*inputs, *_FAST, *_ANGLES)
    values = np.array(
        [*(column(trimmed.fleet, name)[0] for name in names[:-2]), trimmed.pitch_rad, trimmed.roll_rad]
    )
    _, jacobian = _Rig(airframe, trimmed.fleet, trimmed.condition).linearised(names, values)
    slow, split = len(MOTION), len(inputs)
    settling = solve(jacobian[slow:, split:-2], jacobian[slow:, :split])
    return jacobian[:slow, :split] - product(jacobian[:slow, split:-2], settling)


class _Rig(NamedTuple):
    """Flies copies of an aircraft for a tick, each with its own trial values."""

    airframe: Airframe
    loaded: Table[Aircraft]
    condition: Condition

    def linearised(self, names: Sequence[str], values: Matrix) -> tuple[Matrix, Matrix]:
        """The `_RATES` at these values, and their slopes by central differences."""
        nudges = _NUDGE * np.maximum(np.abs(values), 1.0)
        trials = np.vstack((values, values + np.diag(nudges), values - np.diag(nudges)))
        before, after = self.tick(names, trials)
        rates = np.array([(column(after, name) - column(before, name)) / TICK_S for name in _RATES])
        return rates[:, 0], (rates[:, 1 : len(names) + 1] - rates[:, len(names) + 1 :]) / (2.0 * nudges)

    def tick(self, names: Sequence[str], trials: Matrix) -> tuple[Table[Aircraft], Table[Aircraft]]:
        condition = self.condition
        ground = level_ground(condition.altitude_m - condition.agl_m)
        angles = list(map(tuple, trials[:, [names.index(name) for name in _ANGLES]].tolist()))
        # Few trials differ in attitude, and posing is the slow part.
        poses = {each: self._posed(*each) for each in dict.fromkeys(angles)}
        fleet = joined([poses[each] for each in angles])
        for name, values in zip(names, trials.T, strict=True):
            if name not in _ANGLES:
                column(fleet, name)[:] = values
        before = joined([fleet])
        column(fleet, "weather.gust_mps")[:] = 0.0
        fly(self.airframe, fleet, new_table(Surroundings, len(fleet)), ground, new_effects(0))
        return before, fleet

    def _posed(self, pitch_rad: float, roll_rad: float) -> Table[Aircraft]:
        condition, gear = self.condition, self.airframe.gear
        fleet: Table[Aircraft] = joined([self.loaded])
        aircraft = fleet[0]
        attitude = attitude_from(condition.heading_rad, pitch_rad, roll_rad)
        store_quat(aircraft.attitude, attitude)
        aircraft.airborne_ticks = LIFT_OFF_TICKS + 1
        places_m = np.array([gear.x_m, gear.y_m, gear.z_m]).T - vec(aircraft.centre_m)
        sky = into(axes_of(attitude), Vec3(0.0, 0.0, 1.0))
        legs_m = _CLEAR_M - min(dot(sky, Vec3(*place)) for place in places_m.tolist())
        aircraft.position_m.z = condition.altitude_m + legs_m
        east, north = sin(condition.heading_rad), cos(condition.heading_rad)
        ahead_mps, aside_mps = condition.airspeed_mps, condition.sideways_mps
        air_mps = Vec3(
            east * ahead_mps + north * aside_mps, north * ahead_mps - east * aside_mps, condition.climb_mps
        )
        store(aircraft.velocity_mps, air_mps + wind_at(aircraft, condition.agl_m + legs_m))
        return fleet


def _hover_guess(airframe: Airframe, aircraft: Aircraft, condition: Condition) -> Matrix:
    rotor, weight = airframe.first, weight_n(aircraft)
    density = air_at(condition.altitude_m, aircraft.weather.warmer_c).density
    inflow_mps = hover_inflow_mps(airframe, weight, density)
    own_mps = inflow_mps / (rotor.shared_wake * rotor.shared_wake)
    pitch_rad = hover_pitch_rad(airframe, weight, density)
    guess = {
        "controls.collective": (pitch_rad - rotor.pitch.rest_rad) / rotor.pitch.collective_rad,
        "first.inflow_mps": own_mps,
        "second.inflow_mps": own_mps,
        "torque_w": 1.5 * weight * inflow_mps,
    }
    return np.array([guess.get(name, 0.0) for name in _UNKNOWNS])


def _converge(rig: _Rig, values: Matrix, tolerance: float) -> Matrix:
    handled = len(CONTROLS) + len(_ANGLES)
    for _ in range(_MOST_ITERATIONS):
        rates, jacobian = rig.linearised(_UNKNOWNS, values)
        if np.abs(rates).max() < tolerance:
            return values
        try:
            change = solve(jacobian, -rates)
        except ZeroDivisionError:
            break
        values = values + change * (_GREATEST_CHANGE / max(np.abs(change[:handled]).max(), _GREATEST_CHANGE))
        if not np.abs(values[:handled]).max() < 4.0:
            break
    raise TrimError(
        "there is no steady flight: the blades stall, or the controls cannot balance the aircraft"
    )
