"""How the battle's histories are stored, column by column under its name, and checked as they are read."""

from collections.abc import Callable
from functools import partial
from typing import Annotated

import numpy as np
from msgspec import Meta, Struct
from numpy.typing import NDArray

from rotorwash.base.errors import InputError
from rotorwash.content.missions.cast import Cast
from rotorwash.protocol.battle import COMPONENTS, Gate, Gunner, RoundKind, Struck, ThreatLevel
from rotorwash.protocol.messages import NOBODY
from rotorwash.records.formats.planes import from_planes, to_planes
from rotorwash.records.history.tables import LAYOUTS, History, Layout, Whole

Bounds = dict[str, tuple[float, float]]
Refusal = Callable[[str, str], InputError]

# More than can be written, so it only stops a file that lacks columns from filling the memory with zeros.
_VALUE_LIMIT = 64_000_000
_MOST_AT_ONCE = 100_000
_ANY = 2.0**31


class StoredColumn(Struct, frozen=True, array_like=True):
    step: Annotated[float, Meta(ge=1e-9, le=10.0)]
    data: bytes


class StoredHistory(Struct, frozen=True):
    keys: bytes
    samples: bytes
    ends: bytes
    columns: Annotated[dict[str, StoredColumn], Meta(max_length=1000)]


StoredBattle = Annotated[dict[str, StoredHistory], Meta(max_length=100)]


def store_battle(battle: dict[str, History]) -> dict[str, StoredHistory]:
    return {
        table: StoredHistory(
            to_planes(history.keys),
            to_planes(history.samples),
            history.ends.tobytes(),
            {
                name: StoredColumn(history.steps[index], to_planes(history.values[:, index]))
                for index, name in enumerate(history.layout.names)
                if name not in history.absent
            },
        )
        for table, history in battle.items()
    }


def load_battle(
    stored: dict[str, StoredHistory], samples: int, cast: Cast, file: str, member: str
) -> dict[str, History]:
    """A table or a column that this release does not know is dropped. One that the file lacks is empty."""
    battle = load_tables(stored, LAYOUTS, file, member)
    check_battle(battle, samples, cast, file, member)
    return battle


def check_battle(battle: dict[str, History], samples: int, cast: Cast, file: str, member: str) -> None:
    refusal = partial(refusal_of, file, member)
    for table, bounds in _bounds(cast).items():
        check_history(battle[table], samples, bounds, refusal(table))
    _check_stores(battle["stations"], cast, refusal("stations"))
    at_war = any(len(history.keys) for history in battle.values())
    sizes = {"entities": len(cast.entities), "gunnery": len(cast.flyers)}
    for table, history in battle.items():
        present = rows_at_once(history, samples)
        if present.max() > _MOST_AT_ONCE:
            raise refusal(table)("", f"has more rows at once than the limit of {_MOST_AT_ONCE:,}")
        size = sizes.get(table) if at_war else None
        if size and ((present != size).any() or history.keys[0] != 0 or history.keys[-1] != size - 1):
            raise refusal(table)("", f"must have a row for each of the mission's {size:,} at every sample")


def refusal_of(file: str, member: str, table: str) -> Refusal:
    return lambda name, cause: InputError(file, f"{member}, {table}{name and '.'}{name}", cause)


def load_tables(
    stored: dict[str, StoredHistory], layouts: dict[str, Layout], file: str, member: str
) -> dict[str, History]:
    empty = StoredHistory(b"", b"", b"", {})
    return {
        name: _unpacked(stored.get(name, empty), layout, refusal_of(file, member, name))
        for name, layout in layouts.items()
    }


def check_history(history: History, samples: int, bounds: Bounds, refusal: Refusal) -> None:
    _check_order(history, samples, refusal)
    _check_values(history, bounds, refusal)


def rows_at_once(history: History, samples: int) -> NDArray[np.int64]:
    """At each sample."""
    begun, ended = (np.bincount(each, minlength=samples + 1) for each in (history.samples, history.until))
    return (begun - ended).cumsum()[:-1]


