"""Composes the 3D world, the map and the HUD on one display, for the window and for pictures alike."""

from collections.abc import Iterable

from rotorwash.content.scenario import Scenario
from rotorwash.protocol.events import Event
from rotorwash.protocol.frame import Frame
from rotorwash.readings import AVIATION, clock
from rotorwash.view.chore import chore_of
from rotorwash.view.display import Display
from rotorwash.view.hud.gate import lesson
from rotorwash.view.hud.hud import Hud
from rotorwash.view.hud.text import KeyNames
from rotorwash.view.hud.work_advice import work_lesson
from rotorwash.view.knowledge import Knowledge
from rotorwash.view.lead import lead_of
from rotorwash.view.preferences import DEFAULTS, Preferences
from rotorwash.view.scene.cameras import CameraName
from rotorwash.view.sight import Sight
from rotorwash.view.tactical.tactical import TacticalView
from rotorwash.view.world3d.world import World3D

_MAP_SORT, _HUD_SORT = 30, 40
_CAMERAS: dict[Sight, CameraName] = {
    Sight.COCKPIT: "cockpit",
    Sight.CHASE: "chase",
    Sight.BELOW: "below",
    Sight.SENSOR: "sensor",
}


class Stage:
    """Tell it every step with `follow`, and call `show` before each frame is drawn."""

    def __init__(
        self, display: Display, scenario: Scenario, keys: KeyNames, preferences: Preferences = DEFAULTS
    ) -> None:
        self._display, self._keys, self.preferences = display, keys, preferences
        self.units, self.shows_graph = AVIATION, False
        self._build(scenario)

    def recast(self, scenario: Scenario) -> None:
        """Show another scenario, with the map where the player left it."""
        held = self.map.framing.held
        for view in (self._world, self.map, self.hud):
            if view:
                view.close()
        self._build(scenario)
        self.map.framing.held = held

    def _build(self, scenario: Scenario) -> None:
        display, self._scenario = self._display, scenario
        # The world is built when it is first seen, so a machine too slow for it can still fly in 2D.
        self._world: World3D | None = None
        self._known: Knowledge | None = None
        self.map = TacticalView(display.output, _MAP_SORT, scenario)
        self.map.set_active(False)
        self.hud = Hud(display.output, _HUD_SORT, scenario, self._keys)

    def follow(self, frame: Frame, events: Iterable[Event], elapsed_s: float) -> None:
        """Keep up the map, the notices and the radio log, whichever view is shown. It draws nothing."""
        known = self.knowledge(frame)
        self.map.follow(known)
        self.hud.notices.age(elapsed_s)
        for notice in self.hud.chatter.hear(known, events, self.units):
            self.hud.notices.post(notice)

    def knowledge(self, frame: Frame) -> Knowledge:
        if self._known is None or self._known.frame is not frame:
            self._known = Knowledge(self._scenario.cast, frame)
        return self._known

    def restart(self) -> None:
        self.map.restart()
        self.hud.notices.clear()
        self.hud.chatter.clear()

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
        known, viewpoint = self.knowledge(frame), None
        lead = lead_of(self._scenario, known)
        if sight is Sight.TACTICAL:
            self.map.shows_graph = self.shows_graph
            self.map.update(frame, blend, elapsed_s, self.units, self.hud.work_height)
        else:
            self._world = self._world or World3D(self._display, self._scenario, self.preferences.quality)
            self._world.shows_graph = self.shows_graph
            viewpoint = self._world.update(frame, blend, elapsed_s, _CAMERAS[sight], not lead.objective_m)
        self.map.set_active(viewpoint is None)
        if self._world:
            self._world.set_active(viewpoint is not None)
        self.hud.graph_key.show(self.shows_graph)
        self.hud.update(known, lead, sight, viewpoint, self.units, f"{status}  {clock(frame.time_s)}".strip())
        if coached and self._scenario.mission.spec.coaching:
            at_work = work_lesson(chore := chore_of(frame), known.now)
            taught = lesson(known) or None if at_work is None else at_work
            self.hud.coach.update(
                lead.now,
                self.units,
                elapsed_s,
                taught and ("" if self.hud.menu.is_open else taught),
                bool(chore and chore.rig.job),
            )
        else:
            self.hud.coach.update(None, self.units, elapsed_s)
