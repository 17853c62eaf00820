"""Searching for the missing."""

import math

from rotorwash.base.trig import TURN, cos, sin
from rotorwash.content.missions.places import Point, distance_m
from rotorwash.sim.ai import goals
from rotorwash.sim.ai.carrying.planning import search_areas, to_be_saved
from rotorwash.sim.ai.carrying.steps import (
    Step,
    enter_stage,
    give_up,
    pause,
)
from rotorwash.sim.ai.seat import Seat
from rotorwash.sim.external.boarding import place_of
from rotorwash.sim.external.deck import WITHIN_M
from rotorwash.sim.state.crews import Task

_SEARCH_MPS, _SEARCH_HEIGHT_M, _USUAL_SEARCH_M = 33.0, 60.0, 1200.0
# The turns of the search lie so close that the missing hear it from one or the other.
_TURNS_APART_M, _SEARCH_STEP_M = 380.0, 300.0


def search(seat: Seat, task: Task) -> Step:
    """Outward from the middle, in a spiral."""
    centre = task.points_m[-1]
    radius_m = next((wide_m for place, wide_m in search_areas(seat) if place == centre), _USUAL_SEARCH_M)
    if found := seat.deck.those_who_fit(to_be_saved(seat, centre, radius_m + WITHIN_M)):
        task.points_m = [min((place_of(seat.deck, each) for each in found), key=seat.range_m)]
        enter_stage(seat, task, "going")
        return pause(seat)
    if seat.range_m(_on_the_spiral(centre, task.leg)) < goals.PASSING_M:
        task.leg += 1
        enter_stage(seat, task, "searching")
    point = _on_the_spiral(centre, task.leg)
    if distance_m(point, centre) > radius_m + 0.5 * _TURNS_APART_M:
        return give_up(seat, task, "I have searched, and found nobody")
    speed_mps = _SEARCH_MPS if task.leg else goals.CRUISE_MPS
    then = _on_the_spiral(centre, task.leg + 1)
    return goals.fly_through(point, speed_mps, _SEARCH_HEIGHT_M, then), seat.range_m(point)


def _on_the_spiral(centre: Point, step: int) -> Point:
    angle_rad = math.sqrt(2.0 * TURN * _SEARCH_STEP_M * max(step, 0) / _TURNS_APART_M)
    out_m = _TURNS_APART_M * angle_rad / TURN
    return centre[0] + out_m * sin(angle_rad), centre[1] + out_m * cos(angle_rad)
