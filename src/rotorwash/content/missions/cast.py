"""Who takes part in a mission. An entity's number is its place here: the aircraft first, then the units."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from msgspec import Struct

from rotorwash.content.document import KeyPath
from rotorwash.content.missions.plan import Waypoint
from rotorwash.content.missions.spec import AirStart
from rotorwash.content.missions.terms import Behaviour as Behaviour
from rotorwash.content.missions.terms import Group as Group
from rotorwash.content.missions.terms import Role as Role
from rotorwash.content.missions.terms import Rules as Rules
from rotorwash.content.missions.terms import Side as Side
from rotorwash.content.missions.terms import Skill as Skill
from rotorwash.content.techref.aircraft import AircraftSpec
from rotorwash.content.techref.chain import Chain
from rotorwash.content.techref.forces import EquipmentSpec, VehicleSpec
from rotorwash.content.techref.lifting import CargoSpec, PersonSpec
from rotorwash.content.techref.profile import Profile
from rotorwash.content.techref.shape import ShapeSpec


class Policy(Struct, frozen=True, forbid_unknown_fields=True):
    """How an entity is armed and behaves, and who may change that."""

    authority: Literal["MISSION_AUTHOR", "PLAYER"] = "MISSION_AUTHOR"
    player_editable: bool = False
    loadout: str = "usual"
    skill: Skill = "regular"
    rules: Rules = "free"
    behaviour: Behaviour = "advance"


class Flyer(NamedTuple):
    name: str
    """Its callsign."""
    role: Role
    aircraft_id: str
    aircraft: AircraftSpec
    shape: ShapeSpec
    equipment: EquipmentSpec
    profile: Profile
    policy: Policy
    x_m: float
    y_m: float
    heading_rad: float
    airborne: AirStart | None
    route: tuple[Waypoint, ...]
    """It is never empty, and the last point is where it lands. Wingmen have the player's."""
    group: Group = "A"
    reserve: bool = False
    """It waits on the ground until a trigger calls on it."""
    written_at: KeyPath = ("player",)

    @property
    def side(self) -> Side:
        return Side.ENEMY if self.role == "opfor" else Side.FRIENDLY


class Unit(NamedTuple):
    """A ground unit, or a structure that belongs to a side and can be made a target."""

    name: str
    side: Side
    type_id: str
    vehicle: VehicleSpec | None
    weapons: tuple[Chain, ...]
    policy: Policy
    x_m: float
    y_m: float
    heading_rad: float
    route_m: tuple[tuple[float, float], ...] = ()
    """The points ahead of it. A patrol's are its whole round."""
    speed_mps: float = 0.0
    follows: int = -1
    """In a convoy, the entity ahead of it."""
    spacing_m: float = 40.0
    structure: int = -1
    """Its number among the scenery's structures, if it has no `vehicle`."""
    briefed: bool = False
    """The other side knows where it stands at the start."""
    reserve: bool = False
    """It is not in the world until a trigger calls on it."""
    written_at: KeyPath = ()


class Person(NamedTuple):
    """One of a crew, or of the mission's `people`. A person is no entity: nobody searches for one or aims."""

    name: str
    party: str
    """The name of those that it stays with."""
    type_id: str
    kind: PersonSpec
    mass_kg: float
    aboard: int
    """The aircraft that it starts in, or −1 if it starts on the ground."""
    x_m: float = 0.0
    y_m: float = 0.0
    is_crew: bool = False
    injury: float = 0.0
    """Wounded above 0, and killed at 1."""
    lasts_s: float = 0.0
    """Above 0 where the mission says how soon it dies."""
    is_missing: bool = False
    written_at: KeyPath = ()


class Cargo(NamedTuple):
    name: str
    type_id: str
    kind: CargoSpec
    mass_kg: float
    sling_m: float
    x_m: float
    y_m: float
    heading_rad: float
    written_at: KeyPath = ()
    is_hooked: bool = False
    """To the player, at the start."""


@dataclass(frozen=True, eq=False)
class Cast:
    flyers: tuple[Flyer, ...]
    """The player, then the wingmen, then the rest."""
    units: tuple[Unit, ...] = ()
    people: tuple[Person, ...] = ()
    """Each aircraft's crew in turn, and then the rest."""
    cargo: tuple[Cargo, ...] = ()

    @cached_property
    def entities(self) -> tuple[Flyer | Unit, ...]:
        return (*self.flyers, *self.units)

    @cached_property
    def flight(self) -> tuple[int, ...]:
        """The player and the wingmen."""
        return tuple(index for index, each in enumerate(self.flyers) if each.role in ("player", "wingman"))

    @cached_property
    def weapons(self) -> tuple[Chain, ...]:
        """Each that anyone carries. A frame names a weapon by its place here."""
        chains = [store.chain for flyer in self.flyers for store in flyer.profile.stores]
        chains += (chain for unit in self.units for chain in unit.weapons)
        by_id = {chain.id: chain for chain in chains}
        return tuple(by_id[each] for each in sorted(by_id))
