"""A flight's map in characters: shaded relief where the terminal has colours, plain text elsewhere."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from rich.cells import cell_len
from rich.color import Color
from rich.console import Console
from rich.style import Style
from rich.text import Text

from rotorwash.content.theatres.ground import Ground, height_at
from rotorwash.maps.relief import Window, relief
from rotorwash.records.recording import Recording
from rotorwash.records.reports import summary
from rotorwash.records.reports.tally import Spot

_FEWEST_ROWS, _MOST_ROWS = 9, 18
_NARROWED_COLUMNS = 56
_LONGEST_LABEL = 18
_SYMBOLS = {"pad": "H", "waypoint": "+", "aircraft": "@", "wreck": "X", "objective": "O"}
_SPOTS = {
    "friendly": ("f", "#5cc8ff"),
    "loss": ("l", "#5cc8ff"),
    "kill": ("x", "#ffffff"),
    "enemy": ("e", "#ff6f61"),
}
_SPOT_WORDS = {"enemy": "enemy", "kill": "destroyed", "friendly": "friendly", "loss": "lost"}
_HEIGHT_MARKS = " .:;"
_TRACK_MARK = "#"
_TRACK_RGB = (255, 176, 32)
# Rich's own choice of the nearest of 256 colours turns muted greens to grey and pink.
_EARTH_OF_256 = np.array([Color.from_ansi(code).get_truecolor() for code in (238, 65, 101, 144)])
_TRACK_STYLE = Style(color="yellow", bold=True)
_LABEL_STYLE = Style(color="#ffffff", bgcolor="#1c1c1c", bold=True)
_WRECK_STYLE = Style(color="#ffffff", bgcolor="#d70000", bold=True)


class _Cell(NamedTuple):
    character: str
    style: Style


def text_map(recording: Recording, spots: Sequence[Spot], console: Console, columns: int) -> list[Text]:
    """Its rows, then a legend. A character is taken to be twice as high as it is wide."""
    corners = summary.extent(recording, spots)
    width_m, height_m = np.ptp(corners, axis=0).tolist()
    margin_m = max(0.08 * max(width_m, height_m), 300.0)
    fitting_rows = round(0.5 * columns * (height_m + 2 * margin_m) / (width_m + 2 * margin_m))
    rows = min(max(fitting_rows, _FEWEST_ROWS), _MOST_ROWS)
    # A route that runs north gets a narrower map, rather than one of mostly other places.
    columns = min(columns, max(round(columns * _MOST_ROWS / max(fitting_rows, 1)), _NARROWED_COLUMNS))
    window = Window.around(corners, 0.5 * columns / rows, margin_m)
    ground, across = recording.scenario.ground, f"{window.width_m / 1000:.1f} km across, north up"

    colourful = console.color_system in ("256", "truecolor") and not console.no_color
    if colourful and not console.options.ascii_only:
        flown = _flown(recording, window, columns, 2 * rows)
        cells = _relief_cells(ground, window, flown, console.color_system == "truecolor")
        key = Text.assemble(("▄▄", Style(color=Color.from_rgb(*_TRACK_RGB))), (" track", "dim"))
    else:
        cells = _plain_cells(ground, window, _flown(recording, window, columns, rows))
        key = Text.assemble(
            (_TRACK_MARK, _TRACK_STYLE), (f" track   {_HEIGHT_MARKS.strip()} higher ground", "dim")
        )
    places = summary.places(recording)
    _mark_places(cells, places, window, _mark_spots(cells, spots, window))
    key.append(f"   H pad   + waypoint   {across}", "dim")
    kinds = {spot.kind for spot in spots}
    more = ["O objective"] if any(place.kind == "objective" for place in places) else []
    more += (f"{_SPOTS[kind][0]} {word}" for kind, word in _SPOT_WORDS.items() if kind in kinds)
    return [*(Text.assemble(*row) for row in cells), key, *([Text("   ".join(more), "dim")] if more else [])]


def _flown(recording: Recording, window: Window, columns: int, rows: int) -> NDArray[np.bool_]:
    """Which squares of a grid the tracks of the player's flight pass through."""
    track, flown = recording.track, np.zeros((rows, columns), bool)
    # Finer than the samples, so that the line has no gaps on a small map.
    ticks = np.linspace(0, recording.ticks, 4 * len(track.ticks))
    for aircraft in set(summary.tracked(recording)) & set(recording.scenario.cast.flight):
        x_m, y_m = (
            np.interp(ticks, track.ticks, track.columns[name][:, aircraft]) for name in ("x_m", "y_m")
        )
        column, row = (x_m - window.west_m) / window.width_m, (window.north_m - y_m) / window.height_m
        squares = np.column_stack([row * rows, column * columns]).astype(int).tolist()
        last = squares[0]
        for square, following in pairwise(squares):
            # A square is skipped if the line is unbroken without it, which keeps the line thin.
            if max(abs(following[0] - last[0]), abs(following[1] - last[1])) > 1:
                last = square
            flown[last[0], last[1]] = True
    return flown


