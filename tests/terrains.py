"""Made-up theatres that are awkward to fight on."""

from pathlib import Path

import numpy as np

from rotorwash.content.theatres.cover import CoverSpec
from rotorwash.content.theatres.saving import save_theatre
from rotorwash.content.theatres.theatre import Manifest

CELL_M = 100.0


def _hills(x_m: np.ndarray, y_m: np.ndarray) -> np.ndarray:
    return 60.0 * np.sin(x_m / 700.0) * np.cos(y_m / 900.0) + 25.0 * np.sin((x_m + y_m) / 430.0)


# The width, the heights and the cover.
TERRAINS = {
    "flat": (14_000, lambda x, y: np.full(x.shape, 50.0), CoverSpec(wooded=0.2)),
    "small": (5_000, lambda x, y: 200.0 + _hills(x, y), CoverSpec()),
    "high": (12_000, lambda x, y: 3000.0 + _hills(x, y), CoverSpec(wooded=0.1)),
    "forest": (12_000, lambda x, y: 300.0 + _hills(x, y), CoverSpec(wooded=1.0, settled=0.0)),
    "island": (14_000, lambda x, y: 120.0 - np.hypot(x, y) / 16.0, CoverSpec(sea_level_m=0.0)),
    "tiny": (1_500, lambda x, y: 200.0 + _hills(x, y), CoverSpec()),
    "summit": (9_000, lambda x, y: 7500.0 + _hills(x, y), CoverSpec(wooded=0.0)),
    "ocean": (9_000, lambda x, y: np.full(x.shape, -20.0), CoverSpec(sea_level_m=0.0)),
}


def make_terrain(folder: Path, name: str) -> Path:
    width_m, heights_m, cover = TERRAINS[name]
    axis_m = np.arange(-0.5 * width_m, 0.5 * width_m + 1.0, CELL_M)
    manifest = Manifest(
        title=name, latitude=45.0, longitude=7.0, cell_x_m=CELL_M, cell_y_m=CELL_M, cover=cover
    )
    save_theatre(folder / name, manifest, heights_m(*np.meshgrid(axis_m, axis_m)).round(1).astype(np.float32))
    return folder / name
