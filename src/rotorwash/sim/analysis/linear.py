"""Trim and linear models of any aircraft, for the library's users."""

import os
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rotorwash.base.kernel import always_alike
from rotorwash.base.linear import product, solve
from rotorwash.base.tables import Table, as_array, column, dtype_of, joined, new_table
from rotorwash.base.trig import wrap_angle
from rotorwash.base.units import KNOT, TICK_S
from rotorwash.base.vector import (
    Quat,
    Vec3,
    attitude_from,
    axes_of,
    heading_of,
    into,
    out_of,
    pitch_of,
    quat,
    roll_of,
    store,
    store_quat,
    vec,
)
from rotorwash.content.techref.aircraft import AircraftSpec
from rotorwash.content.techref.catalogue import find_aircraft
from rotorwash.content.techref.profile import resolve_profile
from rotorwash.content.theatres.ground import Ground, level_ground
from rotorwash.sim.analysis.level_flight import LevelTrim, level_trim
from rotorwash.sim.analysis.steady import steady
from rotorwash.sim.flight.airframe import Airframe
from rotorwash.sim.flight.assembly import assemble
from rotorwash.sim.flight.loads import Surroundings
from rotorwash.sim.flight.step import fly
from rotorwash.sim.flight.trim import CONTROLS, FREE_AIR_M, ROTOR_STATES, Condition, TrimError, shortfall
from rotorwash.sim.state.aircraft import Aircraft
from rotorwash.sim.state.effects import new_effects

Floats = NDArray[np.float64]

_BODY = (
    *("forward_mps", "right_mps", "up_mps"),
    *("roll_rate_radps", "pitch_rate_radps", "yaw_rate_radps"),
    *("roll_rad", "pitch_rad", "heading_rad"),
    *("east_m", "north_m", "height_m"),
)
_ROTORS = {name.replace(".", "_"): name for name in (*ROTOR_STATES, "rotor_speed")} | {
    "engine_power_w": "torque_w"
}
_rotor_states = attrgetter(*_ROTORS.values())
_INPUTS = tuple(each.removeprefix("controls.") for each in CONTROLS)
_NUDGE = 1e-5
_HIGHEST_M, _FASTEST_KT = 11_000.0, 400.0


@dataclass(frozen=True, eq=False)
class LinearModel:
    """dx/dt = A x + B u, where x and u are the departures from `trim_state` and `trim_input`."""

    A: Floats
    B: Floats
    states: tuple[str, ...]
    inputs: tuple[str, ...]
    trim_state: Floats
    trim_input: Floats
    _bench: "_Bench" = field(repr=False)

    def full_response(self, inputs: ArrayLike) -> Floats:
        """What the full model does from the trim, given a row of u for each tick: a row of x after each."""
        rows = np.asarray(inputs, np.float64)
        if rows.ndim != 2 or rows.shape[1] != len(self.inputs) or not np.isfinite(rows).all():
            raise ValueError(f"inputs must be finite, with a row of {len(self.inputs)} for each tick")
        bench = self._bench
        steady = bench.flown(np.zeros_like(rows))
        return (bench.flown(rows) - steady)[:, : len(self.states)]


def trim(
    aircraft: str | os.PathLike[str],
    speed_kt: float = 0.0,
    *,
    mass_kg: float | None = None,
    altitude_m: float = 0.0,
    agl_m: float | None = None,
) -> LevelTrim:
    """Level flight in the standard atmosphere: by default crewed, half fuelled, and out of ground effect."""
    spec, mass_kg = _checked(aircraft, speed_kt, mass_kg, altitude_m, agl_m)
    return level_trim(spec, speed_kt, mass_kg, altitude_m, agl_m)


def linearize(
    aircraft: str | os.PathLike[str],
    speed_kt: float = 0.0,
    *,
    mass_kg: float | None = None,
    altitude_m: float = 0.0,
    agl_m: float | None = None,
    climb_mps: float = 0.0,
    rigid_body: bool = False,
) -> LinearModel:
    """About a trim that heads north. With `rigid_body`, the rotors and the engines settle at once."""
    spec, mass_kg = _checked(aircraft, speed_kt, mass_kg, altitude_m, agl_m)
    if not abs(climb_mps) <= 50.0:
        raise ValueError(f"climb_mps must be from -50 to 50, not {climb_mps}")
    airframe, agl_m = assemble(spec)[0], FREE_AIR_M if agl_m is None else agl_m
    condition = Condition(speed_kt * KNOT, altitude_m, agl_m=agl_m, climb_mps=climb_mps)
    trimmed = steady(airframe, mass_kg, condition)
    if lack := shortfall(airframe, trimmed.aircraft):
        raise TrimError(f"the {spec.name} cannot hold this trim: {lack}")
    bench = _Bench(airframe, trimmed.fleet, level_ground(altitude_m - agl_m))
    slopes, states = bench.slopes(), (*_BODY, *_ROTORS)
    if rigid_body:
        slow, fast, states = slice(len(_BODY)), slice(len(_BODY), len(states)), _BODY
        settled = slopes[slow] - product(slopes[slow, fast], solve(slopes[fast, fast], slopes[fast]))
        slopes = np.delete(settled, fast, axis=1)
    count = len(states)
    return LinearModel(
        slopes[:, :count], slopes[:, count:], states, _INPUTS, bench.state[:count], bench.input, bench
    )


