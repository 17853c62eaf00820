"""What smoke, fire, dust and spray are made of. A shader moves each puff by its age alone.

Lengths are multiples of the size that each emitter is given.
"""

from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from rotorwash.view.scene.shapes.mesh import Floats, Span

Colour = tuple[float, float, float]

AGE, SEED, SUNLIT, EFFECT = 7, 8, 10, 11
"""Columns of `emitters`."""


class Effect(IntEnum):
    """In the order of drawing."""

    DUST = 0
    CHAFF = 1
    DAMAGE = 2
    WRECK = 3
    COLLAPSE = 4
    SPLASH = 5
    DIRT = 6
    SPARKS = 7
    EXPLOSION = 8
    FIREBALL = 9
    FLASH = 10
    SIGNAL = 11
    DOWNWASH = 12
    SPRAY = 13


class Puffs(NamedTuple):
    number: int
    life_s: float
    radii: Span
    """At birth and at the end."""
    colours: tuple[Colour, Colour]
    opacity: float
    spread: float = 0.0
    """How far they are thrown outward, quickly at first."""
    lift: float = 0.0
    """The same, upward."""
    rise: float = 0.0
    """At a steady rate."""
    fall: float = 0.0
    """Ever faster."""
    wind: float = 1.0
    """The share of the wind that carries them."""
    glow: float = 0.0
    repeats: bool = False
    inner: float = 0.3
    """The least share of the spread that any is thrown."""


_SOOT: tuple[Colour, Colour] = ((0.1, 0.095, 0.09), (0.4, 0.39, 0.39))
_SMOKE: tuple[Colour, Colour] = ((0.2, 0.18, 0.16), (0.6, 0.57, 0.54))
_FIRE: tuple[Colour, Colour] = ((1.0, 0.8, 0.3), (0.85, 0.15, 0.02))
_FLASH: tuple[Colour, Colour] = ((1.0, 1.0, 0.85), (1.0, 0.7, 0.25))
_EARTH: tuple[Colour, Colour] = ((0.3, 0.22, 0.15), (0.42, 0.33, 0.23))
_DUST: tuple[Colour, Colour] = ((0.62, 0.53, 0.4), (0.72, 0.66, 0.56))
_FINE_DUST: tuple[Colour, Colour] = ((0.84, 0.72, 0.54), (0.92, 0.84, 0.7))
_RUBBLE: tuple[Colour, Colour] = ((0.55, 0.52, 0.47), (0.72, 0.7, 0.66))
_FOAM: tuple[Colour, Colour] = ((0.95, 0.98, 1.0), (0.8, 0.88, 0.92))
_VIOLET: tuple[Colour, Colour] = ((0.72, 0.2, 0.8), (0.85, 0.68, 0.92))

