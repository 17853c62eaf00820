"""Flies each round for one step, through whatever it meets, and bursts it."""

import math

from rotorwash.base import draws
from rotorwash.base.kernel import kernel
from rotorwash.base.scalar import at_least, at_most, clamp
from rotorwash.base.vector import Vec3, length, store, vec
from rotorwash.protocol.battle import RoundKind, Struck
from rotorwash.sim.combat.arsenal import NO_FUZE, PROXIMITY, STEP_S, Arsenal
from rotorwash.sim.combat.ballistics import Sky, advance, direction_of
from rotorwash.sim.combat.contact import gap_m, gather, meeting
from rotorwash.sim.combat.field import (
    BALLISTIC_HIT,
    EXPLOSIVE_HIT,
    FRAGMENT_HIT,
    INCENDIARY_HIT,
    Scratch,
    deal,
)
from rotorwash.sim.combat.guidance import CHECK_STEPS, seek, steer
from rotorwash.sim.combat.perception import IN_SIGHT_S, knowledge_of
from rotorwash.sim.state.battle import BattleState, Shot
from rotorwash.sim.world.damage import Charge, damage_scenery, felt
from rotorwash.sim.world.sight import foliage_between
from rotorwash.sim.world.sweep import cover_points, first_obstacle, foliage_points
from rotorwash.sim.world.world import World

# A delay must carry the round this far for it to be through a wall, or under the ground.
_THROUGH_M = 0.5
_BURIED = 0.5
_ALARMING_M = 40.0
_SLOWEST_SHOT = 0.3


@kernel
def fly_shot(
    arsenal: Arsenal,
    battle: BattleState,
    scratch: Scratch,
    world: World,
    sky: Sky,
    shot: Shot,
    aircraft: int,
    seed: int,
    step: int,
) -> bool:
    """Returns whether it is still flying."""
    weapon = arsenal.weapons[shot.weapon]
    warhead, step_s = weapon.warhead, at_most(shot.age_s + STEP_S, STEP_S)
    is_ended = False
    if shot.steering:
        is_ended = step % CHECK_STEPS == 0 and seek(arsenal, battle, scratch, world, seed, shot)
    if shot.steering:
        steer(arsenal, battle, shot, step_s)
    start_m, age_s = vec(shot.position_m), at_least(shot.age_s, 0.0)
    end_m, velocity_mps = advance(
        weapon.flight, sky, start_m, vec(shot.velocity_mps), vec(shot.nose), age_s, step_s
    )
    path_m, is_armed = length(end_m - start_m), shot.flown_m >= warhead.arming_m
    store(shot.position_m, end_m)
    store(shot.velocity_mps, velocity_mps)
    shot.age_s, shot.flown_m = shot.age_s + STEP_S, shot.flown_m + path_m
    # A missile's path is longer than the range to its target, so its life alone ends it.
    is_spent = shot.flown_m > weapon.flight.range_m and weapon.kind != RoundKind.MISSILE.value
    is_ended |= is_spent or shot.age_s >= weapon.flight.lifetime_s
    share, struck, structure, foliage_m = first_obstacle(world, start_m, end_m, shot.pierced)
    if weapon.kind >= RoundKind.FLARE.value:
        return struck == Struck.AIR.value and not is_ended

    victim, near_m = -1, warhead.proximity_m if is_armed and warhead.fuze == PROXIMITY else 0.0
    reach_m = 0.5 * path_m + scratch.largest_body_m[0] + near_m
    for index in range(gather(battle, scratch, aircraft, (start_m + end_m) * 0.5, reach_m)):
        entity = int(scratch.found[index])
        traits = arsenal.traits[entity]
        met, is_body = meeting(traits, battle.actors[entity], start_m, end_m, step_s, near_m * traits.domain)
        if met <= share and entity != shot.shooter:
            share, structure, is_ended = met, -1, True
            struck, victim = (Struck.ENTITY.value, entity) if is_body else (Struck.AIR.value, -1)
    if foliage_m > 0.0 and warhead.fuze == NO_FUZE:
        shot.power = at_least(shot.power - foliage_points(world, foliage_m) / warhead.damage, 0.0)
        struck = Struck.FOLIAGE.value if shot.power == 0.0 else struck
    elif foliage_m > 0.0 and warhead.foliage_m > 0.0 and is_armed:
        luck = abs(draws.draw(seed, draws.DISPERSION, -shot.id, step)) * warhead.foliage_m
        if luck < foliage_m:
            share, struck = at_least(share - (foliage_m - luck) / path_m, 0.0), Struck.FOLIAGE.value
    if struck == Struck.FOLIAGE.value:
        victim = structure = -1
    if struck == Struck.AIR.value and not (is_ended and warhead.fuze != NO_FUZE):
        return not is_ended
    point_m = start_m + (end_m - start_m) * share
    return _strike(arsenal, battle, scratch, world, shot, point_m, struck, structure, victim, aircraft, step)


@kernel
def _strike(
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
    warhead, way, speed_mps = (
        weapon.warhead,
        direction_of(vec(shot.velocity_mps)),
        length(vec(shot.velocity_mps)),
    )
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
    _show(arsenal, battle, shot, point_m, at_least(warhead.blast_radius_m, 0.0) * bursts, struck, step)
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
        blast = felt(charge.blast, charge.blast_radius_m, apart_m)
        shards = felt(charge.fragments, charge.fragment_radius_m, apart_m)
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
def is_in_the_know(arsenal: Arsenal, battle: BattleState, shot: Shot, now_s: float) -> bool:
    """Whether the player's side knows of a round: its own, one fired at it, or one from an enemy in sight."""
    is_at_us = shot.target >= 0 and arsenal.traits[shot.target].side == 0 and shot.tracer != 0
    is_seen = now_s - knowledge_of(battle, 0, shot.shooter).seen_s < IN_SIGHT_S
    return arsenal.traits[shot.shooter].side == 0 or is_at_us or is_seen


@kernel
def _show(
    arsenal: Arsenal, battle: BattleState, shot: Shot, point_m: Vec3, radius_m: float, struck: int, step: int
) -> None:
    tally = battle.tally[0]
    blast = battle.blasts[tally.blasts % len(battle.blasts)]
    tally.blasts += 1
    blast.id, blast.step, blast.radius_m, blast.struck = tally.blasts, step, radius_m, struck
    is_at_us = shot.target >= 0 and arsenal.traits[shot.target].side == 0
    blast.known = int(is_at_us or is_in_the_know(arsenal, battle, shot, step * STEP_S))
    store(blast.position_m, point_m)
