"""Composes the 3D world, the map and the HUD on one display, for the window and for pictures alike."""

from collections.abc import Iterable

from rotorwash.content.scenario import Scenario
from rotorwash.protocol.commands import PLAYER
from rotorwash.protocol.events import Crashed, Event, MissionEnded
from rotorwash.protocol.frame import Frame
from rotorwash.readings import AVIATION, clock
from rotorwash.view.display import Display
from rotorwash.view.hud.hud import Hud
from rotorwash.view.hud.text import KeyNames
from rotorwash.view.sight import Sight
from rotorwash.view.tactical.tactical import TacticalView
from rotorwash.view.world3d.world import World3D

_MAP_SORT, _HUD_SORT = 30, 40


class Stage:
    """Tell it every step with `follow`, and call `show` before each frame is drawn."""

    def __init__(
        self, display: Display, scenario: Scenario, keys: KeyNames, *, fine: bool | None = None
    ) -> None:
        """`fine` is the 3D view's quality."""
        self._display, self._keys, self._fine = display, keys, fine
        self.units = AVIATION
        self._build(scenario)

    def recast(self, scenario: Scenario) -> None:
        """Show another scenario."""
        for view in (self._world, self.map, self.hud):
            if view:
                view.close()
        self._build(scenario)

    def _build(self, scenario: Scenario) -> None:
        display, self._scenario = self._display, scenario
        # The world is built when it is first seen, so a machine too slow for it can still fly in 2D.
        self._world: World3D | None = None
        self.map = TacticalView(display.output, _MAP_SORT, scenario)
        self.map.set_active(False)
        self.hud = Hud(display.output, _HUD_SORT, scenario, self._keys)

    def follow(self, frame: Frame, events: Iterable[Event], elapsed_s: float) -> None:
        """Keep up the trail and the notices, whichever view is shown. It draws nothing."""
        self.map.trail.extend(frame.readout())
        self.hud.notices.age(elapsed_s)
        for event in events:
            # The end of a flight has a card of its own.
            if getattr(event, "aircraft", PLAYER) == PLAYER and not isinstance(event, Crashed | MissionEnded):
                self.hud.notices.post(str(event))

    def restart(self) -> None:
        self.map.trail.clear()
        self.map.zoom(None)
        self.hud.notices.clear()

    def show(
        self,
        frame: Frame,
        blend: float,
        elapsed_s: float,
        sight: Sight,
        status: str = "",
        coached: bool = False,
    ) -> None:
        """`status` is a word on the state of the game, shown beside the mission's clock."""
        viewpoint = None
        if sight is Sight.TACTICAL:
            self.map.update(frame, blend, elapsed_s, self.units)
        else:
            self._world = self._world or World3D(self._display, self._scenario, fine=self._fine)
            viewpoint = self._world.update(
                frame, blend, elapsed_s, "chase" if sight is Sight.CHASE else "cockpit"
            )
        self.map.set_active(viewpoint is None)
        if self._world:
            self._world.set_active(viewpoint is not None)
        status = f"{status}  {clock(frame.time_s)}".strip()
        now = frame.readout()
        self.hud.update(now, viewpoint, self.units, status)
        self.hud.coach.update(
            now if coached and self._scenario.mission.spec.coaching else None, self.units, elapsed_s
        )
