"""The kinds of save, and the numbered steps that bring an older one up to date.

To change what a kind stores, add a step to the end of its list, with a test on a file of the format before.
A step is never edited or removed once it has been released.
"""

from collections.abc import Callable
from typing import Any

Step = Callable[[dict[str, Any]], dict[str, Any]]
"""From the fields of one format, as plain data, to those of the next."""

STEPS: dict[str, tuple[Step, ...]] = {"profile": (), "sortie": (), "settled": ()}
"""By kind. The first step turns format 1 into format 2."""


def current_version(kind: str) -> int:
    return 1 + len(STEPS.get(kind, ()))
