"""The stored form of a simulation: MessagePack, with every field under its name."""

from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from rotorwash.base.errors import InputError
from rotorwash.base.reading import legible, require_version
from rotorwash.content.scenario import PackedScenario
from rotorwash.sim.integrity import first_misfit
from rotorwash.sim.model import Model
from rotorwash.sim.state.state import State, by_name, from_names

T = TypeVar("T")

FORMAT = 1
# Raise this with any change that gives another digest for the same inputs.
PHYSICS_VERSION = 1
NAME = "snapshot"


class _Versioned(Struct):
    format: int


class StoredState(_Versioned):
    physics: int
    state: dict[str, Any]


class Snapshot(StoredState):
    """All that is needed to go on in another process."""

    scenario: PackedScenario
    seed: int
    ai_pilot: bool


def encode_state(state: State) -> bytes:
    return msgspec.msgpack.encode(StoredState(FORMAT, PHYSICS_VERSION, by_name(state)))


def encode_snapshot(state: State, scenario: PackedScenario, seed: int, ai_pilot: bool) -> bytes:
    return msgspec.msgpack.encode(Snapshot(FORMAT, PHYSICS_VERSION, by_name(state), scenario, seed, ai_pilot))


def decode(data: bytes, kind: type[T]) -> T:
    try:
        require_version(NAME, "format", msgspec.msgpack.decode(data, type=_Versioned).format, FORMAT)
        return msgspec.msgpack.decode(data, type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise InputError(NAME, "", f"damaged, cut short, or not a snapshot: {legible(error)}") from None


def state_from(stored: StoredState, like: State, model: Model) -> State:
    try:
        state = from_names(stored.state, like)
    except ValueError as error:
        raise InputError(NAME, "", legible(error)) from None
    if place := first_misfit(model, state, like):
        raise InputError(NAME, place, "does not fit this mission's aircraft, forces and routes")
    return state
