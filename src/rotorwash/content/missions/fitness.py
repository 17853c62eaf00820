"""Whether aircraft have what it takes to carry a person or a load, whatever the day and the place."""

from collections.abc import Sequence
from typing import NamedTuple

from rotorwash.content.missions.cast import Cargo, Flyer, Person
from rotorwash.content.missions.terms import AnyKind
from rotorwash.content.techref.cabin import LYING_FROM


class Lack(NamedTuple):
    what: str
    """To follow the word "has"."""
    is_mass: bool = False


def lack_of(flyer: Flyer, kind: AnyKind, subject: Person | Cargo) -> Lack | None:
    fitted, mass = flyer.equipment, f"{subject.mass_kg:,.0f} kg"
    if isinstance(subject, Cargo):
        if not fitted.hook:
            return Lack("a cargo hook")
        is_over = subject.mass_kg > greatest_load_kg(flyer)
        return Lack(f"the means to lift {mass}", is_mass=True) if is_over else None
    if kind == "hoist" and not fitted.hoist:
        return Lack("a hoist")
    if kind == "rope_down" and not fitted.fast_rope:
        return Lack("a fast rope")
    if subject.injury >= LYING_FROM and not fitted.cabin.litters:
        return Lack("a litter")
    if subject.injury < LYING_FROM and not fitted.cabin.seats:
        return Lack("a passenger seat")
    if kind == "hoist" and fitted.hoist and subject.mass_kg > fitted.hoist.greatest_kg:
        return Lack(f"a hoist that takes {mass}", is_mass=True)
    return None


def shared_lack(flyers: Sequence[Flyer], kind: AnyKind, subject: Person | Cargo) -> Lack | None:
    """If none of them can: what the one that comes nearest lacks."""
    lacks = [lack_of(each, kind, subject) for each in flyers]
    return max(filter(None, lacks), key=lambda each: each.is_mass) if lacks and all(lacks) else None


def greatest_load_kg(flyer: Flyer) -> float:
    """By its hook, and by its greatest mass with empty tanks."""
    hook = flyer.equipment.hook
    return min(hook.greatest_kg, flyer.aircraft.mass.greatest_kg - flyer.profile.dry_mass_kg) if hook else 0.0
