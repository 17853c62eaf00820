"""Finds places to hover low over."""

from collections.abc import Iterator

from rotorwash.base.trig import TURN, cos, sin
from rotorwash.content.missions.places import Point
from rotorwash.content.scenery.scenery import WATER, cover_at
from rotorwash.content.theatres.ground import height_at
from rotorwash.sim.external.deck import Deck
from rotorwash.sim.world.headroom import lowest_safe_m

_RINGS_M, _IN_A_RING = (0.0, 7.0, 14.0, 25.0, 45.0, 70.0, 100.0, 150.0), 10


def hover_spots(deck: Deck, around: Point, height_m: float, may_be_wet: bool = False) -> Iterator[Point]:
    """Those where the rotors clear the trees, the roofs and the hillside at that height, nearest first."""
    scenery, size_m = deck.model.scenery, deck.size_m
    for out_m in _RINGS_M:
        for step in range(_IN_A_RING if out_m else 1):
            way_rad = TURN * step / _IN_A_RING
            spot = around[0] + out_m * sin(way_rad), around[1] + out_m * cos(way_rad)
            is_clear = (
                lowest_safe_m(scenery.skyline, *spot, size_m) - height_at(scenery.ground, *spot) <= height_m
            )
            if is_clear and (may_be_wet or cover_at(scenery.cover, *spot) != WATER):
                yield spot
