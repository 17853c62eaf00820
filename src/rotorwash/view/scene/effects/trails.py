"""The smoke that motors and flares leave in the air.

A trail has a knot at every multiple of a fixed age of its round, so it is the same at any frame rate.
It is remembered, because it outlasts the round. One first seen in flight is traced back to its shooter.
"""

import numpy as np

from rotorwash.base.vector import Vec3
from rotorwash.protocol.battle import Round, RoundKind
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
# By kind of round, and by whether its motor burns.
_SMOKES = np.column_stack([np.arange(len(RoundKind)) == RoundKind.FLARE, _SMOKE[:, 0] > 0.0])
_QUIRKS_RADPS = np.array([17.0, 23.0, 11.0, 29.0], np.float32)
_TINT = (0.93, 0.93, 0.92, 0.0)
_Knot = tuple[float, ...]
"""A place, and the time that it was laid."""
_PLACE, _TIME, _KIND = slice(0, 3), 3, 8


class Trails:
    def __init__(self) -> None:
        self._time_s = -np.inf
        self._forget()

    def _forget(self) -> None:
        self._laying: dict[int, tuple[_Knot, _Knot]] = {}
        """By id, each smoking round as it last was, and its last knot."""
        self._lengths = np.empty((0, 9))
        """Each is its newer knot, its older one, and the kind of its round."""

    def follow(self, action: Action, wind_mps: Vec3) -> Floats:
        """Lay the smoke up to this moment, and return all of it as rows for the shader `streak`."""
        time_s, rounds = action.time_s, action.battle.rounds
        if not follows_on(self._time_s, time_s):
            self._forget()
        self._time_s, laying, self._laying = time_s, self._laying, {}
        laid: list[tuple[float, ...]] = []
        heads = []
        for index in _SMOKES[rounds["kind"], rounds["burning"]].nonzero()[0].tolist():
            shot = Round._make(rounds.item(index))
            heads.append(self._lay(shot, action, laying.get(shot.id), laid))
        if not (heads or len(self._lengths)):
            return np.empty((0, 16))
        lengths = np.concatenate([self._lengths, laid + heads]) if heads else self._lengths
        smoke = _SMOKE[lengths[:, _KIND].astype(int)]
        lasting = (time_s - lengths[:, _TIME] < smoke[:, 0]).nonzero()[0][-MOST_LENGTHS - len(heads) :]
        lengths = lengths[lasting]
        self._lengths = lengths[: len(lengths) - len(heads)]
        return _aged(lengths[:, :_KIND].reshape(-1, 2, 4), smoke[lasting], time_s, wind_mps)

    def _lay(
        self, shot: Round, action: Action, earlier: tuple[_Knot, _Knot] | None, laid: list[tuple[float, ...]]
    ) -> tuple[float, ...]:
        """Add its new lengths to `laid`, and return the unfinished one at its head."""
        time_s, velocity_mps = action.time_s, (shot.east_mps, shot.north_mps, shot.climb_mps)
        lag_s = min(shot.age_s, action.lag_s)
        now = (
            *(
                at - rate * lag_s
                for at, rate in zip((shot.x_m, shot.y_m, shot.z_m), velocity_mps, strict=True)
            ),
            time_s,
        )
        if earlier:
            before, knot = earlier
        else:
            age_s, (places_m, velocities_mps) = shot.age_s - lag_s, action.entities
            before = knot = (
                *(places_m[shot.shooter] - velocities_mps[shot.shooter] * age_s).tolist(),
                time_s - age_s,
            )
        for _ in range(min(int((time_s - knot[_TIME]) // _KNOT_S), MOST_LENGTHS)):
            newer = _between(before, now, velocity_mps, knot[_TIME] + _KNOT_S)
            laid.append((*newer, *knot, shot.kind))
            knot = newer
        self._laying[shot.id] = now, knot
        return *now, *knot, shot.kind


def _between(before: _Knot, now: _Knot, velocity_mps: tuple[float, ...], time_s: float) -> _Knot:
    """On the parabola from one knot that arrives at the other with this velocity."""
    span_s, back_s = max(now[_TIME] - before[_TIME], 1e-6), now[_TIME] - time_s
    place_m = (
        at - (rate - (was - at + rate * span_s) * back_s / (span_s * span_s)) * back_s
        for was, at, rate in zip(before, now, velocity_mps, strict=False)
    )
    return *place_m, time_s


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