class _Bench:
    """Flies one trimmed aircraft from states and inputs that are given as vectors."""

    def __init__(self, airframe: Airframe, trimmed: Table[Aircraft], ground: Ground) -> None:
        self._airframe, self._trimmed, self._ground = airframe, trimmed, ground
        self._fly, self._scratch, self._effects = (
            always_alike(fly),
            new_table(Surroundings, 1),
            new_effects(0),
        )
        self.state, self.input = _state_of(trimmed), np.array(as_array(trimmed)["controls"].item(0))

    def __reduce__(self) -> tuple[Any, ...]:
        """As bytes, since a table's class of rows cannot be pickled."""
        return _bench_from, (
            np.asarray(self._airframe).tobytes(),
            as_array(self._trimmed).tobytes(),
            self._ground,
        )

    def slopes(self) -> Floats:
        """Of each state's rate, by each state and then each input, from central differences over a tick."""
        point, count = np.concatenate([self.state, self.input]), len(self.state)
        nudges = np.diag(_NUDGE * np.maximum(np.abs(point), 1.0))

        def rates(at: Floats) -> Floats:
            fleet = self._posed(at[:count])
            before = _state_of(fleet)
            self._tick(fleet, at[count:])
            return (_state_of(fleet) - before) / TICK_S

        return np.column_stack(
            [(rates(point + each) - rates(point - each)) / (2.0 * each.max()) for each in nudges]
        )

    def flown(self, changes: Floats) -> Floats:
        fleet, states = self._posed(self.state), np.empty((len(changes), len(self.state)))
        for tick, controls in enumerate(np.clip(self.input + changes, (0.0, -1.0, -1.0, -1.0), 1.0)):
            self._tick(fleet, controls)
            states[tick] = _state_of(fleet)
        return states

    def _tick(self, fleet: Table[Aircraft], controls: Floats) -> None:
        as_array(fleet)["controls"] = tuple(controls)
        self._fly(self._airframe, fleet, self._scratch, self._ground, self._effects)

    def _posed(self, state: Floats) -> Table[Aircraft]:
        fleet: Table[Aircraft] = joined([self._trimmed])
        forward, right, up, rolling, pitching, yawing, roll, pitch, heading, *position = state[
            : len(_BODY)
        ].tolist()
        aircraft, attitude = fleet[0], attitude_from(heading, pitch, roll)
        store_quat(aircraft.attitude, attitude)
        store(aircraft.velocity_mps, out_of(axes_of(attitude), Vec3(right, forward, up)))
        store(aircraft.rates_radps, Vec3(pitching, rolling, -yawing))
        store(aircraft.position_m, Vec3(*position))
        for name, value in zip(_ROTORS.values(), state[len(_BODY) :], strict=True):
            column(fleet, name)[:] = value
        return fleet


def _bench_from(airframe: bytes, trimmed: bytes, ground: Ground) -> _Bench:
    airframes = np.frombuffer(airframe, dtype_of(Airframe)).copy()
    return _Bench(airframes[0], np.frombuffer(trimmed, dtype_of(Aircraft)).copy(), ground)


def _state_of(fleet: Table[Aircraft]) -> Floats:
    aircraft = fleet[0]
    # As Python's own floats, with which the trigonometry is several times as quick.
    attitude, velocity_mps = (
        Quat(*map(float, quat(aircraft.attitude))),
        Vec3(*map(float, vec(aircraft.velocity_mps))),
    )
    axes, rates = axes_of(attitude), vec(aircraft.rates_radps)
    right, forward, up = into(axes, velocity_mps)
    angles = roll_of(axes), pitch_of(axes), wrap_angle(heading_of(axes))
    rotors = _rotor_states(aircraft)
    return np.array(
        [forward, right, up, rates.y, rates.x, -rates.z, *angles, *vec(aircraft.position_m), *rotors]
    )


def _checked(
    aircraft: str | os.PathLike[str],
    speed_kt: float,
    mass_kg: float | None,
    altitude_m: float,
    agl_m: float | None,
) -> tuple[AircraftSpec, float]:
    spec = find_aircraft(os.fspath(aircraft))[1].spec(AircraftSpec)
    mass_kg = resolve_profile(spec, fuel=0.5).gross_mass_kg if mass_kg is None else mass_kg
    for name, value, low, high in (
        ("speed_kt", speed_kt, -_FASTEST_KT, _FASTEST_KT),
        ("mass_kg", mass_kg, 0.25 * spec.mass.empty_kg, 4.0 * spec.mass.greatest_kg),
        ("altitude_m", altitude_m, -500.0, _HIGHEST_M),
        ("agl_m", agl_m or 0.0, 0.0, FREE_AIR_M),
    ):
        if not low <= value <= high:
            raise ValueError(f"{name} must be from {low:,.0f} to {high:,.0f}, not {value}")
    return spec, mass_kg
