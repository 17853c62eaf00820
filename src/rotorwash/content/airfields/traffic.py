"""What is asked of an airfield's traffic: a mission's `[traffic]` table, or the options of `airfield`."""

from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

from rotorwash.content.airfields.airfield import Airfield
from rotorwash.content.schema import Name, Spec
from rotorwash.content.techref.aeroplanes import AeroplaneSpec
from rotorwash.content.techref.catalogue import Catalogue
from rotorwash.content.theatres.theatre import Theatre

Mode = Literal["departure", "arrival", "cycle"]
Service = Literal["tower", "timers"]
AEROPLANE_LIMIT = 40


class TrafficSpec(Spec, frozen=True, kw_only=True):
    airfield: Name | None = None
    """Its id. It may be left out where the theatre has only one."""
    mode: Mode = "departure"
    aircraft: Annotated[int, Meta(ge=1, le=AEROPLANE_LIMIT)] = 4
    types: tuple[Name, ...] = ()
    """Without any, every aeroplane in the catalogue that fits."""
    clearances: Service = "tower"
    wait_s: Annotated[float, Meta(ge=0, le=86_400)] = 90.0
    """In a cycle, between one trip and the next."""
    turn_from: Annotated[float, Meta(ge=0.05, le=0.95)] = 0.5
    """The share of a segment after which it turns to the heading that the segment names."""
    easing: Annotated[float, Meta(ge=1, le=10)] = 4.0
    """How many times its error the heading turns in a second."""


class Operation(NamedTuple):
    """The same, with its names looked up."""

    settings: TrafficSpec
    field: Airfield
    kinds: dict[str, AeroplaneSpec]


def operation_of(settings: TrafficSpec, theatre: Theatre, catalogue: Catalogue) -> Operation:
    """An error names no file, since the fault is that of whoever asked."""
    records = [catalogue.record(each, "aeroplane") for each in settings.types or catalogue.ids("aeroplane")]
    return Operation(
        settings, theatre.airfield(settings.airfield), {each.id: each.spec(AeroplaneSpec) for each in records}
    )
