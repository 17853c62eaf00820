"""What befalls a moving load besides the ground and the sling: trees, walls, roofs and water."""

from rotorwash.base.trig import PI, bearing, hypot, wrap_angle
from rotorwash.base.units import DECISION_S
from rotorwash.base.vector import Vec3, length, store, vec
from rotorwash.content.scenery.scenery import WATER, cover_at
from rotorwash.content.theatres.ground import height_at
from rotorwash.protocol.events import Event
from rotorwash.protocol.work import LoadDamaged, LoadReleased
from rotorwash.sim.external.bookings import load_bound_for
from rotorwash.sim.external.rigging import Sling
from rotorwash.sim.external.sling import harm_of
from rotorwash.sim.model import Model
from rotorwash.sim.state.external import NO_FLOOR_M, Load
from rotorwash.sim.state.state import State
from rotorwash.sim.world.trace import trace
from rotorwash.sim.world.world import World

_WATCHED_BELOW_M, _SOUNDED_M, _SKIN_M = 10.0, 60.0, 0.3
# At its ruinous speed a load lasts this far through branches. They halve its speed in the same distance.
_BRANCHES_M = 25.0
_TOLD_FROM = 0.05
_VANES_PER_M = 0.02


def tend_load(model: Model, state: State, number: int) -> list[Event]:
    load, berth = state.external.loads[number], state.external.manifest.berths[number]
    is_still = load.aircraft < 0 and load.on_ground and length(vec(load.velocity_mps)) == 0.0
    if is_still and berth.has_settled:
        return []
    name, (x_m, y_m, _), events = model.cast.cargo[number].name, vec(load.position_m), list[Event]()
    berth.has_settled, berth.has_flown = bool(is_still), berth.has_flown or not load.on_ground
    _meet_scenery(World(model.scenery, state.scenery), model.rigging.slings[number], load)
    _turn_with_the_air(load)
    if load.damage >= berth.told_damage + _TOLD_FROM or load.damage == 1.0 > berth.told_damage:
        berth.told_damage = damage = float(load.damage)
        text = f"{name} is ruined" if damage >= 1.0 else f"{name} is damaged: {damage:.0%}"
        events.append(LoadDamaged(state.tick, text, number, damage))
    bound = load_bound_for(model, state, number) if is_still and not berth.delivered_to else None
    if bound and berth.has_flown and load.damage < 1.0 and bound.holds((x_m, y_m)):
        # It was dropped, and has come through.
        berth.delivered_to = bound.name
        events.append(
            LoadReleased(state.tick, f"{name} has landed in {bound.name}", -1, number, "set_down", bound.name)
        )
    return events


def _meet_scenery(world: World, sling: Sling, load: Load) -> None:
    """It is checked ten times a second, along the way that it will go before the next."""
    scenery, velocity_mps = world.scenery, vec(load.velocity_mps)
    under_m = vec(load.position_m) - Vec3(0.0, 0.0, sling.height_m - _SKIN_M)
    if (
        under_m.z + DECISION_S * velocity_mps.z
        > height_at(scenery.skyline, under_m.x, under_m.y) + _WATCHED_BELOW_M
    ):
        load.floor_m = NO_FLOOR_M
        return
    below = trace(world, under_m, under_m - Vec3(0.0, 0.0, _SOUNDED_M), -1)
    is_over_a_roof = below.structure >= 0 and below.share > 0.0
    load.floor_m = under_m.z - below.share * _SOUNDED_M if is_over_a_roof else NO_FLOOR_M
    speed_mps, level_mps = length(velocity_mps), Vec3(velocity_mps.x, velocity_mps.y, 0.0)
    harm = 0.0
    if load.on_ground and not is_over_a_roof and cover_at(scenery.cover, under_m.x, under_m.y) == WATER:
        harm = 1.0
    elif speed_mps > 0.0:
        ahead = trace(world, under_m, under_m + level_mps * DECISION_S, -1)
        if ahead.structure >= 0 and ahead.share > 0.0:
            harm, velocity_mps = harm_of(sling, length(level_mps)), velocity_mps - level_mps
        elif ahead.foliage_m > 0.0:
            share = ahead.foliage_m / _BRANCHES_M
            harm, velocity_mps = share * harm_of(sling, speed_mps), velocity_mps * (1.0 / (1.0 + share))
    load.damage = min(load.damage + harm, 1.0)
    store(load.velocity_mps, velocity_mps)


def _turn_with_the_air(load: Load) -> None:
    """It comes slowly round to lie along its way, whichever end is nearer to the front."""
    east_mps, north_mps = load.velocity_mps.x, load.velocity_mps.y
    if not load.on_ground:
        off_rad = 0.5 * wrap_angle(2.0 * (bearing(east_mps, north_mps) - load.heading_rad))
        turn_rad = off_rad * min(_VANES_PER_M * hypot(east_mps, north_mps) * DECISION_S, 1.0)
        load.heading_rad = wrap_angle(load.heading_rad + turn_rad - PI) + PI
