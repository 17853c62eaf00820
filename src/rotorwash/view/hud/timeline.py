"""The bar under a replay: its time, a mark for each event, and buttons for the mouse."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from panda3d.core import GraphicsOutput

from rotorwash.readings import clock
from rotorwash.view.drawing.canvas import Canvas, cleared, group, move, reveal, stretch
from rotorwash.view.drawing.palette import FAINT, INK, MUTED, SETTING, SOLID_PANEL, WHITE, Colour
from rotorwash.view.drawing.sketch import Sketch
from rotorwash.view.drawing.text import KeyNames, Label, keyed_line

HEIGHT = 54.0

_SORT = 45
_MARGIN, _CLOCK_WIDTH = 16.0, 62.0
_TRACK_Y, _BUTTONS_Y, _BETWEEN_ROWS_Y = 39.0, 15.0, 27.0
_NAMED_WITHIN = 6.0


class Mark(NamedTuple):
    time_s: float
    text: str
    colour: Colour


class Timeline:
    def __init__(self, output: GraphicsOutput, seconds: float, marks: Sequence[Mark]) -> None:
        self._canvas = Canvas(output, _SORT)
        self._seconds, self._marks = max(seconds, 1e-9), marks
        root = self._canvas.anchored(0, -1)
        self._back, self._buttons = group(root), group(root)
        self._past = Sketch().box((0.5, 0), 1, 4, SETTING).attach(group(root))
        self._ticks = group(root)
        self._knob = Sketch().circle((0, 0), 7, WHITE).attach(group(root))
        self._clock = Label(self._canvas.anchored(-1, -1, _MARGIN, _TRACK_Y), (0, 0), 16, align="left")
        self._tip_node = group(root)
        self._tip_plate = Sketch().box((0, 0), 1, 24, INK).attach(self._tip_node)
        self._tip = Label(self._tip_node, (0, 0), 14, width=420)
        self._drawn_width, self._drawn_buttons = 0.0, object()
        self._spans: dict[str, tuple[float, float]] = {}

    @property
    def _reach(self) -> float:
        """Half the length of the track."""
        return self._canvas.half_width - _MARGIN - _CLOCK_WIDTH

    def show(
        self, time_s: float, buttons: Mapping[str, str], keys: KeyNames, pointed_s: float | None
    ) -> None:
        """Each button has a name, and words with each `{action}` drawn as its key."""
        canvas = self._canvas
        canvas.set_active(True)
        canvas.fit()
        if self._drawn_width != canvas.half_width:
            self._drawn_width = canvas.half_width
            self._draw_track()
        if self._drawn_buttons != (wanted := (canvas.half_width, dict(buttons), dict(keys))):
            self._drawn_buttons = wanted
            self._draw_buttons(buttons, keys)
        stretch(self._past, self._x_of(time_s) + self._reach, 1.0)
        move(self._knob, self._x_of(time_s), _TRACK_Y)
        self._clock.set(clock(time_s))
        self._show_tip(pointed_s)

    def time_at(self, across: float) -> float:
        """Of a place that runs from −1 to 1 across the window."""
        share = 0.5 + 0.5 * self._canvas.place_of(across, 0.0)[0] / self._reach
        return min(max(share, 0.0), 1.0) * self._seconds

    def part_at(self, across: float, up: float) -> str | None:
        """`track`, the name of a button, an empty text for the rest of the bar, or None if it is off it."""
        x, y = self._canvas.place_of(across, up)
        if (y := y + self._canvas.half_height) > HEIGHT + 4:
            return None
        if y > _BETWEEN_ROWS_Y:
            return "track"
        return next((name for name, (left, right) in self._spans.items() if left <= x <= right), "")

    def hide(self) -> None:
        self._canvas.set_active(False)

    def close(self) -> None:
        self._canvas.close()

    def _x_of(self, time_s: float) -> float:
        return self._reach * (2.0 * time_s / self._seconds - 1.0)

    def _draw_track(self) -> None:
        node, edge, reach = cleared(self._back), self._canvas.half_width, self._reach
        plate = Sketch().box((0, 0.5 * HEIGHT - 1), 2 * edge + 4, HEIGHT + 2, SOLID_PANEL)
        plate.line([(-reach, _TRACK_Y), (reach, _TRACK_Y)], FAINT, 4).attach(node)
        Label(node, (edge - _MARGIN, _TRACK_Y), 16, clock(self._seconds), MUTED, "right")
        move(self._past, -reach, _TRACK_Y)
        ticks = Sketch()
        # The plain ones go under the rest.
        for mark in sorted(self._marks, key=lambda each: each.colour != MUTED):
            x, half = self._x_of(mark.time_s), 5.0 if mark.colour == MUTED else 8.0
            ticks.line([(x, _TRACK_Y - half), (x, _TRACK_Y + half)], mark.colour, 2)
        ticks.attach(cleared(self._ticks))

    def _draw_buttons(self, buttons: Mapping[str, str], keys: KeyNames) -> None:
        node, edge = cleared(self._buttons), self._canvas.half_width - _MARGIN
        lines = {name: keyed_line(node, words, keys, 14, MUTED) for name, words in buttons.items()}
        cell = 2.0 * edge / len(lines)
        for index, (name, (line, width)) in enumerate(lines.items()):
            left = index * cell - edge
            move(line, left + 0.5 * (cell - width), _BUTTONS_Y)
            self._spans[name] = left, left + cell

    def _show_tip(self, time_s: float | None) -> None:
        reveal(self._tip_node, time_s is not None)
        if time_s is None:
            return
        x = self._x_of(time_s)
        mark = min(self._marks, key=lambda each: abs(each.time_s - time_s), default=None)
        is_near = mark and abs(self._x_of(mark.time_s) - x) < _NAMED_WITHIN
        self._tip.set(f"{clock(mark.time_s)}   {mark.text}" if mark and is_near else clock(time_s))
        room = self._canvas.half_width - 0.5 * self._tip.width - 10
        move(self._tip_node, min(max(x, -room), room), HEIGHT + 14)
        stretch(self._tip_plate, self._tip.width + 16, 1.0)
