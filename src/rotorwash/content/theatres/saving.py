"""Writes a theatre's folder."""

import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import msgspec
import numpy as np
import tomli_w
from numpy.typing import NDArray

from rotorwash.base.errors import InputError
from rotorwash.base.files import replacing, write_file
from rotorwash.base.units import si_name
from rotorwash.content.document import read_document
from rotorwash.content.theatres.theatre import HEIGHTS, MANIFEST, Manifest

PREVIEW = "preview.png"


def require_room_for_theatre(folder: Path) -> None:
    """Saving replaces its files, and they must not be anything but another theatre's."""
    if os.path.lexists(folder) and not folder.is_dir():
        raise InputError(folder, "", "this is a file, and a theatre is saved as a folder")
    if os.path.lexists(folder / MANIFEST):
        with suppress(InputError):
            if "cell_x_m" in map(si_name, read_document(folder / MANIFEST).data):
                return
    for name in (MANIFEST, HEIGHTS, PREVIEW):
        if os.path.lexists(folder / name):
            cause = "this is not part of a theatre, and would be overwritten; choose another folder"
            raise InputError(folder / name, "", cause)


def save_theatre(
    folder: Path, manifest: Manifest, heights_m: NDArray[np.float32], more: Mapping[str, bytes] = {}
) -> None:
    require_room_for_theatre(folder)
    cover = {key: value for key, value in msgspec.to_builtins(manifest.cover).items() if value is not None}
    text = tomli_w.dumps(msgspec.to_builtins(manifest, enc_hook=float) | {"cover": cover})
    kind = "<i2" if np.array_equal(heights_m, np.round(heights_m)) else "<f4"
    # All are written in full before any takes its place.
    with replacing(folder / MANIFEST) as manifest_file, replacing(folder / HEIGHTS) as heights_file:
        manifest_file.write_bytes(text.encode())
        np.save(heights_file, np.ascontiguousarray(heights_m, kind), allow_pickle=False)
        for name, data in more.items():
            write_file(folder / name, data)
