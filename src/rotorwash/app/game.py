"""The rules of the game's screens: what each key does, and when time runs. It knows no window's events."""

import logging
from collections.abc import Callable
from enum import Enum, auto

from rotorwash.app import screens
from rotorwash.app.bindings import Action
from rotorwash.app.clock import Clock
from rotorwash.app.cockpit import Cockpit
from rotorwash.app.devices import Axes
from rotorwash.app.hangar import Hangar
from rotorwash.app.logbook import Logbook
from rotorwash.app.mouse import Click, Drag
from rotorwash.app.panel import Panel
from rotorwash.app.sortie import Flight, Sortie
from rotorwash.app.viewing import Viewing
from rotorwash.base.errors import RotorwashError
from rotorwash.content.scenario import Scenario
from rotorwash.protocol.commands import Fail, Key, SetRealism
from rotorwash.protocol.realism import PRESETS
from rotorwash.view.hud.cards import Card, turned
from rotorwash.view.sight import Sight
from rotorwash.view.stage import Stage

_log = logging.getLogger("rotorwash.game")

# The keys that fire and pick targets also leave the last card, and a battle may end under a busy hand.
_DEAF_AFTER_A_BATTLE_S = 1.5
_PAGES = {Action.UP: -1, Action.DOWN: 1}


class Screen(Enum):
    BRIEFING = auto()
    PLAYING = auto()
    PAUSED = auto()
    ENDED = auto()


class Game:
    """`begin` makes the sortie of a scenario and its realism, and makes it again for each retry.

    `say` writes a line to the terminal.
    """

    def __init__(
        self,
        hangar: Hangar,
        begin: Callable[[Scenario, int], Sortie],
        stage: Stage,
        logbook: Logbook,
        sight: Sight,
        realism: int = PRESETS["standard"],
        say: Callable[[str], None] = print,
    ) -> None:
        self._hangar, self._stage, self._logbook, self._realism = hangar, stage, logbook, realism
        self._begin: Callable[[Scenario], Sortie] = lambda scenario: begin(scenario, self._realism)
        self.viewing = Viewing(stage, sight, say)
        self.quitting = False
        sortie = self._begin(hangar.scenario)
        self._start(sortie, Screen.BRIEFING if isinstance(sortie, Flight) else Screen.PLAYING)

    def _start(self, sortie: Sortie, screen: Screen) -> None:
        self.sortie, self.screen, self.clock = sortie, screen, Clock()
        self._cockpit: Cockpit | None = None
        """None while a recording plays."""
        if isinstance(sortie, Flight):
            self._cockpit = Cockpit(self._hangar.scenario, sortie, self.clock, self.tell)
        self._cover: Panel | Card | None = None
        """The panel or a card that was asked for, which lies over the screen and takes its keys."""
        self._cover_key: Action | None = None
        self._briefing_page, self._deaf_s = 0, 0.0

    @property
    def is_armed(self) -> bool:
        return bool(self._hangar.scenario.profile.stores)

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
        if self._cockpit:
            self._cockpit.release(meaning)

    def point(self, gesture: Click | Drag) -> None:
        self.viewing.point(gesture, self._at_the_controls())

    def hold_stick(self, axes: Axes | None, elapsed_s: float) -> None:
        """Where a stick or a gamepad stands in this frame, if there is one."""
        if cockpit := self._at_the_controls():
            cockpit.hold_stick(axes, elapsed_s)

    def tell(self, news: str) -> None:
        _log.debug("%s", news)
        self._stage.hud.notices.post(news)

    def pause(self) -> None:
        if self.screen is Screen.PLAYING:
            self.screen = Screen.PAUSED
        if self._cockpit:
            self._cockpit.let_go()

    def advance(self, elapsed_s: float) -> None:
        """Let this much real time pass, and set the stage for the next frame."""
        running, cockpit = self.screen is Screen.PLAYING, self._at_the_controls()
        self._deaf_s -= elapsed_s
        events = self.sortie.step(self.clock.advance(elapsed_s)) if running else []
        if cockpit:
            cockpit.advance(elapsed_s, events)
        frame = self.sortie.frame()
        if running and self.sortie.finished:
            self.put_away()
            self.screen = Screen.ENDED
            self._deaf_s = _DEAF_AFTER_A_BATTLE_S if self._stage.knowledge(frame) else 0.0
        for event in events:
            _log.debug("tick %d: %s", event.tick, event)
        self._stage.follow(frame, events, elapsed_s)
        self.viewing.show_orders(cockpit.orders if cockpit else None)
        pace = f"×{self.clock.compression}" if self.clock.compression > 1 else ""
        status = f"{'' if self._cockpit else 'REPLAY'}  {pace}".strip()
        self._stage.hud.set_active(self.screen is not Screen.BRIEFING)
        blend = 1.0 if self.screen is Screen.ENDED else self.clock.blend
        self._stage.show(frame, blend, elapsed_s, self.viewing.sight, status, coached=bool(cockpit))

    def card(self) -> Card | None:
        if self._cover:
            return self._cover.card() if isinstance(self._cover, Panel) else self._cover
        scenario, units = self._hangar.scenario, self._stage.units
        match self.screen:
            case Screen.BRIEFING:
                objectives = self.sortie.frame().objectives
                card = screens.briefing(scenario, self._realism, units, self._hangar.note, objectives)
                return card._replace(page=self._briefing_page)
            case Screen.PAUSED:
                return screens.paused(scenario, replaying=not self._cockpit)
            case Screen.ENDED:
                saved = self._logbook.latest if self._cockpit else ""
                return screens.ending(scenario, self.sortie.frame(), units, saved, not saved)
        return None

    def put_away(self) -> None:
        """Save the flight, unless it has been saved or was never begun."""
        if self._cockpit and self.screen in (Screen.PLAYING, Screen.PAUSED):
            self._logbook.add(self._cockpit.flight.recorder.recording())

    def _at_the_controls(self) -> Cockpit | None:
        return self._cockpit if self.screen is Screen.PLAYING else None

    def _act(self, action: Action) -> None:
        """What is on top decides what a key means. No two cases of one handler overlap."""
        if isinstance(self._cover, Panel):
            self._on_panel(self._cover, action)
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
        if self._cockpit and self._cockpit.orders.press(action):
            return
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
                self._lay(screens.radio_log(self._stage.hud.chatter.log), action)
            case Action.PANEL if self._cockpit:
                is_flying = self.screen in (Screen.PLAYING, Screen.PAUSED)
                now = self.sortie.frame().readout() if is_flying else None
                self._lay(Panel(self._realism, scenario.aircraft, now), action)
            case Action.RELOAD if self._cockpit:
                self._reload()
            case Action.RESTART:
                self._restart()
            case Action.QUIT:
                self.quitting = True

    def _lay(self, cover: Panel | Card, closed_by: Action | None) -> None:
        self.pause()
        self._cover, self._cover_key = cover, closed_by

    def _reload(self) -> None:
        try:
            sortie = self._hangar.reload(self._begin)
        except RotorwashError as error:
            self._lay(screens.faulty(error), None)
            return
        self.put_away()
        self._recast(sortie)

    def _recast(self, sortie: Sortie) -> None:
        self._start(sortie, Screen.BRIEFING)
        self._stage.recast(self._hangar.scenario)

    def _go_on(self) -> None:
        self._cover = None
        if self.screen is Screen.PAUSED:
            self.screen = Screen.PLAYING

    def _restart(self) -> None:
        self.put_away()
        self._start(self._begin(self._hangar.scenario), Screen.PLAYING)
        self._stage.restart()