def _relief_cells(
    ground: Ground, window: Window, flown: NDArray[np.bool_], any_colour: bool
) -> list[list[_Cell]]:
    """Two square pixels to a character: the upper half block, and the background behind it."""
    rows, columns = flown.shape
    picture = relief(ground, window, (4 * columns, 4 * rows), contours=False).image.reduce(4)
    pixels = (0.84 * np.asarray(picture)).astype(int)  # Darker, so that the track stands out.
    if not any_colour:
        pixels = _EARTH_OF_256[np.square(pixels[:, :, None] - _EARTH_OF_256).sum(axis=3).argmin(axis=2)]
    pixels[flown] = _TRACK_RGB
    colours = [[Color.from_rgb(*pixel) for pixel in row] for row in pixels.tolist()]
    return [
        [_Cell("▀", Style(color=top, bgcolor=bottom)) for top, bottom in zip(upper, lower, strict=True)]
        for upper, lower in zip(colours[::2], colours[1::2], strict=True)
    ]


def _plain_cells(ground: Ground, window: Window, flown: NDArray[np.bool_]) -> list[list[_Cell]]:
    """Higher ground has heavier marks."""
    rows, columns = flown.shape
    xs_m = window.west_m + (np.arange(columns) + 0.5) * window.width_m / columns
    ys_m = window.north_m - (np.arange(rows) + 0.5) * window.height_m / rows
    heights_m = np.array([[height_at(ground, x_m, y_m) for x_m in xs_m.tolist()] for y_m in ys_m.tolist()])
    low_m, high_m = heights_m.min(), heights_m.max()
    bands = ((heights_m - low_m) / (high_m - low_m + 1.0) * len(_HEIGHT_MARKS)).astype(int)
    cells = [[_Cell(_HEIGHT_MARKS[band], Style(dim=True)) for band in row] for row in bands.tolist()]
    for row, column in np.argwhere(flown).tolist():
        cells[row][column] = _Cell(_TRACK_MARK, _TRACK_STYLE)
    return cells


def _mark_spots(cells: list[list[_Cell]], spots: Sequence[Spot], window: Window) -> set[tuple[int, int]]:
    """Returns the cells that it has used. Where several share one, a live enemy is the one to show."""
    used = set()
    for kind, (symbol, colour) in _SPOTS.items():
        for spot in (each for each in spots if each.kind == kind):
            across, down = window.pixel(spot.x_m, spot.y_m, (len(cells[0]), len(cells)))
            cells[int(down)][int(across)] = _Cell(symbol, _LABEL_STYLE + Style(color=colour))
            used.add((int(down), int(across)))
    return used


def _mark_places(
    cells: list[list[_Cell]], places: Sequence[summary.Place], window: Window, used: set[tuple[int, int]]
) -> None:
    """Every place gets its symbol, and its name where there is room."""
    rows, columns = len(cells), len(cells[0])
    spots: dict[tuple[int, int], summary.Place] = {}
    for place in places:
        across, down = window.pixel(place.x_m, place.y_m, (columns, rows))
        if 0 <= across < columns and 0 <= down < rows:
            spots.setdefault((int(down), int(across)), place)
    taken = set(spots) | used
    for (row, column), place in spots.items():
        style = _WRECK_STYLE if place.kind == "wreck" else _LABEL_STYLE
        if place.kind != "objective" or (row, column) not in used:
            cells[row][column] = _Cell(_SYMBOLS[place.kind], style)
        label = f" {' '.join(place.name.split())[:_LONGEST_LABEL]} "
        width = cell_len(label)
        first = max(0, min(column - width // 2, columns - width))
        outward = -1 if row < rows / 2 else 1
        for label_row in (row + outward, row - outward):
            covered = {(label_row, each) for each in range(first, first + width)}
            if 0 <= label_row < rows and width <= columns and not covered & taken:
                # One cell holds the whole name, so that wide letters keep the row in line.
                cells[label_row][first : first + width] = [_Cell(label, style)] + [_Cell("", style)] * (
                    width - 1
                )
                taken |= covered
                break
