"""What the AI crews have been told, and remember. Only `ai` writes it."""

from msgspec import Struct


class Crews(Struct, forbid_unknown_fields=True):
    pass
