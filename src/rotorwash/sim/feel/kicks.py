"""Turns what happens to the player's aircraft into kicks for the gyro: hits, crunches and its own gunfire."""

import logging
import math
from collections.abc import Iterable

from rotorwash.base.units import TICK_S
from rotorwash.base.vector import Vec3, attitude_from, axes_of, heading_of, into, length, quat, unit, vec
from rotorwash.content.techref.gyro import Response
from rotorwash.protocol.combat import Hit
from rotorwash.protocol.events import Event
from rotorwash.protocol.feel import GYRO_TICKS
from rotorwash.protocol.messages import PLAYER
from rotorwash.protocol.scenery import Crushed
from rotorwash.sim.feel.springs import UP, impulse, torque, yaw_kick
from rotorwash.sim.feel.step import GREATEST_KICK, next_direction
from rotorwash.sim.model import Model
from rotorwash.sim.state.battle import ELECTRICS
from rotorwash.sim.state.state import State

gyro_log = logging.getLogger("rotorwash.gyro")

_NEAR_ZERO = 1e-6


def feel_events(model: Model, state: State, events: Iterable[Event]) -> None:
    for event in events:
        if isinstance(event, Hit) and event.entity == PLAYER:
            feel_hit(model, state, event)
            state.gyro[0].has_supply = int(state.battle.actors[PLAYER].damage[ELECTRICS] < 1.0)
        elif isinstance(event, Crushed) and event.aircraft == PLAYER:
            normal = _in_the_heads_frame(state, Vec3(*event.normal))
            torque(model.tuning[0], state.gyro[0], normal, model.gyro.crunch_torque)
            impulse(model.tuning[0], state.gyro[0], UP, model.gyro.crunch_impulse)
            gyro_log.debug("tick %d: crunch along %s", state.tick, written(normal))


def feel_hit(model: Model, state: State, hit: Hit) -> None:
    if hit.hit_type == "collision" or hit.amount == 0.0:
        return
    tuning, gyro, force = model.tuning[0], state.gyro[0], Vec3(*hit.direction)
    if length(force) < _NEAR_ZERO:
        bearing_rad = math.pi * next_direction(gyro, state.aircraft[PLAYER]).x
        force = axes_of(attitude_from(bearing_rad, 0.0, 0.0)).forward
    direction = _in_the_heads_frame(state, force)
    response: Response = getattr(model.gyro.hits, hit.hit_type)
    count = hit.count if hit.hit_type == "explosive" else 1
    translation, pitch_roll, yaw, vibration = terms = [
        min(hit.amount / response.multiplier * each * count, GREATEST_KICK)
        for each in (response.translation, response.pitch_roll, response.yaw, response.vibration)
    ]
    impulse(tuning, gyro, direction, translation)
    torque(tuning, gyro, direction, pitch_roll)
    impulse(tuning, gyro, UP, vibration)
    yaw_kick(tuning, gyro, direction, yaw)
    if hit.hit_type == "incendiary":
        gyro.heat += hit.amount * hit.count
    gyro_log.debug(
        "tick %d: %s hit of %.2f along %s: impulse %.3f, torque %.3f, yaw %.3f, vibration %.3f",
        *(state.tick, hit.hit_type, hit.amount, written(direction), *terms),
    )


def feel_gunfire(model: Model, state: State) -> None:
    """One kick from each post that has fired in combat's last step."""
    gyro, actor = state.gyro[0], state.battle.actors[PLAYER]
    if gyro.shots == actor.shots:
        return
    gyro.shots, doors = actor.shots, model.forces.arsenal.traits[PLAYER].doors
    nose = axes_of(quat(state.aircraft[PLAYER].attitude)).forward
    for post in (actor, *state.battle.door_guns[doors.first : doors.end]):
        if post.trigger.fired_s >= (state.tick - GYRO_TICKS) * TICK_S:
            lay = vec(post.trigger.lay)
            is_laid = post.sight.target >= 0 and length(lay) > _NEAR_ZERO
            recoil = _in_the_heads_frame(state, (lay if is_laid else nose) * -1.0)
            round_kg = model.cast.weapons[post.trigger.weapon].round.carried_kg
            amount = min(model.gyro.recoil * math.sqrt(round_kg), 0.5 * GREATEST_KICK)
            impulse(model.tuning[0], gyro, recoil, amount)
            torque(model.tuning[0], gyro, recoil, 0.5 * amount)


def written(vector: Iterable[float]) -> str:
    return f"({', '.join(f'{each:+.4f}' for each in vector)})"


def _in_the_heads_frame(state: State, direction: Vec3) -> Vec3:
    """Only the yaw of the seat and of the head counts, however the airframe is tilted."""
    heading_rad = heading_of(axes_of(quat(state.aircraft[PLAYER].attitude))) + state.gyro[0].head_yaw_rad
    right, ahead, up = into(axes_of(attitude_from(heading_rad, 0.0, 0.0)), direction)
    return unit(Vec3(right, up, -ahead))
