"""Where each of the battle's instruments sits. They exist only in a mission that has a battle."""

from rotorwash.readings import Units
from rotorwash.view.advice.gunnery import gate_alert
from rotorwash.view.drawing.canvas import Canvas, group, move, reveal
from rotorwash.view.drawing.text import KeyNames
from rotorwash.view.hud.fighting.stores import DamagePanel, StoresStrip
from rotorwash.view.hud.fighting.threats import ThreatDisplay
from rotorwash.view.hud.fighting.wingmen import FlightPanel
from rotorwash.view.hud.flying.dials import ControlsDial
from rotorwash.view.hud.layout import (
    LEFT_NOOK,
    MARGIN,
    OVER_THE_PANEL,
    RIGHT_NOOK,
    TAPELESS_LEFT,
    TAPELESS_RIGHT,
)
from rotorwash.view.hud.messages import Advice
from rotorwash.view.knowledge import Knowledge
from rotorwash.view.seldom import between_decisions

_BESIDE_THE_CONTROLS = 45.0


class BattleInstruments:
    def __init__(self, canvas: Canvas, keys: KeyNames, known: Knowledge) -> None:
        at = canvas.anchored
        self._canvas, self._has_panel = canvas, False
        self._foot = foot = group(at(0, -1, 0, MARGIN))
        self._stores = StoresStrip(group(foot, 0, 0.5 * StoresStrip.HEIGHT), known)
        self._over_the_panel = at(0, -1, 0, MARGIN + OVER_THE_PANEL)
        self._gate_node = group(foot, 0, StoresStrip.HEIGHT + 19)
        self._gate = Advice(self._gate_node, keys, 15)
        self._flight_node = group(at(-1, -1, *LEFT_NOOK))
        self._flight = FlightPanel(self._flight_node)
        self._damage_node = group(at(1, -1, *RIGHT_NOOK))
        self.damage = DamagePanel(self._damage_node)
        self._threats = ThreatDisplay(canvas, at(1, 1, -MARGIN - 194, -MARGIN - 38), keys)
        self._flight_due = between_decisions(72, turn=2)
        self.has_missile_warning = False

    def lay_out(self, has_panel: bool, is_full: bool) -> None:
        """Over a cockpit's panel the weapons go to the top, and the side panels to where the tapes were."""
        self._has_panel = has_panel
        # The gate stays below, for under the weapons it would cover the warnings.
        self._gate_node.reparent_to(self._over_the_panel if has_panel else self._foot)
        move(self._flight_node, TAPELESS_LEFT[0] * has_panel, 0.0)
        reveal(self._flight_node, is_full)

    def update(
        self, known: Knowledge, units: Units, has_menu: bool, work_height: float, has_work_advice: bool
    ) -> None:
        across, up = TAPELESS_RIGHT if self._has_panel else (0.0, 0.0)
        move(self._damage_node, across, up + (work_height + 6.0 if work_height else 0.0))
        reveal(self._damage_node, not has_menu)
        if self._has_panel:
            room = 2.0 * (self._canvas.half_height - MARGIN) - self._canvas.floor
            move(self._foot, 0.0, room - StoresStrip.HEIGHT)
        else:
            move(self._foot, _BESIDE_THE_CONTROLS if ControlsDial.is_shown(known.now) else 0.0, 0.0)
        self.has_missile_warning = self._threats.update(known)
        # The gate names keys that an open menu has taken.
        self._gate.show(None if has_menu or has_work_advice else gate_alert(known, units))
        self._stores.update(known)
        self.damage.update(known)
        if self._flight_due.is_due(known.frame.tick):
            self._flight.update(known)

    def flash(self, time_s: float) -> None:
        """The missile warning's frame, which alone needs every frame."""
        if self.has_missile_warning:
            self._threats.flash(time_s)
