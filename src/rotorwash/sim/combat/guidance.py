"""Missiles: what the seeker can see, and how the missile turns toward it."""

from rotorwash.base import draws
from rotorwash.base.kernel import kernel
from rotorwash.base.scalar import at_least, at_most
from rotorwash.base.units import GRAVITY_MPS2
from rotorwash.base.vector import Vec3, dot, length, store, vec
from rotorwash.protocol.battle import RoundKind
from rotorwash.sim.combat.arsenal import BALLISTIC, LAST_POINT, REACQUIRE, STEP_S, Arsenal, Guidance
from rotorwash.sim.combat.ballistics import direction_of
from rotorwash.sim.combat.perception import eye_of, is_masked
from rotorwash.sim.combat.scratch import (
    CAUSES,
    LOST,
    LOST_FIELD,
    LOST_SIGHT,
    LOST_TARGET,
    LOST_TO_DECOY,
    Scratch,
    note,
)
from rotorwash.sim.state.battle import (
    DECOYED,
    ELECTRICS,
    HOMING,
    SEEKING,
    TO_LAST_POINT,
    UNGUIDED,
    BattleState,
    Shot,
)
from rotorwash.sim.world.world import World

CHECK_STEPS = 3
_DECOY_NEAR_M = 250.0
_LEAST_TURN_PER_S = 1.5
_BEAM_AHEAD_S = 1.2
# A missile that rides the line keeps a little above it, clear of crests that the sight just skims.
_BEAM_RISE = 0.004


@kernel
def seek(
    arsenal: Arsenal, battle: BattleState, scratch: Scratch, world: World, seed: int, shot: Shot
) -> bool:
    """Checks that the target is still held, and returns whether the missile destroys itself."""
    guidance, target = arsenal.weapons[shot.weapon].guidance, battle.actors[shot.target]
    if guidance.decoyed > 0.0 and _follow_decoys(arsenal, battle, seed, shot):
        note(scratch, LOST, shot.shooter, shot.target, shot.weapon * CAUSES + LOST_TO_DECOY)
    if shot.steering != HOMING and shot.steering != SEEKING:
        return False
    sight, target_m = battle.actors[shot.shooter].sight, vec(target.position_m)
    cause = -1
    if not target.alive:
        cause = LOST_TARGET
    elif shot.age_s > guidance.gathering_s and not _is_in_field(guidance, shot, target_m):
        cause = LOST_FIELD
    elif guidance.needs_shooter:
        is_held = sight.target == shot.target and sight.bands & guidance.bands
        is_powered = battle.actors[shot.shooter].damage[ELECTRICS] < 1.0
        cause = -1 if is_held and is_powered else LOST_SIGHT
    elif is_masked(arsenal, world, shot.shooter, vec(shot.position_m), shot.target, target_m):
        cause = LOST_SIGHT
    if cause < 0:
        shot.steering, shot.blind_s = HOMING, 0.0
        return False
    shot.blind_s += CHECK_STEPS * STEP_S
    if shot.steering == SEEKING or shot.blind_s < guidance.memory_s:
        return False
    note(scratch, LOST, shot.shooter, shot.target, shot.weapon * CAUSES + cause)
    store(shot.aim_mps, Vec3(0.0, 0.0, 0.0))
    on_loss = guidance.on_loss
    shot.steering = TO_LAST_POINT if on_loss == LAST_POINT else SEEKING if on_loss == REACQUIRE else UNGUIDED
    return on_loss != BALLISTIC and shot.steering == UNGUIDED


@kernel
def _is_in_field(guidance: Guidance, shot: Shot, point_m: Vec3) -> bool:
    return dot(direction_of(point_m - vec(shot.position_m)), vec(shot.nose)) >= guidance.field_cosine


