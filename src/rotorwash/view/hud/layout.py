"""The measures that the HUD's parts and the map under them must agree on, in units of the canvas."""

from collections.abc import Iterable

from rotorwash.view.drawing.canvas import Box

MARGIN = 14.0
# The corners between each tape and the panels under it, from the window's own lower corners.
LEFT_NOOK, RIGHT_NOOK = (MARGIN + 80, MARGIN + 168), (-MARGIN - 140, MARGIN + 168)
TAPELESS_LEFT, TAPELESS_RIGHT = (-80.0, 0.0), (140.0, 22.0)
"""How far what stands in a nook moves while the cockpit's panel takes the place of the tapes."""
OVER_THE_PANEL = 112.0
"""How far advice and notices rise to clear the cockpit's panel."""
FLIGHT_WIDTH, FLIGHT_ROW = 276.0, 19.0
WORK_WIDTH = 252.0


GRAPH_KEY_Y, COACH_Y = -78.0, -112.0
"""From the top of the window."""
LESSON_WIDTH, LESSON_Y = 500.0, -72.0

# The corner or edge that each block of panels stands against, and how wide and high it is from there.
_BLOCKS = (
    (-1, -1, 300, 176),
    (-1, -1, 88, 426),
    (1, -1, 300, 176),
    (1, -1, 148, 426),
    (-1, 1, 224, 90),
    (-1, 1, 112, 120),
    (1, 1, 164, 120),
    (0, 1, 400, 68),
    (0, -1, 360, 66),
)
_BATTLE_BLOCKS = ((0, 1, 300, 92), (0, -1, 360, 100), (1, 1, 266, 204))
# With the instruments put away: the map's legend, and a battle's warnings, weapons and threats.
_LEGEND_BLOCK, _LIGHT_BLOCKS = (1, -1, 270, 68), (*_BATTLE_BLOCKS[:2], (1, 1, 320, 92))


def flight_panel_height(wingmen: int) -> float:
    return FLIGHT_ROW * wingmen + 28.0 if wingmen else 0.0


def covered(
    half_width: float, half_height: float, wingmen: int, in_battle: bool, work_height: float = 0.0
) -> list[Box]:
    """What the instruments hide."""
    flight = (-1, -1, LEFT_NOOK[0] + FLIGHT_WIDTH, LEFT_NOOK[1] + flight_panel_height(wingmen))
    blocks = (*_BLOCKS, *(_BATTLE_BLOCKS if in_battle else ()), *([flight] if in_battle else []))
    if work_height:
        blocks += ((1, -1, WORK_WIDTH - RIGHT_NOOK[0], RIGHT_NOOK[1] + work_height), *_BATTLE_BLOCKS[1:])
    return _boxes(half_width, half_height, blocks)


def covered_without_instruments(half_width: float, half_height: float, has_weapons: bool) -> list[Box]:
    return _boxes(half_width, half_height, (_LEGEND_BLOCK, *_LIGHT_BLOCKS * has_weapons))


def _boxes(half_width: float, half_height: float, blocks: Iterable[Box]) -> list[Box]:
    return [
        (across * (half_width - 0.5 * width), up * (half_height - 0.5 * height), 0.5 * width, 0.5 * height)
        for across, up, width, height in blocks
    ]
