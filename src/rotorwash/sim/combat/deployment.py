"""The battle at tick 0."""

from typing import get_args

from rotorwash.base.tables import Table, as_array, column, new_table
from rotorwash.base.vector import Vec3, store
from rotorwash.content.missions.cast import Behaviour, Flyer, Policy, Rules, Side, Unit
from rotorwash.content.theatres.ground import height_at
from rotorwash.protocol.battle import Gunner
from rotorwash.sim.combat.assembly import SKILLS
from rotorwash.sim.combat.firing import RESERVED_SHOTS
from rotorwash.sim.combat.perception import knowledge_of
from rotorwash.sim.combat.step import follow_flight
from rotorwash.sim.combat.stores import hang_stores, stores_drag_m2
from rotorwash.sim.model import Model
from rotorwash.sim.state import battle as rows
from rotorwash.sim.state.aircraft import Aircraft
from rotorwash.sim.state.battle import LONG_AGO_S, BattleState, StoredPolicy

MOST_SHOTS = 4096
_SHOTS_AT_LEAST, _SHOTS_FOR_A_WEAPON = 512, 4
_BLASTS_KEPT = 128
_BRIEFED_AGO_S = 60.0


def new_battle(model: Model, fleet: Table[Aircraft]) -> BattleState:
    cast, arsenal = model.cast, model.forces.arsenal
    entities, is_on = len(cast.entities), not model.forces.at_peace
    pool = min(RESERVED_SHOTS + _SHOTS_AT_LEAST + _SHOTS_FOR_A_WEAPON * len(arsenal.hardpoints), MOST_SHOTS)
    battle = BattleState(
        new_table(rows.Actor, entities),
        new_table(rows.Mount, len(arsenal.hardpoints)),
        new_table(rows.Knowledge, 2 * entities),
        new_table(rows.Shot, pool * is_on),
        new_table(rows.Blast, _BLASTS_KEPT * is_on),
        new_table(rows.Tally, 1),
        new_table(rows.DoorGun, len(arsenal.doors)),
    )
    for gun, door in zip(battle.door_guns, arsenal.doors, strict=True):
        gun.status, gun.sight.target = Gunner.WATCHING if door.gunner >= 0 else Gunner.UNMANNED, -1
        gun.trigger.weapon, gun.trigger.fired_s = arsenal.hardpoints[door.mount].weapon, LONG_AGO_S
    for name in ("sight.target", "trigger.weapon", "trigger.guiding", "attacker"):
        column(battle.actors, name)[:] = -1
    for name in ("alarmed_s", "trigger.fired_s", "driving.detour_until_s"):
        column(battle.actors, name)[:] = LONG_AGO_S
    as_array(battle.knowledge)["seen_s"] = as_array(battle.knowledge)["glimpsed_s"] = LONG_AGO_S
    for index, (actor, entity) in enumerate(zip(battle.actors, cast.entities, strict=True)):
        actor.alive, actor.health, actor.present = 1, 1.0, not entity.reserve
        _store_policy(actor.policy, entity.policy)
        hang_stores(model, battle, index)
        if isinstance(entity, Flyer):
            place_m = fleet[index].position_m
            follow_flight(actor, fleet[index], height_at(model.ground, place_m.x, place_m.y))
            fleet[index].stores_drag_m2 = stores_drag_m2(model, battle, index)
            if entity.profile.pilots_stores:
                actor.trigger.weapon = arsenal.hardpoints[arsenal.traits[index].mounts.first].weapon
        else:
            _place(model, battle, index, entity)
    return battle


def _store_policy(stored: StoredPolicy, policy: Policy) -> None:
    stored.player_editable, stored.skill = policy.player_editable, SKILLS.index(policy.skill)
    stored.rules = get_args(Rules).index(policy.rules)
    stored.behaviour = get_args(Behaviour).index(policy.behaviour)


def _place(model: Model, battle: BattleState, index: int, unit: Unit) -> None:
    actor, base_m = battle.actors[index], model.forces.arsenal.traits[index].base_m
    place_m = Vec3(unit.x_m, unit.y_m, height_at(model.ground, unit.x_m, unit.y_m) + base_m)
    store(actor.position_m, place_m)
    actor.heading_rad, actor.attitude.w = unit.heading_rad, 1.0
    for side in (Side.FRIENDLY, Side.ENEMY):
        if unit.briefed and side != unit.side:
            known = knowledge_of(battle, side, index)
            known.known, known.seen_s = 1, -_BRIEFED_AGO_S
            store(known.position_m, place_m)
