"""What a gunner's panel shows: the sight, the gate, the point of impact, and the state of the aircraft."""

import math

from rotorwash.base.kernel import kernel
from rotorwash.base.scalar import at_least, at_most
from rotorwash.base.trig import cos, sin
from rotorwash.base.vector import Vec3, length, vec
from rotorwash.protocol.battle import Gate, Gunnery, RoundKind, Struck
from rotorwash.protocol.messages import PLAYER
from rotorwash.sim.combat.arsenal import EYES, RADAR, THERMAL, Arsenal
from rotorwash.sim.combat.ballistics import Sky, advance
from rotorwash.sim.combat.firing import muzzle_of, next_mount, true_lay
from rotorwash.sim.combat.gate import believed_place_m, gate_of
from rotorwash.sim.combat.perception import condition_of
from rotorwash.sim.combat.post import post_of
from rotorwash.sim.state.battle import BattleState
from rotorwash.sim.world.sweep import first_obstacle
from rotorwash.sim.world.world import World

_AHEAD_M, _DOWN_M = 2000.0, 60.0
_STEP_S = 0.05


@kernel
def read_gunnery(
    arsenal: Arsenal, battle: BattleState, world: World, sky: Sky, aircraft: int, now_s: float, ahead_s: float
) -> Gunnery:
    traits, actor = arsenal.traits[aircraft], battle.actors[aircraft]
    sight, chosen, here_m = actor.sight, actor.trigger.weapon, vec(actor.position_m)
    sight_m = here_m + vec(actor.velocity_mps) * ahead_s
    sight_m += Vec3(_AHEAD_M * sin(actor.heading_rad), _AHEAD_M * cos(actor.heading_rad), -_DOWN_M)
    range_m = 0.0
    if sight.target >= 0:
        sight_m = believed_place_m(arsenal, battle, aircraft, sight)
        sight_m += vec(battle.actors[sight.target].velocity_mps) * (ahead_s if sight.bands else 0.0)
        range_m = length(sight_m - here_m)
    gate = gate_of(arsenal, battle, aircraft, chosen, now_s)
    lock, impact_m, flight_s = 0.0, sight_m, 0.0
    if gate not in (Gate.UNARMED.value, Gate.EMPTY.value, Gate.DAMAGED.value):
        weapon = arsenal.weapons[chosen]
        if weapon.kind == RoundKind.MISSILE.value and sight.bands & weapon.guidance.bands:
            lock = at_most(sight.held_s / at_least(weapon.guidance.acquisition_s, 1e-3), 1.0)
        elif weapon.kind != RoundKind.MISSILE.value and aircraft == PLAYER:
            impact_m, flight_s = _impact(arsenal, battle, world, sky, aircraft, sight_m)
    band, zoom = EYES, 1.0
    for index in range(traits.sensors.first, traits.sensors.end):
        sensor = arsenal.sensors[index]
        is_better = sensor.band == THERMAL if sensor.band != band else sensor.zoom > zoom
        if sensor.band != RADAR and is_better and condition_of(sensor, actor) > 0.0:
            band, zoom = sensor.band, sensor.zoom
    flares = chaff = 0
    for index in range(traits.dispensers.first, traits.dispensers.end):
        is_flare = arsenal.weapons[arsenal.hardpoints[index].weapon].kind == RoundKind.FLARE.value
        flares = flares + battle.mounts[index].rounds * is_flare
        chaff = chaff + battle.mounts[index].rounds * (not is_flare)
    damage = actor.damage
    return Gunnery(
        sight.target,
        chosen,
        gate,
        lock,
        sight.bands != 0,
        band,
        zoom,
        range_m,
        sight_m.x,
        sight_m.y,
        sight_m.z,
        flight_s > 0.0,
        impact_m.x,
        impact_m.y,
        impact_m.z,
        flight_s,
        actor.trigger.guiding_s,
        flares,
        chaff,
        # Those aboard are counted from the manifest, which is no table.
        0,
        0,
        0,
        damage[0],
        damage[1],
        damage[2],
        damage[3],
        damage[4],
        damage[5],
        damage[6],
        damage[7],
        damage[8],
    )


@kernel
def _impact(
    arsenal: Arsenal, battle: BattleState, world: World, sky: Sky, aircraft: int, sight_m: Vec3
) -> tuple[Vec3, float]:
    """Where a perfect round would strike, be spent, or pass the target that it is laid on, and when."""
    actor, post = battle.actors[aircraft], post_of(arsenal, aircraft)
    flight, lay = arsenal.weapons[actor.trigger.weapon].flight, Vec3(0.0, 0.0, 1.0)
    if actor.sight.target >= 0:
        lay = true_lay(arsenal, battle, sky, post, 1.0)
    nose, muzzle_m = next_mount(arsenal, battle, post, lay)[1], muzzle_of(arsenal, battle, post)
    left_m = at_most(length(sight_m - muzzle_m), flight.range_m) if nose == lay else flight.range_m
    place_m, velocity_mps = muzzle_m, vec(actor.velocity_mps) + nose * flight.launch_mps
    for step in range(math.ceil(flight.lifetime_s / _STEP_S)):
        end_m, velocity_mps = advance(flight, sky, place_m, velocity_mps, nose, step * _STEP_S, _STEP_S)
        obstacle, path_m = first_obstacle(world, place_m, end_m, -1), length(end_m - place_m)
        if obstacle.struck != Struck.AIR.value or path_m >= left_m:
            share = at_most(obstacle.share, left_m / path_m)
            return place_m + (end_m - place_m) * share, (step + share) * _STEP_S
        place_m, left_m = end_m, left_m - path_m
    return place_m, flight.lifetime_s
