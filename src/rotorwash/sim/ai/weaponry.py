"""Which weapon suits a target, and from how far to fire it."""

import math
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from rotorwash.base.tables import as_array
from rotorwash.content.missions.cast import Flyer
from rotorwash.content.techref.chain import Chain
from rotorwash.content.techref.loadout import Store
from rotorwash.sim.ai.seat import Seat
from rotorwash.sim.combat.perception import condition_of
from rotorwash.sim.state.battle import ELECTRICS, WEAPONS

# Crews' rules of thumb: the share of rounds that tell, and the share of the effective range to fire from.
_TELLING = {"missile": 0.9, "rocket": 0.2, "gun": 0.15}
_RANGE_SHARE = {"missile": 0.92, "rocket": 0.55, "gun": 0.7}
_SURELY_SEEN = 0.8
# A weapon is of no use if all its rounds would not do this share of the job.
_WORTH_TRYING = 0.3
_OUTRANGED = 0.6
_SLOW_WORK_ROUNDS = 1500.0


class Choice(NamedTuple):
    weapon: int
    range_m: float


def kind_of(chain: Chain) -> str:
    return "missile" if chain.guidance else "rocket" if chain.round.motor else "gun"


def is_gunship(flyer: Flyer) -> bool:
    return bool(flyer.profile.pilots_stores)


def rounds_aboard(seat: Seat) -> dict[int, int]:
    """Of each weapon that its pilot can fire."""
    arsenal, battle = seat.model.forces.arsenal, seat.state.battle
    span, damage = arsenal.traits[seat.aircraft].mounts, battle.actors[seat.aircraft].damage
    weapons = as_array(arsenal.hardpoints)["weapon"][span.first : span.end].tolist()
    aboard: dict[int, int] = {}
    for weapon, rounds in zip(
        weapons, as_array(battle.mounts)["rounds"][span.first : span.end].tolist(), strict=True
    ):
        is_dead = damage[WEAPONS] >= 1.0 or (
            damage[ELECTRICS] >= 1.0 and seat.model.cast.weapons[weapon].guidance
        )
        if rounds and not is_dead:
            aboard[weapon] = aboard.get(weapon, 0) + rounds
    return aboard


def when_full(seat: Seat, stores: Iterable[Store]) -> dict[int, int]:
    """The same, for stores that have just been loaded."""
    full = Counter[int]()
    for store in stores:
        full[seat.model.cast.weapons.index(store.chain)] += store.chain.launcher.rounds
    return full


def choose_weapon(seat: Seat, aboard: dict[int, int], target: int, keep_off_m: float) -> Choice | None:
    """That which spends the least of its load, unless that means going within `keep_off_m`."""
    best, least_cost = None, math.inf
    for weapon, rounds in aboard.items():
        needed = _rounds_needed(seat, weapon, target)
        if rounds < _WORTH_TRYING * needed:
            continue
        chain = seat.model.cast.weapons[weapon]
        range_m = min(
            _RANGE_SHARE[kind_of(chain)] * chain.weapon.effective_range_m,
            _seen_from_m(seat, weapon, target),
        )
        if range_m < 1.3 * chain.weapon.least_range_m:
            continue
        cost = needed / max(rounds, chain.launcher.rounds) + needed / _SLOW_WORK_ROUNDS
        cost += _OUTRANGED * (2.0 - range_m / keep_off_m) if range_m < keep_off_m else 0.0
        if cost < least_cost:
            best, least_cost = Choice(weapon, range_m), cost
    return best


def can_hurt(seat: Seat, target: int) -> bool:
    return choose_weapon(seat, rounds_aboard(seat), target, 0.0) is not None


def _rounds_needed(seat: Seat, weapon: int, target: int) -> float:
    model = seat.model
    chain, member, traits = (
        model.cast.weapons[weapon],
        model.cast.entities[target],
        model.forces.arsenal.traits[target],
    )
    warhead, is_air = chain.warhead, isinstance(member, Flyer)
    if ("air" if is_air else "ground") not in chain.weapon.against:
        return math.inf
    blast, telling = warhead.blast.damage if warhead.blast else 0.0, _TELLING[kind_of(chain)]
    points = warhead.damage * model.forces.verdicts[weapon, traits.armour].share
    points += blast * model.forces.passes[traits.armour].explosive
    if isinstance(member, Flyer):
        toughness = 0.5 * member.equipment.components.airframe.toughness
    elif member.vehicle:
        toughness = member.vehicle.toughness
    else:
        box = model.scenery.structures[member.structure]
        toughness, telling = box.toughness, min(3.0 * telling, 0.9)
        points = warhead.damage + box.material.blast * blast - box.material.ignores
    return math.ceil(toughness / points) / telling if points > 0.0 else math.inf


def _seen_from_m(seat: Seat, weapon: int, target: int) -> float:
    arsenal, actor = seat.model.forces.arsenal, seat.state.battle.actors[seat.aircraft]
    span, signature = arsenal.traits[seat.aircraft].sensors, arsenal.traits[target].signature
    bands = arsenal.weapons[weapon].guidance.bands or -1
    reaches_m = (
        min(sensor.reach_m * signature[sensor.band] * condition_of(sensor, actor), sensor.haze_m)
        for sensor in arsenal.sensors[span.first : span.end]
        if bands & (1 << sensor.band)
    )
    return _SURELY_SEEN * float(max(reaches_m, default=0.0))
