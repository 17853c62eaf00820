"""The battle at any tick, from its histories."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from rotorwash.base.units import TICK_S
from rotorwash.protocol.battle import PEACE, Battle, Burst, Round
from rotorwash.records.history.table_player import TablePlayer, Values, between
from rotorwash.records.history.tables import History

_PLACE = [Round._fields.index(name) for name in ("x_m", "y_m", "z_m")]
_VELOCITY = [Round._fields.index(name) for name in ("east_mps", "north_mps", "climb_mps")]
_ID, _AGE = Round._fields.index("id"), Round._fields.index("age_s")
_BURST_PLACE = [Burst._fields.index(name) for name in ("x_m", "y_m", "z_m")]
_BURST_TICK = Burst._fields.index("tick")
# A burst that is this near to the path of a round that vanishes is taken to be its end.
_STRUCK_WITHIN_M = 6.0
_MOST_PAIRS = 1_000_000


class BattlePlayer:
    def __init__(self, battle: dict[str, History], ticks: NDArray[np.int64]) -> None:
        self._ticks = ticks
        self._at_peace = not len(battle["entities"].keys)
        self._tables = {name: TablePlayer(history) for name, history in battle.items()}
        self._time_left_s = lru_cache(maxsize=1)(self._find_time_left_s)

    def at(self, tick: int) -> Battle:
        if self._at_peace:
            return PEACE
        sample, share = between(self._ticks, tick)
        values = {name: player.blended(sample, share) for name, player in self._tables.items()}
        values["rounds"] = self._flown(values["rounds"], sample, tick)
        if share:
            new = self._tables["bursts"].stretch(sample).arriving
            values["bursts"] = np.vstack([values["bursts"], new[new[:, _BURST_TICK] <= tick]])
        return Battle(**{name: self._tables[name].table(each) for name, each in values.items()})

    def sightings(self, sample: int) -> Battle:
        """Only who is where, what is known of them, and the bursts."""
        if self._at_peace:
            return PEACE
        players = ((name, self._tables[name]) for name in ("entities", "contacts", "bursts"))
        return PEACE._replace(**{name: each.table(each.blended(sample, 0.0)) for name, each in players})

    def _flown(self, rounds: Values, sample: int, tick: int) -> Values:
        """Along a cubic between rows, and straight on from the muzzle to the first and after the last."""
        now, ticks = self._tables["rounds"].stretch(sample), self._ticks
        since_s = (tick - ticks[now.start_sample])[:, None] * TICK_S
        span_s = (ticks[now.end_sample] - ticks[now.start_sample])[:, None] * TICK_S
        share = since_s / np.maximum(span_s, TICK_S)
        change_m = (now.end - now.start)[:, _PLACE]
        leaving_m, arriving_m = now.start[:, _VELOCITY] * span_s, now.end[:, _VELOCITY] * span_s
        bulge_m = (leaving_m - change_m) * (1.0 - share) - (arriving_m - change_m) * share
        rounds[:, _PLACE] = now.start[:, _PLACE] + (change_m + bulge_m * (1.0 - share)) * share
        if tick == ticks[sample]:
            return rounds
        is_ending, past_s = span_s[:, 0] == 0.0, (tick - ticks[sample]) * TICK_S
        ending = _coasted(rounds[is_ending], past_s)[past_s < self._time_left_s(sample)]
        fired = _coasted(now.arriving, (tick - ticks[sample + 1]) * TICK_S)
        rounds = np.vstack([rounds[~is_ending], ending, fired[fired[:, _AGE] >= 0.0]])
        return rounds[np.argsort(rounds[:, _ID])]

    def _find_time_left_s(self, sample: int) -> Values:
        """For each round that is gone at the next sample: until it reaches a burst, if one is on its path."""
        now = self._tables["rounds"].stretch(sample)
        rounds = now.start[now.start_sample == now.end_sample]
        bursts = self._tables["bursts"].stretch(sample).arriving[: _MOST_PAIRS // max(len(rounds), 1)]
        offset_m = bursts[None, :, _BURST_PLACE] - rounds[:, None, _PLACE]
        velocity_mps = rounds[:, None, _VELOCITY]
        speed_squared = np.maximum(np.square(velocity_mps).sum(axis=2), 1.0)
        nearest_s = np.maximum((offset_m * velocity_mps).sum(axis=2) / speed_squared, 0.0)
        miss_m = np.linalg.norm(offset_m - velocity_mps * nearest_s[:, :, None], axis=2)
        left_s: Values = np.where(miss_m < _STRUCK_WITHIN_M, nearest_s, np.inf).min(axis=1, initial=np.inf)
        return left_s


def _coasted(rounds: Values, seconds: float) -> Values:
    moved = rounds.copy()
    moved[:, _PLACE] += seconds * rounds[:, _VELOCITY]
    moved[:, _AGE] += seconds
    return moved
