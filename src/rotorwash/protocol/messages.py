"""What every command and every event has."""

import re

from msgspec import Struct

from rotorwash.base.units import TICKS_PER_SECOND

PLAYER = 0
NOBODY = -1


def _snake_case(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


# A recording has tens of thousands, which the garbage collector need not walk.
class BaseCommand(
    Struct, frozen=True, kw_only=True, tag=True, tag_field="command", forbid_unknown_fields=True, gc=False
):
    aircraft: int = PLAYER


class BaseEvent(Struct, frozen=True, tag=_snake_case, tag_field="event"):
    tick: int

    @property
    def time_s(self) -> float:
        return self.tick / TICKS_PER_SECOND


class ToldEvent(BaseEvent, frozen=True):
    """One that is put into words where the names are known."""

    text: str

    def __str__(self) -> str:
        return self.text
