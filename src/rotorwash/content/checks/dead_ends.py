"""Finds what can never happen: a reserve that is never called, or an objective that cannot be met."""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from rotorwash.base.errors import quoted
from rotorwash.content.airfields.flat import Xy, gap_m
from rotorwash.content.checks.carrying import inspect_carrying
from rotorwash.content.missions.cast import Cast, Flyer, Side, Unit
from rotorwash.content.missions.objectives import Objective
from rotorwash.content.missions.places import Point
from rotorwash.content.missions.reader import MissionReader
from rotorwash.content.missions.triggers import Conditions
from rotorwash.content.scenario import Scenario
from rotorwash.content.techref.chain import Chain
from rotorwash.content.techref.penetration import WORTH_A_DOOR_GUN, judge_hit, points_of_a_hit

_ATTACKS = ("destroy", "point_attack", "intercept")


def inspect_script(scenario: Scenario, reader: MissionReader) -> None:
    _inspect_triggers(scenario, reader)
    limit_s, cast = scenario.mission.spec.time_limit_s, scenario.cast
    for index, objective in enumerate(scenario.objectives):
        allowed_s = min(objective.time_limit_s or limit_s, limit_s)
        if objective.hold_s > allowed_s and not objective.against:
            cause = f"this can never be met: the time runs out after {allowed_s / 60:g} minutes"
            reader.refuse(("objectives", index, "hold_s"), cause)
        if objective.kind in ("escort", "reach"):
            stuck = list(_never_arriving(objective, cast, reader))
            # It may also be short of units that have faults of their own, and those are told already.
            if stuck and len(objective.entities) - len(stuck) < objective.needed:
                reader.refuse(("objectives", index), f"this can never be met: {stuck[0]}")
    if not reader.faults:
        _inspect_attacks(scenario, reader)
        inspect_carrying(scenario, reader)


def _inspect_attacks(scenario: Scenario, reader: MissionReader) -> None:
    entities = scenario.cast.entities
    attacks = {
        i: each for i, each in enumerate(scenario.objectives) if each.primary and each.kind in _ATTACKS
    }
    ours = [each for each in entities if each.side == Side.FRIENDLY]
    warheads = {chain.round.warhead for each in ours for chain in _weapons_of(each)}
    at_doors = {chain.round.warhead for each in ours for chain in _door_guns_of(each)}
    if attacks and not warheads and not at_doors:
        cause = 'there are targets to destroy, and nobody on your side is armed; try `loadout = "usual"`'
        reader.refuse(("player", "loadout"), cause)
        return

    @cache
    def is_proof(armour: str | None) -> bool:
        """With no armour it is a structure, at which door gunners do not fire."""
        if armour is None:
            return not warheads
        if any(judge_hit(scenario.catalogue, each, armour).share >= WORTH_A_DOOR_GUN for each in at_doors):
            return False
        return not any(any(points_of_a_hit(scenario.catalogue, each, armour).values()) for each in warheads)

    for index, objective in attacks.items():
        units = (unit for each in objective.entities if isinstance(unit := entities[each], Unit))
        proof = [unit.name for unit in units if is_proof(unit.vehicle.armour if unit.vehicle else None)]
        if len(objective.entities) - len(proof) < objective.needed:
            cause = f"no weapon on your side can hurt {quoted(proof[0])}; give someone a heavier `loadout`"
            reader.refuse(("objectives", index), f"this can never be met: {cause}")


def _inspect_triggers(scenario: Scenario, reader: MissionReader) -> None:
    triggers, limit_s = scenario.triggers, scenario.mission.spec.time_limit_s
    waiting, hidden = _never_brought_in(scenario)
    never = f"no trigger that names it can fire: each waits for it, or for more than {limit_s / 60:g} minutes"
    called = {entity for each in triggers for entity in each.then.call_on}
    for entity in sorted(waiting):
        cause = "nothing calls on this reserve; name it in a trigger's `then.call_on`"
        where = (*scenario.cast.entities[entity].written_at, "reserve")
        reader.refuse(where, never if entity in called else cause)
    added = {index for each in triggers for index in each.then.add}
    for index in sorted(hidden):
        cause = "nothing adds this objective; name it in a trigger's `then.add`"
        reader.refuse(("objectives", index, "hidden"), never if index in added else cause)


def _never_brought_in(scenario: Scenario) -> tuple[set[int], set[int]]:
    """The reserves and the hidden objectives that are left when every trigger that could fire has."""
    entities, limit_s = scenario.cast.entities, scenario.mission.spec.time_limit_s
    waiting = {entity for entity, each in enumerate(entities) if each.reserve}
    hidden = {index for index, each in enumerate(scenario.objectives) if each.hidden}
    unfired = dict(enumerate(scenario.triggers))

    def is_possible(when: Conditions) -> bool:
        # A helicopter in reserve stands on its field, where it can be seen and destroyed.
        absent = {each for each in waiting.intersection(when.destroyed) if isinstance(entities[each], Unit)}
        return (
            max(when.time_s, when.every_s) <= limit_s
            and hidden.isdisjoint((*when.met, *when.failed))
            and not (when.fired and all(each in unfired for each in when.fired))
            and len(when.destroyed) - len(absent) >= when.needed
        )

    while (waiting or hidden) and (ready := [i for i, each in unfired.items() if is_possible(each.when)]):
        for trigger in map(unfired.pop, ready):
            waiting.difference_update(trigger.then.call_on)
            hidden.difference_update(trigger.then.add)
    return waiting, hidden


def _never_arriving(objective: Objective, cast: Cast, reader: MissionReader) -> Iterator[str]:
    """Why, for each of its ground units that cannot."""
    for unit in (cast.entities[each] for each in objective.entities):
        if not isinstance(unit, Unit) or not reader.is_flawless(unit.written_at):
            continue
        behaviour, name = unit.policy.behaviour, quoted(unit.name)
        way = [(unit.x_m, unit.y_m), *(unit.route_m if behaviour != "guard" else ())]
        way += unit.route_m[:1] if behaviour == "patrol" else ()
        if not objective.radius_m or not objective.place_m:
            if behaviour in ("guard", "patrol"):
                yield f'{name} has `behaviour = "{behaviour}"`, so it never comes to the end of its route'
        elif behaviour != "hunt" and (least_m := _nearest_m(way, objective.place_m)) > objective.radius_m:
            yield f"{name} comes no nearer than {least_m:,.0f} m to {objective.place_name}"


def _nearest_m(way: list[Point], place: Point) -> float:
    points = [Xy(*each) for each in (way[0], *way)]
    return min(gap_m(start, end, Xy(*place)) for start, end in pairwise(points))


def _weapons_of(entity: Flyer | Unit) -> tuple[Chain, ...]:
    if isinstance(entity, Flyer):
        return tuple(each.chain for each in entity.profile.pilots_stores)
    return entity.weapons


def _door_guns_of(entity: Flyer | Unit) -> list[Chain]:
    """Those that someone is there to fire."""
    if isinstance(entity, Unit):
        return []
    return [each.chain for each in entity.profile.stores if 0 < each.gunner <= entity.profile.crew]
