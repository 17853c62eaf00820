"""The HUD: where each instrument sits. It shows only what the player's side knows."""

from functools import partial
from typing import NamedTuple

from panda3d.core import GraphicsOutput

from rotorwash.content.scenario import Scenario
from rotorwash.protocol.frame import Caution
from rotorwash.readings import Units
from rotorwash.view.advice.chatter import Chatter
from rotorwash.view.advice.work import work_alert
from rotorwash.view.chore import Chore, chore_of
from rotorwash.view.drawing.canvas import Box, Canvas, Node, group, move, reveal
from rotorwash.view.drawing.palette import PANEL
from rotorwash.view.drawing.sketch import Sketch
from rotorwash.view.drawing.text import KeyNames
from rotorwash.view.hud.fighting.instruments import BattleInstruments
from rotorwash.view.hud.fighting.kills import KillMarks
from rotorwash.view.hud.fighting.reticle import Reticle
from rotorwash.view.hud.fighting.targets import TargetMarks
from rotorwash.view.hud.flying.dials import AttitudeDial, ControlsDial, DriftDial
from rotorwash.view.hud.flying.markers import Markers
from rotorwash.view.hud.flying.modes import Modes
from rotorwash.view.hud.flying.panels import PowerPanel, WaypointPanel, WindPanel
from rotorwash.view.hud.flying.settings import SettingsPanel
from rotorwash.view.hud.flying.tapes import ClimbScale, HeadingTape, HeightTape, SpeedTape
from rotorwash.view.hud.graph_key import GraphKey
from rotorwash.view.hud.layout import (
    COACH_Y,
    GRAPH_KEY_Y,
    LEFT_NOOK,
    LESSON_Y,
    MARGIN,
    OVER_THE_PANEL,
    RIGHT_NOOK,
    TAPELESS_LEFT,
    TAPELESS_RIGHT,
    flight_panel_height,
)
from rotorwash.view.hud.menu import MenuPanel
from rotorwash.view.hud.messages import Advice, Cautions, Coach, Notices
from rotorwash.view.hud.pointers import Pointers
from rotorwash.view.hud.radio import RadioLines, is_in_earshot
from rotorwash.view.hud.sets import InstrumentSet
from rotorwash.view.hud.steps import StepPanel
from rotorwash.view.hud.working.guidance import SpotRing
from rotorwash.view.hud.working.panel import WorkPanel
from rotorwash.view.knowledge import Knowledge
from rotorwash.view.lead import Lead
from rotorwash.view.preferences import Preferences
from rotorwash.view.scene.optics.viewpoint import Viewpoint
from rotorwash.view.seldom import between_decisions
from rotorwash.view.sight import Overlay, Sight

_NOTICES_Y, _NOTICES_RISE = 82.0, 36.0
_ADVICE_Y = 85.0
_CAUTIONS_Y = -152.0


class _Layout(NamedTuple):
    """All that decides which parts are shown, and where."""

    has_panel: bool
    is_full: bool
    is_sensor: bool
    is_over_3d: bool
    in_battle: bool
    has_work: bool
    has_menu: bool


def _backed(node: Node) -> Node:
    """For a dial that may lie on a wide cockpit's switches, which would show through it."""
    Sketch().box((0, -11), 140, 162, PANEL, 8).attach(node)
    return node