@kernel
def _follow_decoys(arsenal: Arsenal, battle: BattleState, seed: int, shot: Shot) -> bool:
    """Returns whether a decoy has just drawn it off.

    Each near the target has one chance. The second has half that of the first, the third a third, and so
    on, or a stream of them would never fail.
    """
    guidance, weighed, is_drawn = arsenal.weapons[shot.weapon].guidance, shot.decoy, False
    target_m = vec(battle.actors[shot.target].position_m)
    for index in range(battle.tally[0].flying):
        decoy = battle.shots[index]
        kind = arsenal.weapons[decoy.weapon]
        if kind.kind < RoundKind.FLARE.value or kind.guidance.seeker != guidance.seeker:
            continue
        place_m = vec(decoy.position_m)
        if shot.steering == HOMING and decoy.id > weighed:
            shot.decoy = max(shot.decoy, decoy.id)
            is_tempting = length(place_m - target_m) < _DECOY_NEAR_M and _is_in_field(guidance, shot, place_m)
            shot.decoys_weighed += is_tempting
            luck = abs(draws.draw(seed, draws.DECOYS, shot.id, decoy.id))
            if is_tempting and luck * shot.decoys_weighed < guidance.decoyed:
                shot.steering, shot.decoy, is_drawn = DECOYED, decoy.id, True
        if shot.steering == DECOYED and decoy.id == shot.decoy:
            store(shot.aim_m, place_m)
            store(shot.aim_mps, vec(decoy.velocity_mps))
    return is_drawn


@kernel
def steer(arsenal: Arsenal, battle: BattleState, shot: Shot, step_s: float) -> None:
    """Turns its velocity, within its limit, and holds it up against gravity."""
    guidance, shooter = arsenal.weapons[shot.weapon].guidance, battle.actors[shot.shooter]
    place_m, velocity_mps = vec(shot.position_m), vec(shot.velocity_mps)
    if shot.steering == HOMING and shot.blind_s == 0.0:
        target = battle.actors[shot.target]
        store(shot.aim_mps, vec(target.velocity_mps))
        store(shot.aim_m, vec(target.position_m) - vec(target.velocity_mps) * step_s)
    else:
        store(shot.aim_m, vec(shot.aim_m) + vec(shot.aim_mps) * step_s)
    speed_mps, course = length(velocity_mps), direction_of(velocity_mps)
    apart_m = vec(shot.aim_m) - place_m
    range_m = length(apart_m)
    closing_mps = at_least(
        dot(velocity_mps - vec(shot.aim_mps), direction_of(apart_m)), 0.5 * speed_mps + 1.0
    )
    left_s = at_least(range_m / closing_mps, step_s)
    # Steering for where the two will meet, harder as time runs out, is proportional navigation.
    wanted_m = apart_m + vec(shot.aim_mps) * left_s
    if guidance.rides_the_line and left_s > _BEAM_AHEAD_S:
        eye_m = eye_of(arsenal.traits[shot.shooter], shooter)
        line = direction_of(vec(shot.aim_m) + vec(shot.aim_mps) * _BEAM_AHEAD_S - eye_m)
        wanted_m = eye_m + line * (dot(place_m - eye_m, line) + speed_mps * _BEAM_AHEAD_S) - place_m
        wanted_m += Vec3(0.0, 0.0, _BEAM_RISE * at_most(range_m, 1000.0))
    else:
        wanted_m += Vec3(0.0, 0.0, guidance.loft * at_least(range_m - guidance.terminal_m, 0.0))
    is_past = dot(apart_m, course) < 0.0 and shot.age_s > guidance.gathering_s
    wanted = course if shot.steering == SEEKING or is_past else direction_of(wanted_m)
    per_s = at_most(at_least(guidance.navigation_gain / left_s, _LEAST_TURN_PER_S), 1.0 / step_s)
    turn_mps2 = (wanted - course) * (speed_mps * per_s) + Vec3(0.0, 0.0, GRAVITY_MPS2)
    turn_mps2 -= course * dot(turn_mps2, course)
    turn_mps2 *= guidance.turn_mps2 / at_least(length(turn_mps2), guidance.turn_mps2)
    course = direction_of(velocity_mps + turn_mps2 * step_s)
    store(shot.velocity_mps, course * speed_mps)
    store(shot.nose, direction_of(course * speed_mps - Vec3(0.0, 0.0, GRAVITY_MPS2 * step_s)))
    if shot.steering == HOMING and guidance.needs_shooter:
        flight, trigger = arsenal.weapons[shot.weapon].flight, shooter.trigger
        # Most of the speed that its motor has yet to give will count.
        gain_mps = 0.8 * flight.thrust_mps2 * at_least(flight.burn_s - shot.age_s, 0.0)
        trigger.guiding = shot.target
        trigger.guiding_s = at_least(trigger.guiding_s, range_m / (closing_mps + gain_mps))
