"""Why each objective that was not met was not."""

from collections.abc import Sequence
from typing import NamedTuple

from rotorwash.content.missions.objectives import Objective
from rotorwash.protocol.battle import Entity
from rotorwash.protocol.objectives import ObjectiveStatus, Standing
from rotorwash.records.recording import Recording

_MOST_NAMES = 4


class Result(NamedTuple):
    title: str
    primary: bool
    standing: Standing
    detail: str
    """The mission's own account of how far it got, and then who was left, unseen or lost."""


def results(recording: Recording, entities: Sequence[Entity]) -> list[Result]:
    """`entities` are as they ended. An objective that is still hidden is left out."""
    known = set(recording.battle["contacts"].keys.tolist())

    def result(status: ObjectiveStatus) -> Result:
        words = [status.detail]
        if status.standing != "met" and entities:
            groups = _culprits(recording.scenario.objectives[status.number], entities, known)
            words += (f"{label}: {_listed(recording, group)}" for label, group in groups.items() if group)
        return Result(status.title, status.primary, status.standing, "; ".join(filter(None, words)))

    return [result(status) for status in recording.changes.objectives[-1][1]]


def _culprits(objective: Objective, entities: Sequence[Entity], known: set[int]) -> dict[str, list[int]]:
    is_attack = objective.kind in ("destroy", "point_attack", "intercept")
    if not is_attack and objective.kind != "reconnoitre":
        return {"lost": [each for each in objective.entities if not entities[each].alive]}
    alive = [each for each in objective.entities if entities[each].alive]
    return {
        "found, and left standing": [each for each in alive if each in known and is_attack],
        "never found": [each for each in alive if each not in known and entities[each].present],
        "never appeared": [each for each in objective.entities if not entities[each].present],
    }


def _listed(recording: Recording, group: list[int]) -> str:
    names = ", ".join(recording.scenario.cast.entities[each].name for each in group[:_MOST_NAMES])
    return names if len(group) <= _MOST_NAMES else f"{names} and {len(group) - _MOST_NAMES:,} more"
