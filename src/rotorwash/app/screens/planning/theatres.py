"""The theatres that the menus offer."""

from rotorwash.content.editing.from_tables import LEVEL_THEATRE
from rotorwash.content.theatres.theatre import installed_theatres


def offered_theatres() -> dict[str, str]:
    """Their names, by id. The bare plain is for experiments, and has nothing to hide behind."""
    ids = sorted(installed_theatres().keys() - {LEVEL_THEATRE})
    return {each: each.replace("-", " ").title() for each in ids}
