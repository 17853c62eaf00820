"""Lays weapons and launches their rounds."""

from rotorwash.base import draws
from rotorwash.base.kernel import kernel
from rotorwash.base.scalar import at_least, blend, ramp
from rotorwash.base.tables import Table
from rotorwash.base.vector import Vec3, axes_of, cross, into, out_of, quat, store, vec
from rotorwash.protocol.battle import RoundKind
from rotorwash.sim.combat.arsenal import AIR, STEP_S, Arsenal
from rotorwash.sim.combat.ballistics import Sky, direction_of, solve_lay
from rotorwash.sim.combat.gate import bears, believed_place_m, is_out_of_action, is_turret
from rotorwash.sim.combat.post import Post, sight_at, trigger_at
from rotorwash.sim.combat.scratch import FIRED, SPENT, WITHHELD, Scratch, note
from rotorwash.sim.state.aircraft import Aircraft
from rotorwash.sim.state.battle import HOMING, WEAPONS, BattleState, Shot

# Of the pool of rounds, so many are kept for aircraft and for missiles.
RESERVED_SHOTS = 96
_RELAY_S = 0.2
# A gunner who keeps a target in sight walks the fire on to it.
_WALKED_ON_S, _WALKED_ON = 12.0, 0.35


@kernel
def scatter(seed: int, subsystem: int, entity: int, counter: int, way: Vec3, deviation_rad: float) -> Vec3:
    """A direction near `way`. The sum of three even draws is close to normal, with a deviation of 1."""
    across = direction_of(cross(way, Vec3(0.0, 1e-3, 1.0)))
    error = Vec3(0.0, 0.0, 0.0)
    for index in range(6):
        axis = across if index < 3 else cross(across, way)
        error += axis * draws.draw(seed, subsystem, entity, 6 * counter + index)
    return direction_of(way + error * deviation_rad)


@kernel
def true_lay(arsenal: Arsenal, battle: BattleState, sky: Sky, post: Post, lead: float) -> Vec3:
    """For the chosen weapon, at the target, with this share of the lead that its motion needs."""
    traits, actor = arsenal.traits[post.entity], battle.actors[post.entity]
    chosen, sight = trigger_at(battle, post.number).weapon, sight_at(battle, post.number)
    weapon = arsenal.weapons[chosen]
    target_m = believed_place_m(arsenal, battle, post.entity, sight)
    muzzle_m = muzzle_of(arsenal, battle, post)
    if weapon.kind == RoundKind.MISSILE.value:
        return direction_of(direction_of(target_m - muzzle_m) + Vec3(0.0, 0.0, weapon.guidance.launch_rise))
    target_mps = vec(battle.actors[sight.target].velocity_mps) * (lead if sight.bands else 0.0)
    if traits.domain == AIR and weapon.warhead.blast > 0.0 and arsenal.traits[sight.target].domain != AIR:
        # A shell that just misses then bursts beside the target, and not far behind it.
        target_m -= Vec3(0.0, 0.0, 0.4 * arsenal.traits[sight.target].base_m)
    return solve_lay(weapon.flight, sky, muzzle_m, vec(actor.velocity_mps), target_m, target_mps)


@kernel
def muzzle_of(arsenal: Arsenal, battle: BattleState, post: Post) -> Vec3:
    """The middle of the chosen weapon's mounts."""
    actor, chosen = battle.actors[post.entity], trigger_at(battle, post.number).weapon
    total_m, count = Vec3(0.0, 0.0, 0.0), 0.0
    for index in range(post.first, post.end):
        if arsenal.hardpoints[index].weapon == chosen:
            total_m, count = total_m + vec(arsenal.hardpoints[index].place_m), count + 1.0
    return vec(actor.position_m) + out_of(axes_of(quat(actor.attitude)), total_m * (1.0 / count))


@kernel
def next_mount(arsenal: Arsenal, battle: BattleState, post: Post, lay: Vec3) -> tuple[int, Vec3]:
    """The loaded mount that fires next, and where it points: along the lay if it bears, or else ahead."""
    traits, actor = arsenal.traits[post.entity], battle.actors[post.entity]
    chosen, sight = trigger_at(battle, post.number).weapon, sight_at(battle, post.number)
    weapon, axes = arsenal.weapons[chosen], axes_of(quat(actor.attitude))
    # The gate has passed a missile or a ground unit's gun, though its lay is a little off the sight line.
    is_passed = traits.domain != AIR or weapon.kind == RoundKind.MISSILE.value
    best, best_rank, way = -1, (0, 0.0), lay
    for index in range(post.first, post.end):
        hardpoint, mount = arsenal.hardpoints[index], battle.mounts[index]
        if hardpoint.weapon == chosen and mount.rounds > 0:
            is_laid = sight.target >= 0 and (is_passed or bears(weapon, hardpoint, True, into(axes, lay)))
            rank = (int(is_laid), -mount.ready_s)
            may_fire = is_laid or sight.target < 0 or not is_turret(weapon)
            if may_fire and (best < 0 or rank > best_rank):
                best, best_rank, way = index, rank, lay if is_laid else out_of(axes, vec(hardpoint.facing))
    return best, way


