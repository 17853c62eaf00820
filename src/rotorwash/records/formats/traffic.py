"""How the history of an airfield's traffic is stored, and checked as it is read."""

from typing import Annotated

import numpy as np
from msgspec import Meta, Struct

from rotorwash.base.errors import InputError
from rotorwash.content.airfields.traffic import AEROPLANE_LIMIT
from rotorwash.content.scenario import Scenario
from rotorwash.protocol.traffic import Scheduled, TrafficPhase
from rotorwash.records.formats.tables import (
    Bounds,
    StoredBattle,
    check_history,
    load_tables,
    refusal_of,
    store_battle,
)
from rotorwash.records.history.traffic import LAYOUTS, TrafficHistory

_FURTHEST_M, _MANY = 1e6, 1_000_000
_Metres = Annotated[float, Meta(ge=-_FURTHEST_M, le=_FURTHEST_M)]
_Way = Annotated[tuple[tuple[_Metres, _Metres], ...], Meta(max_length=_MANY)]
Ways = Annotated[tuple[_Way, ...], Meta(max_length=_MANY)]


class StoredTraffic(Struct, frozen=True):
    schedule: Annotated[tuple[Scheduled, ...], Meta(max_length=AEROPLANE_LIMIT)]
    ways_m: Ways
    tables: StoredBattle


def store_traffic(traffic: TrafficHistory) -> StoredTraffic:
    return StoredTraffic(traffic.schedule, traffic.ways_m, store_battle(traffic.tables))


def load_traffic(
    stored: StoredTraffic, samples: int, scenario: Scenario, file: str, member: str
) -> TrafficHistory:
    airfield = scenario.traffic.field.id if scenario.traffic else ""
    tables = load_tables(stored.tables, LAYOUTS, file, member)
    traffic = TrafficHistory(airfield, stored.schedule, stored.ways_m, tables)
    check_traffic(traffic, samples, scenario, file, member)
    return traffic


def check_traffic(traffic: TrafficHistory, samples: int, scenario: Scenario, file: str, member: str) -> None:
    kinds = scenario.traffic.kinds if scenario.traffic else {}
    for number, each in enumerate(traffic.schedule, start=1):
        figures = [*(axis for point in each.approach_m for axis in point), *each.touchdown_m, *each.exit_m]
        if (
            each.type_id not in kinds
            or len(each.approach_m) != 3
            or not (np.abs(figures) < _FURTHEST_M).all()
        ):
            raise InputError(file, f"{member}, schedule", f"entry {number} cannot be of this mission")
    aeroplane = 0, len(traffic.schedule) - 1
    bounds: dict[str, Bounds] = {
        "poses": {"aeroplane": aeroplane, "phase": (0, max(TrafficPhase)), "presence": (0, 1)},
        "kept": {"aeroplane": aeroplane, "way": (0, len(traffic.ways_m) - 1), "first": (0, _MANY)},
    }
    for name, history in traffic.tables.items():
        refusal = refusal_of(file, member, name)
        check_history(history, samples, bounds[name], refusal)
        if (history.keys != history.values[:, 0]).any():
            raise refusal("keys", "must be the same as the column `aeroplane`")
