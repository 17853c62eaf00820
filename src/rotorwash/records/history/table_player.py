"""One table at any moment, from its history."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rotorwash.base.trig import TURN
from rotorwash.records.history.tables import History

Values = NDArray[np.float64]


class _Stretch(NamedTuple):
    """For each thing that is there at a sample, its row at or before it, and the one after."""

    start: Values
    end: Values
    start_sample: NDArray[Any]
    end_sample: NDArray[Any]
    """Its start, if it is gone at the next sample."""
    arriving: Values
    """The rows of what is there at the next sample and not at this."""


class TablePlayer:
    def __init__(self, history: History) -> None:
        self._history, self._until, self._begins = history, history.until, history.begins
        layout = history.layout
        self._is_whole = layout.is_whole
        self._jumps = [layout.names.index(name) for name in layout.jumps]
        self._angles = [index for index, name in enumerate(layout.names) if name.endswith("_rad")]
        # Many frames fall between the same two samples.
        self.stretch = lru_cache(maxsize=1)(self._stretch)

    def _stretch(self, sample: int) -> _Stretch:
        history = self._history
        first = np.flatnonzero((history.samples <= sample) & (sample < self._until))
        second = first + ~history.ends[first]
        arriving = np.flatnonzero(self._begins & (history.samples == sample + 1))
        start, end, new = (history.rows(rows) for rows in (first, second, arriving))
        from_sample, to_sample = history.samples[first], history.samples[second]
        # Over more than one sample an angle runs straight, so only over one can it have passed north.
        turns = np.round((end - start)[:, self._angles] / TURN)
        end[:, self._angles] -= TURN * turns * (to_sample - from_sample == 1)[:, None]
        is_held = self._is_whole | (start != end)[:, self._jumps].any(axis=1, keepdims=True)
        return _Stretch(start, np.where(is_held, start, end), from_sample, to_sample, new)

    def blended(self, sample: int, share: float) -> Values:
        now = self.stretch(sample)
        shares = (sample + share - now.start_sample) / np.maximum(now.end_sample - now.start_sample, 1)
        values: Values = now.start + (now.end - now.start) * shares[:, None]
        return values

    def table(self, values: Values) -> NDArray[Any]:
        # Every field takes eight bytes.
        values = np.ascontiguousarray(values)
        values.view(np.int64)[:, self._is_whole] = values[:, self._is_whole].astype(np.int64)
        rows = values.reshape(-1).view(self._history.layout.dtype)
        rows.flags.writeable = False
        return rows


def between(ticks: NDArray[np.int64], tick: int) -> tuple[int, float]:
    """The sample at or before a tick, and the share of the way to the next."""
    sample = int(np.searchsorted(ticks, tick, "right")) - 1
    past = tick - int(ticks[sample])
    return sample, past / int(ticks[sample + 1] - ticks[sample]) if past else 0.0
