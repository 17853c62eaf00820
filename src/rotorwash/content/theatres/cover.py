"""What grows and stands on a theatre, as the `[cover]` table of its manifest gives it."""

from typing import Annotated

from msgspec import Meta

from rotorwash.content.schema import Share, Spec

SeaLevel = Annotated[float, Meta(ge=-500, le=9000)]


class CoverSpec(Spec, frozen=True, kw_only=True):
    """Temperate country, unless it says otherwise."""

    wooded: Share = 0.65
    """The share of the land under trees. They take the steep and high ground first."""
    settled: Share = 0.5
    """At 1 there is a village to every 30 square kilometres."""
    hedged: Share = 0.5
    """The share of the fields' edges that have a hedge."""
    level_lakes: bool = True
    """Whether a wide patch of exactly level elevation is water."""
    sea_level_m: SeaLevel | None = None
    """All that is no higher is sea."""


BARE = CoverSpec(wooded=0.0, settled=0.0, hedged=0.0, level_lakes=False)
