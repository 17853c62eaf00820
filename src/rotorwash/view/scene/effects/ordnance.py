"""How rounds in flight and their bursts look."""

import numpy as np

from rotorwash.base.units import TICK_S
from rotorwash.protocol.battle import RoundKind, Struck
from rotorwash.view.scene.action import Action, places_of
from rotorwash.view.scene.effects.puffs import LIVES_S, Effect, emitters, streaks
from rotorwash.view.scene.shapes.mesh import Floats

# By kind of round: the time of flight that its streak covers, its radius, its colour and its glow.
_GLOWS = np.zeros((len(RoundKind), 6))
_GLOWS[RoundKind.TRACER] = (0.03, 0.16, 1.0, 0.34, 0.08, 1.0)
_GLOWS[RoundKind.ROCKET] = (0.012, 0.35, 1.0, 0.68, 0.25, 1.0)
_GLOWS[RoundKind.MISSILE] = (0.012, 0.42, 1.0, 0.72, 0.3, 1.0)
_GLOWS[RoundKind.FLARE] = (0.02, 1.1, 1.0, 0.85, 0.6, 1.0)
# By kind of round, and by whether its motor burns.
_IS_LIT = np.column_stack([np.zeros(len(RoundKind), bool), _GLOWS[:, 1] > 0.0])
_IS_LIT[[RoundKind.TRACER, RoundKind.FLARE]] = True

_THROWN_UP = np.full(len(Struck), Effect.SPARKS)
_THROWN_UP[[Struck.GROUND, Struck.FOLIAGE]] = Effect.DIRT
_THROWN_UP[Struck.WATER] = Effect.SPLASH
_SOLID_SHOT_M = 1.2


def glow_streaks(action: Action, lengths_m: Floats) -> Floats:
    """Tracers, flares and the flames of motors, as rows for the shader `streak`.

    `lengths_m` is that of each weapon's round. A flame starts at its tail.
    """
    rounds = action.battle.rounds
    kinds = rounds["kind"]
    if not len(lit := _IS_LIT[kinds, rounds["burning"]].nonzero()[0]):
        return np.empty((0, 16))
    looks, velocities_mps = _GLOWS[kinds[lit]], action.rounds.velocities_mps[lit]
    speeds_mps = np.hypot.reduce(velocities_mps, axis=1) + 1e-9
    heads_m = (
        action.rounds.places_m[lit]
        - velocities_mps * (0.6 * lengths_m[rounds["weapon"][lit]] / speeds_mps)[:, None]
    )
    spans_s = np.minimum(np.maximum(rounds["age_s"][lit] - action.lag_s, 0.0), looks[:, 0])
    tails_m = heads_m - velocities_mps * spans_s[:, None]
    return streaks(heads_m, looks[:, 1], tails_m, 0.5 * looks[:, 1], looks[:, 2:], (1.0, 0.5))


def burst_emitters(action: Action) -> list[Floats]:
    bursts = action.battle.bursts
    ages_s = action.time_s - bursts["tick"] * TICK_S
    places_m, radii_m, struck, ids = places_of(bursts), bursts["radius_m"], bursts["struck"], bursts["id"]
    # A fireball is much smaller than the reach of its blast.
    sizes_m = _SOLID_SHOT_M + 0.9 * radii_m**0.8
    fires_m = places_m + np.outer(sizes_m * (struck == Struck.GROUND.value), (0.0, 0.0, 0.35))
    effects = _THROWN_UP[struck]
    throws = (struck != Struck.AIR.value) & (ages_s < LIVES_S[effects])
    burns = (radii_m > 0.0) & (struck != Struck.WATER.value) & (ages_s < LIVES_S[Effect.EXPLOSION])
    return [
        emitters(effects[throws], places_m[throws], sizes_m[throws], ages_s[throws], ids[throws]),
        emitters(Effect.EXPLOSION, fires_m[burns], sizes_m[burns], ages_s[burns], ids[burns]),
    ]


def chaff_emitters(action: Action) -> Floats:
    rounds = action.battle.rounds
    chaff = rounds["kind"] == RoundKind.CHAFF
    ages_s = rounds["age_s"][chaff] - action.lag_s
    return emitters(Effect.CHAFF, action.rounds.places_m[chaff], 1.0, ages_s, rounds["id"][chaff])
