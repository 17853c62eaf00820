"""Who fits in a cabin."""

import math
from typing import NamedTuple

from rotorwash.content.techref.lifting import Cabin

LYING_FROM = 0.5
"""With an injury this bad a person needs a litter, as the dead do."""


class Room(NamedTuple):
    """How many more would fit of either kind, with none of the other."""

    seats: int
    litters: int


def room_in(cabin: Cabin, seated: int, lying: int) -> Room:
    spare = cabin.seats - seated - lying * cabin.seats_for_a_litter
    litters = cabin.litters - lying
    if cabin.seats_for_a_litter:
        litters = min(litters, math.floor(spare / cabin.seats_for_a_litter))
    return Room(max(math.floor(spare), 0), max(litters, 0))