def _unpacked(stored: StoredHistory, layout: Layout, refusal: Refusal) -> History:
    rows = len(stored.ends)
    if rows * len(layout.names) > _VALUE_LIMIT:
        raise refusal("", f"holds more values than the limit of {_VALUE_LIMIT:,}")

    def whole(name: str, data: bytes) -> Whole:
        if len(data) != 4 * rows:
            raise refusal(name, f"has {len(data):,} bytes, and {rows:,} rows need {4 * rows:,}")
        return from_planes(data)

    values, steps = np.zeros((rows, len(layout.names)), np.int32), list(layout.steps)
    for index, name in enumerate(layout.names):
        if column := stored.columns.get(name):
            if layout.is_whole[index] and column.step != 1.0:
                raise refusal(name, f"holds whole numbers, so its step must be 1, not {column.step:g}")
            values[:, index], steps[index] = whole(name, column.data), column.step
    keys, samples = whole("keys", stored.keys), whole("samples", stored.samples)
    absent = frozenset(layout.names).difference(stored.columns)
    return History(
        keys, samples, np.frombuffer(stored.ends, np.uint8) > 0, values, layout, tuple(steps), absent
    )


def _check_order(history: History, samples: int, refusal: Refusal) -> None:
    same_key = np.append(history.keys[1:] == history.keys[:-1], False)[: len(history.keys)]
    wrong = (history.samples < 0) | (history.samples >= samples) | ~(history.ends | same_key)
    wrong |= same_key & (np.roll(history.samples, -1) <= history.samples)
    wrong[1:] |= history.keys[1:] < history.keys[:-1]
    if wrong.any():
        raise refusal("samples", f"row {wrong.argmax() + 1:,} is out of order, or outside the flight")


def _check_values(history: History, bounds: Bounds, refusal: Refusal) -> None:
    for name, (low, high) in bounds.items():
        column = history.column(name)
        _refuse_any((column < low) | (column > high), column, name, refusal)


def _check_stores(stations: History, cast: Cast, refusal: Refusal) -> None:
    counts = np.array([len(flyer.profile.stores) for flyer in cast.flyers])
    store = stations.column("store")
    _refuse_any(store >= counts[stations.column("aircraft").astype(int)], store, "store", refusal)


def _refuse_any(wrong: NDArray[np.bool_], column: NDArray[np.float64], name: str, refusal: Refusal) -> None:
    if wrong.any():
        raise refusal(name, f"{column[wrong][0]:g} in row {wrong.argmax() + 1:,} is not a possible value")


def _bounds(cast: Cast) -> dict[str, Bounds]:
    """Of all that a view may look something up by, or size something by."""
    entity, weapon = (0, len(cast.entities) - 1), (0, len(cast.weapons) - 1)
    any_entity, any_weapon = (NOBODY, entity[1]), (NOBODY, weapon[1])
    share, positive = (0, 1), (0, _ANY)
    return {
        "entities": {"health": share, "shots": positive, "hits": positive, "kills": positive},
        "contacts": {"entity": entity, "age_s": positive},
        "rounds": {"kind": (0, max(RoundKind)), "weapon": any_weapon, "shooter": entity, "age_s": positive},
        "bursts": {"id": positive, "tick": positive, "radius_m": (0, 1000), "struck": (0, max(Struck))},
        "stations": {
            "aircraft": (0, len(cast.flyers) - 1),
            "store": positive,
            "weapon": weapon,
            "rounds": positive,
            "gunner": (0, max(Gunner)),
            "target": any_entity,
        },
        "gunnery": {
            "target": any_entity,
            "weapon": any_weapon,
            "gate": (0, max(Gate)),
            "band": (0, 2),
            "zoom": (1, 100),
            **dict.fromkeys(("lock", *COMPONENTS), share),
            **dict.fromkeys(("range_m", "flares", "chaff", "fit", "wounded", "killed"), positive),
        },
        "threats": {
            "entity": entity,
            "level": (min(ThreatLevel), max(ThreatLevel)),
            "range_m": positive,
            "seeker": (-1, 3),
        },
    }