RECIPES: dict[Effect, tuple[Puffs, ...]] = {
    Effect.DUST: (Puffs(9, 2.6, (0.3, 1.2), _DUST, 0.36, spread=0.5, rise=0.8, wind=0.5, repeats=True),),
    Effect.CHAFF: (
        Puffs(4, 4.0, (0.5, 4.0), _FOAM, 0.2, spread=3.0, wind=0.0),
        Puffs(20, 4.0, (0.12, 0.12), _FOAM, 1.0, spread=7.0, lift=3.0, fall=4.0, wind=0.0, glow=0.4),
    ),
    Effect.DAMAGE: (Puffs(48, 1.8, (0.5, 2.6), _SOOT, 0.34, spread=1.2, rise=3.5, repeats=True),),
    Effect.WRECK: (
        Puffs(36, 16.0, (0.45, 2.7), _SOOT, 0.75, spread=1.3, lift=0.8, rise=19.0, wind=0.9, repeats=True),
        Puffs(14, 1.0, (0.38, 0.04), _FIRE, 1.0, spread=0.5, rise=1.7, wind=0.1, glow=1.0, repeats=True),
    ),
    Effect.COLLAPSE: (Puffs(14, 6.0, (0.4, 0.9), _RUBBLE, 0.8, spread=1.2, lift=0.6, rise=0.4, wind=0.4),),
    Effect.SPLASH: (
        Puffs(5, 1.8, (0.2, 0.6), _FOAM, 0.7, spread=1.0, wind=0.2),
        Puffs(12, 1.5, (0.22, 0.42), _FOAM, 0.9, spread=0.35, lift=3.6, fall=2.6, wind=0.1),
    ),
    Effect.DIRT: (
        Puffs(6, 3.0, (0.3, 1.0), _DUST, 0.6, spread=1.1, lift=0.5, rise=0.4, wind=0.4),
        Puffs(9, 1.3, (0.16, 0.3), _EARTH, 1.0, spread=0.8, lift=2.8, fall=2.2, wind=0.0),
    ),
    Effect.SPARKS: (
        Puffs(2, 0.9, (0.2, 0.7), _RUBBLE, 0.6, spread=0.4, rise=0.4, wind=0.4),
        Puffs(6, 0.3, (0.16, 0.04), _FLASH, 1.0, spread=1.5, lift=1.2, fall=0.4, wind=0.0, glow=1.0),
    ),
    Effect.EXPLOSION: (
        Puffs(11, 4.0, (0.25, 0.75), _SMOKE, 0.75, spread=1.1, lift=1.7, rise=1.2, wind=0.5),
        Puffs(11, 0.8, (0.25, 0.5), _FIRE, 1.0, spread=0.85, lift=1.2, wind=0.0, glow=1.0),
        Puffs(9, 1.0, (0.06, 0.03), _FIRE, 1.0, spread=2.6, lift=2.6, fall=1.6, wind=0.0, glow=1.0),
        Puffs(1, 0.12, (0.6, 1.0), _FLASH, 1.0, wind=0.0, glow=1.0),
    ),
    Effect.FIREBALL: (
        Puffs(10, 7.0, (0.3, 0.95), _SOOT, 0.9, spread=0.8, lift=1.9, rise=2.6, wind=0.5),
        Puffs(12, 2.4, (0.35, 0.62), _FIRE, 1.0, spread=0.7, lift=1.3, rise=0.7, wind=0.1, glow=1.0),
        Puffs(4, 1.5, (0.3, 0.42), _FLASH, 1.0, spread=0.3, lift=0.8, rise=0.4, wind=0.1, glow=1.0),
        Puffs(10, 1.6, (0.07, 0.03), _FIRE, 1.0, spread=2.8, lift=3.4, fall=2.2, wind=0.0, glow=1.0),
        Puffs(1, 0.2, (1.0, 1.6), _FLASH, 1.0, wind=0.0, glow=1.0),
    ),
    Effect.FLASH: (Puffs(3, 0.11, (1.0, 0.4), _FLASH, 1.0, spread=0.6, wind=0.0, glow=1.0, repeats=True),),
    Effect.SIGNAL: (
        Puffs(44, 11.0, (0.3, 3.0), _VIOLET, 0.5, spread=0.7, rise=34.0, wind=0.4, repeats=True),
    ),
    Effect.DOWNWASH: (
        Puffs(
            30, 2.3, (0.2, 0.55), _FINE_DUST, 0.6, spread=2.1, rise=0.26, wind=0.4, repeats=True, inner=0.8
        ),
    ),
    Effect.SPRAY: (
        Puffs(30, 1.5, (0.16, 0.5), _FOAM, 0.55, spread=1.9, rise=0.3, wind=0.4, repeats=True, inner=0.85),
    ),
}
MISTS = (Effect.DOWNWASH, Effect.SPRAY)
LIVES_S = np.array([max(puffs.life_s for puffs in RECIPES[effect]) for effect in Effect])
REACHES = np.array(
    [max(each.spread + each.lift + each.rise + max(each.radii) for each in RECIPES[name]) for name in Effect]
)
"""How far from its emitter each effect gets, in still air."""


