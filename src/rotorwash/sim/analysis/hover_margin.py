"""How much power and mass an aircraft has to spare in a hover out of ground effect, by trimming it."""

from contextlib import suppress
from typing import NamedTuple

from rotorwash.content.techref.aircraft import AircraftSpec
from rotorwash.sim.analysis.steady import steady
from rotorwash.sim.flight.airframe import Airframe
from rotorwash.sim.flight.assembly import assemble
from rotorwash.sim.flight.performance import power_limit_w
from rotorwash.sim.flight.trim import Condition, TrimError, control_at_stop

_MOST_STEPS, _NEAR_ENOUGH = 6, 0.001


class HoverMargin(NamedTuple):
    needed_w: float
    available_w: float
    heaviest_kg: float
    """The gross mass that would take all the power."""
    obstacle: str
    """What, other than power, keeps it from hovering."""

    @property
    def spare(self) -> float:
        """A share of the power that it has. It is negative if it needs more."""
        return 1.0 - self.needed_w / self.available_w


def hover_margin(spec: AircraftSpec, mass_kg: float, altitude_m: float, warmer_c: float) -> HoverMargin:
    """In still air. Raises `TrimError` where no hover exists, whatever the power."""
    airframe = assemble(spec)[0]
    first = trial = _hover(airframe, mass_kg, altitude_m, warmer_c)
    # Induced power goes as the mass to the power of 1.5, which is the first guess at the slope.
    slope_wpkg, heaviest_kg = 1.5 * first.needed_w / mass_kg, mass_kg
    with suppress(TrimError):
        for _ in range(_MOST_STEPS):
            if abs(trial.spare) < _NEAR_ENOUGH:
                break
            step_kg = max((trial.available_w - trial.needed_w) / slope_wpkg, -0.5 * heaviest_kg)
            last, trial = trial, _hover(airframe, heaviest_kg + step_kg, altitude_m, warmer_c)
            slope_wpkg, heaviest_kg = (trial.needed_w - last.needed_w) / step_kg, heaviest_kg + step_kg
    return first._replace(heaviest_kg=heaviest_kg)


def _hover(airframe: Airframe, mass_kg: float, altitude_m: float, warmer_c: float) -> HoverMargin:
    aircraft = steady(airframe, mass_kg, Condition(0.0, altitude_m), warmer_c=warmer_c).aircraft
    needed_w, available_w = float(aircraft.torque_w), float(power_limit_w(airframe, aircraft))
    return HoverMargin(needed_w, available_w, mass_kg, control_at_stop(aircraft.controls))