class Hud:
    """What the cyclic changes is on the left, and what the lever changes is on the right."""

    def __init__(self, output: GraphicsOutput, sort: int, scenario: Scenario, keys: KeyNames) -> None:
        self._canvas = canvas = Canvas(output, sort)
        at, plan = canvas.anchored, scenario.plan
        self._keys, self._markers = keys, Markers(canvas)
        self._spot = SpotRing(canvas, scenario.ground)
        self._reticle, room = Reticle(at(0, 0)), canvas.yielding
        # What a cockpit's panel also shows, what stands in for the rest of that, and the corners.
        self._twice, self._instead, self._corners = InstrumentSet(), InstrumentSet(), InstrumentSet()
        twice, instead, corner = (
            partial(each.anchored, canvas) for each in (self._twice, self._instead, self._corners)
        )
        self._heading = HeadingTape(canvas, room(twice(0, 1, 0, -MARGIN - 18), 400, 36))
        self._waypoint = WaypointPanel(
            group(room(corner(-1, 1, MARGIN + 105, -MARGIN - 38), 210, 76), -105, 38)
        )
        self._wind = WindPanel(group(room(corner(1, 1, -MARGIN - 75, -MARGIN - 38), 150, 76), 75, 38))
        self._twice.instruments = (
            SpeedTape(canvas, twice(-1, -1, MARGIN + 37, MARGIN + 290)),
            AttitudeDial(canvas, room(twice(-1, -1, MARGIN + 70, MARGIN + 92), 140, 140)),
            DriftDial(room(twice(-1, -1, MARGIN + 216, MARGIN + 92), 140, 140), plan),
            ControlsDial(twice(-1, -1, MARGIN + 334, MARGIN + 59)),
            HeightTape(canvas, twice(1, -1, -MARGIN - 97, MARGIN + 290)),
            ClimbScale(room(twice(1, -1, -MARGIN - 27, MARGIN + 290), 54, 244)),
            PowerPanel(
                room(twice(1, -1, -MARGIN - 143, MARGIN + 81), 286, 162), scenario.aircraft.mass.fuel_kg
            ),
        )
        self._instead.instruments = (
            DriftDial(_backed(room(instead(-1, -1, MARGIN + 70, MARGIN + 92), 140, 140)), plan),
            ControlsDial(instead(-1, -1, MARGIN + 188, MARGIN + 59)),
            SettingsPanel(room(instead(1, -1, -MARGIN - 70, MARGIN + 92), 140, 184)),
        )
        self._steps = StepPanel(group(at(0, 1, 0, LESSON_Y)), scenario, keys) if scenario.steps else None
        self._under_the_steps = group(at(0, 1, 0, _CAUTIONS_Y))
        self._cautions = Cautions(self._under_the_steps, keys)
        self._coach_node = at(0, 1, 0, COACH_Y)
        self.coach = Coach(self._coach_node, plan, keys)
        self._modes = Modes(
            corner(-1, 1, MARGIN, -MARGIN - 94), corner(1, 1, -MARGIN, -MARGIN - 94), bool(scenario.steps)
        )
        self.notices = Notices(at(0, -1, 0, _NOTICES_Y))
        self.chatter, self.graph_key = Chatter(bool(scenario.steps)), GraphKey(at(0, 1, 0, GRAPH_KEY_Y))
        self._field = scenario.traffic.field if scenario.traffic else None
        above = flight_panel_height(len(scenario.cast.flight) - 1) + 6.0
        self._left_nook = group(corner(-1, -1, LEFT_NOOK[0], LEFT_NOOK[1] + above))
        self._radio = RadioLines(self._left_nook)
        self._targets, self._kills = (
            TargetMarks(canvas, scenario.objectives),
            KillMarks(canvas, group(self._under_the_steps), keys),
        )
        self._right_nook, self._advice_node = group(at(1, -1, *RIGHT_NOOK)), group(at(0, -1, 0, _ADVICE_Y))
        self.work = WorkPanel(group(self._right_nook), keys)
        self._work_advice = Advice(self._advice_node, keys, 15)
        self.menu = MenuPanel(group(self._right_nook), keys)
        self.pointers = Pointers(canvas)
        self._battle: BattleInstruments | None = None
        self.overlay = Overlay.FULL
        self._lay_out(_Layout(*[False] * len(_Layout._fields)))
        self._words_due = between_decisions()

    @property
    def work_height(self) -> float:
        """Of the work panel, with the damage that stands on it."""
        return self.work.height and self.work.height + (self._battle.damage.height if self._battle else 0.0)

    def passing_words(self) -> list[Box]:
        """What the notices and the radio now cover, in shares of half the window."""
        boxes = [*self.notices.boxes(), *self._radio.boxes()] if self.overlay is not Overlay.OFF else []
        across, up = self._canvas.place_of(1.0, 1.0)
        return [(x / across, y / up, width / across, height / up) for x, y, width, height in boxes]

    def set_active(self, active: bool) -> None:
        self._canvas.set_active(active)

    def raise_floor(self, height: float) -> None:
        self._canvas.raise_floor(height)

    def prefer(self, preferences: Preferences) -> None:
        self._canvas.suit(preferences.hud_size, preferences.colour_blind)

    def close(self) -> None:
        self._canvas.close()

    def update(
        self,
        known: Knowledge,
        lead: Lead,
        sight: Sight,
        viewpoint: Viewpoint | None,
        units: Units,
        status: str,
        has_panel: bool = False,
        aid: str = "",
    ) -> None:
        """`viewpoint` is the camera of the 3D view under it, if there is one.

        `has_panel` says that the cockpit's instruments are in the picture, and `aid` names any vision aid.
        """
        # An open menu takes the keys, so it is never hidden.
        is_shown = self.overlay is not Overlay.OFF or self.menu.is_open
        self._canvas.set_active(is_shown)
        if not is_shown:
            return

        if known and not self._battle:
            self._battle = BattleInstruments(self._canvas, self._keys, known)
            # The target is drawn over the battle's own panels too.
            self._targets.node.reparent_to(self._canvas.root)
        chore, is_sensor = chore_of(known.frame), sight is Sight.SENSOR
        layout = _Layout(
            has_panel,
            self.overlay is Overlay.FULL,
            is_sensor,
            viewpoint is not None,
            bool(known),
            bool(chore),
            self.menu.is_open,
        )
        with_words = self._words_due.is_due(known.frame.tick) or layout != self._layout
        if layout != self._layout:
            self._lay_out(layout)
        self._canvas.fit()
        self._mark(known, lead, chore, viewpoint, units)
        if self._twice.is_shown:
            self._heading.update(lead.now, with_words)
        self._twice.update(known.now, units, with_words)
        self._instead.update(known.now, units, with_words)
        if chore or with_words:
            self.work.update(known, None if self.menu.is_open else chore, units)
        self.notices.update()
        if with_words:
            self._write(known, lead, chore, units, status, aid)
        if known and self._battle:
            self._battle.flash(known.frame.time_s)

    def _mark(
        self, known: Knowledge, lead: Lead, chore: Chore | None, viewpoint: Viewpoint | None, units: Units
    ) -> None:
        """All that lies on the 3D world."""
        is_sensor, target = self._layout.is_sensor, known.target if known else None
        is_boxed = bool(target and target.place_m[:2] == lead.objective_m)
        self._markers.update(lead.now, None if is_sensor else viewpoint, pinned=not is_boxed)
        self._spot.update(chore, known.now, None if is_sensor else viewpoint)
        if is_sensor:
            self._reticle.update(known, units)
        if known and viewpoint:
            self._targets.update(known, viewpoint, units, is_sensor)
        self._canvas.keep_clear(self._targets.box if known and viewpoint else None)
        self._kills.update(known, self.chatter.kills, viewpoint)

    def _write(
        self, known: Knowledge, lead: Lead, chore: Chore | None, units: Units, status: str, aid: str
    ) -> None:
        now, has_job = known.now, bool(chore and chore.is_hovered)
        # Ground too steep to land on is just what a line or a hook is for.
        if has_job and not now.on_ground:
            now = now._replace(cautions=now.cautions & ~Caution.STEEP_SLOPE.value)
        self._waypoint.update(lead, units)
        self._wind.update(now, units)
        self._cautions.update(now, units)
        self._modes.update(now, units, status, has_job, aid)
        is_tuned = bool(self._field and is_in_earshot(self._field, known.here_m))
        self._radio.update(self.chatter.log, known.frame.time_s, self.chatter.overheard if is_tuned else ())
        self._work_advice.show(advice := work_alert(chore, now, units) if chore else None)
        if known and self._battle:
            self._battle.update(known, units, self.menu.is_open, self.work.height, advice is not None)
            reveal(self._coach_node, not self._battle.has_missile_warning)

    def teach(self, known: Knowledge, units: Units, hint: str) -> None:
        """Show the step of a lesson, and move the cautions down to make room for it."""
        if not self._steps:
            return
        self._steps.update(known.frame, units, hint)
        move(self._under_the_steps, 0.0, min(LESSON_Y - self._steps.height - 18.0 - _CAUTIONS_Y, 0.0))

    def _lay_out(self, layout: _Layout) -> None:
        self._layout, has_panel, is_full = layout, layout.has_panel, layout.is_full
        self._twice.show(is_full and not has_panel)
        self._instead.show(is_full and has_panel)
        self._corners.show(is_full)
        reveal(self._reticle.node, layout.is_sensor)
        reveal(self._targets.node, layout.in_battle and layout.is_over_3d)
        move(self._left_nook, *(TAPELESS_LEFT if has_panel else (0.0, 0.0)))
        move(self._right_nook, *(TAPELESS_RIGHT if has_panel else (0.0, 0.0)))
        move(self._advice_node, 0.0, OVER_THE_PANEL * has_panel)
        rise = OVER_THE_PANEL * has_panel + _NOTICES_RISE * (layout.in_battle or layout.has_work)
        move(self.notices.node, 0.0, _NOTICES_Y + rise)
        if self._battle:
            self._battle.lay_out(has_panel, is_full)

    def menu_line_at(self, across: float, up: float) -> int | None:
        return self.menu.line_at(self._canvas.place_of(across, up))
