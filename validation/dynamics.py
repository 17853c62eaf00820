"""How the aircraft answer their controls: stability derivatives, and steps flown with no assists."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rotorwash.base.kernel import always_alike
from rotorwash.base.tables import as_array, new_table
from rotorwash.base.units import INCH, KNOT, TICKS_PER_SECOND
from rotorwash.base.vector import attitude_from, axes_of
from rotorwash.content.techref.profile import resolve_profile
from rotorwash.content.theatres.ground import level_ground
from rotorwash.sim.analysis.steady import steady
from rotorwash.sim.flight.loads import Surroundings
from rotorwash.sim.flight.step import fly
from rotorwash.sim.flight.trim import CONTROLS, MOTION, Condition, derivatives
from rotorwash.sim.state.effects import new_effects
from validation.bench import airframe_of, read, spec_of

STEP_SHARE = 0.05
# The reference counts centimetres of control. These whole travels of the OH-6A's are our estimates.
OH6_TRAVEL_CM = {
    "collective": 9.4 * INCH * 100,
    "long": 12.6 * INCH * 100,
    "lat": 11.5 * INCH * 100,
    "pedal": 7.5 * INCH * 100,
}
MAIN_TERMS = ("Z w", "M q", "L p", "N r", "Z collective", "M long", "L lat", "N pedal")

_ROWS = ("X", "Y", "Z", "L", "M", "N")
COLUMNS = ("u", "v", "w", "p", "q", "r", *OH6_TRAVEL_CM)
# From right, forward and up to the reference's forward, right and down.
_TO_AERONAUTICAL = np.array([[0.0, 1.0, 0.0], [1.0, 0.0, 0.0], [0.0, 0.0, -1.0]])


class Derivative(NamedTuple):
    name: str
    reference: float
    model: float


def oh6_derivatives(speed_kt: float) -> list[Derivative]:
    """All sixty, in the reference's body axes, signs and units."""
    airframe = airframe_of("oh-6a")
    trimmed = steady(airframe, 1157.0, Condition(speed_kt * KNOT, 0.0))
    into_body = np.array(axes_of(attitude_from(0.0, trimmed.pitch_rad, trimmed.roll_rad)))
    turn = np.zeros((6, 6))
    turn[:3, :3], turn[3:, 3:] = _TO_AERONAUTICAL @ into_body, _TO_AERONAUTICAL
    response = turn @ derivatives(airframe, trimmed, (*MOTION, *CONTROLS))
    # Its stick is positive forward, and its pedal positive to the left.
    per_cm = np.array([1.0, 2.0, 2.0, -2.0]) / list(OH6_TRAVEL_CM.values())
    model = np.hstack((response[:, :6] @ turn.T, response[:, 6:] * per_cm))
    table = read("oh6a_derivatives")
    found = []
    for row in np.flatnonzero(table["airspeed_kt"] == speed_kt):
        letter = table["row"][row][0]
        for key, column in table.items():
            if key.startswith("per_"):
                cause = key.split("_")[1]
                value = model[_ROWS.index(letter), COLUMNS.index(cause)]
                found.append(Derivative(f"{letter} {cause}", column[row], value))
    return found


def step_response(aircraft: str, control: str, seconds: float, share: float = STEP_SHARE) -> NDArray[Any]:
    """The aircraft's state at each tick, after one control is moved by a share of its travel in a hover."""
    spec, airframe = spec_of(aircraft), airframe_of(aircraft)
    fleet = steady(airframe, resolve_profile(spec, fuel=1.0).gross_mass_kg, Condition(0.0, 0.0)).fleet
    as_array(fleet)["controls"][control] += share if control == "collective" else 2.0 * share
    scratch, ground, effects = new_table(Surroundings, 1), level_ground(-10_000.0), new_effects(0)
    rows, advance = as_array(fleet).repeat(round(seconds * TICKS_PER_SECOND)), always_alike(fly)
    for row in rows.view("u1").reshape(len(rows), -1):
        row[:] = as_array(fleet).view("u1")
        advance(airframe, fleet, scratch, ground, effects)
    return rows
