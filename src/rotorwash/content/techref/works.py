"""What stands on the ground: materials, structures and foliage."""

from rotorwash.content.schema import Name, Spec


class MaterialSpec(Spec, frozen=True, kw_only=True):
    name: Name


class StructureSpec(Spec, frozen=True, kw_only=True):
    name: Name


class FoliageSpec(Spec, frozen=True, kw_only=True):
    name: Name
