"""The simulation's land cover as a texture to paint the ground from."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter

from rotorwash.content.scenery.country import FIELD_M, field_corners, field_counts
from rotorwash.content.scenery.scenery import FIELD, HEDGE, ROAD, VILLAGE, WATER, WOODS, Cover
from rotorwash.view.scene.ground.patterns import Texels, noise

WETNESS, TONE = 1, 3

# Woods; wetness; from a hedge at 0, through plain ground at a half, to a worn verge at 1; and the tone.
_CHANNELS = np.zeros((256, 4), np.uint8)
_CHANNELS[[FIELD, WOODS, WATER, ROAD, VILLAGE, HEDGE], :TONE] = [
    (0, 0, 128),
    (255, 0, 128),
    (0, 0, 128),
    (0, 0, 255),
    (0, 0, 190),
    (0, 0, 0),
]
_TILE, _BLOCK = 512, 16
_MOST_FIELDS = 60_000
# Blurs, in cells.
_TRUE, _ROUNDED, _SHELF = 0.7, 2.4, 9.0


def cover_texels(cover: Cover) -> Texels:
    """The tone is a field's dryness, or how far a wood has turned to autumn."""
    rows, columns = cover.kinds.shape
    texels = _CHANNELS.view(np.uint32)[:, 0].take(cover.kinds).view(np.uint8).reshape(rows, columns, 4)
    stands = np.clip(128.0 + 40.0 * noise(_TILE, 1, 3, 220, 0.95), 0, 255).astype(np.uint8)
    stands = np.tile(stands, (rows // _TILE + 1, columns // _TILE + 1))[:rows, :columns]
    texels[..., TONE] = np.where(cover.kinds == WOODS, stands, _crops(cover) + stands // 4)
    is_wet = cover.kinds == WATER
    if is_wet.any():
        rows_wet, columns_wet = (np.flatnonzero(is_wet.any(axis=axis)) for axis in (1, 0))
        margin = round(3 * _SHELF)
        south_north, west_east = (
            slice(max(each[0] - margin, 0), each[-1] + margin) for each in (rows_wet, columns_wet)
        )
        texels[south_north, west_east, WETNESS] = _wetness(is_wet[south_north, west_east])
    return texels


def _wetness(is_wet: NDArray[np.bool]) -> NDArray[np.uint8]:
    """A half at the shore, less up the beach and more out to sea. The shore is rounded by about a cell."""
    mask = Image.fromarray(is_wet * np.uint8(255))
    true, rounded, shelf = (
        np.asarray(mask.filter(ImageFilter.GaussianBlur(cells))) / np.float32(255.0)
        for cells in (_TRUE, _ROUNDED, _SHELF)
    )
    # Rounding alone would dry up a pond, and drown an islet.
    edge = np.clip(rounded, 0.68 * true, 0.32 + 0.68 * true)
    depth = np.clip(2.0 * shelf - 1.0, 0.0, 1.0) * np.clip(3.0 * edge - 2.0, 0.0, 1.0)
    wetness: NDArray[np.uint8] = (255.0 * (np.minimum(edge, 0.67) + 0.33 * depth)).astype(np.uint8)
    return wetness


class Waters:
    """Where on a theatre the ground's shader need draw any water."""

    def __init__(self, cover: Cover) -> None:
        self._cover, is_wet = cover, cover.kinds == WATER
        for axis in (0, 1):
            is_wet = np.logical_or.reduceat(is_wet, np.arange(0, is_wet.shape[axis], _BLOCK), axis)
        self._blocks = is_wet

    def within(self, x_m: float, y_m: float, reach_m: float) -> bool:
        """Along either axis. It errs toward yes. The mirrored land past the edges has none nearer."""
        cover, side_m = self._cover, _BLOCK * self._cover.cell_m
        if abs(x_m) > -cover.west_m or abs(y_m) > -cover.south_m:
            return bool(self._blocks.any())
        rows, columns = (
            slice(max(int((at_m - reach_m) // side_m) - 1, 0), int((at_m + reach_m) // side_m) + 2)
            for at_m in (y_m - cover.south_m, x_m - cover.west_m)
        )
        return bool(self._blocks[rows, columns].any())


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
