"""Who is left and where, read once for all the objectives and triggers."""

from collections.abc import Iterable
from functools import cached_property

from rotorwash.base.tables import as_array
from rotorwash.content.missions.places import Point
from rotorwash.protocol.messages import PLAYER
from rotorwash.sim.state.state import State


class Census:
    """Whole columns cost little more than one entity does, and each is read only if it is asked for."""

    def __init__(self, state: State) -> None:
        self._aircraft, self._actors = as_array(state.aircraft), as_array(state.battle.actors)
        self._knowledge = as_array(state.battle.knowledge)

    @cached_property
    def alive(self) -> list[int]:
        """A reserve is, though it has not been called on."""
        alive: list[int] = self._actors["alive"].tolist()
        for index, is_flying in enumerate(self._aircraft["alive"].tolist()):
            # A player who is forced down is judged by where, and may yet have made the landing.
            alive[index] = int(bool(is_flying) and (index == PLAYER or alive[index]))
        return alive

    @cached_property
    def present(self) -> list[int]:
        present: list[int] = self._actors["present"].tolist()
        return present

    @cached_property
    def arrived(self) -> list[int]:
        """A ground unit, at the end of its route."""
        arrived: list[int] = self._actors["driving"]["arrived"].tolist()
        return arrived

    @cached_property
    def seen(self) -> list[list[bool]]:
        """By side and entity: made out by that side's own sensors, and not only heard of."""
        known = self._knowledge
        seen = (known["known"] != 0) & (known["seen_s"] == known["glimpsed_s"])
        by_side: list[list[bool]] = seen.reshape(2, -1).tolist()
        return by_side

    @cached_property
    def _axes_m(self) -> list[list[float]]:
        flying, standing = self._aircraft["position_m"], self._actors["position_m"][len(self._aircraft) :]
        return [flying[axis].tolist() + standing[axis].tolist() for axis in "xy"]

    def place_of(self, entity: int) -> Point:
        return self._axes_m[0][entity], self._axes_m[1][entity]

    def count_destroyed(self, entities: Iterable[int]) -> int:
        return list(map(self.alive.__getitem__, entities)).count(0)

    def within(self, entities: Iterable[int], centre_m: Point, radius_m: float) -> list[int]:
        """A wreck is nowhere, and nor is a reserve."""
        (xs_m, ys_m), (x_m, y_m) = self._axes_m, centre_m
        return [
            each
            for each in entities
            if (east_m := xs_m[each] - x_m) * east_m + (north_m := ys_m[each] - y_m) * north_m
            <= radius_m * radius_m
            if self.alive[each] and self.present[each]
        ]
