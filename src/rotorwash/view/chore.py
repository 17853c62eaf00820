"""The player's own work with people and cargo, as the instruments and the cameras need it."""

import math
from typing import NamedTuple

from rotorwash.protocol.frame import Frame, HoverUnmet
from rotorwash.protocol.messages import PLAYER
from rotorwash.protocol.work import Job, LoadSeen, RigSeen

JOB_NAMES: dict[Job, str] = {
    "pick_up": "Pick up",
    "drop_off": "Drop off",
    "hoist": "Hoist",
    "rope_down": "Fast rope",
    "lift": "Hook on",
    "deliver": "Set down",
}
LANDED_JOBS: tuple[Job, ...] = ("pick_up", "drop_off")
_NEAR_M = 600.0


class Chore(NamedTuple):
    rig: RigSeen
    load: LoadSeen | None
    """The one on the hook."""
    spot_m: tuple[float, float] | None
    """Of the job in hand, or of a wanted one that is near."""
    range_m: float
    """To that spot, or 0 with none."""

    @property
    def is_hovered(self) -> bool:
        return is_hovered(self.rig)

    def lacks(self, condition: HoverUnmet) -> bool:
        return bool(self.rig.unmet & condition.value)


def is_hovered(rig: RigSeen) -> bool:
    """Whether a job is in hand that the gate holds up."""
    return rig.job is not None and rig.job not in LANDED_JOBS


def chore_of(frame: Frame) -> Chore | None:
    """None with nothing in the mission that it could carry, or once the aircraft is lost."""
    if not frame.work.rigs or not (now := frame.readout()).alive:
        return None
    rig = frame.work.rigs[PLAYER]
    # A gunship has no part in the rescue of a crew that comes down beside it.
    if not (frame.work.loads or rig.passengers or rig.free_seats or rig.free_litters):
        return None
    load = frame.work.loads[rig.load] if rig.load >= 0 else None
    range_m = math.dist(rig.spot_m, (now.x_m, now.y_m)) if rig.spot_m else 0.0
    if rig.job or (range_m < _NEAR_M and _is_wanted(frame, rig)):
        return Chore(rig, load, rig.spot_m, range_m)
    return Chore(rig, load, None, 0.0)


def _is_wanted(frame: Frame, rig: RigSeen) -> bool:
    """A crew also offers to take back what it has delivered, and nothing should lead the pilot to that."""
    if rig.offer == "lift":
        return not any(each.delivered_to and (each.x_m, each.y_m) == rig.spot_m for each in frame.work.loads)
    if rig.offer in ("hoist", "pick_up"):
        there = (each for each in frame.work.people if each.is_waiting and (each.x_m, each.y_m) == rig.spot_m)
        return any(rig.free_litters if each.is_lying else rig.free_seats for each in there)
    return rig.offer == "deliver"


def worst_left_s(frame: Frame) -> float:
    """Until the first of the known casualties dies, or 0 with none."""
    return min((each.left_s for each in frame.work.people if each.is_known and each.left_s), default=0.0)
