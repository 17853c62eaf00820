"""Gives a mission's author a place on the map, written as a mission file wants it."""

import shutil
import subprocess
from contextlib import suppress

from rotorwash.view.drawing.sketch import Point

_CLIPBOARDS = (
    ("pbcopy",),
    ("clip",),
    ("xclip", "-selection", "clipboard"),
    ("xsel", "--input", "--clipboard"),
)
_PATIENCE_S = 0.5


def position_toml(place_m: Point) -> str:
    return f"x_m = {round(place_m[0])}\ny_m = {round(place_m[1])}"


def copy_to_clipboard(text: str) -> bool:
    """With the system's own program for it. False if there is none, or if it fails."""
    command = next((each for each in _CLIPBOARDS if shutil.which(each[0])), None)
    with suppress(OSError, subprocess.SubprocessError):
        if command:
            quiet = subprocess.DEVNULL
            subprocess.run(
                command, input=text.encode(), stdout=quiet, stderr=quiet, timeout=_PATIENCE_S, check=True
            )
            return True
    return False
