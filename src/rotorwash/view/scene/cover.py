"""The simulation's land cover as a texture to paint the ground from."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from rotorwash.content.scenery.country import FIELD_M, field_corners, field_counts
from rotorwash.content.scenery.scenery import FIELD, HEDGE, ROAD, VILLAGE, WATER, WOODS, Cover
from rotorwash.view.scene.patterns import Texels, noise

TONE = 3

# Woods; water; from a hedge at 0, through plain ground at a half, to a worn verge at 1; and the tone.
_CHANNELS = np.zeros((256, 4), np.uint8)
_CHANNELS[[FIELD, WOODS, WATER, ROAD, VILLAGE, HEDGE], :TONE] = [
    (0, 0, 128),
    (255, 0, 128),
    (0, 255, 128),
    (0, 0, 255),
    (0, 0, 190),
    (0, 0, 0),
]
_TILE = 512
_MOST_FIELDS = 60_000


def cover_texels(cover: Cover) -> Texels:
    """The tone is a field's dryness, or how far a wood has turned to autumn."""
    rows, columns = cover.kinds.shape
    texels = _CHANNELS.view(np.uint32)[:, 0].take(cover.kinds).view(np.uint8).reshape(rows, columns, 4)
    stands = np.clip(128.0 + 40.0 * noise(_TILE, 1, 3, 220, 0.95), 0, 255).astype(np.uint8)
    stands = np.tile(stands, (rows // _TILE + 1, columns // _TILE + 1))[:rows, :columns]
    texels[..., TONE] = np.where(cover.kinds == WOODS, stands, _crops(cover) + stands // 4)
    return texels


def _crops(cover: Cover) -> NDArray[np.uint8]:
    """A tone up to 191 for each field of the lattice that the hedges follow."""
    rows, columns = field_counts(cover)
    tones = np.random.default_rng(6).integers(192, size=(rows, columns), dtype=np.uint8)
    crops = Image.fromarray(tones).resize(cover.kinds.shape[::-1], Image.Resampling.NEAREST)
    # On a theatre too large for hedges, square fields will do.
    if rows * columns <= _MOST_FIELDS:
        at = field_corners(cover) * (FIELD_M / cover.cell_m)
        outlines = np.concatenate([at[:-1, :-1], at[:-1, 1:], at[1:, 1:], at[1:, :-1]], axis=-1)
        draw = ImageDraw.Draw(crops)
        for outline, tone in zip(outlines.reshape(-1, 8).tolist(), tones.ravel().tolist(), strict=False):
            draw.polygon(outline, tone)
    return np.asarray(crops)
