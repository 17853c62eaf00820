"""The commands and events of combat. Entities are numbered as in the scenario's cast."""

import math
from typing import Literal

from rotorwash.protocol.messages import BaseCommand, ToldEvent

HitType = Literal["collision", "ballistic", "fragment", "explosive", "incendiary"]
LossCause = Literal["line_of_sight", "field_of_view", "decoy", "target_gone"]
Basis = Literal["RHA_GATE", "SOURCE_BLOCKED", "QUALITATIVE_EFFECT_ONLY"]


class SelectTarget(BaseCommand, frozen=True):
    """The gunner holds the sight on one of your side's contacts. With −1, on nothing."""

    target: int


class CycleTarget(BaseCommand, frozen=True):
    """On to the next hostile contact, or with −1 back. Those in sight and ahead come first."""

    step: int = 1


class SelectWeapon(BaseCommand, frozen=True):
    weapon: str


class CycleWeapon(BaseCommand, frozen=True):
    step: int = 1


class Fire(BaseCommand, frozen=True):
    """One burst, salvo or missile. With `keep`, a gun or a rocket pod goes on until `CeaseFire`."""

    keep: bool = False


class CeaseFire(BaseCommand, frozen=True):
    pass


class Dispense(BaseCommand, frozen=True):
    """A flare and a bundle of chaff."""


class Jettison(BaseCommand, frozen=True):
    """Drop every store that is not built in."""


class SetWeaponsFree(BaseCommand, frozen=True):
    """Your own aircraft's rules of engagement, which its door gunners go by. Your trigger does not."""

    free: bool


CombatCommand = (
    SelectTarget
    | CycleTarget
    | SelectWeapon
    | CycleWeapon
    | Fire
    | CeaseFire
    | Dispense
    | Jettison
    | SetWeaponsFree
)


class Spotted(ToldEvent, frozen=True):
    """Your side has a new contact. `aircraft` is the helicopter whose crew called it, or −1."""

    entity: int
    aircraft: int


class Fired(ToldEvent, frozen=True):
    """The start of a burst, a salvo or a missile's flight."""

    entity: int
    weapon: str
    target: int


class FireWithheld(ToldEvent, frozen=True):
    """A shot had to wait, because the air holds as many rounds as it can. No ammunition was spent."""

    entity: int


class GuidanceLost(ToldEvent, frozen=True):
    entity: int
    """Who fired the missile."""
    weapon: str
    target: int
    cause: LossCause


class Hit(ToldEvent, frozen=True):
    entity: int
    by: int
    weapon: str
    hit_type: HitType
    amount: float
    """In points, for each of the `count`, after armour."""
    direction: tuple[float, float, float]
    """A unit vector in the world, along which the blow travelled."""
    count: int
    basis: Basis
    component: str
    """Of an aircraft. It is empty for a ground unit."""


class ComponentDamaged(ToldEvent, frozen=True):
    aircraft: int
    component: str
    lost: bool


class Casualty(ToldEvent, frozen=True):
    entity: int
    wounded: int
    killed: int


class Destroyed(ToldEvent, frozen=True):
    entity: int
    by: int


class Warned(ToldEvent, frozen=True):
    """A threat to this aircraft has begun to track it, or has launched at it."""

    aircraft: int
    entity: int
    level: int


class StoresChanged(ToldEvent, frozen=True):
    aircraft: int
    change: Literal["jettisoned", "spent"]


CombatEvent = (
    Spotted
    | Fired
    | FireWithheld
    | GuidanceLost
    | Hit
    | ComponentDamaged
    | Casualty
    | Destroyed
    | Warned
    | StoresChanged
)


def o_clock(off_the_nose_rad: float) -> str:
    """A direction as a crew calls it."""
    return f"{math.floor(12.0 * off_the_nose_rad / math.tau + 0.5) % 12 or 12} o'clock"
