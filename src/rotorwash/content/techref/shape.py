"""What an aircraft looks like. Flight never reads this."""

from rotorwash.content.schema import Name, Spec


class ShapeSpec(Spec, frozen=True, kw_only=True):
    name: Name
