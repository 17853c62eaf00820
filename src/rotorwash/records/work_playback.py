"""People, loads and rigs at any tick, from their history."""

import numpy as np
from numpy.typing import NDArray

from rotorwash.base.trig import TURN
from rotorwash.protocol.work import NO_WORK, Work
from rotorwash.records.battle_playback import TablePlayer, between
from rotorwash.records.work_history import CODECS, WorkHistory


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
