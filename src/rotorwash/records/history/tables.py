"""How one of a frame's tables changes through a flight. Only the rows that bring news are kept.

A row is left out if a straight line gives it back, so a parked truck costs two rows in half a minute, and a
moving one about a row a second. A bullet keeps every third row, since a cubic gives back the rest.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rotorwash.base.tables import dtype_of
from rotorwash.base.units import TICK_S
from rotorwash.protocol.battle import (
    Burst,
    Contact,
    Entity,
    Gunnery,
    Round,
    RoundKind,
    Station,
    Threat,
)

Whole = NDArray[np.int32]

BATCH_SAMPLES = 150
_BULLET_SAMPLES = 3
# Over this many samples, rows may stray from the line by this many steps.
_SPAN_SAMPLES, _STRAY_STEPS = 5, 4
# Half of what 32 bits hold, so that a difference fits as well.
_LARGEST = 2**30 - 1
_STEPS = {"m": 0.02, "mps": 0.02, "rad": 0.001, "s": TICK_S, "n": 10.0, "kg": 1.0}
_STEPS_OF_FIRE = {"m": 0.2, "mps": 1.0, "s": TICK_S}
_FINE_STEPS = {"m": 0.001, "mps": 0.005, "rad": 0.0001}
_SHARE_STEP = 0.001


class Layout(NamedTuple):
    row: type
    key: str = ""
    """The column that tells which thing a row is about. Without one, it is the row's place."""
    jumps: tuple[str, ...] = ()
    """When one of these changes, the others jump with it, and are not blended."""
    is_fine: bool = False

    @property
    def dtype(self) -> np.dtype[Any]:
        return dtype_of(self.row)

    @property
    def names(self) -> tuple[str, ...]:
        return self.dtype.names or ()

    @property
    def is_whole(self) -> NDArray[np.bool_]:
        return np.array([self.dtype[name].kind == "i" for name in self.names])

    @property
    def steps(self) -> tuple[float, ...]:
        """What each column is rounded to."""
        by_unit = _STEPS_OF_FIRE if self.row in (Round, Burst) else _FINE_STEPS if self.is_fine else _STEPS
        # A burst's radius tells a shell from solid shot, so a small one must not round to nothing.
        steps = {name: by_unit.get(name.rpartition("_")[2], _SHARE_STEP) for name in self.names}
        steps["radius_m"] = _STEPS["m"]
        return tuple(
            1.0 if whole else steps[name] for name, whole in zip(self.names, self.is_whole, strict=True)
        )


LAYOUTS = {
    "entities": Layout(Entity, jumps=("present",)),
    "contacts": Layout(Contact, "entity", ("in_sight",)),
    "rounds": Layout(Round, "id"),
    "bursts": Layout(Burst, "id"),
    "stations": Layout(Station),
    "gunnery": Layout(Gunnery, jumps=("target", "weapon", "has_impact")),
    "threats": Layout(Threat, jumps=("entity", "level")),
}
"""By their names in `Battle`."""


class History(NamedTuple):
    """Rows in the order of their keys, and then of time."""

    keys: Whole
    samples: Whole
    """Places in the track's list of ticks."""
    ends: NDArray[np.bool_]
    """Whether the thing is gone at the next sample. If not, it lasts to the next row."""
    values: Whole
    """A column for each of the layout's, in multiples of its step."""
    layout: Layout
    steps: tuple[float, ...]
    absent: frozenset[str] = frozenset()
    """The columns that were added after it was recorded. They hold zeros."""

    def column(self, name: str) -> NDArray[np.float64]:
        index = self.layout.names.index(name)
        return self.values[:, index].astype(np.float64) * self.steps[index]

    def rows(self, chosen: NDArray[Any]) -> NDArray[np.float64]:
        return np.asarray(self.values[chosen] * np.array(self.steps), np.float64)

    @property
    def begins(self) -> NDArray[np.bool_]:
        """Whether the thing was not there at the sample before."""
        return np.roll(self.ends, 1)

    @property
    def until(self) -> Whole:
        """The first sample that each row no longer stands for."""
        return np.where(self.ends, self.samples + 1, np.roll(self.samples, -1))

    def rows_of(self, key: int) -> slice:
        return slice(*np.searchsorted(self.keys, [key, key + 1]).tolist())


class Batch(NamedTuple):
    keys: Whole
    samples: Whole
    skips: NDArray[np.bool_]
    """Whether the row that came next was left out."""
    values: Whole


class Unthinned(NamedTuple):
    """The samples since the last batch."""

    rows: bytes
    counts: tuple[int, ...]


def batch_before(history: History, sample: int) -> Batch:
    """What a historian had thinned by a sample that begins a batch."""
    skips = ~(history.ends | _goes_on(history.keys, history.samples))
    chosen = history.samples < sample
    return Batch(history.keys[chosen], history.samples[chosen], skips[chosen], history.values[chosen])


