"""What is compiled of combat's step, 30 times a second: entities move, weapons fire and rounds fly."""

from rotorwash.base.kernel import entry, kernel
from rotorwash.base.tables import Table
from rotorwash.base.trig import hypot
from rotorwash.base.vector import axes_of, heading_of, quat, store, store_quat, vec
from rotorwash.content.theatres.ground import height_at
from rotorwash.sim.combat.arsenal import STEP_S, STEP_TICKS, Arsenal
from rotorwash.sim.combat.ballistics import sky_of
from rotorwash.sim.combat.bodies import gather, sort_into_cells
from rotorwash.sim.combat.firing import fire
from rotorwash.sim.combat.post import post_of, trigger_at
from rotorwash.sim.combat.rounds import fly_shot
from rotorwash.sim.combat.scratch import COLLIDED, DOWN, Scratch, blows_of_a_burst, note
from rotorwash.sim.state.aircraft import Aircraft
from rotorwash.sim.state.battle import Actor, BattleState
from rotorwash.sim.world.world import World


@entry
def step_combat(
    arsenal: Arsenal, battle: BattleState, scratch: Scratch, world: World, fleet: Table[Aircraft], tick: int
) -> None:
    """Covers the step that ends at `tick`, which flight has already reached."""
    step, sky, tally = tick // STEP_TICKS, sky_of(fleet[0]), battle.tally[0]
    for entity in range(len(battle.actors)):
        actor = battle.actors[entity]
        if entity < len(fleet):
            follow_flight(
                actor,
                fleet[entity],
                height_at(world.scenery.ground, fleet[entity].position_m.x, fleet[entity].position_m.y),
            )
            _check_down(actor, fleet[entity], scratch)
        elif actor.driving.speed_mps > 0.0:
            store(actor.position_m, vec(actor.position_m) + vec(actor.velocity_mps) * STEP_S)
        actor.trigger.guiding, actor.trigger.guiding_s = -1, 0.0
    sort_into_cells(arsenal, battle, scratch, len(fleet))
    for number in range(len(battle.actors) + len(battle.door_guns)):
        if trigger_at(battle, number).left > 0:
            fire(arsenal, battle, scratch, fleet, sky, post_of(arsenal, number), step * STEP_S)
        if number < len(fleet) and fleet[number].alive:
            _collide(arsenal, battle, scratch, fleet, number)
    index = 0
    # Should the table of blows ever fill, the remaining rounds wait a step rather than lose a hit.
    while index < tally.flying and scratch.used[0].blows + blows_of_a_burst(len(battle.actors)) <= len(
        scratch.blows
    ):
        if fly_shot(
            arsenal, battle, scratch, world, sky, battle.shots[index], len(fleet), fleet[0].seed, step
        ):
            index += 1
        else:
            tally.flying -= 1
            battle.shots[index] = battle.shots[tally.flying]  # type: ignore[index]
            battle.shots[tally.flying] = scratch.blank[0]  # type: ignore[index]


@kernel
def follow_flight(actor: Actor, aircraft: Aircraft, ground_m: float) -> None:
    store(actor.position_m, vec(aircraft.position_m))
    store(actor.velocity_mps, vec(aircraft.velocity_mps))
    store_quat(actor.attitude, quat(aircraft.attitude))
    actor.heading_rad = heading_of(axes_of(quat(aircraft.attitude)))
    actor.agl_m = aircraft.position_m.z - ground_m


@kernel
def _check_down(actor: Actor, aircraft: Aircraft, scratch: Scratch) -> None:
    """An aircraft that fire has left on the ground for good is out of the fight, like one that crashed."""
    is_crippled = aircraft.engines_running == 0.0 or aircraft.second.driven == 0.0
    is_forced_down = actor.blows > 0 and is_crippled and aircraft.airborne_ticks == 0
    if actor.alive and (aircraft.alive == 0.0 or is_forced_down):
        note(scratch, DOWN, aircraft.entity, 0, 0)


@kernel
def _collide(
    arsenal: Arsenal, battle: BattleState, scratch: Scratch, fleet: Table[Aircraft], entity: int
) -> None:
    """With another aircraft's rotor, or with a vehicle."""
    own, place_m = arsenal.traits[entity], vec(battle.actors[entity].position_m)
    for index in range(gather(battle, scratch, len(fleet), place_m, own.rotor_m + scratch.largest_body_m[0])):
        other = int(scratch.found[index])
        its, apart_m = arsenal.traits[other], vec(battle.actors[other].position_m) - place_m
        is_turning = other < len(fleet) and fleet[other].alive > 0.0
        wide_m = own.rotor_m + its.rotor_m if is_turning else own.half_size_m.x + its.half_size_m.x
        high_m = own.half_size_m.z + its.half_size_m.z if is_turning else own.base_m + its.eye_m
        if other != entity and its.solid and hypot(apart_m.x, apart_m.y) < wide_m and abs(apart_m.z) < high_m:
            note(scratch, COLLIDED, entity, other, 0)
            return
