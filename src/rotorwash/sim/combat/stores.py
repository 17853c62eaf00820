"""What hangs on an entity: loading it, dropping it, and what it does to the aircraft's mass and drag."""

import math
from collections.abc import Iterator

from rotorwash.content.missions.cast import Flyer
from rotorwash.content.techref.loadout import Store
from rotorwash.sim.combat.post import post_of, trigger_at
from rotorwash.sim.model import Model
from rotorwash.sim.state.aircraft import Aircraft
from rotorwash.sim.state.battle import BattleState, Mount


def hang_stores(model: Model, battle: BattleState, entity: int) -> None:
    """Every launcher and dispenser is fitted and full."""
    arsenal, member = model.forces.arsenal, model.cast.entities[entity]
    traits = arsenal.traits[entity]
    for index in range(traits.stores.first, traits.stores.end):
        mount = battle.mounts[index]
        mount.fitted, mount.rounds = 1, arsenal.weapons[arsenal.hardpoints[index].weapon].capacity
    _count_rounds(model, battle, entity)
    if isinstance(member, Flyer):
        for index, dispenser in enumerate(member.equipment.dispensers, traits.dispensers.first):
            battle.mounts[index].fitted, battle.mounts[index].rounds = 1, dispenser.count


def stores_of(model: Model, battle: BattleState, aircraft: int) -> Iterator[tuple[Store, Mount]]:
    first = model.forces.arsenal.traits[aircraft].stores.first
    for index, store in enumerate(model.cast.flyers[aircraft].profile.stores, first):
        yield store, battle.mounts[index]


def stores_drag_m2(model: Model, battle: BattleState, aircraft: int) -> float:
    return math.fsum(
        launcher.drag_area_m2 + launcher.loaded_drag_area_m2 * mount.rounds / launcher.rounds
        for store, mount in stores_of(model, battle, aircraft)
        if mount.fitted and (launcher := store.chain.launcher)
    )


def rearm(model: Model, battle: BattleState, aircraft: Aircraft) -> None:
    before_kg = _carried_kg(model, battle, aircraft.entity)
    hang_stores(model, battle, aircraft.entity)
    _reweigh(model, battle, aircraft, before_kg)


def jettison(model: Model, battle: BattleState, aircraft: Aircraft) -> float:
    """Returns the mass that has gone."""
    before_kg = _carried_kg(model, battle, aircraft.entity)
    for store, mount in stores_of(model, battle, aircraft.entity):
        if not store.built_in:
            mount.fitted = mount.rounds = 0
    _count_rounds(model, battle, aircraft.entity)
    return -_reweigh(model, battle, aircraft, before_kg)


def _count_rounds(model: Model, battle: BattleState, entity: int) -> None:
    arsenal = model.forces.arsenal
    doors = range(arsenal.traits[entity].doors.first, arsenal.traits[entity].doors.end)
    for number in (entity, *(len(battle.actors) + each for each in doors)):
        post = post_of(arsenal, number)
        trigger_at(battle, number).rounds_left = sum(
            each.rounds for each in battle.mounts[post.first : post.end]
        )


def _reweigh(model: Model, battle: BattleState, aircraft: Aircraft, before_kg: float) -> float:
    gain_kg = _carried_kg(model, battle, aircraft.entity) - before_kg
    aircraft.dry_mass_kg += gain_kg
    aircraft.stores_drag_m2 = stores_drag_m2(model, battle, aircraft.entity)
    return gain_kg


def _carried_kg(model: Model, battle: BattleState, aircraft: int) -> float:
    arsenal = model.forces.arsenal
    traits = arsenal.traits[aircraft]
    launchers = (
        store.chain.launcher.empty_kg * mount.fitted for store, mount in stores_of(model, battle, aircraft)
    )
    rounds = (
        arsenal.weapons[arsenal.hardpoints[index].weapon].round_kg * battle.mounts[index].rounds
        for index in range(traits.stores.first, traits.dispensers.end)
    )
    return math.fsum((*launchers, *rounds))