@kernel
def fire(
    arsenal: Arsenal,
    battle: BattleState,
    scratch: Scratch,
    fleet: Table[Aircraft],
    sky: Sky,
    post: Post,
    now_s: float,
) -> None:
    """Launch the rounds of its burst that fall due within the step that ends now."""
    entity, trigger, sight = post.entity, trigger_at(battle, post.number), sight_at(battle, post.number)
    actor, seed = battle.actors[entity], fleet[0].seed
    weapon = arsenal.weapons[trigger.weapon]
    is_guided = weapon.kind == RoundKind.MISSILE.value
    if is_out_of_action(actor, weapon) or (is_guided and not sight.bands & weapon.guidance.bands):
        trigger.left = trigger.keep = 0
        return
    if sight.target >= 0 and (trigger.left == weapon.burst or now_s - trigger.laid_s >= _RELAY_S):
        skill = arsenal.skills[actor.policy.skill]
        rawness = 0.0 if is_guided else blend(1.0, _WALKED_ON, ramp(sight.held_s, 0.0, _WALKED_ON_S))
        lead = 1.0 + rawness * skill.lead_error * draws.draw(
            seed, draws.AIM, post.number, -1 - trigger.bursts
        )
        lay = true_lay(arsenal, battle, sky, post, lead)
        store(
            trigger.lay,
            scatter(seed, draws.AIM, post.number, trigger.bursts, lay, rawness * skill.aim_error_rad),
        )
        trigger.laid_s = now_s
    room = len(battle.shots) - (0 if is_guided or entity < len(fleet) else RESERVED_SHOTS)
    while trigger.left > 0:
        index, way = next_mount(arsenal, battle, post, vec(trigger.lay))
        if index < 0:
            trigger.left = trigger.keep = 0
            return
        mount = battle.mounts[index]
        due_s = at_least(at_least(mount.ready_s, trigger.ready_s), now_s - STEP_S)
        if due_s >= now_s:
            return
        if battle.tally[0].flying >= room:
            if not trigger.withheld:
                note(scratch, WITHHELD, entity, 0, 0)
            trigger.withheld = 1
            return
        if trigger.left == weapon.burst and trigger.fired_s < now_s:
            note(scratch, FIRED, entity, sight.target, trigger.weapon)
        deviation_rad = weapon.dispersion_rad * (1.0 + 2.0 * actor.damage[WEAPONS])
        way = scatter(seed, draws.DISPERSION, entity, actor.shots, way, deviation_rad)
        shot = launch(arsenal, battle, fleet, index, way, now_s - due_s)
        shot.target = sight.target
        if is_guided:
            shot.steering = HOMING
            store(shot.aim_m, believed_place_m(arsenal, battle, entity, sight))
        shot.tracer = int(weapon.tracer_every > 0 and actor.shots % max(weapon.tracer_every, 1) == 0)
        mount.ready_s, trigger.fired_s, trigger.withheld = due_s + weapon.interval_s, now_s, 0
        actor.shots = actor.shots + 1
        trigger.left = trigger.left - 1
        trigger.rounds_left = trigger.rounds_left - 1
        if mount.rounds == 0 and _is_spent(arsenal, battle, post):
            note(scratch, SPENT, entity, index, trigger.weapon)
        if trigger.left == 0:
            trigger.bursts, trigger.ready_s = trigger.bursts + 1, due_s + weapon.pause_s
            trigger.left = weapon.burst * trigger.keep


@kernel
def _is_spent(arsenal: Arsenal, battle: BattleState, post: Post) -> bool:
    rounds, weapon = 0, trigger_at(battle, post.number).weapon
    for index in range(post.first, post.end):
        rounds += battle.mounts[index].rounds * (arsenal.hardpoints[index].weapon == weapon)
    return rounds == 0


@kernel
def launch(
    arsenal: Arsenal, battle: BattleState, fleet: Table[Aircraft], mount: int, way: Vec3, ago_s: float
) -> Shot:
    """One round leaves the mount, and takes its mass and its drag with it. The pool must have room."""
    hardpoint, tally = arsenal.hardpoints[mount], battle.tally[0]
    entity, weapon = hardpoint.entity, arsenal.weapons[hardpoint.weapon]
    actor, shot = battle.actors[entity], battle.shots[tally.flying]
    tally.flying, tally.launched = tally.flying + 1, tally.launched + 1
    battle.mounts[mount].rounds -= 1
    if entity < len(fleet):
        fleet[entity].dry_mass_kg -= weapon.round_kg
        fleet[entity].stores_drag_m2 -= weapon.round_drag_m2
    shot.id = tally.launched
    shot.weapon = hardpoint.weapon
    shot.shooter = entity
    shot.target = actor.sight.target
    shot.age_s, shot.power, shot.pierced = ago_s - STEP_S, 1.0, -1
    place_m = vec(actor.position_m) + out_of(axes_of(quat(actor.attitude)), vec(hardpoint.place_m))
    store(shot.position_m, place_m - vec(actor.velocity_mps) * ago_s)
    store(shot.velocity_mps, vec(actor.velocity_mps) + way * weapon.flight.launch_mps)
    store(shot.nose, way)
    return shot
