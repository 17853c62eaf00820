"""What the player's side knows of the battle. The HUD and the map learn of entities only from here."""

import math
from collections.abc import Mapping
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from rotorwash.base.trig import wrap_angle
from rotorwash.base.vector import Vec3
from rotorwash.content.missions.cast import Cast, Flyer, Side, Unit
from rotorwash.content.techref.chain import Chain
from rotorwash.protocol.battle import PEACE, Battle, Entity, Gunnery, Station, Threat
from rotorwash.protocol.frame import Frame
from rotorwash.protocol.messages import PLAYER

_Identity = tuple[int, str, Side, str]
"""What a `Known` begins with."""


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


class Knowledge:
    """Of one frame. In a mission with no battle it is false, and knows of nothing."""

    def __init__(self, cast: Cast, frame: Frame) -> None:
        self.cast, self.frame, self.now = cast, frame, frame.readout()
        self.here_m = Vec3(self.now.x_m, self.now.y_m, self.now.z_m)

    def __bool__(self) -> bool:
        return len(self.frame.battle.entities) > 0

    def find(self, entity: int) -> Known | None:
        battle, (identities, ours) = self.frame.battle, _identities(self.cast)
        if not self:
            return None
        if entity in self._contact_rows:
            return _contact(identities[entity], battle.contacts.item(self._contact_rows[entity]))
        return _one_of_ours(identities[entity], battle.entities.item(entity)) if entity in ours else None

    @cached_property
    def ours(self) -> list[Known]:
        """With the player's own aircraft."""
        identities, ours = _identities(self.cast)
        rows = self.frame.battle.entities.take(ours).tolist() if self else ()
        return list(filter(None, map(_one_of_ours, map(identities.__getitem__, ours), rows)))

    @cached_property
    def all(self) -> list[Known]:
        identities, _ = _identities(self.cast)
        return self.ours + [_contact(identities[row[0]], row) for row in self.frame.battle.contacts.tolist()]

    @cached_property
    def _contact_rows(self) -> dict[int, int]:
        return {entity: row for row, entity in enumerate(self.frame.battle.contacts["entity"].tolist())}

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
        return self.find(self.gunnery.target)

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
        for station in stations_of(self.frame.battle).get(aircraft, ()):
            if with_doors or not station.gunner:
                rounds[station.weapon] = rounds.get(station.weapon, 0) + station.rounds * bool(station.fitted)
        return rounds

    @property
    def door_guns(self) -> list[Station]:
        """The player's."""
        return [each for each in stations_of(self.frame.battle).get(PLAYER, ()) if each.gunner]

    def off_the_nose_rad(self, place_m: Vec3) -> float:
        """To the right."""
        bearing_rad = math.atan2(place_m.x - self.here_m.x, place_m.y - self.here_m.y)
        return wrap_angle(bearing_rad - self.now.heading_rad)


def stations_of(battle: Battle) -> Mapping[int, list[Station]]:
    """By aircraft. It is the same object for as long as none changes."""
    return _stations(battle.stations.tobytes())


@lru_cache(maxsize=1)
def _stations(packed: bytes) -> dict[int, list[Station]]:
    found: dict[int, list[Station]] = {}
    for station in map(Station._make, np.frombuffer(packed, PEACE.stations.dtype).tolist()):
        found.setdefault(station.aircraft, []).append(station)
    return found


def reach_m(chain: Chain) -> float:
    return chain.round.range_m if chain.guidance else chain.weapon.effective_range_m


def is_gun(chain: Chain) -> bool:
    return chain.launcher.look == "gun"


@lru_cache(maxsize=1)
def _identities(cast: Cast) -> tuple[list[_Identity], list[int]]:
    """That of each entity, and the entities of the player's own side."""
    identities = [(entity, who.name, who.side, _look_of(who)) for entity, who in enumerate(cast.entities)]
    return identities, [entity for entity, _, side, _ in identities if side is Side.FRIENDLY]


def _look_of(who: Flyer | Unit) -> str:
    return "helicopter" if isinstance(who, Flyer) else who.vehicle.look if who.vehicle else "structure"


# These make their tuples directly, which takes half the time: a battle has hundreds.
def _one_of_ours(identity: _Identity, row: tuple[float, ...]) -> Known | None:
    present, alive = row[:2]
    state = tuple.__new__(Vec3, row[2:5]), 0.0, True, not alive, row[5:7]
    return tuple.__new__(Known, identity + state) if present else None


def _contact(identity: _Identity, row: tuple[float, ...]) -> Known:
    age_s, in_sight, destroyed = row[6:]
    state = tuple.__new__(Vec3, row[1:4]), age_s, in_sight > 0, destroyed > 0, row[4:6]
    return tuple.__new__(Known, identity + state)
