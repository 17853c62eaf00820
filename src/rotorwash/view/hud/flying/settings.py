"""What a keyboard has no feel for, and the cockpit's panel does not show: the lever and the trim."""

from rotorwash.protocol.frame import Readout
from rotorwash.readings import Units
from rotorwash.view.drawing.canvas import Node, group
from rotorwash.view.drawing.palette import MUTED, SETTING, SOLID_PANEL
from rotorwash.view.drawing.sketch import Sketch
from rotorwash.view.drawing.text import Label
from rotorwash.view.hud.flying.dials import trim_text
from rotorwash.view.hud.flying.panels import Lever


class SettingsPanel:
    def __init__(self, node: Node) -> None:
        Sketch().box((0, 0), 140, 184, SOLID_PANEL, 8).attach(node)
        self._lever = Lever(group(node, 75, 14))
        Label(node, (-62, -76), 12, "TRIM", MUTED, "left")
        self._trim = Label(node, (62, -76), 14, "", SETTING, "right")

    def move(self, now: Readout, _units: Units) -> None:
        self._lever.move(now)

    def write(self, now: Readout, _units: Units) -> None:
        self._lever.write(now)
        self._trim.set(trim_text(now))
