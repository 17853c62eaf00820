"""What stands on the ground: materials, structures and foliage. Damage is in the weapons' points."""

from typing import Annotated, Literal

from msgspec import Meta

from rotorwash.content.schema import Name, Share, Spec
from rotorwash.content.techref.arms import Points
from rotorwash.content.techref.forces import Signature
from rotorwash.content.techref.links import link_to

StructureLook = Literal[
    "hut", "tent", "house", "barn", "church", "shed", "hangar", "tower",
    "tank", "bunker", "bank", "wall", "fence",
]  # fmt: skip
FoliageLook = Literal["broadleaf", "conifer", "bush"]
Extent = Annotated[float, Meta(ge=0.1, le=300)]
Toughness = Annotated[float, Meta(gt=0, le=1e6)]

WIDEST_CROWN_M = 10.0


class MaterialSpec(Spec, frozen=True, kw_only=True):
    name: Name
    toughness: Toughness
    """The points that bring down 100 m² of walls and roof. Four times the area takes twice as many."""
    ignores: Points
    """So much of any one blow does nothing."""
    # The share of each of these that tells on it. A direct blow tells in full.
    blast: Share
    fragments: Share
    fire: Share
    stops: Points
    """What a wall takes off a round that passes through it."""
    rubble: Annotated[float, Meta(ge=0.01, le=0.9)]
    """The height of what is left, as a share of the structure's."""


class StructureSpec(Spec, frozen=True, kw_only=True):
    """It fills a box, whose length lies along its heading."""

    name: Name
    look: StructureLook
    material: Annotated[str, link_to("material")]
    length_m: Extent
    width_m: Extent
    height_m: Extent
    crushable: bool = False
    """Whether it gives way to an aircraft, rather than wrecking it."""
    signature: Signature = Signature(eyes=1.5, thermal=1.0, radar=1.0)
    """Of one that belongs to a side."""


class FoliageSpec(Spec, frozen=True, kw_only=True):
    """The largest of its kind. An aircraft crushes a bush, and is wrecked by a tree."""

    name: Name
    look: FoliageLook
    height_m: Annotated[float, Meta(ge=0.5, le=100)]
    crown_radius_m: Annotated[float, Meta(ge=0.5, le=WIDEST_CROWN_M)]
    crown_base: Annotated[float, Meta(ge=0, le=0.9)]
    """The bare trunk's share of the height."""
    trunk_radius_m: Annotated[float, Meta(ge=0.01, le=5)] = 0.4
    toughness: Toughness
    """The blast that fells it."""
    stops_per_metre: Points
    """What each metre of it takes off a round."""
