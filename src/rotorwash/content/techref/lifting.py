"""What helicopters carry, and what they carry it with."""

from typing import Annotated, Literal

from msgspec import Meta

from rotorwash.content.schema import Name, Spec
from rotorwash.content.techref.aircraft import Place

CargoMass = Annotated[float, Meta(ge=20, le=50_000)]
PersonMass = Annotated[float, Meta(ge=5, le=300)]
SlingLength = Annotated[float, Meta(ge=5, le=80)]
Side = Annotated[float, Meta(ge=0.2, le=30)]
Pace = Annotated[float, Meta(ge=0.1, le=10)]
Impact = Annotated[float, Meta(ge=0.5, le=100)]
CargoLook = Literal["crate", "net", "drums", "container", "howitzer", "vehicle", "logs"]
PersonLook = Literal["soldier", "aircrew", "civilian"]

AIRCREW = "aircrew"
"""The id of the record that a crew walks and bleeds by. Its mass is the aircraft's own figure."""


class Cabin(Spec, frozen=True, kw_only=True):
    """Room beyond the crew's."""

    seats: Annotated[int, Meta(ge=0, le=100)] = 0
    litters: Annotated[int, Meta(ge=0, le=50)] = 0
    seats_for_a_litter: Annotated[float, Meta(ge=0, le=10)] = 0.0
    """How many are folded away to make room for one."""
    # A crash begins to hurt at the first of these speeds, and kills half of those aboard at the second.
    harmless_crash_mps: Impact = 5.0
    fatal_crash_mps: Impact = 24.0


class Hook(Spec, frozen=True, kw_only=True):
    place: Place
    greatest_kg: CargoMass


class Hoist(Spec, frozen=True, kw_only=True):
    place: Place
    cable_m: Annotated[float, Meta(ge=5, le=150)]
    speed_mps: Pace
    greatest_kg: Annotated[float, Meta(ge=20, le=2000)]


class FastRope(Spec, frozen=True, kw_only=True):
    place: Place
    length_m: Annotated[float, Meta(ge=5, le=60)]
    speed_mps: Pace


class PersonSpec(Spec, frozen=True, kw_only=True):
    name: Name
    look: PersonLook
    mass_kg: PersonMass
    """With what they carry."""
    walk_mps: Pace
    borne_mps: Pace
    """On a litter."""
    bleeds_out_s: Annotated[float, Meta(ge=60, le=1e6)]
    """How long the slightest wound would take to kill, with no hospital. A worse one takes its share."""


class CargoSpec(Spec, frozen=True, kw_only=True):
    name: Name
    look: CargoLook
    mass_kg: CargoMass
    length_m: Side
    width_m: Side
    height_m: Side
    drag_area_m2: Annotated[float, Meta(ge=0, le=200)]
    sling_m: SlingLength
    """From the hook to its top."""
    # A blow begins to damage it at the first of these speeds, and ruins it at the second.
    harmless_mps: Impact
    ruinous_mps: Impact
