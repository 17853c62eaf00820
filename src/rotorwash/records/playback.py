"""Plays a recording back as frames. No physics runs, so any later release can do it."""

from bisect import bisect_right
from operator import attrgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rotorwash.base.tables import dtype_of
from rotorwash.base.trig import PI, TURN
from rotorwash.base.units import TICK_S
from rotorwash.protocol.events import Event, MissionEnded
from rotorwash.protocol.frame import Frame, Readout
from rotorwash.protocol.work import NO_WORK
from rotorwash.records.history.battle import BattlePlayer
from rotorwash.records.history.changes import value_at
from rotorwash.records.history.traffic import TrafficPlayer
from rotorwash.records.history.wear import WearPlayer
from rotorwash.records.history.work import WorkPlayer
from rotorwash.records.recording import Recording

_ROW = dtype_of(Readout)


def _indices(*names: str) -> list[int]:
    return [Readout._fields.index(name) for name in names]


_POSITION = _indices("x_m", "y_m", "z_m")
_VELOCITY = _indices("east_mps", "north_mps", "climb_mps")
_ATTITUDE = _indices("attitude_w", "attitude_x", "attitude_y", "attitude_z")
_COMPASS = _indices("heading_rad", "waypoint_bearing_rad")
_ROLL = _indices("roll_rad")
_TURNING = _ATTITUDE + _indices("heading_rad", "pitch_rad", "roll_rad")
_WHOLE = _indices(*(name for name in Readout._fields if _ROW[name].kind == "i"), "hover_height_m")
_WAYPOINT = _indices("waypoint")
_ABOUT_WAYPOINT = _indices("waypoint_bearing_rad", "waypoint_range_m", "waypoint_below_m")


class Playback:
    """Reads like a simulation that takes no commands, and that can also go back."""

    def __init__(self, recording: Recording) -> None:
        self.recording = recording
        self.scenario = recording.scenario
        self.tick = 0
        endings = (event.tick for event in recording.events if isinstance(event, MissionEnded))
        self._decided_tick = next(endings, recording.ticks)
        self._battle = BattlePlayer(recording.battle, recording.track.ticks)
        self._work = WorkPlayer(recording.work, recording.track.ticks)
        self._traffic = TrafficPlayer(recording.traffic, recording.track.ticks)
        self._wear = WearPlayer(recording.changes.scenery)
        self._sample_ticks: list[int] = recording.track.ticks.tolist()
        self._samples = np.stack([recording.track.columns[name] for name in Readout._fields], axis=-1)
        # A quaternion and its negative are one attitude, but only like signs can be blended.
        attitudes = self._samples[:, :, _ATTITUDE]
        agreement = (attitudes[1:] * attitudes[:-1]).sum(axis=-1, keepdims=True)
        self._samples[1:, :, _ATTITUDE] *= np.copysign(1.0, agreement).cumprod(axis=0)

    @property
    def finished(self) -> bool:
        return self.tick == self.recording.ticks

    def seek(self, tick: int) -> None:
        """Go to any tick. One outside the recording means its nearer end."""
        self.tick = min(max(tick, 0), self.recording.ticks)

    def step(self, ticks: int = 1) -> list[Event]:
        """Move on, at most to the end, and return the events on the way."""
        start = self.tick
        self.seek(start + ticks)
        events, tick_of = self.recording.events, attrgetter("tick")
        first = bisect_right(events, start, key=tick_of) if start else 0
        return list(events[first : bisect_right(events, self.tick, key=tick_of)]) if self.tick > start else []

    def frame(self) -> Frame:
        recording, tick = self.recording, self.tick
        decided = tick >= self._decided_tick
        outcome, reason = (recording.outcome, recording.reason) if decided else ("unfinished", "")
        return Frame(
            tick,
            self._rows_at(tick),
            self._rows_at(max(tick - 1, 0)),
            outcome,
            reason,
            battle=self._battle.at(tick),
            scenery=self._wear.at(tick),
            flight=value_at(recording.changes.flight, tick),
            objectives=value_at(recording.changes.objectives, tick),
            score=value_at(recording.changes.score, tick),
            work=self._work.at(tick),
            traffic=self._traffic.at(tick),
            feel=recording.joints.at(tick),
        )

    def glimpse(self, tick: int, with_work: bool) -> Frame:
        """A quick frame of the sample at or before `tick`, with only what puts events into words."""
        sample = bisect_right(self._sample_ticks, tick) - 1
        rows = self._rows_at(tick := self._sample_ticks[sample])
        battle, work = self._battle.sightings(sample), self._work.at(tick) if with_work else NO_WORK
        return Frame(
            tick, rows, rows, "unfinished", "", battle=battle, scenery=self._wear.at(tick), work=work
        )

    def _rows_at(self, tick: int) -> NDArray[Any]:
        index = bisect_right(self._sample_ticks, tick) - 1
        if self._sample_ticks[index] == tick:
            values = self._samples[index].astype(np.float64)
        else:
            values = self._between_samples(index, tick)
        rows = np.array([tuple(row) for row in values.tolist()], _ROW)
        rows.flags.writeable = False
        return rows

    def _between_samples(self, index: int, tick: int) -> NDArray[np.float64]:
        """Instruments move in straight lines, and the pose along a cubic, so that a camera never jerks."""
        around = [max(index - 1, 0), index, index + 1, min(index + 2, len(self._sample_ticks) - 1)]
        earlier_tick, start_tick, end_tick, later_tick = (self._sample_ticks[each] for each in around)
        samples = self._samples[around].astype(np.float64)
        angles = samples[:, :, _COMPASS + _ROLL]
        samples[:, :, _COMPASS + _ROLL] -= TURN * np.round((angles - angles[1]) / TURN)
        earlier, start, end, later = samples
        span = end_tick - start_tick
        # The slopes at the two ends, as changes over the whole span.
        leaving, arriving = end - start, end - start
        leaving[:, _POSITION] = start[:, _VELOCITY] * span * TICK_S
        arriving[:, _POSITION] = end[:, _VELOCITY] * span * TICK_S
        leaving[:, _TURNING] = (end - earlier)[:, _TURNING] * span / (end_tick - earlier_tick)
        arriving[:, _TURNING] = (later - start)[:, _TURNING] * span / (later_tick - start_tick)

        share, change = (tick - start_tick) / span, end - start
        bulge = (leaving - change) * (1.0 - share) - (arriving - change) * share
        values: NDArray[np.float64] = start + change * share + bulge * share * (1.0 - share)

        values[:, _WHOLE] = start[:, _WHOLE]
        same_waypoint = start[:, _WAYPOINT] == end[:, _WAYPOINT]
        values[:, _ABOUT_WAYPOINT] = np.where(same_waypoint, values, start)[:, _ABOUT_WAYPOINT]
        values[:, _ATTITUDE] /= np.linalg.norm(values[:, _ATTITUDE], axis=1, keepdims=True)
        values[:, _COMPASS] %= TURN
        values[:, _ROLL] = (values[:, _ROLL] + PI) % TURN - PI
        return values


def last_frame(recording: Recording) -> Frame:
    (playback := Playback(recording)).seek(recording.ticks)
    return playback.frame()
