"""Turns the kernels' effects into events, with each crash's cause in words."""

from collections.abc import Sequence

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
_OBSTACLES = {
    kinds.TREE_STRIKE: ("tree_strike", "a tree"),
    kinds.STRUCTURE_STRIKE: ("structure_strike", "a structure"),
    kinds.RUBBLE_STRIKE: ("rubble_strike", "rubble"),
}


def drain_effects(effects: Effects, mission: MissionState, names: Sequence[str] = ()) -> list[Event]:
    """`names` are the entities', to say who shot an aircraft down or flew into it."""
    used = as_array(effects.used)["rows"]
    if not used[0]:
        return []
    events = [_event(names, *row) for row in as_array(effects.table)[: used[0]].tolist()]
    used[0] = 0
    for event in events:
        if isinstance(event, Crashed):
            mission.progress[event.aircraft].crash = event.detail
    return events


def _event(
    names: Sequence[str], tick: int, aircraft: int, kind: int, figure: float, limit: float, speed_mps: float
) -> Event:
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
        case kinds.GYRO_NOT_FINITE:
            spoilt = ("eye spring", "body spring", "sway or heat")[int(figure)]
            raise SimulationError(
                f"at tick {tick} the {spoilt} of aircraft {aircraft}'s gyro is no longer a finite number"
            )
        case kinds.HARD_LANDING if speed_mps < _LANDING_BELOW_MPS:
            return Crashed(
                tick, aircraft, "hard_landing", f"Hard landing: sink {figure:.1f} m/s, limit {limit:g}"
            )
        case kinds.HARD_LANDING:
            detail = f"Hit the ground at {speed_mps / KNOT:.0f} kt: sink {figure:.1f} m/s, limit {limit:g}"
            return Crashed(tick, aircraft, "ground_impact", detail)
        case kinds.SHOT_DOWN:
            by = f" by {names[int(figure)]}" if 0 <= figure < len(names) else ""
            return Crashed(tick, aircraft, "shot_down", f"Shot down{by}")
        case kinds.MID_AIR:
            other = names[int(figure)] if 0 <= figure < len(names) else "another aircraft"
            return Crashed(tick, aircraft, "mid_air", f"Collided with {other} at {speed_mps / KNOT:.0f} kt")
        case kinds.DITCHED:
            detail = f"Ditched at {speed_mps / KNOT:.0f} kt, and sank"
            return Crashed(tick, aircraft, "ditched", detail)
        case _ if kind in _OBSTACLES:
            cause, obstacle = _OBSTACLES[kind]
            detail = f"{_STRIKES[int(figure)][1]} struck {obstacle} at {speed_mps / KNOT:.0f} kt"
            return Crashed(tick, aircraft, cause, detail)
        case kinds.ROLLOVER:
            return Crashed(
                tick, aircraft, "rollover", f"Rolled over: {figure / DEGREE:.0f}° of bank on the gear"
            )
    cause, part = _STRIKES[kind]
    detail = f"{part} struck the ground at {speed_mps / KNOT:.0f} kt, with {figure / DEGREE:.0f}° of tilt"
    return Crashed(tick, aircraft, cause, detail)
