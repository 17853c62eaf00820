"""What door gunners need from the manifest: whether each is at the gun, and who and what to keep clear of."""

from collections.abc import Iterator

from rotorwash.base.tables import Table, as_array, column, new_table
from rotorwash.base.vector import Vec3, axes_of, out_of, quat, vec
from rotorwash.content.missions.cast import Side
from rotorwash.content.techref.aircraft import Place
from rotorwash.content.techref.geometry import located
from rotorwash.content.theatres.ground import height_at
from rotorwash.protocol.battle import Gunner
from rotorwash.sim.combat.door_guns import Hazard, stand_down
from rotorwash.sim.model import Model
from rotorwash.sim.state.state import State

_LINE_M, _RIDER_M, _WALKER_M, _TALL_M = 0.5, 1.0, 3.0, 1.8
_NONE = new_table(Hazard, 0)

_Row = tuple[int, Vec3, Vec3, float]


def stand_down_lost_gunners(model: Model, state: State) -> None:
    """A gunner who is hit, or whose aircraft is down, fires no more."""
    people, battle = state.external.manifest.people, state.battle
    alive, statuses = as_array(battle.actors)["alive"], as_array(battle.door_guns)["status"].tolist()
    for index, (entity, _, number) in enumerate(as_array(model.forces.arsenal.doors).tolist()):
        if number >= 0 and people[number].injury:
            status = Gunner.HIT
        elif number < 0 or not people[number].is_crew or not alive[entity]:
            status = Gunner.UNMANNED
        else:
            continue
        if status != statuses[index]:
            stand_down(battle.door_guns[index], status)


def hazards(model: Model, state: State) -> Table[Hazard]:
    """There is no need to list them until some gunner has a target."""
    if column(state.battle.door_guns, "sight.target").max() < 0:
        return _NONE
    rows = [*_people(model, state), *_lines(model, state), *_slings(model, state)]
    table = new_table(Hazard, len(rows))
    as_array(table)[:] = rows
    return table


def _people(model: Model, state: State) -> Iterator[_Row]:
    for one in state.external.manifest.people:
        if one.where == "ground" and one.injury < 1.0:
            feet_m = Vec3(one.x_m, one.y_m, height_at(model.ground, one.x_m, one.y_m))
            yield Side.FRIENDLY, feet_m, _under(feet_m, -_TALL_M), _WALKER_M


def _lines(model: Model, state: State) -> Iterator[_Row]:
    manifest = state.external.manifest
    for index, (rig, flyer) in enumerate(zip(manifest.rigs, model.cast.flyers, strict=True)):
        line = flyer.equipment.hoist if rig.job == "hoist" else flyer.equipment.fast_rope
        if line and rig.job in ("hoist", "rope_down") and rig.line_m > 0.0:
            top_m = _point_m(model, state, index, line.place)
            yield flyer.side, top_m, _under(top_m, rig.line_m), _LINE_M
            if rig.subject >= 0 and manifest.people[rig.subject].where in ("hoist", "rope"):
                feet_m = _under(top_m, rig.line_m if rig.job == "hoist" else rig.slid_m)
                yield flyer.side, feet_m, _under(feet_m, -_TALL_M), _RIDER_M


def _slings(model: Model, state: State) -> Iterator[_Row]:
    for load, cargo in zip(state.external.loads, model.cast.cargo, strict=True):
        if load.aircraft >= 0 and (hook := (flyer := model.cast.flyers[load.aircraft]).equipment.hook):
            top_m, kind = vec(load.position_m), cargo.kind
            yield flyer.side, _point_m(model, state, load.aircraft, hook.place), top_m, _LINE_M
            yield flyer.side, top_m, _under(top_m, kind.height_m), _LINE_M + 0.5 * kind.length_m


def _point_m(model: Model, state: State, index: int, place: Place) -> Vec3:
    aircraft, offset_m = state.aircraft[index], located(model.cast.flyers[index].aircraft, place)
    return vec(aircraft.position_m) + out_of(axes_of(quat(aircraft.attitude)), offset_m)


def _under(point_m: Vec3, by_m: float) -> Vec3:
    return point_m._replace(z=point_m.z - by_m)
