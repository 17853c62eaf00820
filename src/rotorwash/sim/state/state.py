"""The whole state. Its digest and its stored form follow from these declarations alone."""

import hashlib
from dataclasses import dataclass, fields
from typing import Any

import msgspec
import numpy as np

from rotorwash.base.tables import Table, as_array, columns
from rotorwash.sim.state.aircraft import Aircraft
from rotorwash.sim.state.mission import MissionState
from rotorwash.sim.state.pilot import Pilot


@dataclass(slots=True)
class State:
    tick: int
    aircraft: Table[Aircraft]
    pilots: Table[Pilot]
    mission: MissionState


def digest_of(state: State) -> str:
    digest = hashlib.sha256()
    for field in fields(state):
        part = getattr(state, field.name)
        digest.update(part.view("u1").data if isinstance(part, np.ndarray) else msgspec.msgpack.encode(part))
    return digest.hexdigest()


def by_name(state: State) -> dict[str, Any]:
    """Plain data with every field under its name, which a later release can migrate."""
    stored: dict[str, Any] = {}
    for field in fields(state):
        part = getattr(state, field.name)
        if isinstance(part, np.ndarray):
            stored[field.name] = {name: column.tolist() for name, column in columns(part).items()}
        else:
            stored[field.name] = msgspec.to_builtins(part)
    return stored


def from_names(stored: dict[str, Any], like: State) -> State:
    """The inverse of `by_name`, with tables of the sizes that `like` has. Raises ValueError."""
    _require_same_names(stored, [field.name for field in fields(like)], "state")
    parts: dict[str, Any] = {}
    for field in fields(like):
        part = getattr(like, field.name)
        if isinstance(part, np.ndarray):
            parts[field.name] = _table_from(stored[field.name], part, field.name)
        else:
            parts[field.name] = _converted(stored[field.name], type(part), field.name)
    return State(**parts)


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
