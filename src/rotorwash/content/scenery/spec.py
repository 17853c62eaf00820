"""What a mission file may say about the scenery."""

from typing import Annotated

from msgspec import Meta

from rotorwash.content.position import Position
from rotorwash.content.schema import Direction, Name, Share, Spec
from rotorwash.content.theatres.cover import SeaLevel


class Patch(Position, frozen=True, kw_only=True):
    radius_m: Annotated[float, Meta(ge=10, le=3000)]


class VillageSpec(Position, frozen=True, kw_only=True):
    radius_m: Annotated[float, Meta(ge=40, le=500)] = 150.0
    heading_rad: Direction = 0.0
    """Of its street."""


class RoadSpec(Spec, frozen=True, kw_only=True):
    points: Annotated[tuple[Position, ...], Meta(min_length=2, max_length=500)]
    paved: bool = True


Patches = Annotated[tuple[Patch, ...], Meta(max_length=200)]


class ScenerySpec(Spec, frozen=True, kw_only=True):
    # Each of these replaces the theatre's own, in its `CoverSpec`.
    wooded: Share | None = None
    settled: Share | None = None
    hedged: Share | None = None
    level_lakes: bool | None = None
    sea_level_m: SeaLevel | None = None

    woods: Patches = ()
    clearings: Patches = ()
    lakes: Patches = ()
    villages: Annotated[tuple[VillageSpec, ...], Meta(max_length=50)] = ()
    roads: Annotated[tuple[RoadSpec, ...], Meta(max_length=100)] = ()


class StructurePlacement(Position, frozen=True, kw_only=True):
    type: Name
    name: Name | None = None
    heading_rad: Direction = 0.0
