"""What a crew knows of the enemy: its side's contacts, and nothing else."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from rotorwash.base.tables import as_array
from rotorwash.base.trig import hypot
from rotorwash.base.units import TICK_S
from rotorwash.base.vector import Vec3, length, vec
from rotorwash.content.missions.cast import Unit
from rotorwash.sim.ai.seat import Seat
from rotorwash.sim.combat import status
from rotorwash.sim.combat.perception import knowledge_of


class Foe(NamedTuple):
    range_m: float
    entity: int
    place_m: Vec3
    age_s: float
    reach_m: float
    """Of its weapons against aircraft, which crews know by its type."""

    def covers(self, x_m: float, y_m: float, margin_m: float = 0.0) -> bool:
        return (
            self.reach_m > 0.0 and hypot(x_m - self.place_m.x, y_m - self.place_m.y) < self.reach_m + margin_m
        )


# However large the battle, a crew weighs only so many.
_NEAREST = 40
_STALE_S = 45.0
# A named tuple's own constructor is Python, and would be a tenth of a large battle's time.
_as_point: Callable[[Any], Any] = partial(tuple.__new__, Vec3)
_as_foe: Callable[[Any], Any] = partial(tuple.__new__, Foe)


def velocity_of(seat: Seat, foe: Foe) -> Vec3:
    return vec(knowledge_of(seat.state.battle, seat.flyer.side, foe.entity).velocity_mps)


def has_moved_on(seat: Seat, foe: Foe) -> bool:
    """It is then for the leader to search, and no use to shoot at where it was."""
    if foe.age_s < _STALE_S:
        return False
    member, was_seen = (
        seat.model.cast.entities[foe.entity],
        status.has_been_seen(seat.state, seat.flyer.side, foe.entity),
    )
    return (
        length(velocity_of(seat, foe)) > 1.0
        if was_seen
        else not isinstance(member, Unit) or bool(member.route_m)
    )


def foes_of(seat: Seat) -> list[Foe]:
    """The nearest first. One that it is ordered to attack is among them, however far off."""
    forces, side = seat.model.forces, int(seat.flyer.side)
    count = len(forces.air_reach_m)
    knowledge = as_array(seat.state.battle.knowledge)[side * count : (side + 1) * count]
    is_fair = status.fair_game(seat.model, seat.state, side)
    entities = ((knowledge["known"] > knowledge["destroyed"]) & is_fair).nonzero()[0]
    if not len(entities):
        return []
    places, (x_m, y_m), now_s = knowledge["position_m"], seat.here, seat.state.tick * TICK_S
    east_m, north_m = places["x"][entities] - x_m, places["y"][entities] - y_m
    ranges_m = np.sqrt(east_m * east_m + north_m * north_m)
    order = ranges_m.argsort(kind="stable")
    if len(order) > _NEAREST:
        further = order[_NEAREST:]
        order = np.concatenate([order[:_NEAREST], further[entities[further] == seat.crew.task.target]])
    entities = entities[order]
    ages_s, reaches_m = now_s - knowledge["seen_s"][entities], forces.air_reach_m[entities]
    points = map(_as_point, places[entities].tolist())
    columns = ranges_m[order].tolist(), entities.tolist(), points, ages_s.tolist(), reaches_m.tolist()
    return list(map(_as_foe, zip(*columns, strict=True)))
