"""What the player's side knows of the battle. The HUD and the map learn of entities only from here."""

import math
from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache
from typing import NamedTuple

from rotorwash.base.trig import wrap_angle
from rotorwash.base.vector import Vec3
from rotorwash.content.missions.cast import Cast, Flyer, Side, Unit
from rotorwash.content.techref.chain import Chain
from rotorwash.protocol.battle import Battle, Entity, Gunnery, Station, Threat
from rotorwash.protocol.frame import Frame
from rotorwash.protocol.messages import PLAYER

_OURS = -1
"""In place of a row of the contacts."""
_OF_OUR_OWN = ["present", "alive", "x_m", "y_m", "z_m", "east_mps", "north_mps"]


class Known(NamedTuple):
    """One of the player's own side as it is, or a contact as it was last seen."""

    entity: int
    name: str
    side: Side
    look: str
    """A vehicle's, or else `helicopter` or `structure`."""
    place_m: Vec3
    age_s: float
    in_sight: bool
    destroyed: bool
    velocity_mps: tuple[float, float]
    """East and north."""

    @property
    def is_hostile(self) -> bool:
        return self.side is Side.ENEMY and not self.destroyed


class _Things(Mapping[int, Known]):
    """Each is read when it is first asked for, since most frames need only a few of a battle's hundreds."""

    def __init__(self, cast: Cast, battle: Battle) -> None:
        self._battle, (self._identities, ours) = battle, _identities(cast)
        present, contacts = battle.entities["present"].tolist(), battle.contacts["entity"].tolist()
        self._rows = {entity: _OURS for entity in ours if present[entity]} if present else {}
        self._rows.update(zip(contacts, range(len(contacts)), strict=True))
        self._read: dict[int, Known] = {}

    def __len__(self) -> int:
        return len(self._rows)

    def __iter__(self) -> Iterator[int]:
        return iter(self._rows)

    def __getitem__(self, entity: int) -> Known:
        if thing := self._read.get(entity):
            return thing
        if (row := self._rows[entity]) == _OURS:
            _, alive, x_m, y_m, z_m, east_mps, north_mps, *_ = self._battle.entities.item(entity)
            age_s, in_sight, destroyed = 0.0, True, not alive
        else:
            _, x_m, y_m, z_m, east_mps, north_mps, age_s, in_sight, destroyed = self._battle.contacts.item(
                row
            )
        state = Vec3(x_m, y_m, z_m), age_s, in_sight > 0, destroyed > 0, (east_mps, north_mps)
        self._read[entity] = thing = Known._make(self._identities[entity] + state)
        return thing


class Knowledge:
    """Of one frame. In a mission with no battle it is false, and knows of nothing."""

    def __init__(self, cast: Cast, frame: Frame) -> None:
        self.cast, self.frame, self.now = cast, frame, frame.readout()
        self.here_m = Vec3(self.now.x_m, self.now.y_m, self.now.z_m)

    def __bool__(self) -> bool:
        return len(self.frame.battle.entities) > 0

    @cached_property
    def things(self) -> Mapping[int, Known]:
        """By entity, with the player's own aircraft."""
        return _Things(self.cast, self.frame.battle)

    @cached_property
    def all(self) -> list[Known]:
        """The values of `things`, which are far quicker to read at once."""
        battle, (identities, ours) = self.frame.battle, _identities(self.cast)
        new, rows = tuple.__new__, battle.entities.take(ours)[_OF_OUR_OWN].tolist() if self else []
        states = {
            entity: (new(Vec3, (x_m, y_m, z_m)), 0.0, True, not alive, (east_mps, north_mps))
            for entity, (present, alive, x_m, y_m, z_m, east_mps, north_mps) in zip(ours, rows, strict=False)
            if present
        }
        for (
            entity,
            x_m,
            y_m,
            z_m,
            east_mps,
            north_mps,
            age_s,
            in_sight,
            destroyed,
        ) in battle.contacts.tolist():
            states[entity] = (
                new(Vec3, (x_m, y_m, z_m)),
                age_s,
                in_sight > 0,
                destroyed > 0,
                (east_mps, north_mps),
            )
        return [new(Known, identities[entity] + state) for entity, state in states.items()]

    @cached_property
    def gunnery(self) -> Gunnery:
        return Gunnery._make(self.frame.battle.gunnery.item(PLAYER))

    @cached_property
    def threats(self) -> list[Threat]:
        """The gravest first."""
        threats = map(Threat._make, self.frame.battle.threats.tolist())
        return sorted(threats, key=lambda each: (-each.level, each.range_m or math.inf))

    def has_found_hostiles(self, *, in_sight: bool = False) -> bool:
        contacts, (identities, _) = self.frame.battle.contacts, _identities(self.cast)
        columns = (contacts[name].tolist() for name in ("entity", "destroyed", "in_sight"))
        return any(
            not destroyed and seen >= in_sight and identities[entity][2] is Side.ENEMY
            for entity, destroyed, seen in zip(*columns, strict=True)
        )

    @cached_property
    def target(self) -> Known | None:
        return self.things.get(self.gunnery.target) if self.gunnery.target >= 0 else None

    @property
    def weapon(self) -> Chain | None:
        return self.cast.weapons[self.gunnery.weapon] if self and self.gunnery.weapon >= 0 else None

    @property
    def impact_m(self) -> Vec3 | None:
        own = self.gunnery
        return (
            Vec3(own.impact_x_m, own.impact_y_m, own.impact_z_m)
            if own.has_impact and self.now.alive
            else None
        )

    def own(self, entity: int) -> Entity:
        assert self.cast.entities[entity].side is Side.FRIENDLY
        return Entity._make(self.frame.battle.entities.item(entity))

    def ammunition(self, aircraft: int = PLAYER, *, with_doors: bool = False) -> dict[int, int]:
        """The rounds of each weapon that it set out with, by the weapon's place in the cast."""
        rounds: dict[int, int] = {}
        for station in self._stations_of(aircraft):
            if with_doors or not station.gunner:
                rounds[station.weapon] = rounds.get(station.weapon, 0) + station.rounds * bool(station.fitted)
        return rounds

    @property
    def door_guns(self) -> list[Station]:
        """The player's."""
        return [each for each in self._stations_of(PLAYER) if each.gunner]

    def off_the_nose_rad(self, place_m: Vec3) -> float:
        """To the right."""
        bearing_rad = math.atan2(place_m.x - self.here_m.x, place_m.y - self.here_m.y)
        return wrap_angle(bearing_rad - self.now.heading_rad)

    def _stations_of(self, aircraft: int) -> list[Station]:
        return [Station._make(row) for row in self.frame.battle.stations.tolist() if row[0] == aircraft]


def reach_m(chain: Chain) -> float:
    return chain.round.range_m if chain.guidance else chain.weapon.effective_range_m


def is_gun(chain: Chain) -> bool:
    return chain.launcher.look == "gun"


@lru_cache(maxsize=1)
def _identities(cast: Cast) -> tuple[list[tuple[int, str, Side, str]], list[int]]:
    """What a `Known` begins with, for each entity, and the entities of the player's own side."""
    identities = [(entity, who.name, who.side, _look_of(who)) for entity, who in enumerate(cast.entities)]
    return identities, [entity for entity, _, side, _ in identities if side is Side.FRIENDLY]


def _look_of(who: Flyer | Unit) -> str:
    return "helicopter" if isinstance(who, Flyer) else who.vehicle.look if who.vehicle else "structure"
