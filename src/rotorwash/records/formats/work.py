"""How the history of people, loads and rigs is stored, and checked as it is read."""

from typing import Annotated

import numpy as np
from msgspec import Meta, Struct

from rotorwash.base.errors import InputError
from rotorwash.content.missions.cast import Cast
from rotorwash.protocol.messages import NOBODY
from rotorwash.records.formats.tables import (
    Bounds,
    Refusal,
    StoredBattle,
    check_history,
    load_tables,
    refusal_of,
    rows_at_once,
    store_battle,
)
from rotorwash.records.history.tables import History
from rotorwash.records.history.work import CODECS, LAYOUTS, NO_WORD, WorkHistory

_MANY, _LONGEST_LINE_M = 2.0**31, 1000.0
Words = Annotated[tuple[Annotated[str, Meta(max_length=4096)], ...], Meta(max_length=100_000)]


class StoredWork(Struct, frozen=True):
    tables: StoredBattle
    words: Words


def store_work(work: WorkHistory) -> StoredWork:
    return StoredWork(store_battle(work.tables), work.words)


def load_work(stored: StoredWork, samples: int, cast: Cast, file: str, member: str) -> WorkHistory:
    work = WorkHistory(load_tables(stored.tables, LAYOUTS, file, member), stored.words)
    check_work(work, samples, cast, file, member)
    return work


def check_work(work: WorkHistory, samples: int, cast: Cast, file: str, member: str) -> None:
    (tables, words), bounds = work, _bounds(cast)
    for name, codec in CODECS.items():
        refusal = refusal_of(file, member, name)
        bounds[name] |= dict.fromkeys(codec.words, (NO_WORD, len(words) - 1))
        check_history(history := tables[name], samples, bounds[name], refusal)
        if (history.keys != history.values[:, 0]).any():
            raise refusal("keys", f"must be the same as the column `{codec.layout.key}`")
        _check_words(history, codec.words, words, refusal)
    # A view finds a load or a rig by its place.
    loads, rigs, people = (rows_at_once(tables[name], samples) for name in ("loads", "rigs", "people"))
    if (loads != len(cast.cargo)).any():
        raise InputError(file, f"{member}, loads", "must have a row for each load at every sample")
    if ((rigs != len(cast.flyers)) & (loads + rigs + people > 0)).any():
        raise InputError(file, f"{member}, rigs", "must have a row for each aircraft while there is work")


def _check_words(
    history: History, columns: dict[str, set[str | None] | None], words: tuple[str, ...], refusal: Refusal
) -> None:
    for name, allowed in columns.items():
        for number in np.unique(history.column(name)).astype(int).tolist():
            word = None if number == NO_WORD else words[number]
            if word is None if allowed is None else word not in allowed:
                raise refusal(name, f"word {number} is not a possible value")


def _bounds(cast: Cast) -> dict[str, Bounds]:
    aircraft, load, positive = len(cast.flyers) - 1, len(cast.cargo) - 1, (0.0, _MANY)
    return {
        "people": {"person": (0, len(cast.people) - 1), "aircraft": (NOBODY, aircraft), "left_s": positive},
        "loads": {"load": (0, load), "aircraft": (NOBODY, aircraft), "damage": (0, 1), "tension_n": positive},
        "rigs": {
            "aircraft": (0, aircraft),
            "load": (NOBODY, load),
            "line_m": (0, _LONGEST_LINE_M),
            **dict.fromkeys(("unmet", "reach_m", "passengers", "free_seats", "free_litters"), positive),
        },
    }
