"""What a battle came to: the objectives, each pilot's shooting, the losses, and where things ended."""

from collections import Counter
from typing import Literal, NamedTuple

import numpy as np

from rotorwash.content.missions.cast import Flyer, Role, Side, Unit
from rotorwash.protocol.battle import Contact, Entity
from rotorwash.protocol.combat import Destroyed
from rotorwash.protocol.events import Crashed
from rotorwash.protocol.messages import NOBODY
from rotorwash.records.history.battle import BattlePlayer
from rotorwash.records.recording import Recording
from rotorwash.records.reports.shortfalls import Result, results

Fate = Literal["flying", "on the ground", "shot down", "crashed"]


class Pilot(NamedTuple):
    callsign: str
    role: Role
    aircraft: str
    shots: int
    hits: int
    kills: int
    health: float
    fate: Fate

    @property
    def is_lost(self) -> bool:
        return self.fate in ("shot down", "crashed")


class Losses(NamedTuple):
    side: str
    lost: int
    of: int
    """All that took part. A reserve that was never called is left out."""
    by_type: dict[str, int]
    """The most numerous first."""


class Spot(NamedTuple):
    """Where something other than a flying helicopter ended. A live enemy is where it was last known."""

    name: str
    side: Side
    destroyed: bool
    x_m: float
    y_m: float

    @property
    def kind(self) -> str:
        if self.destroyed:
            return "kill" if self.side == Side.ENEMY else "loss"
        return self.side.name.lower()


class Tally(NamedTuple):
    objectives: list[Result]
    score: int
    pilots: list[Pilot]
    """Of the player's side."""
    losses: list[Losses]
    spots: list[Spot]


def tally(recording: Recording) -> Tally:
    """With one unarmed aircraft there is no battle, and so there are no pilots, losses or spots."""
    end = BattlePlayer(recording.battle, recording.track.ticks).at(recording.ticks)
    entities = [Entity._make(row) for row in end.entities.tolist()]
    objectives, score = results(recording, entities), recording.changes.score[-1][1]
    if not entities:
        return Tally(objectives, score, [], [], [])
    pilots, losses = _pilots(recording, entities), _losses(recording, entities)
    return Tally(objectives, score, pilots, losses, _spots(recording, entities))


def name_of(recording: Recording, entity: int) -> str:
    """On one line, for tools that split a file at its line ends."""
    return " ".join(recording.scenario.cast.entities[entity].name.split())


def type_of(member: Flyer | Unit) -> str:
    if isinstance(member, Flyer):
        return member.aircraft_id.upper()
    return member.vehicle.name if member.vehicle else member.type_id.replace("-", " ").capitalize()


def _pilots(recording: Recording, entities: list[Entity]) -> list[Pilot]:
    crashed = {each.aircraft for each in recording.events if isinstance(each, Crashed)}
    shot = {each.entity for each in recording.events if isinstance(each, Destroyed) and each.by != NOBODY}
    on_ground, pilots = recording.track.columns["on_ground"][-1], []
    for index, (flyer, row) in enumerate(zip(recording.scenario.cast.flyers, entities, strict=False)):
        fate: Fate = "on the ground" if on_ground[index] else "flying"
        if not row.alive or index in crashed:
            fate = "shot down" if index in shot else "crashed"
        if flyer.side == Side.FRIENDLY and row.present:
            name, health = name_of(recording, index), row.health if row.alive else 0.0
            pilots.append(
                Pilot(name, flyer.role, type_of(flyer), row.shots, row.hits, row.kills, health, fate)
            )
    return pilots


def _losses(recording: Recording, entities: list[Entity]) -> list[Losses]:
    everyone, losses = list(zip(recording.scenario.cast.entities, entities, strict=True)), []
    for side in Side:
        if present := [(member, row) for member, row in everyone if member.side == side and row.present]:
            lost = Counter(type_of(member) for member, row in present if not row.alive)
            losses.append(Losses(side.name.lower(), lost.total(), len(present), dict(lost.most_common())))
    return losses


def _spots(recording: Recording, entities: list[Entity]) -> list[Spot]:
    # A contact may have been forgotten before the end, so this takes the last row of each.
    contacts = recording.battle["contacts"]
    last = np.flatnonzero(np.diff(contacts.keys, append=-1))
    rows = (Contact._make(row) for row in contacts.rows(last).tolist())
    known = {int(row.entity): row for row in rows}
    spots = []
    for index, (member, row) in enumerate(zip(recording.scenario.cast.entities, entities, strict=True)):
        is_ours = member.side == Side.FRIENDLY
        where = row if is_ours or not row.alive else known.get(index)
        if where and row.present and not (is_ours and isinstance(member, Flyer)):
            name = f"{name_of(recording, index)} ({type_of(member)})"
            spots.append(Spot(name, member.side, not row.alive, where.x_m, where.y_m))
    return spots
