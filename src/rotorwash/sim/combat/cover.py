"""A frightened ground unit looks for somewhere near that its enemy cannot see."""

from rotorwash.base import draws
from rotorwash.base.trig import TURN, cos, sin
from rotorwash.base.units import TICK_S
from rotorwash.base.vector import Vec3, vec
from rotorwash.content.theatres.ground import height_at
from rotorwash.sim.combat.status import last_known
from rotorwash.sim.model import Model
from rotorwash.sim.state.state import State
from rotorwash.sim.world.drivable import can_drive
from rotorwash.sim.world.sight import sight_line
from rotorwash.sim.world.world import World

_RINGS_M, _WAYS = (0.0, 35.0, 80.0, 140.0), 8
_HIDDEN_BEHIND_M = 20.0
_HIDES_S = 30.0
# Fire from an unseen enemy is taken to come from this far off.
_GUESSED_RANGE_M = 1500.0


def take_cover(model: Model, state: State, entity: int, feared: int) -> None:
    arsenal, actor = model.forces.arsenal, state.battle.actors[entity]
    traits, seed = arsenal.traits[entity], int(state.aircraft[0].seed)
    luck = abs(draws.draw(seed, draws.COVER, entity, state.tick))
    if luck >= arsenal.skills[actor.policy.skill].takes_cover:
        return
    here_m, world = vec(actor.position_m), World(model.scenery, state.scenery)
    threat_m = (
        last_known(state, traits.side, feared)
        if feared >= 0
        else here_m + vec(actor.alarm_from) * _GUESSED_RANGE_M
    )
    for ring_m in _RINGS_M:
        for way in range(_WAYS if ring_m else 1):
            # Each starts from a way of its own, so that a column scatters.
            angle_rad = TURN * (100.0 * luck + way / _WAYS)
            x_m, y_m = here_m.x + ring_m * sin(angle_rad), here_m.y + ring_m * cos(angle_rad)
            spot_m = Vec3(x_m, y_m, height_at(model.ground, x_m, y_m) + traits.base_m)
            if sight_line(world, spot_m, threat_m, -1) > _HIDDEN_BEHIND_M and can_drive(world, x_m, y_m):
                driving = actor.driving
                driving.detour_x_m, driving.detour_y_m = x_m, y_m
                driving.detour_until_s = state.tick * TICK_S + ring_m / traits.top_speed_mps + _HIDES_S
                return