# The least size on the screen in half its heights, and the most that it is enlarged to reach that.
_ENLARGED = np.tile((0.0, 1.0), (len(Effect), 1))
_ENLARGED[Effect.FIREBALL] = (0.052, 11.0)
_ENLARGED[Effect.WRECK] = (0.012, 5.0)
_ENLARGED[Effect.SIGNAL] = (0.0022, 3.0)
_ENLARGED[Effect.EXPLOSION] = (0.008, 2.5)


def drawn_sizes_m(rows: Floats, half_heights_m: Floats) -> Floats:
    """Of emitters, given what half the screen's height spans at each.

    A screen shows far less than the eye, so at its true size a kill a mile away would be a speck.
    """
    least, most = _ENLARGED[rows[:, EFFECT].astype(int)].T
    sizes_m: Floats = np.clip(least * half_heights_m, rows[:, 3], most * rows[:, 3])
    return sizes_m


def kill_emitters(places_m: Floats, sizes_m: ArrayLike, ages_s: Floats, seeds: ArrayLike) -> list[Floats]:
    """A fireball, and then a fire under a column of smoke."""
    fireballs = emitters(Effect.FIREBALL, places_m, np.multiply(2.2, sizes_m), ages_s, seeds)
    return [
        emitters(Effect.WRECK, places_m, sizes_m, ages_s, seeds),
        fireballs[ages_s < LIVES_S[Effect.FIREBALL]],
    ]


def puff_rows(effect: Effect, share: float = 1.0) -> Floats:
    """For each puff, the five vectors that the shader `puff` calls timing, thrown, growth, young and old."""
    luck = np.random.default_rng(effect)
    rows = []
    for whole in RECIPES[effect]:
        puffs = whole._replace(number=round(share * whole.number), opacity=whole.opacity / share**0.3)
        for index in range(puffs.number):
            out, up = puffs.spread * luck.uniform(puffs.inner, 1.0), puffs.lift * (index + 1) / puffs.number
            if puffs.repeats:
                timing = (puffs.life_s * index / puffs.number, puffs.life_s, 1.0, puffs.wind)
                up = puffs.lift
            else:
                timing = (0.0, puffs.life_s * luck.uniform(0.7, 1.0), 0.0, puffs.wind)
            thrown = (out * np.sin(2.4 * index), out * np.cos(2.4 * index), up, puffs.rise)
            size, tone = luck.uniform(0.75, 1.2), 1.0 if puffs.glow else luck.uniform(0.85, 1.15)
            growth = (
                size * puffs.radii[0],
                size * puffs.radii[1],
                puffs.fall * (index + 1) / puffs.number,
                index,
            )
            young, old = tone * np.array(puffs.colours)
            rows.append([*timing, *thrown, *growth, *young, puffs.opacity, *old, puffs.glow])
    return np.array(rows)


def emitters(
    effect: ArrayLike,
    places_m: Floats,
    sizes_m: ArrayLike,
    ages_s: ArrayLike,
    seeds: ArrayLike,
    velocities_mps: ArrayLike = 0.0,
    strengths: ArrayLike = 1.0,
) -> Floats:
    """Rows for the shader `puff`. Puffs are left behind by an emitter that has a velocity."""
    rows = np.ones((len(places_m), 12))
    rows[:, :3], rows[:, 3], rows[:, 4:7], rows[:, 7] = places_m, sizes_m, velocities_mps, ages_s
    rows[:, 8], rows[:, 9], rows[:, EFFECT] = np.asarray(seeds) % 97, strengths, effect
    return rows


def streaks(
    heads_m: Floats,
    head_radii_m: Floats,
    tails_m: Floats,
    tail_radii_m: Floats,
    tints: ArrayLike,
    opacities: ArrayLike,
) -> Floats:
    """Rows for the shader `streak`. A tint is a paint and a glow. Opacities are for the head and tail."""
    rows = np.zeros((len(heads_m), 16))
    rows[:, :3], rows[:, 3], rows[:, 4:7], rows[:, 7] = heads_m, head_radii_m, tails_m, tail_radii_m
    rows[:, 8:12], rows[:, 12:14] = tints, opacities
    return rows
