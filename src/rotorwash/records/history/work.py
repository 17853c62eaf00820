"""People, loads and rigs as tables of numbers, so that they are thinned and stored as the battle's are.

The columns follow from the frame's own declarations. A word is its place in one list of all that were used.
"""

from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple, get_args, get_origin, get_type_hints

import numpy as np
from numpy.typing import NDArray

from rotorwash.base.trig import TURN
from rotorwash.protocol.work import NO_WORK, LoadSeen, PersonSeen, RigSeen, Work
from rotorwash.records.history.table_player import TablePlayer, between
from rotorwash.records.history.tables import History, Layout

NO_WORD = -1
_POINT = tuple[float, float] | None


class Codec:
    """Between one of the frame's tuples and a row of numbers."""

    def __init__(self, seen: Any, jumps: tuple[str, ...]) -> None:
        self._seen, self._kinds = seen, get_type_hints(seen)
        self.words: dict[str, set[str | None] | None] = {}
        """For each column of words, those that it may hold. None allows any text."""
        columns: list[tuple[str, type]] = []
        for name, kind in self._kinds.items():
            if kind == _POINT:
                columns += ((f"{name}_given", int), (f"x_{name}", float), (f"y_{name}", float))
            else:
                columns.append((name, float if kind is float else int))
                if kind not in (float, int, bool):
                    self.words[name] = None if kind is str else _choices(kind)
        row = NamedTuple(seen.__name__, columns)  # type: ignore[misc]
        self.layout = Layout(row, seen._fields[0], jumps)

    def table(self, rows: Sequence[Any], number_of: Callable[[str | None], int]) -> NDArray[Any]:
        return np.array([self._flat(row, number_of) for row in rows], self.layout.dtype)

    def _flat(self, row: Any, number_of: Callable[[str | None], int]) -> tuple[float, ...]:
        flat: list[float] = []
        for (name, kind), value in zip(self._kinds.items(), row, strict=True):
            if kind is float or kind is int or kind is bool:
                flat.append(value)
            elif name in self.words:
                flat.append(number_of(value))
            else:
                flat += (1, *value) if value else (0, 0.0, 0.0)
        return tuple(flat)

    def seen(self, flat: Sequence[float], words: Sequence[str]) -> Any:
        values, fields = iter(flat), list[Any]()
        for name, kind in self._kinds.items():
            value = next(values)
            if kind is float or kind is int or kind is bool:
                fields.append(kind(value))
            elif name in self.words:
                fields.append(None if value == NO_WORD else words[int(value)])
            else:
                point_m = next(values), next(values)
                fields.append(point_m if value else None)
        return self._seen(*fields)


def _choices(kind: Any) -> set[str | None]:
    if get_origin(kind) is Literal:
        return set(get_args(kind))
    return {word for each in get_args(kind) for word in _choices(each)} or {None}


CODECS = {
    "people": Codec(PersonSeen, ("where", "health")),
    "loads": Codec(LoadSeen, ()),
    "rigs": Codec(RigSeen, ("job", "offer", "spot_m_given")),
}
"""By their names in `Work`."""
LAYOUTS = {name: codec.layout for name, codec in CODECS.items()}


class WorkHistory(NamedTuple):
    tables: dict[str, History]
    words: tuple[str, ...]

    def rows_of(self, table: str, key: int) -> list[tuple[int, Any]]:
        """Each that was kept of one person, load or rig, with its sample."""
        history = self.tables[table]
        chosen = np.arange(len(history.keys))[history.rows_of(key)]
        rows = (CODECS[table].seen(each, self.words) for each in history.rows(chosen).tolist())
        return list(zip(history.samples[chosen].tolist(), rows, strict=True))

    def words_before(self, sample: int) -> tuple[str, ...]:
        used = (
            history.column(name)[history.samples < sample].max(initial=NO_WORD)
            for table, history in self.tables.items()
            for name in CODECS[table].words
        )
        return self.words[: int(max(used)) + 1]


class WorkLog:
    """Makes each sample's tables, and keeps the words that they have used."""

    def __init__(self, words: Sequence[str] = ()) -> None:
        self._numbers = {word: number for number, word in enumerate(words)}
        self._latest: dict[str, tuple[object, NDArray[Any]]] = {}

    @property
    def words(self) -> tuple[str, ...]:
        return tuple(self._numbers)

    def tables(self, work: Work) -> dict[str, NDArray[Any]]:
        for name, codec in CODECS.items():
            rows = getattr(work, name)
            # Most often nobody has stirred.
            if name not in self._latest or self._latest[name][0] != rows:
                self._latest[name] = rows, codec.table(rows, self._number_of)
        return {name: table for name, (_, table) in self._latest.items()}

    def _number_of(self, word: str | None) -> int:
        return NO_WORD if word is None else self._numbers.setdefault(word, len(self._numbers))


class WorkPlayer:
    def __init__(self, work: WorkHistory, ticks: NDArray[np.int64]) -> None:
        self._ticks, self._words = ticks, work.words
        self._tables = {name: TablePlayer(history) for name, history in work.tables.items()}
        self._is_empty = not len(work.tables["rigs"].keys)

    def at(self, tick: int) -> Work:
        if self._is_empty:
            return NO_WORK
        sample, share = between(self._ticks, tick)
        work = Work(
            **{
                name: tuple(
                    CODECS[name].seen(row, self._words) for row in player.blended(sample, share).tolist()
                )
                for name, player in self._tables.items()
            }
        )
        return work._replace(
            loads=tuple(each._replace(heading_rad=each.heading_rad % TURN) for each in work.loads)
        )
