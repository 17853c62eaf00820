"""The whole state. Its digest and its stored form follow from these declarations alone."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, fields
from typing import Any

import msgspec
import numpy as np

from rotorwash.base.tables import Table, as_array, columns
from rotorwash.sim.state.aircraft import Aircraft
from rotorwash.sim.state.battle import BattleState
from rotorwash.sim.state.crews import Crews
from rotorwash.sim.state.external import External
from rotorwash.sim.state.feel import Gyro
from rotorwash.sim.state.mission import MissionState
from rotorwash.sim.state.pilot import Pilot
from rotorwash.sim.state.scenery import Wear
from rotorwash.sim.state.traffic import TrafficState


@dataclass(slots=True)
class State:
    tick: int
    aircraft: Table[Aircraft]
    pilots: Table[Pilot]
    mission: MissionState
    crews: Crews
    scenery: Wear
    battle: BattleState
    external: External
    traffic: TrafficState
    gyro: Table[Gyro]


def plain_number(value: Any) -> Any:
    """A number that was read from a table is NumPy's, and must be stored as Python's own would be."""
    if isinstance(value, np.generic):
        return value.item()
    raise TypeError(f"{value!r} cannot be stored")


_encode = msgspec.msgpack.Encoder(enc_hook=plain_number).encode


def digest_of(state: State) -> str:
    digest = hashlib.sha256()
    for _, part in _parts(state):
        digest.update(part.view("u1").data if isinstance(part, np.ndarray) else _encode(part))
    return digest.hexdigest()


def by_name(state: State) -> dict[str, Any]:
    """Plain data with every field under its name, which a later release can migrate."""
    return {
        place: {name: column.tolist() for name, column in columns(part).items()}
        if isinstance(part, np.ndarray)
        else msgspec.to_builtins(part, enc_hook=plain_number)
        for place, part in _parts(state)
    }


def from_names(stored: dict[str, Any], like: State) -> State:
    """The inverse of `by_name`, with tables of the sizes that `like` has. Raises ValueError."""
    _require_same_names(stored, [place for place, _ in _parts(like)], "state")

    def read(place: str, part: Any) -> Any:
        if isinstance(part, tuple):
            return type(part)(*(read(*each) for each in _members(place, part)))
        if isinstance(part, np.ndarray):
            return _table_from(stored[place], part, place)
        return _converted(stored[place], type(part), place)

    return State(*(read(field.name, getattr(like, field.name)) for field in fields(like)))


def _parts(state: State) -> Iterator[tuple[str, Any]]:
    """A subsystem may keep several tables and structs together in a named tuple."""
    for field in fields(state):
        part = getattr(state, field.name)
        yield from _members(field.name, part) if isinstance(part, tuple) else [(field.name, part)]


def _members(place: str, group: Any) -> Iterator[tuple[str, Any]]:
    return zip((f"{place}.{name}" for name in group._fields), group, strict=True)


def _table_from(stored: Any, like: Table[Any], place: str) -> Table[Any]:
    table = as_array(like).copy()
    targets = columns(table)
    _require_same_names(_converted(stored, dict[str, Any], place), list(targets), place)
    for name, target in targets.items():
        kind: Any = float if target.dtype.kind == "f" else int
        for _ in target.shape:
            kind = list[kind]
        values = _converted(stored[name], kind, f"{place}.{name}")
        try:
            target[...] = np.array(values, target.dtype).reshape(target.shape)
        except (ValueError, OverflowError):
            raise ValueError(f"{place}.{name} has the wrong size") from None
        if not np.isfinite(target).all():
            raise ValueError(f"{place}.{name} is not a finite number")
    return table


def _converted(value: Any, kind: Any, place: str) -> Any:
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        raise ValueError(f"{place}: {error}") from None


def _require_same_names(stored: dict[str, Any], names: list[str], place: str) -> None:
    if odd := sorted(set(stored) ^ set(names)):
        raise ValueError(f"{place}.{odd[0]} is {'missing' if odd[0] in names else 'unknown'}")
