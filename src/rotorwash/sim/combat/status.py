"""What missions and AI pilots may ask of the battle, and the few things that they may do to it."""

from typing import get_args

import numpy as np
from numpy.typing import NDArray

from rotorwash.base.tables import as_array
from rotorwash.base.units import TICK_S
from rotorwash.base.vector import Vec3, store, vec
from rotorwash.content.missions.cast import Behaviour, Policy, Rules, Side
from rotorwash.sim.combat import stores
from rotorwash.sim.combat.assembly import SKILLS
from rotorwash.sim.combat.perception import knowledge_of
from rotorwash.sim.model import Model
from rotorwash.sim.state.battle import WEAPONS
from rotorwash.sim.state.state import State

# A report is this old when it is heard, so it never passes for a sighting.
_HEARSAY_S = 5.0


def is_present(state: State, entity: int) -> bool:
    """A reserve is not, until it is called on."""
    return bool(as_array(state.battle.actors)["present"][entity])


def is_alive(state: State, entity: int) -> bool:
    """An aircraft that fire has forced down is not, though it may be whole."""
    is_flying = entity >= len(state.aircraft) or as_array(state.aircraft)["alive"][entity]
    return bool(is_flying and as_array(state.battle.actors)["alive"][entity])


def position_of(state: State, entity: int) -> Vec3:
    """The true one. A pilot must go by `last_known` for another side's entities."""
    table = state.aircraft if entity < len(state.aircraft) else state.battle.actors
    return Vec3(*as_array(table)["position_m"].item(entity))


def fair_game(model: Model, state: State, side: int) -> NDArray[np.bool_]:
    """For each entity: whether it is the side's enemy, or a neutral that an open objective names."""
    is_fair: NDArray[np.bool_] = model.forces.hostile_to[side]
    for objective, neutrals in model.forces.named_neutrals.items():
        if side == Side.FRIENDLY and state.mission.standings[objective] == "open":
            is_fair = is_fair.copy()
            is_fair[neutrals] = True
    return is_fair


def is_known(state: State, side: int, entity: int) -> bool:
    return bool(knowledge_of(state.battle, side, entity).known)


def has_been_seen(state: State, side: int, entity: int) -> bool:
    """With the side's own sensors, and not only heard of."""
    known = knowledge_of(state.battle, side, entity)
    return bool(known.known and known.glimpsed_s >= known.seen_s)


def last_known(state: State, side: int, entity: int) -> Vec3:
    return vec(knowledge_of(state.battle, side, entity).position_m)


def is_known_destroyed(state: State, side: int, entity: int) -> bool:
    return bool(knowledge_of(state.battle, side, entity).destroyed)


def target_of(state: State, entity: int) -> int:
    return int(state.battle.actors[entity].sight.target)


def has_arrived(state: State, unit: int) -> bool:
    return bool(state.battle.actors[unit].driving.arrived)


def policy_of(model: Model, state: State, entity: int) -> Policy:
    stored = state.battle.actors[entity].policy
    return Policy(
        "PLAYER" if stored.player_editable else "MISSION_AUTHOR",
        bool(stored.player_editable),
        model.cast.entities[entity].policy.loadout,
        SKILLS[stored.skill],
        get_args(Rules)[stored.rules],
        get_args(Behaviour)[stored.behaviour],
    )


def damage_of(state: State, aircraft: int) -> float:
    """From 0 to 1: that of the worst of its components."""
    return float(max(as_array(state.battle.actors)["damage"][aircraft].tolist()))


def has_ammunition(state: State, aircraft: int) -> bool:
    """Whether its pilot has a round to fire. An unarmed aircraft has not."""
    actor = state.battle.actors[aircraft]
    return bool(actor.trigger.rounds_left > 0 and actor.damage[WEAPONS] < 1.0)


def is_short_of_rounds(model: Model, state: State, aircraft: int) -> bool:
    """In any store, door guns too."""
    hung = stores.stores_of(model, state.battle, aircraft)
    return any(mount.rounds < each.chain.launcher.rounds for each, mount in hung)


def set_rules(state: State, entity: int, rules: Rules) -> None:
    state.battle.actors[entity].policy.rules = get_args(Rules).index(rules)


def call_on(state: State, entity: int) -> None:
    state.battle.actors[entity].present = 1


def reveal(state: State, side: int, entity: int) -> None:
    """The side is told where the entity is now. Its own sensors have still to find it."""
    known, actor = knowledge_of(state.battle, side, entity), state.battle.actors[entity]
    if known.seen_s < (heard_s := state.tick * TICK_S - _HEARSAY_S):
        known.known, known.destroyed, known.seen_s = 1, 1 - actor.alive, heard_s
        store(known.position_m, vec(actor.position_m))
        store(known.velocity_mps, Vec3(0.0, 0.0, 0.0))


def rearm(model: Model, state: State, aircraft: int) -> None:
    stores.rearm(model, state.battle, state.aircraft[aircraft])