class Historian:
    """Takes one table at each sample. It thins them in batches, which costs far less than one by one."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.resume([], 0, Unthinned(b"", ()))

    @property
    def unthinned(self) -> Unthinned:
        return Unthinned(bytes(self._rows), tuple(self._counts))

    def resume(self, batches: list[Batch], samples: int, rest: Unthinned) -> None:
        """`samples` is how many the batches cover."""
        self.batches, self._first_sample = batches, samples
        self._rows, self._counts = bytearray(rest.rows), list(rest.counts)

    def add(self, table: NDArray[Any]) -> None:
        self._rows += table.tobytes()
        self._counts.append(len(table))
        if len(self._counts) == BATCH_SAMPLES:
            self.batches.append(self._thinned(bytes(self._rows), self._counts))
            self._first_sample += BATCH_SAMPLES
            self._rows, self._counts = bytearray(), []

    def history(self, last: NDArray[Any] | None = None) -> History:
        """So far, with `last` as one more sample. Adding can go on afterwards."""
        rows, counts = bytes(self._rows), self._counts
        if last is not None:
            rows, counts = rows + last.tobytes(), [*counts, len(last)]
        batches = [*self.batches, self._thinned(rows, counts)]
        keys, samples, skips, values = (np.concatenate(each) for each in zip(*batches, strict=True))
        order = np.argsort(keys, kind="stable")
        keys, samples = keys[order], samples[order]
        ends = ~(skips[order] | _goes_on(keys, samples))
        return History(keys, samples, ends, values[order], self.layout, self.layout.steps)

    def _thinned(self, data: bytes, counts: list[int]) -> Batch:
        layout, first_sample = self.layout, self._first_sample
        sizes = np.array(counts, np.int64)
        samples = np.repeat(np.arange(len(sizes), dtype=np.int32) + first_sample, sizes)
        values = _in_steps(data, layout)
        if layout.row is Contact:
            # The age of what is in sight only tells when a sensor last looked, and is never steady.
            values[:, Contact._fields.index("age_s")] *= values[:, Contact._fields.index("in_sight")] == 0
        if layout.key:
            keys = values[:, layout.names.index(layout.key)]
        else:
            keys = (np.arange(len(values)) - np.repeat(sizes.cumsum() - sizes, sizes)).astype(np.int32)
        order = np.argsort(keys, kind="stable")
        keys, samples, values = keys[order], samples[order], values[order]

        change = np.roll(values, -1, axis=0) - values
        is_steady = _goes_on(keys, samples) & ~change[:, layout.is_whole].any(axis=1)
        is_inner = is_steady & np.roll(is_steady, 1)
        if layout.row is Round:
            is_bullet = values[:, layout.names.index("kind")] <= RoundKind.TRACER
            left_out = is_inner & is_bullet & (samples % _BULLET_SAMPLES != 0)
        else:
            left_out = is_inner & (change == np.roll(change, 1, axis=0)).all(axis=1)
            _straighten(left_out, is_inner, samples, values)
        return Batch(*(each[~left_out] for each in (keys, samples, np.roll(left_out, -1), values)))


def _straighten(
    left_out: NDArray[np.bool_], is_inner: NDArray[np.bool_], samples: Whole, values: Whole
) -> None:
    """Leaves out the insides of spans that are nearly straight, and keeps the ends that they hang on."""
    inside = np.arange(1, _SPAN_SAMPLES)
    firsts = np.flatnonzero(samples[:-_SPAN_SAMPLES] % _SPAN_SAMPLES == 0)
    rows = firsts[:, None] + inside
    firsts = firsts[is_inner[rows].all(axis=1) & ~left_out[rows].all(axis=1)]
    start, end = values[firsts, None], values[firsts + _SPAN_SAMPLES, None]
    line = start + (end - start) * (inside / _SPAN_SAMPLES)[:, None]
    firsts = firsts[(np.abs(values[firsts[:, None] + inside] - line) <= _STRAY_STEPS).all(axis=(1, 2))]
    left_out[firsts[:, None] + inside] = True
    left_out[firsts] = left_out[firsts + _SPAN_SAMPLES] = False


def _in_steps(data: bytes, layout: Layout) -> Whole:
    # Every field takes eight bytes.
    values = np.frombuffer(data, "<f8").reshape(-1, len(layout.names)).copy()
    values[:, layout.is_whole] = values.view("<i8")[:, layout.is_whole]
    values /= layout.steps
    values[np.isnan(values)] = 0.0
    steps: Whole = np.rint(values.clip(-_LARGEST, _LARGEST, out=values), out=values).astype(np.int32)
    return steps


def _goes_on(keys: Whole, samples: Whole) -> NDArray[np.bool_]:
    """Whether the next row is about the same thing, one sample later."""
    goes_on: NDArray[np.bool_] = (np.roll(keys, -1) == keys) & (np.roll(samples, -1) == samples + 1)
    return goes_on
