"""The libraries that only some users need, and the command that installs one where Rotorwash is."""

import importlib.util
import sys

from rotorwash.base.errors import RotorwashError
from rotorwash.base.shell import pasteable

LIBRARIES = {
    "geo": ("rasterio",),
    "rl": ("gymnasium", "pettingzoo"),
    "cluster": ("distributed",),
    "bench": ("jsbsim",),
}


class MissingExtraError(RotorwashError, ImportError):
    def __init__(self, extra: str, wanted_for: str) -> None:
        super().__init__(needs_extra(extra, wanted_for))


def needs_extra(extra: str, wanted_for: str) -> str:
    """The command names the libraries, since on a registry `rotorwash[geo]` would be somebody else's."""
    if importlib.util.find_spec("pip"):
        install = [sys.executable, "-m", "pip", "install"]
    else:  # uv makes its environments without pip.
        install = ["uv", "pip", "install", "-p", sys.executable]
    command = pasteable(*install, *LIBRARIES[extra])
    return f"{wanted_for} needs the `{extra}` extra. Install it with: {command}"
