"""What must always hold. Each check is told of the events, and is then asked about the state."""

import dataclasses
import re
from collections.abc import Iterator
from functools import cache

import numpy as np

from rotorwash import Simulation
from rotorwash.base.tables import column, columns
from rotorwash.content.techref.cabin import room_in
from rotorwash.protocol.combat import StoresChanged
from rotorwash.protocol.events import Event
from rotorwash.protocol.orders import Radio
from rotorwash.protocol.work import Alighted, Boarded, CrewDown, LoadHooked, LoadReleased

_A_GRAM_KG = 1e-3
_NOT_FINITE = re.compile(r"(?:nan|inf)(?=[,)\]]|$)")


def leaves(value: object, place: str = "") -> Iterator[tuple[str, object]]:
    """Each array, and each piece of plain data, in a state or a frame, with its place."""
    is_dataclass = dataclasses.is_dataclass(value)
    if (
        names := [each.name for each in dataclasses.fields(value)]
        if is_dataclass
        else getattr(value, "_fields", ())
    ):
        for name in names:
            yield from leaves(getattr(value, name), f"{place}.{name}")
    else:
        yield place, value


def not_finite(value: object, place: str) -> Iterator[str]:
    for at, leaf in leaves(value, place):
        if not isinstance(leaf, np.ndarray):
            # Reading its text is far quicker than walking through it.
            yield from (f"{at}: {each}" for each in _NOT_FINITE.findall(repr(leaf)))
        elif not leaf.dtype.names:
            yield from [at] * (not np.isfinite(leaf).all())
        elif not np.isfinite(
            leaf.view("<f8").reshape(-1, leaf.itemsize // 8)[:, _float_cells(leaf.dtype)]
        ).all():
            yield from (f"{at}.{name}" for name, each in columns(leaf).items() if not np.isfinite(each).all())


@cache
def _float_cells(layout: np.dtype) -> np.ndarray:
    """Every field takes eight bytes, so a table can be read as one block, which is far quicker."""
    row = np.zeros(1, layout)
    for each in columns(row).values():
        each[...] = each.dtype.kind == "f"
    return row.view("<i8").nonzero()[0]


class People:
    """Everyone is where the events say, in a cabin with room for them, and nobody heals."""

    def __init__(self, sim: Simulation) -> None:
        self._sim, people = sim, sim._state.external.manifest.people
        self._aboard, self._injuries = [each.aircraft for each in people], [each.injury for each in people]

    def hear(self, event: Event) -> None:
        match event:
            case Boarded():
                self._aboard[event.person] = event.aircraft
            case Alighted():
                self._aboard[event.person] = -1
            case CrewDown():
                self._aboard = [-1 if each == event.aircraft else each for each in self._aboard]

    def faults(self) -> Iterator[str]:
        cast, manifest = self._sim.scenario.cast, self._sim._state.external.manifest
        for number, (one, told) in enumerate(zip(manifest.people, self._aboard, strict=True)):
            name, is_carried = cast.people[number].name, one.where in ("aboard", "hoist", "rope")
            is_on_the_line = one.where in ("hoist", "rope")
            # Only one who is on the cable has yet to be told of.
            if is_carried != (one.aircraft >= 0) or (one.aircraft != told and one.where != "hoist"):
                yield f"{name} is {one.where} in aircraft {one.aircraft}, and the events say {told}"
                self._aboard[number] = one.aircraft
            elif is_on_the_line and manifest.rigs[one.aircraft].subject != number:
                yield f"{name} hangs on a line that is not out for it"
            if one.injury < self._injuries[number]:
                yield f"{name} has healed"
        self._injuries = [each.injury for each in manifest.people]
        for index, flyer in enumerate(cast.flyers):
            lying = [one.has_litter for one in manifest.people if one.aircraft == index and not one.is_crew]
            if lying and not room_in(flyer.equipment.cabin, *_but_the_last(lying))[lying[-1]]:
                yield f"{flyer.name} has more aboard than it has room for"


def _but_the_last(lying: list[bool]) -> tuple[int, int]:
    return lying[:-1].count(False), lying[:-1].count(True)


class Ammunition:
    """Each round is in its launcher or has been fired, unless stores were dropped or loaded."""

    def __init__(self, sim: Simulation) -> None:
        self._sim, arsenal = sim, sim._model.forces.arsenal
        self._owners = column(arsenal.hardpoints, "entity")
        weapons = column(arsenal.hardpoints, "weapon")
        self._is_decoy = weapons >= len(sim.scenario.cast.weapons)
        self._full = column(sim._state.battle.mounts, "rounds").copy()
        self._restocked: set[int] = set()
        self._before, self._launched = self._accounted(), self._unexplained_launches()

    def hear(self, event: Event) -> None:
        if isinstance(event, StoresChanged) and event.change == "jettisoned":
            self._restocked.add(event.aircraft)
        elif isinstance(event, Radio) and event.text.startswith("Rearmed"):
            self._restocked.add(event.speaker)

    def faults(self) -> Iterator[str]:
        entities, rounds = self._sim.scenario.cast.entities, column(self._sim._state.battle.mounts, "rounds")
        for mount in np.flatnonzero((rounds < 0) | (rounds > self._full)):
            yield f"{entities[self._owners[mount]].name} has {rounds[mount]} rounds in a launcher"
        now, launched = self._accounted(), self._unexplained_launches()
        for entity in set(np.flatnonzero(now != self._before).tolist()) - self._restocked:
            yield f"{entities[entity].name} has gained {now[entity] - self._before[entity]:.0f} rounds"
        if launched != self._launched and not self._restocked:
            yield f"{launched - self._launched} rounds were launched that left no launcher"
        self._before, self._launched, self._restocked = now, launched, set()

    def _accounted(self) -> np.ndarray:
        battle = self._sim._state.battle
        held = column(battle.mounts, "rounds") * ~self._is_decoy
        return np.bincount(self._owners, held, len(battle.actors)) + column(battle.actors, "shots")

    def _unexplained_launches(self) -> int:
        battle = self._sim._state.battle
        return int(battle.tally[0].launched + column(battle.mounts, "rounds").sum())


class Cargo:
    """Each load is on the hook that the events say, alone, and is felt there. None mends."""

    def __init__(self, sim: Simulation) -> None:
        self._sim, loads = sim, sim._state.external.loads
        self._hooks, self._damage = column(loads, "aircraft").tolist(), column(loads, "damage").tolist()

    def hear(self, event: Event) -> None:
        if isinstance(event, LoadHooked | LoadReleased):
            self._hooks[event.load] = event.aircraft if isinstance(event, LoadHooked) else -1

    def faults(self) -> Iterator[str]:
        cast, state = self._sim.scenario.cast, self._sim._state
        for cargo, load, told, damage in zip(
            cast.cargo, state.external.loads, self._hooks, self._damage, strict=True
        ):
            if load.aircraft != told:
                yield f"{cargo.name} is on hook {load.aircraft}, and the events say {told}"
            if load.damage < damage:
                yield f"{cargo.name} has mended"
        self._damage = column(state.external.loads, "damage").tolist()
        for index, felt_kg in enumerate(column(state.aircraft, "slung.mass_kg").tolist()):
            hung_kg = [each.mass_kg for each, at in zip(cast.cargo, self._hooks, strict=True) if at == index]
            if (hung_kg or [0.0]) != [felt_kg]:
                yield f"{cast.flyers[index].name} feels {felt_kg:g} kg on its hook, which holds {hung_kg}"


class Mass:
    """An aircraft weighs what it did, but for the people and the stores that have come and gone."""

    def __init__(self, sim: Simulation) -> None:
        self._sim, cast, arsenal = sim, sim.scenario.cast, sim._model.forces.arsenal
        self._owners = column(arsenal.hardpoints, "entity")
        self._round_kg = column(arsenal.weapons, "round_kg")[column(arsenal.hardpoints, "weapon")]
        self._launcher_kg = np.zeros(len(self._owners))
        for flyer, traits in zip(cast.flyers, arsenal.traits, strict=False):
            empty_kg = [each.chain.launcher.empty_kg for each in flyer.profile.stores]
            self._launcher_kg[traits.stores.first : traits.stores.end] = empty_kg
        self._bare_kg = self._weigh()

    def hear(self, event: Event) -> None:
        pass

    def faults(self) -> Iterator[str]:
        flyers, now_kg = self._sim.scenario.cast.flyers, self._weigh()
        for index in np.flatnonzero(np.abs(now_kg - self._bare_kg) > _A_GRAM_KG):
            yield f"{flyers[index].name} has gained {now_kg[index] - self._bare_kg[index]:.3f} kg"
        for index in np.flatnonzero(column(self._sim._state.aircraft, "fuel_kg") < 0.0):
            yield f"{flyers[index].name} has less than no fuel"
        self._bare_kg = now_kg

    def _weigh(self) -> np.ndarray:
        cast, state = self._sim.scenario.cast, self._sim._state
        mounts = state.battle.mounts
        hung_kg = column(mounts, "rounds") * self._round_kg + column(mounts, "fitted") * self._launcher_kg
        stores_kg = np.bincount(self._owners, hung_kg, len(cast.entities))[: len(cast.flyers)]
        bare_kg = column(state.aircraft, "dry_mass_kg") - stores_kg
        for character, one in zip(cast.people, state.external.manifest.people, strict=True):
            bare_kg[one.aircraft] -= character.mass_kg * (one.aircraft >= 0)
        return bare_kg
