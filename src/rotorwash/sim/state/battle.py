"""The state of the battle. Only `combat` writes it."""

from typing import Annotated, NamedTuple

from rotorwash.base.tables import Several, Table
from rotorwash.base.vector import StoredQuat, StoredVec3
from rotorwash.protocol.battle import COMPONENTS

# Rules of engagement, and behaviours, in the order of their names in a policy.
FREE, RETURN_FIRE, HOLD_FIRE = 0, 1, 2
ADVANCE, PATROL, GUARD, HUNT = 0, 1, 2, 3

# What a round steers by.
UNGUIDED, HOMING, TO_LAST_POINT, SEEKING, DECOYED = 0, 1, 2, 3, 4

# Places in an actor's `damage`.
FUEL, ELECTRICS, SENSORS, WEAPONS = map(COMPONENTS.index, ("fuel", "electrics", "sensors", "weapons"))
LONG_AGO_S = -1e9


class StoredPolicy:
    player_editable: int
    """0 where the authority is the mission's author."""
    skill: int
    rules: int
    behaviour: int


class Sight:
    target: int
    bands: int
    """A bit for each band in which its own sensors make the target out. With none, it is out of sight."""
    masked: int
    """Whether ground, a structure or deep foliage is what hides it."""
    held_s: float
    """For how long it has been in sight without a break."""
    # The search goes round the entities a few at a time.
    cursor: int
    sweep_began_s: float
    sweep_s: float


class Trigger:
    weapon: int
    left: int
    """Rounds of this burst."""
    keep: int
    bursts: int
    ready_s: float
    fired_s: float
    lay: StoredVec3
    """Where the weapon points, in the world."""
    laid_s: float
    guiding: int
    """The target of a missile that needs this shooter's sight, or −1."""
    guiding_s: float
    withheld: int
    rounds_left: int
    """Of all the weapons that it fires."""


class Driving:
    point: int
    speed_mps: float
    arrived: int
    # A place to hide at, or an enemy to hunt, comes before the route until this time.
    detour_until_s: float
    detour_x_m: float
    detour_y_m: float
    next_cover_s: float


class Danger:
    """The worst threat that an aircraft's crew knows of."""

    level: int
    entity: int
    began_s: float
    renewed_s: float


class Actor:
    """One entity of the cast. An aircraft's motion is copied here from flight."""

    present: int
    alive: int
    policy: StoredPolicy
    position_m: StoredVec3
    """The point of it that others look for and aim at."""
    velocity_mps: StoredVec3
    attitude: StoredQuat
    heading_rad: float
    agl_m: float
    health: float
    sight: Sight
    trigger: Trigger
    driving: Driving
    danger: Danger
    attacker: int
    alarmed_s: float
    """When fire last fell on it or close by."""
    alarm_from: StoredVec3
    shots: int
    hits: int
    kills: int
    blows: int
    """How many it has taken, which numbers its draws."""
    damage: Annotated[Several[float], len(COMPONENTS)]


class Mount:
    """A launcher on an entity, or a dispenser of decoys."""

    rounds: int
    fitted: int
    ready_s: float


class DoorGun:
    status: int
    """A `Gunner`."""
    sight: Sight
    trigger: Trigger


class Knowledge:
    """What one side knows of one entity."""

    awareness: float
    """It grows with each look, and the entity is recognised from 1 up."""
    glimpsed_s: float
    known: int
    destroyed: int
    seen_s: float
    position_m: StoredVec3
    velocity_mps: StoredVec3


class Shot:
    """A round in flight."""

    id: int
    weapon: int
    shooter: int
    tracer: int
    position_m: StoredVec3
    velocity_mps: StoredVec3
    nose: StoredVec3
    age_s: float
    """Below 0 until it has left the muzzle, within its first step."""
    flown_m: float
    power: float
    """The share of its damage that cover has left it."""
    pierced: int
    """The structure that it last went through."""
    target: int
    steering: int
    blind_s: float
    decoy: int
    """The last decoy that it has weighed up, or the one that it follows."""
    decoys_weighed: int
    aim_m: StoredVec3
    aim_mps: StoredVec3


class Blast:
    id: int
    step: int
    position_m: StoredVec3
    radius_m: float
    struck: int
    known: int


class Tally:
    flying: int
    """The first rows of `shots` are in use, and the rest are zeros."""
    launched: int
    blasts: int


class BattleState(NamedTuple):
    actors: Table[Actor]
    mounts: Table[Mount]
    knowledge: Table[Knowledge]
    """The friendly side's of each entity, and then the enemy's."""
    shots: Table[Shot]
    blasts: Table[Blast]
    """The latest, in a ring."""
    tally: Table[Tally]
    door_guns: Table[DoorGun]
