"""The smoke that motors and flares leave in the air.

A trail has a knot at every multiple of a fixed age of its round, so it is the same at any frame rate.
It is remembered, because it outlasts the round. One first seen in flight is traced back to its shooter.
"""

import numpy as np
from numpy.typing import NDArray

from rotorwash.base.vector import Vec3
from rotorwash.protocol.battle import RoundKind
from rotorwash.view.scene.action import Action, follows_on
from rotorwash.view.scene.effects.puffs import streaks
from rotorwash.view.scene.shapes.mesh import Floats

MOST_LENGTHS = 6000

_KNOT_S = 0.1
# By kind of round: how long its smoke lasts, its first radius, how fast it spreads, and its opacity.
_SMOKE = np.zeros((len(RoundKind), 4))
_SMOKE[RoundKind.ROCKET] = (4.0, 0.4, 1.2, 0.6)
_SMOKE[RoundKind.MISSILE] = (9.0, 0.45, 1.5, 0.8)
_SMOKE[RoundKind.FLARE] = (3.0, 0.2, 0.8, 0.75)
_QUIRKS_RADPS = np.array([17.0, 23.0, 11.0, 29.0], np.float32)
_TINT = (0.93, 0.93, 0.92, 0.0)
# A knot is a place, and the time that it was laid.
_PLACE, _TIME = slice(0, 3), 3


class Trails:
    def __init__(self) -> None:
        self._time_s = -np.inf
        self._forget()

    def _forget(self) -> None:
        self._ids = np.empty(0, int)
        self._seen = np.empty((0, 4))
        """Each smoking round as it last was, in order of id."""
        self._last_knots = np.empty((0, 4))
        self._lengths = np.empty((0, 2, 4))
        self._kinds = np.empty(0, int)

    def follow(self, action: Action, wind_mps: Vec3) -> Floats:
        """Lay the smoke up to this moment, and return all of it as rows for the shader `streak`."""
        time_s, rounds = action.time_s, action.battle.rounds
        if not follows_on(self._time_s, time_s):
            self._forget()
        self._time_s = time_s
        kinds = rounds["kind"]
        smoking = np.flatnonzero(
            (_SMOKE[kinds, 0] > 0.0) & ((rounds["burning"] > 0) | (kinds == RoundKind.FLARE.value))
        )
        if not (len(smoking) or len(self._lengths) or len(self._ids)):
            return np.empty((0, 16))
        smoking = smoking[np.argsort(rounds["id"][smoking])]
        if len(smoking):
            heads = self._lay(action, smoking)
        else:
            heads, self._ids = np.empty((0, 2, 4)), np.empty(0, int)

        lasting = np.flatnonzero(time_s - self._lengths[:, 0, _TIME] < _SMOKE[self._kinds, 0])[-MOST_LENGTHS:]
        self._lengths, self._kinds = self._lengths[lasting], self._kinds[lasting]
        lengths = np.concatenate([self._lengths, heads])
        return _aged(lengths, _SMOKE[np.concatenate([self._kinds, kinds[smoking]])], time_s, wind_mps)

    def _lay(self, action: Action, smoking: NDArray[np.intp]) -> Floats:
        """Returns the unfinished length at the head of each trail."""
        rounds, time_s = action.battle.rounds[smoking], action.time_s
        ages_s = np.maximum(rounds["age_s"] - action.lag_s, 0.0)
        places_m, velocities_mps = (each[smoking] for each in action.rounds)
        now = np.column_stack([places_m, np.full(len(rounds), time_s)])

        shooters_m, shooters_mps = (each[rounds["shooter"]] for each in action.entities)
        launches_m = shooters_m - shooters_mps * ages_s[:, None]
        before = np.column_stack([launches_m, time_s - ages_s])
        knots = before.copy()
        here, there = np.nonzero(rounds["id"][:, None] == self._ids)
        before[here], knots[here] = self._seen[there], self._last_knots[there]

        counts = np.clip((time_s - knots[:, _TIME]) // _KNOT_S, 0, MOST_LENGTHS).astype(int)
        if counts.any():
            owners = np.repeat(np.arange(len(rounds)), counts)
            steps = np.arange(len(owners)) - np.repeat(np.cumsum(counts) - counts, counts) + 1
            laid = _between(
                before[owners], now[owners], velocities_mps[owners], knots[owners, _TIME] + steps * _KNOT_S
            )
            earlier = np.where(steps[:, None] == 1, knots[owners], np.roll(laid, 1, axis=0))
            self._lengths = np.concatenate([self._lengths, np.stack([laid, earlier], axis=1)])
            self._kinds = np.concatenate([self._kinds, rounds["kind"][owners]])
            knots[counts > 0] = laid[np.cumsum(counts)[counts > 0] - 1]
        self._ids, self._seen, self._last_knots = rounds["id"], now, knots
        return np.stack([now, knots], axis=1)


def _between(before: Floats, now: Floats, velocities_mps: Floats, times_s: Floats) -> Floats:
    """On the parabola from one knot that arrives at the other with this velocity."""
    spans_s = np.maximum(now[:, _TIME] - before[:, _TIME], 1e-6)[:, None]
    back_s = (now[:, _TIME] - times_s)[:, None]
    bends = (before[:, _PLACE] - now[:, _PLACE] + velocities_mps * spans_s) / (spans_s * spans_s)
    places_m = now[:, _PLACE] - (velocities_mps - bends * back_s) * back_s
    return np.column_stack([places_m, times_s])


def _aged(lengths: Floats, smoke: Floats, time_s: float, wind_mps: Vec3) -> Floats:
    lives_s, radii_m, spreads, opacities = smoke.T[:, :, None]
    ages_s = np.maximum(time_s - lengths[..., _TIME], 0.0)
    grown = spreads * np.sqrt(ages_s)
    # Each knot wanders and swells in its own way, which its time of laying decides.
    quirks = np.sin(lengths[..., _TIME, None].astype(np.float32) * _QUIRKS_RADPS)
    places_m = lengths[..., _PLACE] + ages_s[..., None] * wind_mps + 0.3 * grown[..., None] * quirks[..., :3]
    radii_m = radii_m + grown * (1.0 + 0.25 * quirks[..., 3])
    opacities = opacities * np.maximum(1.0 - ages_s / lives_s, 0.0) ** 1.5
    return streaks(places_m[:, 0], radii_m[:, 0], places_m[:, 1], radii_m[:, 1], _TINT, opacities)
