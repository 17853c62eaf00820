"""All that a campaign remembers, as plain data that a profile stores by name."""

from msgspec import Struct


class Campaign(Struct, frozen=True, forbid_unknown_fields=True):
    theatre: str
    difficulty: str
    seed: int
