"""Joins things whose symbols would lie on each other on the map."""

import math
from collections import defaultdict
from collections.abc import Container, Iterable
from typing import NamedTuple

from rotorwash.view.drawing.sketch import Point
from rotorwash.view.knowledge import Known

# A rifle can be fired at a helicopter too, but a ring round every squad would hide those that matter.
AIR_DEFENCES = ("missile_team", "towed_gun", "gun_vehicle", "missile_vehicle")


class Clump(NamedTuple):
    thing: Known
    """The one that stands for them all."""
    place: Point
    members: int


def join(clumps: list[Clump], new: Clump, within: float) -> None:
    for index, clump in enumerate(clumps):
        if math.dist(new.place, clump.place) < within:
            clumps[index] = Clump(clump.thing, clump.place, clump.members + new.members)
            return
    clumps.append(new)


def of_like_things(shown: Iterable[tuple[Known, Point]], apart: Container[int], radius: float) -> list[Clump]:
    """One that is in sight stands for the rest. The entities that are `apart` are never joined."""
    kinds: defaultdict[object, list[Clump]] = defaultdict(list)
    for thing, place in sorted(shown, key=lambda each: not each[0].in_sight):
        kind = thing.entity if thing.entity in apart else (thing.side, thing.look, thing.destroyed)
        join(kinds[kind], Clump(thing, place, 1), 2.0 * radius)
    return [clump for clumps in kinds.values() for clump in clumps]


def of_each_side(clumps: list[Clump], apart: Container[int], radius: float) -> list[Clump]:
    """For a view from afar. What most endangers a helicopter stands for the rest, and hides any wreck."""
    sides: defaultdict[object, list[Clump]] = defaultdict(list)
    wrecks: list[Clump] = []
    for clump in sorted(clumps, key=_rank):
        if (thing := clump.thing).destroyed and thing.entity not in apart:
            join(wrecks, clump, 2.0 * radius)
        else:
            join(sides[thing.entity if thing.entity in apart else thing.side], clump, 2.2 * radius)
    kept = [clump for side in sides.values() for clump in side]
    return kept + [
        wreck for wreck in wrecks if all(math.dist(wreck.place, each.place) > 1.6 * radius for each in kept)
    ]


def _rank(clump: Clump) -> tuple[bool, bool, int]:
    return clump.thing.look not in AIR_DEFENCES, clump.thing.look != "helicopter", -clump.members
