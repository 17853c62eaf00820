"""The helipads of a theatre's airfields, which a mission may name without declaring them."""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import astuple

from rotorwash.content.missions.places import Area
from rotorwash.content.missions.reader import folded
from rotorwash.content.theatres.theatre import Theatre

_LEAST_RADIUS_M = 10.0
_NAMING_KEYS = ("pad", "land_at", "at", "entered")


def helipads_of(theatre: Theatre) -> list[Area]:
    """Where two fields use one name, each has its field's id in front."""
    users = Counter(
        name for field in theatre.airfields for name in {folded(each.name) for each in field.helipads}
    )
    return [
        Area(
            f"{field.id} {pad.name}" if users[folded(pad.name)] > 1 else pad.name,
            *pad.at,
            max(0.5 * pad.size_m, _LEAST_RADIUS_M),
        )
        for field in theatre.airfields
        for pad in field.helipads
    ]


def places_named_in(part: object) -> set[str]:
    """`part` is a mission's spec, or any piece of one."""
    return set(_names(part))


def _names(value: object) -> Iterator[str]:
    if isinstance(value, Struct):
        names = (getattr(value, key, None) for key in _NAMING_KEYS)
        yield from (folded(each) for each in names if isinstance(each, str))
        value = astuple(value)
    if isinstance(value, tuple):
        for each in value:
            yield from _names(each)
