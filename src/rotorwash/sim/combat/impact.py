"""What a round does where it strikes: its fuze, its blows to those near, and its charge on the scenery."""

import math

from rotorwash.base.kernel import kernel
from rotorwash.base.scalar import at_least, at_most, clamp
from rotorwash.base.vector import Vec3, length, store, vec
from rotorwash.protocol.battle import Struck
from rotorwash.sim.combat.arsenal import FRIENDLY, NO_FUZE, STEP_S, Arsenal
from rotorwash.sim.combat.ballistics import direction_of
from rotorwash.sim.combat.bodies import gap_m, gather
from rotorwash.sim.combat.perception import IN_SIGHT_S, knowledge_of
from rotorwash.sim.combat.scratch import (
    BALLISTIC_HIT,
    EXPLOSIVE_HIT,
    FRAGMENT_HIT,
    INCENDIARY_HIT,
    Scratch,
    deal,
)
from rotorwash.sim.state.battle import BattleState, Shot
from rotorwash.sim.world.damage import Charge, damage_scenery, points_at
from rotorwash.sim.world.sight import foliage_between
from rotorwash.sim.world.sweep import cover_points, foliage_points
from rotorwash.sim.world.world import World

# A delay must carry the round this far for it to be through a wall, or under the ground.
_THROUGH_M = 0.5
_BURIED = 0.5
_ALARMING_M = 40.0
_SLOWEST_SHOT = 0.3


@kernel
def strike(
    arsenal: Arsenal,
    battle: BattleState,
    scratch: Scratch,
    world: World,
    shot: Shot,
    point_m: Vec3,
    struck: int,
    structure: int,
    victim: int,
    aircraft: int,
    step: int,
) -> bool:
    """Returns whether it goes on, as solid shot does through a thin wall."""
    weapon = arsenal.weapons[shot.weapon]
    warhead = weapon.warhead
    way = direction_of(vec(shot.velocity_mps))
    speed_mps = length(vec(shot.velocity_mps))
    is_solid = warhead.fuze == NO_FUZE
    bursts = 1.0 if is_solid or shot.flown_m >= warhead.arming_m else 0.0
    power = shot.power * at_least(bursts, warhead.unarmed)
    if is_solid:
        power *= clamp(speed_mps / weapon.flight.launch_mps, _SLOWEST_SHOT, 1.0)
    left = power - cover_points(world, structure) / at_least(warhead.damage, 1e-9) if structure >= 0 else 0.0
    depth_m = speed_mps * warhead.delay_s
    is_inside = depth_m >= _THROUGH_M and left > 0.0
    is_buried = depth_m >= _THROUGH_M and struck == Struck.GROUND.value
    if is_inside:
        box = world.scenery.structures[structure]
        depth_m = at_most(depth_m, at_most(box.half_length_m, box.half_width_m))
    muffled = _BURIED if is_buried or struck == Struck.WATER.value else 1.0
    burst_m = point_m + way * (depth_m if is_inside else -0.2)
    charge = Charge(
        warhead.damage * power,
        warhead.incendiary * bursts,
        warhead.blast * bursts,
        warhead.blast_radius_m * muffled,
        warhead.fragments * bursts * (muffled == 1.0),
        warhead.fragment_radius_m,
    )
    if victim >= 0:
        deal(scratch, victim, shot.shooter, shot.weapon, BALLISTIC_HIT, charge.direct, way)
        deal(scratch, victim, shot.shooter, shot.weapon, INCENDIARY_HIT, charge.incendiary, way)
    is_hit = _spread(arsenal, battle, scratch, world, shot, burst_m, charge, victim, aircraft, step * STEP_S)
    is_on_site = structure >= 0 and shot.target >= 0 and arsenal.traits[shot.target].structure == structure
    battle.actors[shot.shooter].hits += is_hit or is_on_site
    before = world.wear.structures[structure].damage if structure >= 0 else 0.0
    damage_scenery(world, point_m, charge, structure, is_inside, shot.shooter)
    if structure >= 0:
        told = (world.wear.structures[structure].damage - before) * world.scenery.structures[
            structure
        ].toughness
        kind = EXPLOSIVE_HIT if charge.blast > 0.0 else BALLISTIC_HIT
        deal(scratch, -1 - structure, shot.shooter, shot.weapon, kind, told, way)
    _record_burst(
        arsenal, battle, shot, point_m, at_least(warhead.blast_radius_m, 0.0) * bursts, struck, step
    )
    if is_solid and left > 0.0:
        shot.power, shot.pierced = shot.power * left / power, structure
        store(shot.position_m, point_m)
    return is_solid and left > 0.0


