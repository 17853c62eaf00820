"""Where shipped data, the user's files and compiled code are kept."""

import os
from pathlib import Path

import platformdirs

PACKAGE = Path(__file__).resolve().parent.parent
SHIPPED = PACKAGE / "data"


def home() -> Path:
    """The user's own missions, aircraft, theatres and recordings."""
    return Path(os.environ.get("ROTORWASH_HOME") or platformdirs.user_data_dir("rotorwash", appauthor=False))


def cache() -> Path:
    """Compiled code. It can be deleted at any time."""
    chosen = os.environ.get("ROTORWASH_CACHE")
    return Path(chosen or platformdirs.user_cache_dir("rotorwash", appauthor=False))
