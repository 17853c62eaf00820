"""The wear on the scenery. A frame holds all of it, and a recording only what each sample adds."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, Any

import numpy as np
from msgspec import Meta, Struct
from numpy.typing import NDArray

from rotorwash.base.tables import dtype_of
from rotorwash.protocol.scenery import UNTOUCHED, Damaged, Mark, SceneryChanges

_Id = Annotated[int, Meta(ge=0, le=2**62)]
_Metres = Annotated[float, Meta(ge=-1e9, le=1e9)]
_MOST_MARKS = 10_000


class DamageRow(Struct, frozen=True):
    structure: _Id
    damage: Annotated[float, Meta(ge=0, le=1)]
    collapsed: Annotated[int, Meta(ge=0, le=1)]


class MarkRow(Struct, frozen=True):
    x_m: _Metres
    y_m: _Metres
    z_m: _Metres
    radius_m: Annotated[float, Meta(ge=0, le=1000)]
    structure: Annotated[int, Meta(ge=-1, le=2**62)]


class WearStep(Struct, frozen=True, omit_defaults=True):
    revision: _Id = 0
    structures: tuple[DamageRow, ...] = ()
    felled: tuple[_Id, ...] = ()
    marks: tuple[MarkRow, ...] = ()
    marks_shown: Annotated[int, Meta(ge=0, le=_MOST_MARKS)] = 0
    """How many of the latest marks a frame holds."""

    def fits(self, structures: int) -> bool:
        return all(each.structure < structures for rows in (self.structures, self.marks) for each in rows)


def step_between(old: SceneryChanges, new: SceneryChanges) -> WearStep:
    known = set(old.structures.tolist())
    marks = new.marks[_overlap(old.marks, new.marks) :].tolist()
    return WearStep(
        new.revision,
        tuple(DamageRow(*row) for row in new.structures.tolist() if row not in known),
        tuple(np.setdiff1d(new.felled, old.felled, assume_unique=True).tolist()),
        tuple(MarkRow(round(x, 2), round(y, 2), round(z, 2), round(r, 2), on) for x, y, z, r, on in marks),
        len(new.marks),
    )


def _overlap(old: NDArray[Any], new: NDArray[Any]) -> int:
    """How many of the last old rows are the first new ones."""
    was, now = old.tobytes(), new.tobytes()
    return next(
        count for count in range(len(old), -1, -1) if now.startswith(was[len(was) - count * old.itemsize :])
    )


class WearPlayer:
    def __init__(self, log: Sequence[tuple[int, WearStep]]) -> None:
        self._ticks = np.array([tick for tick, _ in log])
        self._steps = steps = [step for _, step in log]
        self._structures = _table([row for step in steps for row in step.structures], Damaged)
        self._marks = _table([row for step in steps for row in step.marks], Mark)
        self._felled = np.array([plant for step in steps for plant in step.felled], np.int64)
        self._totals = np.cumsum(
            [(len(each.structures), len(each.felled), len(each.marks)) for each in steps], 0
        )
        self._after = lru_cache(maxsize=1)(self._added_up)

    def at(self, tick: int) -> SceneryChanges:
        return self._after(int(np.searchsorted(self._ticks, tick, "right")) - 1)

    def _added_up(self, index: int) -> SceneryChanges:
        if not (step := self._steps[index]).revision:
            return UNTOUCHED
        structures, felled, marks = self._totals[index].tolist()
        newest_first = self._structures[:structures][::-1]
        return SceneryChanges(
            step.revision,
            newest_first[np.unique(newest_first["structure"], return_index=True)[1]],
            np.unique(self._felled[:felled]),
            self._marks[max(marks - step.marks_shown, 0) : marks],
        )


def _table(rows: Sequence[Struct], kind: type) -> NDArray[Any]:
    dtype = dtype_of(kind)
    table = np.array([tuple(getattr(row, name) for name in dtype.names or ()) for row in rows], dtype)
    table.flags.writeable = False
    return table
