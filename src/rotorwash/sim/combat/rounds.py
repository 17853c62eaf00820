"""Flies each round for one step, and finds what it meets on the way."""

from rotorwash.base import draws
from rotorwash.base.kernel import kernel
from rotorwash.base.scalar import at_least, at_most
from rotorwash.base.vector import length, store, vec
from rotorwash.protocol.battle import RoundKind, Struck
from rotorwash.sim.combat.arsenal import NO_FUZE, PROXIMITY, STEP_S, Arsenal
from rotorwash.sim.combat.ballistics import Sky, advance
from rotorwash.sim.combat.bodies import gather, meeting
from rotorwash.sim.combat.guidance import CHECK_STEPS, seek, steer
from rotorwash.sim.combat.impact import strike
from rotorwash.sim.combat.scratch import (
    Scratch,
)
from rotorwash.sim.state.battle import BattleState, Shot
from rotorwash.sim.world.sweep import first_obstacle, foliage_points
from rotorwash.sim.world.world import World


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
    return strike(arsenal, battle, scratch, world, shot, point_m, struck, structure, victim, aircraft, step)