@kernel
def _spread(
    arsenal: Arsenal,
    battle: BattleState,
    scratch: Scratch,
    world: World,
    shot: Shot,
    burst_m: Vec3,
    charge: Charge,
    victim: int,
    aircraft: int,
    now_s: float,
) -> bool:
    """Blast and fragments reach whoever is not behind cover. Returns whether any foe was hurt."""
    reach_m = at_least(
        at_least(charge.blast_radius_m, charge.fragment_radius_m) + scratch.largest_body_m[0], _ALARMING_M
    )
    side, is_hit = arsenal.traits[shot.shooter].side, False
    for index in range(gather(battle, scratch, aircraft, burst_m, reach_m)):
        entity = int(scratch.found[index])
        traits, actor = arsenal.traits[entity], battle.actors[entity]
        if not actor.alive:
            continue
        if traits.side != side:
            actor.alarmed_s = now_s
            store(actor.alarm_from, direction_of(vec(shot.velocity_mps)) * -1.0)
        apart_m = 0.0 if entity == victim else gap_m(traits, actor, burst_m - vec(actor.position_m))
        blast = points_at(charge.blast, charge.blast_radius_m, apart_m)
        shards = points_at(charge.fragments, charge.fragment_radius_m, apart_m)
        if blast + shards > 0.0 and entity != victim:
            leaves_m = foliage_between(world, burst_m + Vec3(0.0, 0.0, 0.3), vec(actor.position_m), -1)
            blast = blast if leaves_m < math.inf else 0.0
            shards = at_least(shards - foliage_points(world, leaves_m), 0.0) if leaves_m < math.inf else 0.0
        way = direction_of(vec(actor.position_m) - burst_m)
        deal(scratch, entity, shot.shooter, shot.weapon, EXPLOSIVE_HIT, blast, way)
        deal(scratch, entity, shot.shooter, shot.weapon, FRAGMENT_HIT, shards, way)
        is_hit |= traits.side != side and (entity == victim or blast + shards > 0.0)
    return is_hit


@kernel
def is_known_to_the_player(arsenal: Arsenal, battle: BattleState, shot: Shot, now_s: float) -> bool:
    """Whether the player's side knows of a round: its own, one fired at it, or one from an enemy in sight."""
    is_at_us = shot.target >= 0 and arsenal.traits[shot.target].side == FRIENDLY and shot.tracer != 0
    is_seen = now_s - knowledge_of(battle, FRIENDLY, shot.shooter).seen_s < IN_SIGHT_S
    return arsenal.traits[shot.shooter].side == FRIENDLY or is_at_us or is_seen


@kernel
def _record_burst(
    arsenal: Arsenal, battle: BattleState, shot: Shot, point_m: Vec3, radius_m: float, struck: int, step: int
) -> None:
    tally = battle.tally[0]
    blast = battle.blasts[tally.blasts % len(battle.blasts)]
    tally.blasts += 1
    blast.id, blast.step, blast.radius_m, blast.struck = tally.blasts, step, radius_m, struck
    is_at_us = shot.target >= 0 and arsenal.traits[shot.target].side == FRIENDLY
    blast.known = int(is_at_us or is_known_to_the_player(arsenal, battle, shot, step * STEP_S))
    store(blast.position_m, point_m)
