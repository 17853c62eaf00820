"""What each AI pilot is flying toward, and what its steering remembers. There is a row for each aircraft."""

from typing import NamedTuple

# Kinds of goal.
NO_GOAL = 0
PASS = 1
HOVER = 2
STATION = 3
LAND = 4
STAY = 5

# State holds no infinity.
FAR_M = 1e9


class Goal(NamedTuple):
    """`ai.goals` makes these, and says what each kind means."""

    kind: int
    x_m: float = 0.0
    y_m: float = 0.0
    """For a station these two are to the right of the leader and ahead of it."""
    speed_mps: float = 0.0
    height_m: float = 0.0
    """Over the skyline, on the way."""
    altitude_m: float = -FAR_M
    """Of the gear in a hover. For a station it is measured from the leader's."""
    radius_m: float = 0.0
    then_x_m: float = 0.0
    then_y_m: float = 0.0
    to_stop_m: float = FAR_M
    """How much further than the point it will come to a stop."""
    faces: int = 0
    heading_rad: float = 0.0
    leader: int = 0


class Helm:
    goal: Goal
    # The velocity that it last chose and how far it means to keep it up, by which the others foresee it.
    east_mps: float
    north_mps: float
    reach_m: float
    formation_rad: float
    """The way that its formation points, which follows the leader's track slowly."""
    endurance_s: float
    """For how long its fuel would last in a fast cruise."""
    # Each of these is 1 or 0.
    is_weak: int
    """It cannot hover out of ground effect, and so must keep its speed up."""
    is_lifting: int
    is_evading: int
    is_boxed_in: int
    """On the ground, with too little power for any way out."""
    is_unsteered: int
    """Auto hover or an emergency has the aircraft."""
