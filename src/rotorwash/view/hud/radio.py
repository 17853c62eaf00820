"""The last few lines of the radio log, over the view."""

from collections.abc import Sequence

from panda3d.core import NodePath

from rotorwash.base.vector import Vec3
from rotorwash.content.airfields.airfield import Airfield
from rotorwash.view.advice.chatter import Line
from rotorwash.view.drawing.canvas import Box, Node, box_about, group, move
from rotorwash.view.drawing.palette import PANEL
from rotorwash.view.drawing.sketch import Sketch
from rotorwash.view.drawing.text import Label, wrapped_lines

_SIZE, _ROW, _WIDTH = 14, 19.0, 236.0
_MOST_ROWS = 6
_LIFE_S, _OVERHEARD_LIFE_S = 10.0, 6.0
_EARSHOT_M = 5000.0


def is_in_earshot(field: Airfield, here_m: Vec3) -> bool:
    west_m, south_m, east_m, north_m = field.bounds_m
    return max(west_m - here_m.x, here_m.x - east_m, south_m - here_m.y, here_m.y - north_m) < _EARSHOT_M


class RadioLines:
    """The newest is at the bottom, on its node. Older ones go when they would not fit."""

    def __init__(self, node: Node) -> None:
        self._node = node
        self._shown: list[Line] = []
        self._laid: dict[Line, tuple[Node, int]] = {}

    def update(self, log: Sequence[Line], time_s: float, overheard: Sequence[Line] = ()) -> None:
        """Of what is `overheard`, only the latest is shown, on top, and it is the first to go."""
        latest = (log[-back] for back in range(1, min(len(log), _MOST_ROWS) + 1))
        lines = [line for line in latest if time_s - line.time_s < _LIFE_S]
        if overheard and time_s - overheard[-1].time_s < _OVERHEARD_LIFE_S:
            lines.append(overheard[-1])
        if lines == self._shown:
            return
        self._shown, used = lines, 0
        # Laying a line out is dear, and most only move up.
        before, self._laid = self._laid, {}
        self._node.node().remove_all_children()
        for index, line in enumerate(lines):
            node, rows = before.pop(line) if line in before else _laid_out(line)
            if (used := used + rows) > _MOST_ROWS:
                break
            self._laid[line] = node, rows
            node.reparent_to(self._node)
            move(node, 0.0, used * _ROW + 3.0 * index)

    def boxes(self) -> list[Box]:
        """What the lines cover on the canvas."""
        if not self._laid or self._node.is_hidden():
            return []
        x, y, across, up = box_about(
            self._node, _WIDTH + 16, sum(_ROW * rows + 3.0 for _, rows in self._laid.values())
        )
        return [(x + across, y + up, across, up)]


def _laid_out(line: Line) -> tuple[Node, int]:
    """It hangs from its node, and has this many rows."""
    rows, node = wrapped_lines(line.text, _SIZE, _WIDTH)[:_MOST_ROWS], NodePath("line")
    behind, height = group(node), len(rows) * _ROW
    label = Label(
        node, (8, -0.5 * _ROW), _SIZE, "\n".join(rows), line.colour, "left", width=_WIDTH, wrap=True
    )
    plate = Sketch().box((8 + 0.5 * label.width, -0.5 * height), label.width + 16, height + 1, PANEL, 4)
    plate.attach(behind)
    return node, len(rows)
