"""The catalogue's weapons, sensors and forces as the kernels read them."""

from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rotorwash.base.tables import Several, Table
from rotorwash.base.units import TICK_S
from rotorwash.base.vector import StoredVec3

STEP_TICKS = 4
STEP_S = STEP_TICKS * TICK_S

# Each set of numbers follows the order of the catalogue's names for it.
EYES, THERMAL, RADAR = 0, 1, 2
GROUND, AIR = 0, 1
NO_FUZE, IMPACT, DELAY, PROXIMITY = -1, 0, 1, 2
NO_SEEKER = -1
BALLISTIC, LAST_POINT, SELF_DESTRUCT, REACQUIRE = 0, 1, 2, 3
WARNS_RADAR, WARNS_LASER, WARNS_LAUNCH = 1, 2, 4
FRIENDLY, ENEMY, NEUTRAL = 0, 1, 2


class Flight:
    launch_mps: float
    drag_m2_per_kg: float
    """Half the inverse of the ballistic coefficient."""
    burn_s: float
    thrust_mps2: float
    range_m: float
    lifetime_s: float


class Warhead:
    damage: float
    incendiary: float
    blast: float
    blast_radius_m: float
    fragments: float
    fragment_radius_m: float
    fuze: int
    arming_m: float
    delay_s: float
    proximity_m: float
    unarmed: float
    foliage_m: float


class Guidance:
    seeker: int
    rides_the_line: int
    turn_mps2: float
    bands: int
    acquisition_s: float
    needs_shooter: int
    on_loss: int
    field_cosine: float
    decoyed: float
    loft: float
    terminal_m: float
    navigation_gain: float
    launch_rise: float
    gathering_s: float
    memory_s: float


class Weapon:
    """A decoy is one too, with no warhead. Its `seeker` is the kind that it draws off."""

    kind: int
    domains: int
    least_m: float
    effective_m: float
    burst: int
    pause_s: float
    interval_s: float
    dispersion_rad: float
    traverse_cosine: float
    lowest_sine: float
    highest_sine: float
    tracer_every: int
    capacity: int
    round_kg: float
    round_drag_m2: float
    flight: Flight
    warhead: Warhead
    guidance: Guidance


class Hardpoint:
    """Where a `Mount` of the state is, and what it holds."""

    entity: int
    weapon: int
    place_m: StoredVec3
    facing: StoredVec3


class Door:
    """Whose a `DoorGun` of the state is."""

    entity: int
    mount: int
    gunner: int
    """One of the cast's people, or −1 if the crew is too small."""


class Sensor:
    band: int
    domains: int
    reach_m: float
    """In this mission's light, against a signature of 1."""
    haze_m: float
    detection_s: float
    field_cosine: float
    through_foliage_m: float
    clutter_m: float
    zoom: float


class Skill:
    searching: float
    reaction_s: float
    aim_error_rad: float
    lead_error: float
    takes_cover: float


class Span:
    """Some rows of another table."""

    first: int
    end: int


class Traits:
    """What never changes about an entity."""

    side: int
    domain: int
    structure: int
    armour: int
    half_size_m: StoredVec3
    base_m: float
    """Below its position."""
    eye_m: float
    rotor_m: float
    solid: int
    """Whether an aircraft that meets it crashes."""
    signature: Annotated[Several[float], 3]
    farthest_m: float
    """No sensor of its own finds anything beyond this."""
    warns: int
    sensors: Span
    stores: Span
    mounts: Span
    """The first of its stores: those that are not door guns."""
    doors: Span
    dispensers: Span
    route: Span
    speed_mps: float
    top_speed_mps: float
    acceleration_mps2: float
    turn_radps: float
    steepest_climb: float
    follows: int
    spacing_m: float


class Point:
    x_m: float
    y_m: float


class Arsenal(NamedTuple):
    weapons: Table[Weapon]
    """The cast's, and then the decoys."""
    hardpoints: Table[Hardpoint]
    doors: Table[Door]
    sensors: Table[Sensor]
    skills: Table[Skill]
    traits: Table[Traits]
    points: Table[Point]
    harm: NDArray[np.float64]
    """For each weapon and each armour: the share of a direct hit that gets through."""
