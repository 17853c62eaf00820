"""Instruments that are shown and hidden together."""

from typing import Protocol

from rotorwash.protocol.frame import Readout
from rotorwash.readings import Units
from rotorwash.view.drawing.canvas import Canvas, Node, group, reveal


class Instrument(Protocol):
    def move(self, now: Readout, units: Units, /) -> None:
        """Its needles and scales, in every frame."""

    def write(self, now: Readout, units: Units, /) -> None:
        """Its figures and colours, ten times a second, which is as fast as they can be read."""


class InstrumentSet:
    """While they are hidden they cost nothing."""

    def __init__(self) -> None:
        self.instruments: tuple[Instrument, ...] = ()
        self.is_shown = True
        self._nodes: list[Node] = []

    def anchored(self, canvas: Canvas, across: float, up: float, x: float, y: float) -> Node:
        self._nodes.append(node := canvas.anchored(across, up, x, y))
        return group(node)

    def show(self, shown: bool) -> None:
        self.is_shown = shown
        for node in self._nodes:
            reveal(node, shown)

    def update(self, now: Readout, units: Units, with_words: bool) -> None:
        for instrument in self.instruments if self.is_shown else ():
            instrument.move(now, units)
            if with_words:
                instrument.write(now, units)
