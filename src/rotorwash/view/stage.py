"""Composes the 3D world, the map and the HUD on one display, for the window and for pictures alike."""

from collections.abc import Iterable

from rotorwash.base.units import DEGREE
from rotorwash.base.vector import Vec3
from rotorwash.content.scenario import Scenario
from rotorwash.protocol.events import Event
from rotorwash.protocol.frame import Frame
from rotorwash.readings import clock
from rotorwash.view.advice.tutor import Tutor, taught_by_the_coach
from rotorwash.view.display import Display
from rotorwash.view.drawing.canvas import Canvas
from rotorwash.view.drawing.text import KeyNames
from rotorwash.view.gauges.panel import InstrumentPanel
from rotorwash.view.hud.hud import Hud
from rotorwash.view.hud.ring import Ring, ringed_m
from rotorwash.view.knowledge import Knowledge
from rotorwash.view.lead import Lead, lead_of
from rotorwash.view.preferences import DEFAULTS, Preferences
from rotorwash.view.scene.daylight import daylight_of
from rotorwash.view.scene.optics.cameras import CameraName
from rotorwash.view.scene.optics.viewpoint import Viewpoint
from rotorwash.view.scene.optics.watchers import watched_m
from rotorwash.view.scene.presets import preset_for
from rotorwash.view.sight import AHEAD, Overlay, Sight
from rotorwash.view.tactical.tactical import TacticalView
from rotorwash.view.world3d.world import World3D

_PANEL_SORT, _MAP_SORT, _RING_SORT, _HUD_SORT = 20, 30, 35, 40
_READS_THE_PANEL_WITHIN_RAD = (25.0 * DEGREE, 3.0 * DEGREE)
"""To either side, and up."""
_CAMERAS: dict[Sight, CameraName] = {
    Sight.COCKPIT: "cockpit",
    Sight.CHASE: "chase",
    Sight.BELOW: "below",
    Sight.SENSOR: "sensor",
    Sight.FLYBY: "flyby",
    Sight.TARGET: "target",
}


