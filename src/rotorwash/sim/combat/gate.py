"""Whether a weapon may fire, and from which mount."""

from rotorwash.base.kernel import entry, kernel
from rotorwash.base.scalar import at_least
from rotorwash.base.trig import hypot
from rotorwash.base.vector import Vec3, axes_of, dot, into, length, quat, vec
from rotorwash.protocol.battle import Gate, RoundKind, Seeker
from rotorwash.sim.combat.arsenal import AIR, Arsenal, Hardpoint, Weapon
from rotorwash.sim.combat.ballistics import direction_of
from rotorwash.sim.combat.perception import knowledge_of
from rotorwash.sim.state.battle import ELECTRICS, WEAPONS, Actor, BattleState, Sight

# Fire is taken to stray by this share of the range.
SCATTER = 0.008
_TURRET_COSINE = 0.9


@kernel
def is_turret(weapon: Weapon) -> bool:
    """Or a door gun. Unlike a pod, it does not fire ahead when it cannot bear on its target."""
    return weapon.traverse_cosine < _TURRET_COSINE


@kernel
def is_out_of_action(actor: Actor, weapon: Weapon) -> bool:
    is_guided = weapon.kind == RoundKind.MISSILE.value
    return actor.damage[WEAPONS] >= 1.0 or (is_guided and actor.damage[ELECTRICS] >= 1.0)


@kernel
def believed_place_m(arsenal: Arsenal, battle: BattleState, entity: int, sight: Sight) -> Vec3:
    """Of the target in one of the entity's sights: the true place while it shows, and else the last known."""
    if sight.bands:
        return vec(battle.actors[sight.target].position_m)
    return vec(knowledge_of(battle, arsenal.traits[entity].side, sight.target).position_m)


@kernel
def bears(weapon: Weapon, hardpoint: Hardpoint, is_aircraft: bool, own_way: Vec3) -> bool:
    """Whether a direction in the shooter's own axes is within the launcher's arc. A vehicle can turn."""
    ahead = (own_way.x * hardpoint.facing.x + own_way.y * hardpoint.facing.y) / at_least(
        hypot(own_way.x, own_way.y), 1e-9
    )
    is_around = not is_aircraft or ahead >= weapon.traverse_cosine - 1e-9
    return is_around and weapon.lowest_sine <= own_way.z <= weapon.highest_sine


@kernel
def in_own_axes(actor: Actor, way: Vec3) -> Vec3:
    return into(axes_of(quat(actor.attitude)), way)


@kernel
def gate_of(arsenal: Arsenal, battle: BattleState, entity: int, chosen: int, now_s: float) -> int:
    """A `Gate`: the first condition that fails, for this weapon against the entity's target."""
    if chosen < 0:
        return Gate.UNARMED.value
    traits, actor, weapon = arsenal.traits[entity], battle.actors[entity], arsenal.weapons[chosen]
    sight, trigger, guidance = actor.sight, actor.trigger, weapon.guidance
    is_guided = weapon.kind == RoundKind.MISSILE.value
    apart_m = Vec3(0.0, 1.0, 0.0)
    if sight.target >= 0:
        apart_m = believed_place_m(arsenal, battle, entity, sight) - vec(actor.position_m)
    own_way = in_own_axes(actor, direction_of(apart_m))
    is_loaded = is_in_arc = is_ready = False
    for index in range(traits.mounts.first, traits.mounts.end):
        hardpoint, mount = arsenal.hardpoints[index], battle.mounts[index]
        if hardpoint.weapon == chosen and mount.rounds > 0:
            is_loaded = True
            is_in_arc |= bears(weapon, hardpoint, traits.domain == AIR, own_way)
            is_ready |= mount.ready_s <= now_s
    if not is_loaded:
        return Gate.EMPTY.value
    if is_out_of_action(actor, weapon):
        return Gate.DAMAGED.value
    if sight.target < 0:
        return Gate.NO_TARGET.value if is_guided else Gate.READY.value
    is_of_its_kind = weapon.domains & (1 << arsenal.traits[sight.target].domain)
    if knowledge_of(battle, traits.side, sight.target).destroyed or (is_guided and not is_of_its_kind):
        return Gate.WRONG_TARGET.value
    if not sight.bands or (is_guided and not sight.bands & guidance.bands):
        unseen = Gate.NO_LINE_OF_SIGHT.value if sight.masked else Gate.NO_SENSOR.value
        return unseen if is_in_arc else Gate.OUT_OF_ARC.value
    if length(apart_m) < weapon.least_m:
        return Gate.TOO_NEAR.value
    if length(apart_m) > weapon.flight.range_m:
        return Gate.TOO_FAR.value
    if not is_in_arc:
        return Gate.OUT_OF_ARC.value
    if is_guided and sight.held_s < guidance.acquisition_s:
        return Gate.ACQUIRING.value
    # One sight guides to one target at a time, and one wire is paid out at a time.
    is_busy = guidance.needs_shooter and trigger.guiding >= 0
    if is_guided and (not is_ready or trigger.ready_s > now_s):
        return Gate.RELOADING.value
    if is_busy and (trigger.guiding != sight.target or guidance.seeker == Seeker.WIRE.value):
        return Gate.RELOADING.value
    return Gate.READY.value


@kernel
def is_friend_in_the_way(
    arsenal: Arsenal, battle: BattleState, entity: int, end_m: Vec3, scatter: float
) -> bool:
    """Or a neutral. A crew that chooses for itself holds its fire; a player's trigger is not stopped."""
    start_m = vec(battle.actors[entity].position_m)
    line_m = end_m - start_m
    way, range_m, foe = direction_of(line_m), length(line_m), 1 - arsenal.traits[entity].side
    for other in range(len(battle.actors)):
        traits, actor = arsenal.traits[other], battle.actors[other]
        apart_m = vec(actor.position_m) - start_m
        along_m = dot(apart_m, way)
        if traits.side != foe and actor.alive and actor.present and 1.0 < along_m < range_m - 1.0:
            berth_m = at_least(traits.half_size_m.y, traits.rotor_m) + 1.0 + scatter * along_m
            if length(apart_m - way * along_m) < berth_m:
                return True
    return False


@entry
def is_line_of_fire_fouled(arsenal: Arsenal, battle: BattleState, entity: int) -> bool:
    """`is_friend_in_the_way` of its own target, for Python."""
    end_m = believed_place_m(arsenal, battle, entity, battle.actors[entity].sight)
    return is_friend_in_the_way(arsenal, battle, entity, end_m, SCATTER)


@entry
def read_gate(arsenal: Arsenal, battle: BattleState, entity: int, chosen: int, now_s: float) -> int:
    """`gate_of`, for Python."""
    return gate_of(arsenal, battle, entity, chosen, now_s)
