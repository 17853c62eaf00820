"""The battle's part of a frame: tables whose rows have the columns of the tuples declared here."""

from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rotorwash.base.tables import dtype_of

COMPONENTS = (
    "airframe",
    "engines",
    "transmission",
    "main_rotor",
    "tail_rotor",
    "fuel",
    "electrics",
    "sensors",
    "weapons",
)


class Gate(IntEnum):
    """Whether the chosen weapon can fire now, or else the first condition that fails."""

    READY = 0
    UNARMED = 1
    EMPTY = 2
    DAMAGED = 3
    NO_TARGET = 4
    WRONG_TARGET = 5
    """It is friendly, destroyed, or of a kind that this missile cannot be guided to."""
    NO_LINE_OF_SIGHT = 6
    NO_SENSOR = 7
    """No working sensor that the missile needs can make the target out."""
    TOO_NEAR = 8
    TOO_FAR = 9
    OUT_OF_ARC = 10
    ACQUIRING = 11
    RELOADING = 12


class Gunner(IntEnum):
    """What a door gun's gunner is doing, or why nothing."""

    NONE = 0
    """The store is the pilot's."""
    UNMANNED = 1
    HIT = 2
    EMPTY = 3
    DAMAGED = 4
    HOLDING = 5
    """By the aircraft's rules of engagement."""
    WATCHING = 6
    AIMING = 7
    BLOCKED = 8
    """A friend, the cable, the rope or the sling is in the line of fire."""
    FIRING = 9


class RoundKind(IntEnum):
    BULLET = 0
    TRACER = 1
    ROCKET = 2
    MISSILE = 3
    FLARE = 4
    CHAFF = 5


class Struck(IntEnum):
    AIR = 0
    GROUND = 1
    WATER = 2
    STRUCTURE = 3
    FOLIAGE = 4
    ENTITY = 5


class Seeker(IntEnum):
    WIRE = 0
    LASER = 1
    INFRARED = 2
    RADAR = 3


class ThreatLevel(IntEnum):
    SEARCHING = 1
    TRACKING = 2
    FIRING = 3
    MISSILE = 4


class Entity(NamedTuple):
    """The truth about one entity, for drawing the world. A map or a HUD must go by `Contact`."""

    present: int
    alive: int
    # A ground unit's is the middle of its base.
    x_m: float
    y_m: float
    z_m: float
    east_mps: float
    north_mps: float
    climb_mps: float
    heading_rad: float
    aim_bearing_rad: float
    aim_elevation_rad: float
    health: float
    firing: int
    shots: int
    hits: int
    kills: int


class Contact(NamedTuple):
    """What the player's side knows of another side's entity. The place is the last known one."""

    entity: int
    x_m: float
    y_m: float
    z_m: float
    east_mps: float
    north_mps: float
    age_s: float
    in_sight: int
    destroyed: int


class Round(NamedTuple):
    id: int
    kind: int
    weapon: int
    """Its place in the cast's weapons, or −1 for a decoy."""
    shooter: int
    x_m: float
    y_m: float
    z_m: float
    east_mps: float
    north_mps: float
    climb_mps: float
    age_s: float
    burning: int
    known: int
    """Whether the player's side knows of it, so that a map may show it."""


class Burst(NamedTuple):
    """A recent explosion or strike. Ids count up."""

    id: int
    tick: int
    x_m: float
    y_m: float
    z_m: float
    radius_m: float
    """Of the blast. It is 0 for solid shot."""
    struck: int
    known: int


class Station(NamedTuple):
    """One store of one aircraft. `store` is its place in that aircraft's profile."""

    aircraft: int
    store: int
    weapon: int
    rounds: int
    fitted: int
    gunner: int = 0
    """A `Gunner`. This and the next are for door guns."""
    target: int = -1


class Gunnery(NamedTuple):
    """One aircraft's weapons, sight and damage."""

    target: int
    weapon: int
    gate: int
    lock: float
    """From 0 to 1: how much of the missile's acquisition is done."""
    target_in_sight: int
    """Of this aircraft's own sensors."""
    band: int
    """0 eyes, 1 thermal, 2 radar: the best working sensor for the sight's picture."""
    zoom: float
    range_m: float
    # Where the sight looks: at the target as it is known, or else straight ahead.
    sight_x_m: float
    sight_y_m: float
    sight_z_m: float
    has_impact: int
    """Only the player's unguided weapon has one: where a round that was fired now would end."""
    impact_x_m: float
    impact_y_m: float
    impact_z_m: float
    flight_s: float
    guiding_s: float
    """Above 0 while a missile needs this aircraft to keep its target in sight: the time that is left."""
    flares: int
    chaff: int
    fit: int
    wounded: int
    killed: int
    # Each of `COMPONENTS`, from 0 when whole to 1 when lost.
    airframe: float
    engines: float
    transmission: float
    main_rotor: float
    tail_rotor: float
    fuel: float
    electrics: float
    sensors: float
    weapons: float


class Threat(NamedTuple):
    """What the player's warning receivers and crew know to be a danger."""

    entity: int
    level: int
    bearing_rad: float
    """To the missile, if there is one."""
    range_m: float
    """0 where only the direction is known."""
    seeker: int
    """A missile's `Seeker`. Otherwise −1."""


class Battle(NamedTuple):
    entities: NDArray[Any]
    """A row for each of the cast, or none at all in a mission with one unarmed aircraft."""
    contacts: NDArray[Any]
    rounds: NDArray[Any]
    bursts: NDArray[Any]
    stations: NDArray[Any]
    gunnery: NDArray[Any]
    """A row for each aircraft, unless `entities` is empty."""
    threats: NDArray[Any]


ROWS = (Entity, Contact, Round, Burst, Station, Gunnery, Threat)
PEACE = Battle(*(np.zeros(0, dtype_of(row)) for row in ROWS))
