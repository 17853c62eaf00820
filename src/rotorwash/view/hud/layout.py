"""The measures that the HUD's parts and the map under them must agree on, in units of the canvas."""

MARGIN = 14.0
# The corners between each tape and the panels under it, from the window's own lower corners.
LEFT_NOOK, RIGHT_NOOK = (MARGIN + 80, MARGIN + 168), (-MARGIN - 140, MARGIN + 168)

Box = tuple[float, float, float, float]
"""Its middle, and half its width and height."""

# The corner or edge that each block of panels stands against, and how wide and high it is from there.
_BLOCKS = (
    (-1, -1, 300, 176),
    (-1, -1, 88, 426),
    (1, -1, 300, 176),
    (1, -1, 148, 426),
    (-1, 1, 224, 90),
    (1, 1, 164, 120),
    (0, 1, 400, 52),
    (0, -1, 360, 66),
)


def covered(half_width: float, half_height: float) -> list[Box]:
    """What the instruments that are always there hide."""
    return [
        (across * (half_width - 0.5 * width), up * (half_height - 0.5 * height), 0.5 * width, 0.5 * height)
        for across, up, width, height in _BLOCKS
    ]
