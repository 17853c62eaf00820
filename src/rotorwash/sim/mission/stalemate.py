"""Ends a sortie that the AI leads, once its flight has stood down with work that only it could do."""

from rotorwash.base.tables import column
from rotorwash.base.units import TICKS_PER_SECOND
from rotorwash.content.missions.terms import CARRYING
from rotorwash.protocol.frame import Readout
from rotorwash.sim.ai.leading import objectives_in_hand
from rotorwash.sim.mission.verdict import Verdict
from rotorwash.sim.model import Model
from rotorwash.sim.state.mission import NEVER
from rotorwash.sim.state.state import State

STANDS_DOWN_S = 120
# The other kinds end by their own clock, or by the flight's staying where it is.
_NEED_THE_FLIGHT = ("destroy", "point_attack", "reconnoitre", *CARRYING)


def judge_stalemate(model: Model, state: State, player: Readout) -> Verdict | None:
    """Each second. A person in the lead may take as long as the mission allows."""
    mission, is_led = state.mission, state.crews.tactics.leads and player.autopilot
    is_idle = is_led and player.on_ground and _is_all_still(model, state)
    left = (
        [each for each in objectives_in_hand(model, state) if each.kind in _NEED_THE_FLIGHT]
        if is_idle
        else []
    )
    mission.idle_s = mission.idle_s + 1 if left and not _is_a_trigger_to_come(model, state) else 0
    if mission.idle_s < STANDS_DOWN_S:
        return None
    detail = mission.tallies[model.scenario.objectives.index(left[0])].detail
    return "failure", f"The flight can do no more. {left[0].title}: {detail}"


def _is_all_still(model: Model, state: State) -> bool:
    """The flight is down, with any other aircraft that has passengers, and nobody is at work or waiting."""
    manifest, fleet = state.external.manifest, state.aircraft
    carriers = (each.aircraft for each in manifest.people if each.aircraft >= 0 and not each.is_crew)
    is_aloft = (column(fleet, "airborne_ticks") > 0) & (column(fleet, "alive") > 0.0)
    return not (
        is_aloft[[*model.cast.flight, *carriers]].any()
        or any(each.job for each in manifest.rigs)
        or any(each.goal_m for each in manifest.people)
        or any(each.cleared_tick == NEVER for each in state.traffic.requests)
    )


def _is_a_trigger_to_come(model: Model, state: State) -> bool:
    pairs = zip(model.scenario.triggers, state.mission.wires, strict=True)
    return any(
        wire.due_tick != NEVER or trigger.when.time_s * TICKS_PER_SECOND > state.tick
        for trigger, wire in pairs
    )
