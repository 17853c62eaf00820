"""What each key and click does on each screen. It knows no window's events."""

import logging

from rotorwash.app import screens
from rotorwash.app.bindings import Action
from rotorwash.app.devices import Axes
from rotorwash.app.mouse import Click, Drag
from rotorwash.app.panel import Panel
from rotorwash.app.sitting import Screen, Sitting
from rotorwash.protocol.commands import Fail, Key, SetRealism
from rotorwash.protocol.feel import GyroStatus, SetGyro
from rotorwash.protocol.work import SetHoverGate
from rotorwash.view.hud.cards import Card, turned

_log = logging.getLogger("rotorwash.game")

_PAGES = {Action.UP: -1, Action.DOWN: 1}


class Game(Sitting):
    def press(self, meaning: Key | Action) -> None:
        if isinstance(meaning, Action):
            self._act(meaning)
            _log.debug("%s: %s, %s", meaning, self.screen.name.lower(), self.viewing.sight)
            return
        # A touch of the controls ends the briefing.
        if self.screen is Screen.BRIEFING and not self._cover:
            self.screen = Screen.PLAYING
        if cockpit := self._at_the_controls():
            cockpit.press(meaning)

    def release(self, meaning: Key | Action) -> None:
        self.viewing.release(meaning)
        if self._cockpit:
            self._cockpit.release(meaning)

    def point(self, gesture: Click | Drag) -> None:
        self.viewing.point(gesture, self._at_the_controls())
        _log.debug("%s", gesture)

    def hold_stick(self, axes: Axes | None, elapsed_s: float) -> None:
        """Where a stick or a gamepad stands in this frame, if there is one."""
        if cockpit := self._at_the_controls():
            cockpit.hold_stick(axes, elapsed_s)

    def _act(self, action: Action) -> None:
        """What is on top decides what a key means. No two cases of one handler overlap."""
        if isinstance(self._cover, Panel):
            self._on_panel(self._cover, action)
            return
        cockpit = self._at_the_controls()
        if cockpit and cockpit.orders.press(action):
            return
        self.viewing.press(action)
        if action in (Action.FASTER, Action.SLOWER):
            self.clock.shift(1 if action is Action.FASTER else -1)
        elif self._cover:
            self._on_cover(self._cover, action)
        elif self.screen is Screen.PLAYING:
            self._in_play(action)
        else:
            self._on_card(action)

    def _in_play(self, action: Action) -> None:
        match action:
            case Action.HELP | Action.PANEL | Action.OBJECTIVES | Action.RADIO_LOG | Action.RELOAD:
                self._on_any_card(action)
            # In flight these only bring up the card, so that one slip of a finger loses nothing.
            case Action.PAUSE | Action.RESTART | Action.QUIT:
                self.pause()
            case _ if self._cockpit:
                self._cockpit.press(action)

    def _on_card(self, action: Action) -> None:
        match self.screen, action:
            case Screen.ENDED, Action.CONFIRM | Action.LEFT | Action.RIGHT if self._deaf_s > 0.0:
                pass
            case Screen.BRIEFING, Action.CONFIRM:
                self.screen = Screen.PLAYING
            case Screen.BRIEFING, Action.CENTRE_TRIM | Action.AUTOPILOT | Action.AUTO_HOVER:
                self.screen = Screen.PLAYING
                self._in_play(action)
            case Screen.BRIEFING, Action.UP | Action.DOWN if card := self.card():
                self._briefing_page = turned(card, _PAGES[action]).page
            case Screen.BRIEFING | Screen.ENDED, Action.LEFT | Action.RIGHT if self._cockpit:
                if sortie := self._hangar.next_aircraft(1 if action is Action.RIGHT else -1, self._begin):
                    self._recast(sortie)
            case Screen.BRIEFING | Screen.ENDED, Action.LOADOUT if self._cockpit:
                if sortie := self._hangar.next_loadout(self._begin):
                    self._recast(sortie)
            case Screen.PAUSED, Action.PAUSE | Action.CONFIRM:
                self._go_on()
            case Screen.ENDED, Action.CONFIRM:
                self._restart()
            case _:
                self._on_any_card(action)

    def _on_cover(self, card: Card, action: Action) -> None:
        if action in (self._cover_key, Action.PAUSE, Action.CONFIRM):
            self._go_on()
        elif action in _PAGES:
            self._cover = turned(card, _PAGES[action])
        else:
            self._on_any_card(action)

    def _on_panel(self, panel: Panel, action: Action) -> None:
        """What was chosen there is sent as it closes."""
        cockpit, failure = self._cockpit, panel.press(action)
        if not cockpit or not (failure or action in (Action.PANEL, Action.PAUSE, Action.HELP, Action.QUIT)):
            return
        if panel.realism != self._realism:
            self._realism = panel.realism
            cockpit.flight.send(SetRealism(panel.realism))
        if panel.gate_m != self._gate_m:
            self._chosen_gate_m = panel.gate_m
            cockpit.flight.send(SetHoverGate(panel.gate_m))
        if panel.gyro != self.sortie.frame().feel.status:
            cockpit.flight.send(SetGyro(panel.gyro is GyroStatus.RUNNING))
        if failure:
            self.clock.compression = 1
            cockpit.flight.send(Fail(failure))
        if action in (Action.HELP, Action.QUIT):
            self._on_any_card(action)
        else:
            self._go_on()

    def _on_any_card(self, action: Action) -> None:
        scenario = self._hangar.scenario
        match action:
            case Action.HELP:
                self._lay(screens.KEYS if self._cockpit else screens.REPLAY_KEYS, action)
            case Action.OBJECTIVES:
                self._lay(screens.objectives(scenario, self.sortie.frame()), action)
            case Action.RADIO_LOG:
                chatter = self._stage.hud.chatter
                self._lay(screens.radio_log(chatter.log, chatter.overheard), action)
            case Action.PANEL if self._cockpit:
                is_flying = self.screen in (Screen.PLAYING, Screen.PAUSED)
                frame, units = self.sortie.frame(), self._stage.units
                now = frame.readout() if is_flying else None
                self._lay(
                    Panel(self._realism, scenario.aircraft, now, self._gate_m, units, frame.feel.status),
                    action,
                )
            case Action.RELOAD if self._cockpit:
                self._reload()
            case Action.RESTART:
                self._restart()
            case Action.QUIT:
                self.quitting = True
