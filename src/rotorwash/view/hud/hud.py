"""The HUD: where each instrument sits. It knows the flight only through the player's `Readout`."""

from typing import Protocol

from panda3d.core import GraphicsOutput

from rotorwash.content.scenario import Scenario
from rotorwash.protocol.frame import Readout
from rotorwash.readings import Units
from rotorwash.view.hud.canvas import Canvas
from rotorwash.view.hud.dials import AttitudeDial, ControlsDial, DriftDial
from rotorwash.view.hud.markers import Markers
from rotorwash.view.hud.messages import Cautions, Coach, Notices
from rotorwash.view.hud.modes import Modes
from rotorwash.view.hud.panels import PowerPanel, WaypointPanel, WindPanel
from rotorwash.view.hud.tapes import ClimbScale, HeadingTape, HeightTape, SpeedTape
from rotorwash.view.hud.text import KeyNames
from rotorwash.view.scene.cameras import Viewpoint

_MARGIN = 14.0


class _Instrument(Protocol):
    def update(self, now: Readout, units: Units, /) -> None: ...


class Hud:
    """What the cyclic changes is on the left, and what the lever changes is on the right."""

    def __init__(self, output: GraphicsOutput, sort: int, scenario: Scenario, keys: KeyNames) -> None:
        self._canvas = canvas = Canvas(output, sort)
        at, plan = canvas.anchored, scenario.plan
        self._markers = Markers(canvas)
        self._instruments: tuple[_Instrument, ...] = (
            HeadingTape(canvas, at(0, 1, 0, -_MARGIN - 18)),
            WaypointPanel(at(-1, 1, _MARGIN, -_MARGIN), plan),
            WindPanel(at(1, 1, -_MARGIN, -_MARGIN)),
            SpeedTape(canvas, at(-1, -1, _MARGIN + 37, _MARGIN + 290)),
            AttitudeDial(canvas, at(-1, -1, _MARGIN + 70, _MARGIN + 92)),
            DriftDial(at(-1, -1, _MARGIN + 216, _MARGIN + 92), plan),
            ControlsDial(at(-1, -1, _MARGIN + 334, _MARGIN + 59)),
            HeightTape(canvas, at(1, -1, -_MARGIN - 97, _MARGIN + 290)),
            ClimbScale(at(1, -1, -_MARGIN - 27, _MARGIN + 290)),
            PowerPanel(at(1, -1, -_MARGIN - 143, _MARGIN + 81), scenario.aircraft.mass.fuel_kg),
            Cautions(at(0, 1, 0, -152), keys),
        )
        self.coach = Coach(at(0, 1, 0, -112), plan, keys)
        self._modes = Modes(at(-1, 1, _MARGIN, -_MARGIN - 94), at(1, 1, -_MARGIN, -_MARGIN - 94))
        self.notices = Notices(at(0, -1, 0, 82))

    def set_active(self, active: bool) -> None:
        self._canvas.set_active(active)

    def close(self) -> None:
        self._canvas.close()

    def update(self, now: Readout, viewpoint: Viewpoint | None, units: Units, status: str) -> None:
        """`viewpoint` is the camera of the 3D view under it, if there is one."""
        self._canvas.fit()
        self._markers.update(now, viewpoint)
        for instrument in self._instruments:
            instrument.update(now, units)
        self._modes.update(now, units, status)
        self.notices.update()
