"""What shines in the dark, as rows for the shader `lamp`."""

import numpy as np
from numpy.typing import ArrayLike

from rotorwash.view.scene.effects.puffs import AGE, EFFECT, SEED, Effect
from rotorwash.view.scene.shapes.mesh import Floats, Mesh

WARM, WHITE, RED, GREEN = (1.0, 0.78, 0.42), (1.0, 0.98, 0.92), (1.0, 0.2, 0.15), (0.3, 1.0, 0.45)

_FIRELIGHT = (1.0, 0.52, 0.18)
# For each effect: its halo's radius in its own sizes, its strength, and the seconds in which that dies away.
_GLOWS = np.tile((0.0, 0.0, np.inf), (len(Effect), 1))
_GLOWS[Effect.WRECK] = (2.6, 0.8, np.inf)
_GLOWS[Effect.FLASH] = (4.0, 0.8, np.inf)
_GLOWS[Effect.SPARKS] = (2.0, 0.7, 0.3)
_GLOWS[Effect.EXPLOSION] = (3.0, 1.3, 0.9)
_GLOWS[Effect.FIREBALL] = (3.0, 1.4, 2.6)


def lamps(places_m: Floats, halos_m: ArrayLike, colours: ArrayLike, strengths: ArrayLike = 1.0) -> Floats:
    rows = np.empty((len(places_m), 8))
    rows[:, :3], rows[:, 3], rows[:, 4:7], rows[:, 7] = places_m, halos_m, colours, strengths
    return rows


def firelight(emitters: Floats) -> Floats:
    """The flickering light of those that burn."""
    sizes, strengths, lives_s = _GLOWS[emitters[:, EFFECT].astype(int)].T
    ages_s = emitters[:, AGE]
    flicker = 1.0 + 0.12 * np.sin(11.0 * ages_s + emitters[:, SEED]) * np.sin(6.3 * ages_s)
    strengths = strengths * flicker * (1.0 - ages_s / lives_s)
    rows: Floats = lamps(emitters[:, :3], sizes * emitters[:, 3], _FIRELIGHT, strengths)[strengths > 0.0]
    return rows


def aeroplane_lamp_places_m(body: Mesh) -> Floats:
    """The left and the right wing tip, the tail, the top of the fin, and the nose."""
    points_m = body.triangles.reshape(-1, 3)
    ways = np.array([(-1, 0, 0), (1, 0, 0), (0, -1, 0), (0, 0, 1), (0, 1, 0)])
    places_m: Floats = points_m[(ways @ points_m.T).argmax(axis=1)]
    return places_m


def aeroplane_lamps(places_m: Floats, time_s: float, strength: float) -> Floats:
    """Navigation lights, a beacon that flashes, and a landing light."""
    strengths = strength * np.array([1.0, 1.0, 0.7, time_s % 1.2 < 0.25, 1.0])
    return lamps(places_m, (1.5, 1.5, 1.1, 2.2, 2.6), (RED, GREEN, WHITE, RED, WHITE), strengths)
