"""Combat's scratch: chiefly the tables through which its kernels report to Python."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rotorwash.base.kernel import kernel
from rotorwash.base.tables import Table, new_table
from rotorwash.base.vector import StoredVec3, Vec3, store
from rotorwash.sim.combat.arsenal import Arsenal
from rotorwash.sim.state.battle import BattleState, Shot

# The kinds of note. What `other` and `detail` hold is beside each.
SPOTTED = 0  # the observer
FIRED = 1  # the target, the weapon
WITHHELD = 2
LOST = 3  # the target, the weapon × CAUSES + the cause
WARNED = 4  # the threat, the level
DOWN = 5
COLLIDED = 6  # the other entity
FRIGHTENED = 7  # the aircraft that it fears, or −1
SPENT = 8  # the mount, the weapon

LOST_SIGHT, LOST_FIELD, LOST_TO_DECOY, LOST_TARGET, CAUSES = 0, 1, 2, 3, 4
BALLISTIC_HIT, FRAGMENT_HIT, EXPLOSIVE_HIT, INCENDIARY_HIT = 1, 2, 3, 4
GRID = 64


class Note:
    kind: int
    entity: int
    other: int
    detail: int


class Blow:
    """A hit, before armour. On a structure it is what has told."""

    entity: int
    """For a structure, −1 less its id."""
    by: int
    weapon: int
    hit_type: int
    amount: float
    direction: StoredVec3


class Used:
    notes: int
    blows: int


class Scratch(NamedTuple):
    notes: Table[Note]
    blows: Table[Blow]
    used: Table[Used]
    blank: Table[Shot]
    # Ground units by grid cell, as linked lists, and the answer to the last question about them.
    first_in_cell: NDArray[np.int32]
    next_in_cell: NDArray[np.int32]
    found: NDArray[np.int32]
    largest_body_m: NDArray[np.float64]
    """Of one element."""


def new_scratch(arsenal: Arsenal, battle: BattleState, largest_body_m: float) -> Scratch:
    entities = len(arsenal.traits)
    return Scratch(
        # In one call an entity or a door gun is named in at most eight notes, and a round in one.
        new_table(Note, 8 * (entities + len(arsenal.doors)) + len(battle.shots)),
        new_table(Blow, 2 * blows_of_a_burst(entities) + 256),
        new_table(Used, 1),
        new_table(Shot, 1),
        np.zeros(GRID * GRID, np.int32),
        np.zeros(entities, np.int32),
        np.zeros(entities, np.int32),
        np.array([largest_body_m]),
    )


@kernel
def blows_of_a_burst(entities: int) -> int:
    return 2 * entities + 3


@kernel
def note(scratch: Scratch, kind: int, entity: int, other: int, detail: int) -> None:
    used = scratch.used[0]
    row = scratch.notes[used.notes]
    row.kind, row.entity, row.other, row.detail = kind, entity, other, detail
    used.notes += 1


@kernel
def deal(
    scratch: Scratch, entity: int, by: int, weapon: int, hit_type: int, amount: float, direction: Vec3
) -> None:
    if amount > 0.0:
        used = scratch.used[0]
        row = scratch.blows[used.blows]
        row.entity, row.by, row.weapon, row.hit_type, row.amount = entity, by, weapon, hit_type, amount
        store(row.direction, direction)
        used.blows += 1
