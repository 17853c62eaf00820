"""The tables of a drill. Each aircraft has a row in each, but for those that say otherwise."""

from enum import IntEnum
from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rotorwash.base.tables import Several, Table
from rotorwash.base.vector import StoredVec3
from rotorwash.content.theatres.ground import Ground
from rotorwash.sim.control.handling import Handling
from rotorwash.sim.external.rigging import Hook, Sling
from rotorwash.sim.flight.airframe import Airframe
from rotorwash.sim.flight.loads import Surroundings
from rotorwash.sim.state.aircraft import Aircraft
from rotorwash.sim.state.effects import Effects
from rotorwash.sim.state.external import Load
from rotorwash.sim.state.pilot import Pilot
from rotorwash.sim.upset import Upset

ACTIONS = 4
DELAYS = 16
"""An action may be delayed by fewer steps than this."""


class Task(IntEnum):
    HOVER = 0
    WAYPOINTS = 1
    LAND = 2
    AUTOROTATE = 3
    SLING_LOAD = 4


class Result(IntEnum):
    RUNNING = 0
    SUCCESS = 1
    CRASHED = 2
    STRAYED = 3
    OUT_OF_TIME = 4


class Rules:
    task: int
    is_stabilised: int
    ticks_per_step: int
    most_ticks: int


class Setup:
    """Read as each episode begins. A spread is how far to either side of its figure an even draw may fall."""

    start_m: StoredVec3
    start_spread_m: StoredVec3
    velocity_mps: StoredVec3
    velocity_spread_mps: StoredVec3
    heading_rad: float
    heading_spread_rad: float
    target_m: StoredVec3
    target_spread_m: StoredVec3
    mass_kg: float
    mass_spread_kg: float
    wind_mps: Annotated[Several[float], 2]
    wind_spread_mps: Annotated[Several[float], 2]
    gust_mps: float
    action_delay: int


class Episode:
    stream: int
    """The seed of all its episodes."""
    number: int
    result: int
    steps: int
    upset: Upset
    target_m: StoredVec3
    next_m: StoredVec3
    reached: int
    range_m: float
    first_range_m: float
    resting_ticks: int
    is_noisy: int
    delay: int
    waiting: Annotated[Several[float], DELAYS * ACTIONS]
    """The latest actions, in a ring."""
    applied: Annotated[Several[float], ACTIONS]
    """As the command that the game would be sent: the collective, forward, right and the pedals."""


class Fixed(NamedTuple):
    """What all the aircraft share. Each table has one row, but those of a load may have none."""

    rules: Table[Rules]
    airframes: Table[Airframe]
    handlings: Table[Handling]
    hooks: Table[Hook]
    slings: Table[Sling]
    trimmed: Table[Aircraft]
    seated: Table[Pilot]
    hung: Table[Load]
    ground: Ground
    effects: Effects


class Flock(NamedTuple):
    fleet: Table[Aircraft]
    pilots: Table[Pilot]
    loads: Table[Load]
    scratch: Table[Surroundings]
    setups: Table[Setup]
    episodes: Table[Episode]
    actions: NDArray[np.float64]
    noise: NDArray[np.float32]
    truth: NDArray[np.float32]
    observations: NDArray[np.float32]
    rewards: NDArray[np.float64]
    results: NDArray[np.int8]