class Stage:
    """Tell it every step with `follow`, and call `show` before each frame is drawn."""

    def __init__(
        self, display: Display, scenario: Scenario, keys: KeyNames, preferences: Preferences = DEFAULTS
    ) -> None:
        self._display, self._keys, self.preferences = display, keys, preferences
        self.units, self.shows_graph = preferences.readings, False
        self.gaze, self.overlay = AHEAD, Overlay.FULL
        self.night_vision: bool | None = None
        """With None, the goggles are down whenever it is dark."""
        self.viewpoint: Viewpoint | None = None
        """Of the 3D view that was last shown."""
        self.target_m: Vec3 | None = None
        """A point to ring, in place of the mission's own."""
        self._build(scenario)

    def recast(self, scenario: Scenario) -> None:
        """Show another scenario. On the same theatre, the map stays where the player left it."""
        held, theatre = self.map.framing.held, self.scenario.theatre.digest
        for view in (self._world, self.panel, self.map, self._ring, self.hud):
            if view:
                view.close()
        self._build(scenario)
        if scenario.theatre.digest == theatre:
            self.map.framing.held = held

    def _build(self, scenario: Scenario) -> None:
        display, self.scenario = self._display, scenario
        # The world is built when it is first seen, so a machine too slow for it can still fly in 2D.
        self._world: World3D | None = None
        self.panel: InstrumentPanel | None = None
        self._is_dark = daylight_of(scenario).is_dark
        self._known: Knowledge | None = None

        preset = preset_for(self.preferences.quality, in_a_software_window=display.is_software_window)
        self._beat_ticks = preset.beat_ticks
        self.map = TacticalView(display.output, _MAP_SORT, scenario, preset.beat_ticks)
        self._tutor = Tutor(scenario)
        self.map.set_active(False)
        self._ring: Ring | None = None
        self.hud = Hud(display.output, _HUD_SORT, scenario, self._keys)
        self.prefer(self.preferences)

    def prefer(self, preferences: Preferences) -> None:
        if self._world and preferences.quality != self.preferences.quality:
            self._world.close()
            self._world = None
        self.preferences, self.units = preferences, preferences.readings
        self.hud.prefer(preferences)
        self.map.prefer(preferences)

    def hide(self) -> None:
        """Until the next `show`."""

        for view in (self._world, self.panel, self.map, self._ring, self.hud):
            if view:
                view.set_active(False)

    @property
    def scale(self) -> float:
        """The share of the display's width and height at which the 3D picture was last drawn."""
        return self._world.scale if self._world else 1.0

    @property
    def has_goggles_down(self) -> bool:
        return self._is_dark if self.night_vision is None else self.night_vision

    def follow(self, frame: Frame, events: Iterable[Event], elapsed_s: float) -> None:
        """Keep up the map, the notices and the radio log, whichever view is shown. It draws nothing."""
        known = self.knowledge(frame)
        self.map.follow(known)
        self.hud.notices.age(elapsed_s)
        for notice in self.hud.chatter.hear(known, events, self.units):
            self.hud.notices.post(notice)

    def pass_by(self, frame: Frame) -> None:
        """Let the 3D view's smoke and fires pass through a moment that is not shown."""
        self._built_world().pass_by(frame)

    def _built_world(self) -> World3D:
        self._world = self._world or World3D(self._display, self.scenario, self.preferences.quality)
        return self._world

    def knowledge(self, frame: Frame) -> Knowledge:
        if self._known is None or self._known.frame is not frame:
            self._known = Knowledge(self.scenario.cast, frame)
        return self._known

    def restart(self) -> None:
        self.map.restart()
        self.forget()

    def raise_floor(self, height: float) -> None:
        """Keep this much of the window's foot clear of instruments."""
        self.map.raise_floor(height)
        self.hud.raise_floor(height)

    def forget(self) -> None:
        """All that it has followed. The map stays where the player left it."""
        self.map.forget()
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
        lead = lead_of(self.scenario, known)
        if sight is not Sight.TACTICAL:
            viewpoint = self._show_world(known, lead, blend, elapsed_s, sight)
        self.viewpoint = viewpoint
        if (target_m := self.target_m or ringed_m(self.scenario, known.now)) and not self._ring:
            self._ring = Ring(Canvas(self._display.output, _RING_SORT))
        if self._ring:
            self._ring.update(target_m, viewpoint)
        self.map.set_active(sight is Sight.TACTICAL)
        if self._world:
            self._world.set_active(sight is not Sight.TACTICAL)
        if self.panel:
            self.panel.set_active(sight is Sight.COCKPIT)
        self.hud.graph_key.show(self.shows_graph)
        self.hud.overlay = self.overlay
        aside_rad, above_rad = _READS_THE_PANEL_WITHIN_RAD
        has_panel = (
            sight is Sight.COCKPIT and abs(self.gaze.right_rad) < aside_rad and self.gaze.up_rad < above_rad
        )
        aid = "NIGHT VISION" if viewpoint and sight is not Sight.SENSOR and self.has_goggles_down else ""
        status = f"{status}  {clock(frame.time_s)}".strip()
        self.hud.update(known, lead, sight, viewpoint, self.units, status, has_panel, aid)
        if sight is Sight.TACTICAL:
            self.map.shows_graph, self.map.overlay = self.shows_graph, self.overlay
            self.map.update(known, lead, blend, elapsed_s, self.units, self.hud)
        if self.scenario.steps:
            self.hud.teach(known, self.units, self._tutor.hint(known) if coached else "")
        elif coached and self.scenario.mission.spec.coaching:
            taught, has_job = taught_by_the_coach(known)
            taught = taught and ("" if self.hud.menu.is_open else taught)
            self.hud.coach.update(lead.now, self.units, elapsed_s, taught, has_job)
        else:
            self.hud.coach.update(None, self.units, elapsed_s)

    def _show_world(
        self, known: Knowledge, lead: Lead, blend: float, elapsed_s: float, sight: Sight
    ) -> Viewpoint:
        scenario, world = self.scenario, self._built_world()
        world.shows_graph, world.night_vision = self.shows_graph, self.has_goggles_down
        outlook = world.outlook
        outlook.gaze, outlook.shake = self.gaze, self.preferences.shake
        if sight is Sight.TARGET:
            outlook.watched_m = watched_m(known, lead.now, blend)
        # The waypoint's beam is a cue like the HUD's, and goes with it.
        is_guided = not lead.objective_m and self.overlay is not Overlay.OFF
        viewpoint = world.update(known.frame, blend, elapsed_s, _CAMERAS[sight], is_guided)
        if sight is Sight.COCKPIT:
            seats_m = outlook.cockpit.cabin.seats_m
            self.panel = self.panel or InstrumentPanel(
                self._display.output, _PANEL_SORT, scenario.aircraft, seats_m, self._beat_ticks
            )
            self.panel.update(
                lead.now, known.frame.tick, self.units, viewpoint, outlook.cockpit.seat, self._is_dark
            )
        return viewpoint
