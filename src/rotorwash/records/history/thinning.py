"""Keeps only those rows of a table that bring news. It takes many samples at once, which costs far less.

A row is left out if a straight line gives it back, so a parked truck costs two rows in half a minute, and a
moving one about a row a second. A bullet keeps every third row, since a cubic gives back the rest.
"""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from rotorwash.protocol.battle import (
    Contact,
    Round,
    RoundKind,
)
from rotorwash.records.history.tables import History, Layout, Whole

_BULLET_SAMPLES = 3
# Over this many samples, rows may stray from the line by this many steps.
_SPAN_SAMPLES, _STRAY_STEPS = 5, 4
# Half of what 32 bits hold, so that a difference fits as well.
_LARGEST = 2**30 - 1
_VALUES_AT_ONCE = 30_000


class Unthinned(Struct, array_like=True):
    """One table's rows at each of a run of samples, and how many there were."""

    rows: bytearray = bytearray()
    counts: list[int] = []

    def add(self, table: NDArray[Any]) -> None:
        self.rows += table.tobytes()
        self.counts.append(len(table))


class Batch(NamedTuple):
    keys: Whole
    samples: Whole
    skips: NDArray[np.bool_]
    """Whether the row that came next was left out."""
    values: Whole


def thinning(layout: Layout, table: Unthinned, first_sample: int) -> Iterator[Batch]:
    """At least one batch. Each is of a few things, and is quick enough for one frame of the game."""
    # Every field takes eight bytes.
    rows = np.frombuffer(table.rows, "<f8").reshape(-1, len(layout.names))
    sizes = np.array(table.counts, np.int64)
    samples = np.repeat(np.arange(len(sizes), dtype=np.int32) + first_sample, sizes)
    if layout.key:
        keys = rows.view("<i8")[:, layout.names.index(layout.key)].clip(-_LARGEST, _LARGEST).astype(np.int32)
    else:
        keys = (np.arange(len(rows)) - np.repeat(sizes.cumsum() - sizes, sizes)).astype(np.int32)
    order = np.argsort(keys, kind="stable")
    keys, size = keys[order], _VALUES_AT_ONCE // len(layout.names)
    cuts = np.unique(np.searchsorted(keys, keys[size::size]))
    for some_keys, chosen in zip(np.split(keys, cuts), np.split(order, cuts), strict=True):
        yield _thinned(layout, some_keys, samples[chosen], _in_steps(rows[chosen], layout))


def joined(batches: Iterable[Batch]) -> Batch:
    return Batch(*(np.concatenate(each) for each in zip(*batches, strict=True)))


def history_of(layout: Layout, batches: Iterable[Batch]) -> History:
    """The batches are in the order of their samples."""
    keys, samples, skips, values = joined(batches)
    order = np.argsort(keys, kind="stable")
    keys, samples = keys[order], samples[order]
    ends = ~(skips[order] | _goes_on(keys, samples))
    return History(keys, samples, ends, values[order], layout, layout.steps)


def batch_before(history: History, sample: int) -> Batch:
    """What had been thinned by a sample at which a batch begins."""
    skips = ~(history.ends | _goes_on(history.keys, history.samples))
    chosen = history.samples < sample
    return Batch(history.keys[chosen], history.samples[chosen], skips[chosen], history.values[chosen])


def _thinned(layout: Layout, keys: Whole, samples: Whole, values: Whole) -> Batch:
    if not len(keys):
        return Batch(keys, samples, np.zeros(0, np.bool_), values)
    if layout.row is Contact:
        # The age of what is in sight only tells when a sensor last looked, and is never steady.
        values[:, Contact._fields.index("age_s")] *= values[:, Contact._fields.index("in_sight")] == 0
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


def _in_steps(values: NDArray[np.float64], layout: Layout) -> Whole:
    """It works in place."""
    values[:, layout.is_whole] = values.view("<i8")[:, layout.is_whole]
    values /= layout.steps
    values[np.isnan(values)] = 0.0
    steps: Whole = np.rint(values.clip(-_LARGEST, _LARGEST, out=values), out=values).astype(np.int32)
    return steps


def _goes_on(keys: Whole, samples: Whole) -> NDArray[np.bool_]:
    """Whether the next row is about the same thing, one sample later."""
    goes_on: NDArray[np.bool_] = (np.roll(keys, -1) == keys) & (np.roll(samples, -1) == samples + 1)
    return goes_on
