"""Keeps the ground ahead of each aeroplane for it alone, in such a way that all can always finish.

Blocks of two trips clash if aeroplanes on them could touch. One aeroplane is in another's way if the block
where it will next wait clashes with any that the other has yet to pass. So long as that relation has no
cycle, somebody is in nobody's way and can finish, and then somebody else. This is the banker's algorithm.
"""

import numpy as np

from rotorwash.sim.airfield.schedule import Flight
from rotorwash.sim.airfield.trips import BLOCK_M, Trip
from rotorwash.sim.state.traffic import NEVER, TrafficState


class Reservations:
    def __init__(self, flights: list[Flight]) -> None:
        self._flights = flights
        self._clashes: dict[tuple[Trip, Trip], list[int]] = {}

    def may_reserve(self, state: TrafficState, number: int, to_block: int) -> bool:
        planes, strips = state.aeroplanes, state.strips
        trips = {
            each: self._flights[each].trips[plane.is_arriving]
            for each, plane in enumerate(planes)
            if each == number or strips[each].reserved_to != NEVER
        }
        waits_at = {each: strips[each].reserved_to for each in trips}
        own, first, waits_at[number] = trips[number], waits_at[number] + 1, to_block
        for other, trip in trips.items():
            if other != number:
                held = (2 << waits_at[other]) - (
                    1 << min(trip.block_at(planes[other].along_m), waits_at[other])
                )
                if any(each & held for each in self._clashes_of(own, trip)[first : to_block + 1]):
                    return False
        # Only this one has moved, so a cycle would have to pass through it.
        waiting, reached = [number], set[int]()
        while waiting:
            ahead = waiting.pop()
            for behind, trip in trips.items():
                if (
                    behind != ahead
                    and behind not in reached
                    and self._clashes_of(trips[ahead], trip)[waits_at[ahead]] >> waits_at[behind]
                ):
                    if behind == number:
                        return False
                    reached.add(behind)
                    waiting.append(behind)
        return True

    def _clashes_of(self, one: Trip, other: Trip) -> list[int]:
        """For each of its blocks, a bit for each of the other's."""
        if (one, other) not in self._clashes:
            east_m = one.blocks_m[:, :1] - other.blocks_m[:, 0]
            north_m = one.blocks_m[:, 1:] - other.blocks_m[:, 1]
            room_m = one.radius_m + other.radius_m + BLOCK_M
            # Two are never on one runway at once, so blocks there need not be kept apart again.
            clash = (east_m * east_m + north_m * north_m < room_m * room_m) & (
                np.array(one.zones)[:, None] & np.array(other.zones) == 0
            )
            for pair, rows in (((one, other), clash), ((other, one), clash.T)):
                self._clashes[pair] = [
                    int.from_bytes(each.tobytes(), "little") for each in np.packbits(rows, 1, "little")
                ]
        return self._clashes[one, other]
