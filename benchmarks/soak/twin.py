"""A simulation restored from a snapshot, which must go on exactly as its original does."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from random import Random

import numpy as np

from benchmarks.soak.invariants import leaves
from benchmarks.soak.meddler import Blow
from rotorwash import Simulation
from rotorwash.protocol.commands import Command
from rotorwash.protocol.events import Event


class Twin:
    """It is stepped in other groups of ticks, and no frame is read from it until the end."""

    def __init__(self, original: Simulation, dice: Random) -> None:
        self._original, self._dice = original, dice
        self.sim = Simulation.restore(original.snapshot())
        self._heard: tuple[list[str], list[str]] = [], []

    def follow(self, deeds: Sequence[Command | Blow], ticks: int, events: list[Event]) -> None:
        """`events` are what came of the same deeds and ticks in the original."""
        own = [event for deed in deeds for event in carry_out(self.sim, deed)]
        while ticks:
            some = min(ticks, self._dice.choice((1, 1, 2, 3, 5, 11, 13, 50, 121, 1000)))
            own, ticks = own + self.sim.step(some), ticks - some
        for heard, latest in zip(self._heard, (events, own), strict=True):
            heard += map(repr, latest)

    def faults(self) -> Iterator[str]:
        original, twin = self._original, self.sim
        if original.digest() != twin.digest():
            yield f"the digests differ, first in state{_first_difference(original._state, twin._state)}"
        elif place := _first_difference(original.frame(), twin.frame()):
            yield f"the frames differ, in frame{place}"
        elif odd := next((pair for pair in zip_longest(*self._heard) if pair[0] != pair[1]), None):
            yield "the events differ: {:.200} and {:.200}".format(*map(str, odd))


def carry_out(sim: Simulation, deed: Command | Blow) -> list[Event]:
    if isinstance(deed, Blow):
        deed.strike(sim)
        return []
    return sim.step(0, [deed])


def _first_difference(one: object, other: object) -> str:
    for (place, mine), (_, its) in zip(leaves(one), leaves(other), strict=True):
        if mine.tobytes() != its.tobytes() if isinstance(mine, np.ndarray) else mine != its:
            return place
    return ""
