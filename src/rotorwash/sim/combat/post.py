"""A sight and a trigger, with the mounts that they work. An entity has one, and one for each door gun."""

from typing import NamedTuple

from rotorwash.base.kernel import kernel
from rotorwash.base.scalar import at_least
from rotorwash.sim.combat.arsenal import Arsenal
from rotorwash.sim.state.battle import BattleState, Sight, Trigger


class Post(NamedTuple):
    number: int
    """Each entity's main post has that entity's number, and the door guns follow."""
    entity: int
    first: int
    end: int


@kernel
def post_of(arsenal: Arsenal, number: int) -> Post:
    if number < len(arsenal.traits):
        return Post(number, number, arsenal.traits[number].mounts.first, arsenal.traits[number].mounts.end)
    door = arsenal.doors[number - len(arsenal.traits)]
    return Post(number, door.entity, door.mount, door.mount + 1)


@kernel
def sight_at(battle: BattleState, number: int) -> Sight:
    door = number - len(battle.actors)
    return battle.actors[number].sight if door < 0 else battle.door_guns[door].sight


@kernel
def trigger_at(battle: BattleState, number: int) -> Trigger:
    door = number - len(battle.actors)
    return battle.actors[number].trigger if door < 0 else battle.door_guns[door].trigger


@kernel
def last_fired_s(arsenal: Arsenal, battle: BattleState, entity: int) -> float:
    """From any of its posts."""
    doors, fired_s = arsenal.traits[entity].doors, battle.actors[entity].trigger.fired_s
    for index in range(doors.first, doors.end):
        fired_s = at_least(fired_s, battle.door_guns[index].trigger.fired_s)
    return fired_s
