"""Turns the kernels' effects into events, with each crash's cause in words."""

from rotorwash.base.errors import SimulationError
from rotorwash.base.tables import as_array
from rotorwash.base.units import DEGREE, KNOT
from rotorwash.protocol.events import Crashed, Event, Failed, LiftedOff, TouchedDown
from rotorwash.sim.state import effects as kinds
from rotorwash.sim.state.effects import Effects
from rotorwash.sim.state.mission import MissionState

_LANDING_BELOW_MPS = 40.0 * KNOT
_STRIKES = {
    kinds.ROTOR_STRIKE: ("rotor_strike", "The rotor"),
    kinds.TAIL_ROTOR_STRIKE: ("tail_rotor_strike", "The tail rotor"),
    kinds.AIRFRAME_STRIKE: ("airframe_strike", "The airframe"),
}


def drain_effects(effects: Effects, mission: MissionState) -> list[Event]:
    used = as_array(effects.used)["rows"]
    if not used[0]:
        return []
    events = [_event(*row) for row in as_array(effects.table)[: used[0]].tolist()]
    used[0] = 0
    for event in events:
        if isinstance(event, Crashed):
            mission.progress[event.aircraft].crash = event.detail
    return events


def _event(tick: int, aircraft: int, kind: int, figure: float, limit: float, speed_mps: float) -> Event:
    match kind:
        case kinds.LIFT_OFF:
            return LiftedOff(tick, aircraft)
        case kinds.TOUCHDOWN:
            return TouchedDown(tick, aircraft, figure)
        case kinds.OUT_OF_FUEL:
            return Failed(tick, aircraft, "fuel", "Out of fuel: the engines have stopped")
        case kinds.TRANSMISSION_FAILED:
            return Failed(tick, aircraft, "transmission", "The transmission has failed from over-torque")
        case kinds.NOT_FINITE:
            raise SimulationError(
                f"at tick {tick} the state of aircraft {aircraft} is no longer a finite number"
            )
        case kinds.HARD_LANDING if speed_mps < _LANDING_BELOW_MPS:
            return Crashed(
                tick, aircraft, "hard_landing", f"Hard landing: sink {figure:.1f} m/s, limit {limit:g}"
            )
        case kinds.HARD_LANDING:
            detail = f"Hit the ground at {speed_mps / KNOT:.0f} kt: sink {figure:.1f} m/s, limit {limit:g}"
            return Crashed(tick, aircraft, "ground_impact", detail)
        case kinds.ROLLOVER:
            return Crashed(
                tick, aircraft, "rollover", f"Rolled over: {figure / DEGREE:.0f}° of bank on the gear"
            )
    cause, part = _STRIKES[kind]
    detail = f"{part} struck the ground at {speed_mps / KNOT:.0f} kt, with {figure / DEGREE:.0f}° of tilt"
    return Crashed(tick, aircraft, cause, detail)
