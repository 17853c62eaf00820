"""What the AI crews remember of the fight. Only `ai.tactics` writes it."""

from msgspec import Struct


class Tactics(Struct, forbid_unknown_fields=True):
    pass
