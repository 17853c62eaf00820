"""A grey PNG as heights. It says nothing of its size, its place or its scale, so the user must."""

import io
import struct

import numpy as np
from PIL import Image

from rotorwash.content.theatres.archives import Source
from rotorwash.content.theatres.projection import Projection
from rotorwash.content.theatres.rasters.raster import Raster, require_a_grid, round_about
from rotorwash.content.theatres.voids import Grid

SIGNATURE = b"\x89PNG\r\n\x1a\n"
SAMPLE_LIMIT = 80_000_000

_GREY = 0
_DAMAGED = "the PNG is damaged or cut short; fetch it again"


def open_picture(
    source: Source, centre: Projection | None, width_m: float | None, range_m: tuple[float, float] | None
) -> Raster:
    if len(start := source.start(26)) < 26:
        raise source.error(_DAMAGED)
    columns, rows, bits, colours = struct.unpack(">2I2B", start[16:])
    require_a_grid(source, rows, columns, SAMPLE_LIMIT)
    if not width_m or not range_m:
        lacking = ["--size-km K, its width"] * (not width_m) + [
            "--height-range-m=LOW,HIGH, for black and white"
        ] * (not range_m)
        raise source.error(f"a PNG does not say how large it is; give {', and '.join(lacking)}")
    low_m, high_m = range_m
    warnings = (
        [] if centre else ["a PNG does not say where it is, so it is put at 0° N, 0° E; --center moves it"]
    )
    if bits < 16 or colours != _GREY:
        warnings.append(
            f"{source.name} is not 16-bit grey, so it rises in steps of {(high_m - low_m) / 255:.1f} m"
        )

    def read(rows: slice, columns: slice) -> Grid:
        return (np.float32(low_m) + _shares(source)[rows, columns] * np.float32(high_m - low_m)).astype(
            np.float32
        )

    cell_m = width_m / (columns - 1)
    placement = round_about(centre or Projection(0.0, 0.0), (rows, columns), cell_m, cell_m)
    return Raster(source, "PNG", (rows, columns), placement, read, tuple(warnings))


def _shares(source: Source) -> Grid:
    try:
        with Image.open(io.BytesIO(source.whole()), formats=["PNG"]) as image:
            if image.mode.startswith("I"):
                return np.asarray(image, np.float32) / np.float32(65535)
            colours = np.asarray(image.convert("RGB"))
    except (OSError, SyntaxError, ValueError):
        raise source.error(_DAMAGED) from None
    if (colours != colours[..., :1]).any():
        raise source.error("this picture is in colour, and a map of heights is grey")
    return np.asarray(colours[..., 0] / 255, np.float32)
