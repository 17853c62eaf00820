"""How the parts of a frame that seldom change are stored, and checked as they are read."""

import math
from collections.abc import Callable, Iterable
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct

from rotorwash.content.scenario import Scenario
from rotorwash.protocol.objectives import ObjectiveStatus
from rotorwash.protocol.orders import Member
from rotorwash.records.history.changes import Changes
from rotorwash.records.history.wear import WearStep

Row = TypeVar("Row", Member, ObjectiveStatus)
_FARTHEST_M = 1e9
_SIZE = Meta(min_length=1, max_length=1_000_000)
_Rows = Annotated[list[tuple[int, list[dict[str, Any]]]], _SIZE]


class StoredChanges(Struct, frozen=True):
    flight: _Rows
    objectives: _Rows
    score: Annotated[list[tuple[int, int]], _SIZE]
    scenery: Annotated[list[tuple[int, WearStep]], _SIZE]


def store_changes(changes: Changes) -> StoredChanges:
    return StoredChanges(
        [(tick, [each._asdict() for each in rows]) for tick, rows in changes.flight],
        [(tick, [each._asdict() for each in rows]) for tick, rows in changes.objectives],
        list(changes.score),
        list(changes.scenery),
    )


def decode_changes(data: bytes, scenario: Scenario) -> Changes:
    """Raises msgspec's errors. A key that this release does not know is dropped."""
    stored = msgspec.msgpack.decode(data, type=StoredChanges)
    flight = set(scenario.cast.flight)

    def is_objective(row: ObjectiveStatus) -> bool:
        return 0 <= row.number < len(scenario.objectives) and _on_earth([row.place_m or (0.0, 0.0)])

    changes = Changes(
        _rows(stored.flight, Member, lambda row: row.aircraft in flight and _on_earth(row.points_m)),
        _rows(stored.objectives, ObjectiveStatus, is_objective),
        tuple(stored.score),
        tuple(stored.scenery),
    )
    if any(log[0][0] != 0 for log in changes):
        raise msgspec.ValidationError("each list must begin at tick 0")
    for tick, step in changes.scenery:
        if (step.structures or step.marks) and not step.fits(len(scenario.scenery.structures)):
            raise msgspec.ValidationError(f"the scenery at tick {tick:,} has a structure that is not there")
    return changes


def _rows(
    stored: _Rows, kind: type[Row], fits: Callable[[Row], bool]
) -> tuple[tuple[int, tuple[Row, ...]], ...]:
    def read(tick: int, by_name: dict[str, Any]) -> Row:
        values = [by_name.get(name, kind._field_defaults.get(name)) for name in kind._fields]
        if not fits(row := msgspec.convert(values, kind, strict=False)):
            raise msgspec.ValidationError(f"a row at tick {tick:,} does not fit this mission")
        return row

    return tuple((tick, tuple(read(tick, each) for each in rows)) for tick, rows in stored)


def _on_earth(points_m: Iterable[tuple[float, float]]) -> bool:
    return all(math.hypot(*point) < _FARTHEST_M for point in points_m)
