"""The colours of the HUD and of the map's symbols. Each has one meaning."""

Colour = tuple[float, float, float, float]

WHITE: Colour = (1.0, 1.0, 1.0, 1.0)
MUTED: Colour = (0.76, 0.82, 0.86, 1.0)
FAINT: Colour = (1.0, 1.0, 1.0, 0.22)
INK: Colour = (0.03, 0.05, 0.08, 1.0)
HALO: Colour = (0.03, 0.05, 0.08, 0.55)
PANEL: Colour = (0.03, 0.05, 0.08, 0.8)
SOLID_PANEL: Colour = (0.04, 0.06, 0.09, 0.9)

SETTING: Colour = (0.36, 0.87, 1.0, 1.0)
"""What the pilot has set: the lever and the trim."""
MOTION: Colour = (0.5, 1.0, 0.58, 1.0)
"""How the aircraft is moving, and all that is well."""
ROUTE: Colour = (1.0, 0.5, 0.92, 1.0)
CAUTION: Colour = (1.0, 0.76, 0.2, 1.0)
WARNING: Colour = (1.0, 0.33, 0.27, 1.0)

CARGO: Colour = (1.0, 0.88, 0.6, 1.0)

FRIEND: Colour = (0.55, 0.78, 1.0, 1.0)
SIDE_COLOURS: tuple[Colour, ...] = (FRIEND, (1.0, 0.45, 0.4, 1.0), (0.67, 0.95, 0.67, 1.0))
"""By `Side`: friendly, enemy and neutral."""
STANDING_COLOURS = {"open": CAUTION, "met": MOTION, "failed": WARNING}
"""Of an objective."""


def flagged(text: str, colour: Colour) -> str:
    """A caution has one mark and a warning two, for a player who cannot tell amber from red."""
    return {CAUTION: "! ", WARNING: "!! "}.get(colour, "") + text


def pale(colour: Colour) -> Colour:
    """For small words over the ground, where red on green is hard to read."""
    return (0.45 + 0.55 * colour[0], 0.45 + 0.55 * colour[1], 0.45 + 0.55 * colour[2], colour[3])


def faded(colour: Colour, opacity: float) -> Colour:
    return (*colour[:3], opacity)
