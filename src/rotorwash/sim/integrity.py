"""Checks the indices in a stored state. Kernels do not, and a file may be damaged."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from rotorwash.base.tables import as_array, column
from rotorwash.protocol.battle import Gunner, RoundKind, ThreatLevel
from rotorwash.protocol.feel import GyroStatus
from rotorwash.sim.model import Model
from rotorwash.sim.state.state import State

Bound = tuple[str, ArrayLike, ArrayLike, ArrayLike]
"""A place, its values, the least that they may be, and the number that they must stay under."""
_MANY = 2**60


def first_misfit(model: Model, state: State, fresh: State) -> str:
    """The place of the first that does not fit this mission, if any. `fresh` is known to."""
    for (place, mine), (_, known) in zip(_lists(state), _lists(fresh), strict=True):
        if len(mine) != len(known):
            return place
    for bounds in (_of_the_mission, _of_the_battle, _of_the_scenery, _of_the_work, _of_the_traffic):
        for place, values, least, end in bounds(model, state):
            if np.any(np.less(values, least) | np.greater_equal(values, end)):
                return place
    return ""


def _lists(state: State) -> Iterator[tuple[str, list[Any]]]:
    for name in ("progress", "standings", "tallies", "wires"):
        yield f"mission.{name}", getattr(state.mission, name)
    yield "crews.roster", state.crews.roster.crews
    yield "crews.tactics", state.crews.tactics.engagements
    for name in ("aeroplanes", "strips", "blocked_ticks"):
        yield f"traffic.{name}", getattr(state.traffic, name)
    for name in ("people", "rigs", "berths"):
        yield f"external.manifest.{name}", getattr(state.external.manifest, name)


def _of_the_mission(model: Model, state: State) -> Iterator[Bound]:
    cast, mission, engagements = model.cast, state.mission, state.crews.tactics.engagements
    entities, rows = len(cast.entities), np.arange(len(cast.flyers))
    yield "tick", state.tick, 0, _MANY
    yield "aircraft.entity", column(state.aircraft, "entity"), rows, rows + 1
    yield "gyro.status", state.gyro[0].status, 0, len(GyroStatus)
    routes = [len(flyer.route) for flyer in cast.flyers]
    yield "mission.progress", [each.waypoint for each in mission.progress], 0, routes
    for tally, objective in zip(mission.tallies, model.scenario.objectives, strict=True):
        counted = cast.people if objective.people else cast.cargo if objective.loads else cast.entities
        yield "mission.tallies", tally.through, 0, len(counted)
    yield "crews.tactics", [each.target for each in engagements], -1, entities
    yield "crews.tactics", [each.weapon for each in engagements], -1, len(cast.weapons)


def _of_the_battle(model: Model, state: State) -> Iterator[Bound]:
    battle, arsenal = state.battle, model.forces.arsenal
    entities, traits = len(battle.actors), as_array(arsenal.traits)
    is_armed = traits["mounts"]["end"] > traits["mounts"]["first"]
    has_fired = column(battle.actors, "trigger.fired_s") >= 0.0
    is_firing = column(battle.actors, "trigger.left") > 0
    for name, least, end in (
        (
            "sight.target",
            np.where(column(battle.actors, "sight.bands"), 0, -1),
            np.where(traits["side"] < 2, entities, 0),
        ),
        (
            "trigger.weapon",
            np.where(is_firing | has_fired, 0, -1),
            np.where(is_armed, len(model.cast.weapons), 0),
        ),
        ("attacker", -1, entities),
        ("danger.entity", 0, entities),
        ("danger.level", 0, max(ThreatLevel) + 1),
        ("driving.point", 0, np.maximum(traits["route"]["end"] - traits["route"]["first"], 1)),
        ("policy.skill", 0, len(arsenal.skills)),
        ("policy.rules", 0, 3),
        ("policy.behaviour", 0, 4),
    ):
        yield f"battle.actors.{name}", column(battle.actors, name), least, end
    guns, fitted = battle.door_guns, as_array(arsenal.hardpoints)["weapon"][column(arsenal.doors, "mount")]
    is_aiming = (column(guns, "sight.bands") != 0) | (column(guns, "trigger.left") > 0)
    yield "battle.door_guns.sight.target", column(guns, "sight.target"), np.where(is_aiming, 0, -1), entities
    yield "battle.door_guns.trigger.weapon", column(guns, "trigger.weapon"), fitted, fitted + 1
    yield "battle.door_guns.trigger.keep", column(guns, "trigger.keep"), 0, 1
    yield "battle.door_guns.status", column(guns, "status"), Gunner.UNMANNED, max(Gunner) + 1
    yield "battle.tally.blasts", battle.tally[0].blasts, 0, _MANY if len(battle.blasts) else 1
    yield "battle.tally.flying", battle.tally[0].flying, 0, len(battle.shots) + 1
    shots = as_array(battle.shots)[: battle.tally[0].flying]
    yield "battle.shots.weapon", shots["weapon"], 0, len(arsenal.weapons)
    is_missile = as_array(arsenal.weapons)["kind"][shots["weapon"]] == RoundKind.MISSILE
    yield "battle.shots.steering", shots["steering"], 0, np.where(is_missile, _MANY, 1)
    yield "battle.shots.shooter", shots["shooter"], 0, entities
    yield "battle.shots.target", shots["target"], np.where(is_missile, 0, -1), entities


def _of_the_scenery(model: Model, state: State) -> Iterator[Bound]:
    wear = state.scenery
    yield "scenery.tally.felled", wear.tally[0].felled, 0, len(wear.felled) + 1
    yield "scenery.tally.crushes", wear.tally[0].crushes, 0, len(wear.crushes) + 1
    yield "scenery.tally.marks", wear.tally[0].marks, 0, _MANY
    yield "scenery.structures.by", column(wear.structures, "by"), -1, len(model.cast.entities)


def _of_the_work(model: Model, state: State) -> Iterator[Bound]:
    cast, manifest = model.cast, state.external.manifest
    yield "external.loads.aircraft", column(state.external.loads, "aircraft"), -1, len(cast.flyers)
    for one in manifest.people:
        is_carried = one.where in ("aboard", "hoist", "rope")
        yield "external.manifest.people", one.aircraft, is_carried - 1, len(cast.flyers) * is_carried
        yield "external.manifest.people", one.called_by, -1, len(cast.flyers)
    for rig, flyer in zip(manifest.rigs, cast.flyers, strict=True):
        is_slinging, fitted = rig.job in ("lift", "deliver"), flyer.equipment
        is_fitted = {"hoist": fitted.hoist and rig.spot_m, "rope_down": fitted.fast_rope, "lift": fitted.hook}
        end = len(cast.cargo if is_slinging else cast.people) if is_fitted.get(rig.job or "", True) else -1
        yield "external.manifest.rigs", rig.subject, is_slinging - 1, end


def _of_the_traffic(model: Model, state: State) -> Iterator[Bound]:
    flights = model.airport.flights if model.airport else ()
    callers = [each.aircraft for each in state.traffic.requests]
    yield "traffic.requests", callers, 0, len(model.cast.flyers) if model.airport else 0
    for flight, plane, strip in zip(flights, state.traffic.aeroplanes, state.traffic.strips, strict=True):
        trip = flight.trips[plane.is_arriving]
        yield "traffic.aeroplanes", plane.stretches, 0, len(trip.stretches) + 1 if plane.next_pose else 1
        is_under_way = plane.next_pose and plane.next_pose.speed_mps > 0.0
        yield "traffic.aeroplanes", plane.going_around_ticks, 0, _MANY if is_under_way else 1
        yield "traffic.strips", strip.reserved_to, -1, len(trip.zones)
